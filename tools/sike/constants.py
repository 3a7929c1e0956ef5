"""Writes lib/research/sike/constants.h."""

from collections.abc import Iterator, Sequence

from tools.sike import bases, strategies
from tools.sike.sets import SETS, ParameterSet

# The rough costs of a product, a square and a sum in the quadratic field, on a Cortex-M4.
_PRODUCT, _SQUARE, _SUM = 10, 8, 1
# Of multiplying a point by the degree, and of evaluating an isogeny, as curve.c does them.
_COSTS_4 = (8 * _PRODUCT + 4 * _SQUARE + 8 * _SUM, 6 * _PRODUCT + 2 * _SQUARE + 6 * _SUM)
_COSTS_3 = (7 * _PRODUCT + 5 * _SQUARE + 10 * _SUM, 4 * _PRODUCT + 2 * _SQUARE + 4 * _SUM)


def _array(kind: str, name: str, items: Sequence[str], per_line: int) -> str:
    rows = (", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line))
    return f"static const {kind} {name}[] = {{\n" + "".join(f"    {r},\n" for r in rows) + "};\n"


def _limbs(name: str, numbers: Sequence[int], words: int) -> str:
    shifts = range(0, 32 * words, 64)
    items = [f"LIMBS_64(0x{n >> shift & (2**64 - 1):016X})" for n in numbers for shift in shifts]
    return _array("limb", name, items, 3)


def _of_set(parameters: ParameterSet) -> Iterator[str]:
    p, words, e2, e3 = parameters.prime, parameters.words, parameters.e2, parameters.e3
    prefix, radix = f"P{p.bit_length()}", 2 ** (32 * words)
    plans = {2: strategies.optimal(e2 // 2, *_COSTS_4), 3: strategies.optimal(e3, *_COSTS_3)}
    sizes = {
        "BITS": p.bit_length(),
        "E2": e2,
        "E3": e3,
        "SECRET_3_BITS": (3**e3).bit_length() - 1,
        "POINTS": max(plan.points for plan in plans.values()),
    }
    yield f"\n/* ---- p = 2^{e2} 3^{e3} - 1 ---- */\n\n"
    yield "enum {\n" + "".join(f"    {prefix}_{k} = {v},\n" for k, v in sizes.items()) + "};\n"
    yield _limbs(f"{prefix}_PRIME", [p], words)
    yield _limbs(f"{prefix}_RADIX_SQUARED", [radix**2 % p], words)
    for degree, basis in ((2, bases.basis_2(parameters)), (3, bases.basis_3(parameters))):
        parts = [part * radix % p for x in basis for part in (x.real, x.imaginary)]
        yield _limbs(f"{prefix}_BASIS_{degree}", parts, words)
        splits = [str(each) for each in plans[degree].splits]
        yield _array("uint8_t", f"{prefix}_STRATEGY_{degree}", splits, 19)


def source() -> str:
    body = "".join(text for parameters in SETS for text in _of_set(parameters))
    return (
        "/* What follows from each set's two exponents. params.h says what it means. */\n"
        "#ifndef PQKIT_SIKE_CONSTANTS_H\n#define PQKIT_SIKE_CONSTANTS_H\n\n"
        '#include "kernels.h"\n\n'
        f"/* clang-format off */\n{body}\n/* clang-format on */\n\n#endif\n"
    )
