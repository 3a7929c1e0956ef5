"""The factors of the NTT modulo 12289, and where NewHope's coefficients lie in that transform."""

from tools.tables import c_array

Q = 12289
_ROOTS = {9: 49, 10: 7}  # those of arithmetic/ntt12289, by the logarithm of n
_GAMMAS = {9: 10968, 10: 7}  # those of NewHope


def _reversed(index: int, bits: int) -> int:
    return int(f"{index:0{bits}b}"[::-1], 2)


def zetas() -> str:
    factors = [pow(_ROOTS[10], _reversed(i, 10), Q) for i in range(1024)]
    items = [f"0x{((factor << 32) + Q // 2) // Q:08X}" for factor in factors]
    table = c_array("const uint32_t pqkit_ntt12289_zetas[1024]", items, 8)
    return f'#include "arithmetic/ntt12289/field.h"\n\n{table}'


def _order(logn: int) -> list[int]:
    """Value i of NewHope's transform is the one at gamma's power 2i + 1."""
    indices = range(1 << logn)
    places = {pow(_ROOTS[logn], 2 * i + 1, Q): _reversed(i, logn) for i in indices}
    return [places[pow(_GAMMAS[logn], 2 * i + 1, Q)] for i in indices]


def places() -> str:
    tables = {
        "reversed_512": [_reversed(i, 9) for i in range(512)],
        "order_512": _order(9),
        "reversed_1024": _order(10),  # gamma is the shared root
    }
    parts = [
        c_array(f"const uint16_t pqkit_newhope_{name}[{len(table)}]", [f"{p:4}" for p in table], 16)
        for name, table in tables.items()
    ]
    return "\n".join(['#include "params.h"\n', *parts])
