"""The constants of Falcon, computed from its specification with more digits than a double has."""

import struct
from decimal import Decimal, localcontext

from tools.tables import c_array, centred

Q = 12289
_ROOT = 7  # of order 2048
_DIGITS = 60
_PI = Decimal("3.14159265358979323846264338327950288419716939937510582097494459")
_SIGMA_MAX = Decimal("1.8205")

# Table 3.1: the distribution of BaseSampler, times 2^72.
_PDT = [
    1697680241746640300030, 1459943456642912959616, 928488355018011056515, 436693944817054414619,
    151893140790369201013, 39071441848292237840, 7432604049020375675, 1045641569992574730,
    108788995549429682, 8370422445201343, 476288472308334, 20042553305308, 623729532807,
    14354889437, 244322621, 3075302, 28626, 197, 1,
]  # fmt: skip

# Algorithm 13.
_EXP_COEFFICIENTS = [
    0x00000004741183A3, 0x00000036548CFC06, 0x0000024FDCBF140A, 0x0000171D939DE045,
    0x0000D00CF58F6F84, 0x000680681CF796E3, 0x002D82D8305B0FEA, 0x011111110E066FD0,
    0x0555555555070F00, 0x155555555581FF00, 0x400000000002B400, 0x7FFFFFFFFFFF4800,
    0x8000000000000000,
]  # fmt: skip


def _word(value: int) -> str:
    return f"0x{value:016X}"


def _bits(value: Decimal) -> str:
    return _word(int.from_bytes(struct.pack(">d", float(value))))


def _reversed(index: int) -> int:
    return int(f"{index:010b}"[::-1], 2)


def sigma_min(logn: int) -> Decimal:
    """Equation 2.13 without the length of the basis, for 2^64 signatures at 128 or 256 bits."""
    inverse_epsilon = Decimal(2**64 * 128 * (logn - 8)).sqrt()
    return (((4 << logn) * (1 + inverse_epsilon)).ln() / 2).sqrt() / _PI


def vector_factors() -> str:
    def table(name: str, sign: int) -> str:
        factors = [centred(pow(_ROOT, sign * _reversed(i), Q), Q) for i in range(1024)]
        quotients = [((factor << 15) + Q // 2) // Q for factor in factors]
        items = [f"{each:6}" for each in (*factors, *quotients)]
        for start in (0, 1024):
            items[start], items[start + 1023] = "{" + items[start], items[start + 1023] + "}"
        return c_array(f"const factor_table pqkit_falcon_{name}_factors", items, 8)

    tables = [table("forward", 1), table("inverse", -1)]
    return "\n".join(['#include "falcon/simd/factors.h"\n', *tables])


def twiddles() -> str:
    """Twiddle 2k is a square root of twiddle k, and 2k + 1 is i times it. Even ones are kept."""
    with localcontext(prec=_DIGITS):
        diagonal = Decimal("0.5").sqrt()
        roots = [(diagonal, -diagonal), (diagonal, diagonal)]
        for k in range(1, 256):
            re = ((1 + roots[k][0]) / 2).sqrt()
            im = roots[k][1] / (2 * re)
            roots += [(re, im), (-im, re)]
        items = [_bits(part) for root in roots[::2] for part in root]
    table = c_array("const uint64_t pqkit_falcon_twiddles[2 * 256]", items, 4)
    return '#include "falcon/numbers/binary64.h"\n\n' + table


def _defines(constants: list[tuple[str, str, str]]) -> str:
    return "\n".join(f"/* {why} */\n#define {name} {value}U\n" for name, value, why in constants)


def number_constants() -> str:
    with localcontext(prec=_DIGITS):
        per_leaf = 1 / (Decimal("1.17") ** 2 * Q)
        return _defines(
            [
                ("ONE_OVER_Q", _bits(1 / Decimal(Q)), "Each is the bits of a binary64."),
                ("Q_SQUARED", _bits(Decimal(Q * Q)), "The determinant of the Gram matrix."),
                ("CCS_SQUARED_PER_LEAF", _bits(per_leaf), "(sigma_min / sigma)^2 = 1 / (1.17^2 q)"),
            ]
        )


def sampler_constants() -> str:
    with localcontext(prec=_DIGITS):
        ln_2 = Decimal(2).ln()
        steepest = [_word(round(2**63 / sigma_min(logn) ** 2)) for logn in (9, 10)]
        scalars = [
            ("FLATTEST", _word(round(2**53 / _SIGMA_MAX**2)), "2^54 / (2 sigma_max^2)"),
            ("LN_2", _word(int(2**64 * ln_2)), "2^64 ln 2, rounded down"),
            ("LOG2_E", f"0x{int(2**31 / ln_2):08X}", "2^31 / ln 2, rounded down"),
        ]
    rcdt = [sum(_PDT[i + 1 :]) for i in range(18)]
    tables = [
        ("uint64_t STEEPEST[2]", steepest, 2),
        ("uint64_t RCDT_LOW[18]", [_word(each % 2**63) for each in rcdt], 4),
        ("uint16_t RCDT_HIGH[18]", [str(each >> 63) for each in rcdt], 18),
        ("uint64_t EXP_COEFFICIENTS[13]", [*map(_word, _EXP_COEFFICIENTS)], 4),
    ]
    arrays = [c_array(f"static const {name}", items, width) for name, items, width in tables]
    return "\n".join(["#include <stdint.h>\n", _defines(scalars), *arrays])
