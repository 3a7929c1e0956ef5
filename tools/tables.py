"""Constant tables, as C and as assembly."""

from collections.abc import Sequence

from tools.keccak.constants import rho_offsets, round_constants

Q = 3329
ZETAS = [pow(17, int(f"{i:07b}"[::-1], 2), Q) for i in range(128)]


def centred(value: int, modulus: int = Q) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def c_array(declaration: str, items: Sequence[str], per_line: int) -> str:
    rows = [", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line)]
    body = "".join(f"    {row},\n" for row in rows)
    return f"/* clang-format off */\n{declaration} = {{\n{body}}};\n/* clang-format on */\n"


def keccak_portable() -> str:
    rho = [f"{offset:2}" for offset in rho_offsets()]
    iota = [f"0x{constant:016X}" for constant in round_constants()]
    return "\n".join(
        [
            "#include <stdint.h>\n",
            c_array("static const uint8_t KECCAK_RHO[25]", rho, 5),
            c_array("static const uint64_t KECCAK_IOTA[24]", iota, 4),
        ]
    )


def ml_kem_portable() -> str:
    zetas = [f"{centred(zeta << 16):5}" for zeta in ZETAS]
    return '#include "ml-kem/portable/field.h"\n\n' + c_array(
        "const int16_t pqkit_ml_kem_zetas[128]", zetas, 8
    )
