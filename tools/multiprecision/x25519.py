"""The field of 2^255 - 19 on eight words, and a whole step of the ladder.

lib/src/x25519/field.h has the contracts. Any eight words are an element, and a reduced one is below
2^255 + 2^242.
"""

from collections.abc import Callable

from tools.multiprecision import arithmetic
from tools.multiprecision.assembly import INCLUDE, function
from tools.multiprecision.program import Number, Program, constant, number_at

WORDS = 8
A24 = 121665


def fold(program: Program, low: Number, high: Number, factor: int) -> Number:
    """low + factor high, reduced. The top word goes first: what it has from bit 255 up comes back
    19 times as the first carry, so one pass is enough."""
    multiplier = constant(factor)
    top, over = program.umaal(high[-1], multiplier, low[-1], constant(0))
    top = program.add(top, top, carry=False)
    over = program.add(over, over, carry=True)
    top = program.compute("lsr.w {0}, {1}, #1", top)
    carry = program.compute("mul {0}, {1}, {2}", over, constant(19))
    result = []
    for x, y in zip(low[:-1], high[:-1], strict=True):
        word, carry = program.umaal(y, multiplier, x, carry)
        result.append(word)
    return [*result, program.compute("add.w {0}, {1}, {2}", top, carry)]


def multiply(program: Program, a: Number, b: Number) -> Number:
    wide = arithmetic.multiply(program, a, b)
    return fold(program, wide[:WORDS], wide[WORDS:], 38)


def square(program: Program, a: Number) -> Number:
    wide = arithmetic.square(program, a)
    return fold(program, wide[:WORDS], wide[WORDS:], 38)


def add(program: Program, a: Number, b: Number) -> Number:
    return fold(program, a, b, 1)


def add_a24_times(program: Program, a: Number, b: Number) -> Number:
    return fold(program, a, b, A24)


def subtract(program: Program, a: Number, b: Number) -> Number:
    """A borrow is worth 38. As b is reduced, taking that off cannot borrow again."""
    words = [program.subtract(a[i], b[i], borrow=i > 0) for i in range(WORDS)]
    mask = program.compute("sbc.w {0}, {1}, {1}", words[-1])
    owed = program.compute("and.w {0}, {1}, #38", mask)
    first = program.subtract(words[0], owed, borrow=False)
    return [first, *(program.compute("sbcs {0}, {1}, #0", word) for word in words[1:])]


def _select(program: Program, if_set: Number, if_clear: Number) -> Number:
    pairs = zip(if_set, if_clear, strict=True)
    return [program.compute("sel {0}, {1}, {2}", x, y) for x, y in pairs]


def _step() -> Program:
    """The formulas of RFC 7748, section 5, as in ladder_step.c. They are ordered so that most
    results are used while they are still in registers."""
    p = Program.taking(2)
    state, mask = p.arguments
    x1, x2, z2, x3, z3 = (number_at(state, WORDS, WORDS * index) for index in range(5))
    p.compute("uadd8 {0}, {1}, {1}", mask)  # into the GE flags, which only SEL reads

    b, a = subtract(p, x2, z2), add(p, x2, z2)
    c, d = add(p, x3, z3), subtract(p, x3, z3)
    da = multiply(p, d, a)
    cb = multiply(p, c, b)
    difference = subtract(p, da, cb)
    p.store_number(square(p, add(p, da, cb)), state, 3 * WORDS)
    p.store_number(multiply(p, square(p, difference), x1), state, 4 * WORDS)

    aa = square(p, _select(p, c, a))
    bb = square(p, _select(p, d, b))
    e = subtract(p, aa, bb)
    p.store_number(multiply(p, add_a24_times(p, aa, e), e), state, 2 * WORDS)
    p.store_number(multiply(p, aa, bb), state, WORDS)
    return p


def _kernel(operation: Callable[..., Number], operands: str) -> str:
    program = Program.taking(1 + len(operands))
    out, *pointers = program.arguments
    program.store_number(operation(program, *(number_at(each, WORDS) for each in pointers)), out)
    parameters = "element *out" + "".join(f", const element *{name}" for name in operands)
    return function(f"pqkit_x25519_{operation.__name__}", parameters, program)


def field() -> str:
    return (
        INCLUDE
        + _kernel(multiply, "ab")
        + _kernel(square, "a")
        + "".join(_kernel(each, "ab") for each in (add, subtract, add_a24_times))
    )


def ladder_step() -> str:
    return INCLUDE + function("pqkit_x25519_ladder_step", "ladder *state, uint32_t swap", _step())
