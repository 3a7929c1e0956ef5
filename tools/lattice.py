"""The tables of the AVX2 and NEON kernels of ML-KEM and ML-DSA: see lattice/factors.h."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools import ml_dsa, tables
from tools.tables import c_array, centred

NO_BYTE = 0x80


@dataclass(frozen=True)
class Field:
    modulus: int
    lane_bits: int

    def quotient(self, factor: int) -> int:
        return ((centred(factor, self.modulus) << self.lane_bits) + self.modulus) // (
            2 * self.modulus
        )

    def units(self, factor: int) -> tuple[int, int]:
        """The factor and its quotient, each repeated to fill 32 bits."""
        repeat = (2**32 - 1) // (2**self.lane_bits - 1)
        value, quotient = centred(factor, self.modulus), self.quotient(factor)
        return value % 2**self.lane_bits * repeat, quotient % 2**self.lane_bits * repeat


def _braced(items: Sequence[str], per_line: int) -> str:
    rows = (", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line))
    return "{" + ",\n     ".join(rows) + "}"


def _fine_layer(field: Field, zetas: Sequence[int], distance: int, *, inverse: bool) -> str:
    groups = len(zetas) // (2 * distance)
    factors = zetas[groups : 2 * groups][:: -1 if inverse else 1]
    units = [field.units(factor) for factor in factors for _ in range(distance)]
    halves = [_braced([f"0x{unit[half]:08X}" for unit in units], 7) for half in range(2)]
    return _braced(halves, 1)


def transform_factors(declaration: str, field: Field, zetas: Sequence[int]) -> str:
    tree = ["{{0x{:08X}, 0x{:08X}}}".format(*field.units(z)) for z in zetas[: len(zetas) // 4]]
    fine = [
        _braced([_fine_layer(field, zetas, distance, inverse=inverse) for distance in (4, 2, 1)], 1)
        for inverse in (False, True)
    ]
    return c_array(declaration, [_braced(tree, 3), _braced(fine, 1)], 1)


def ml_kem_factors() -> str:
    field = Field(tables.Q, 16)
    gammas = [factor for zeta in tables.ZETAS[64:] for factor in (1, zeta, 1, -zeta)]
    halves = [
        _braced([f"{form(gamma):6}" for gamma in gammas], 8) for form in (centred, field.quotient)
    ]
    return "\n".join(
        [
            '#include "ml-kem/simd/poly.h"\n',
            transform_factors("const simd_factors pqkit_ml_kem_simd_factors", field, tables.ZETAS),
            c_array("_Alignas(32) const int16_t pqkit_ml_kem_simd_gammas[2][N]", halves, 1),
        ]
    )


def ml_dsa_factors() -> str:
    declaration = "const simd_factors pqkit_ml_dsa_simd_factors"
    return '#include "ml-dsa/simd/poly.h"\n\n' + transform_factors(
        declaration, Field(ml_dsa.Q, 32), ml_dsa.ZETAS
    )


def selections() -> str:
    rows = []
    for mask in range(256):
        chosen = [byte for byte in range(16) if mask >> (byte // 2) & 1]
        rows.append(_braced([f"{byte:3}" for byte in (chosen + [NO_BYTE] * 16)[:16]], 16))
    counts = [str(mask.bit_count()) for mask in range(256)]
    return "\n".join(
        [
            "#include <stdint.h>\n",
            c_array("_Alignas(16) const uint8_t pqkit_lattice_selections[256][16]", rows, 1),
            c_array("const uint8_t pqkit_lattice_bit_counts[256]", counts, 16),
        ]
    )
