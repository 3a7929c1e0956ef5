"""The algorithms: products, squares, Montgomery reduction, and modular sums and differences."""

from collections.abc import Sequence
from functools import partial

from tools.multiprecision.columns import Columns, Product, Sink, product
from tools.multiprecision.program import (
    WORD_BITS,
    Number,
    Program,
    Word,
    constant,
    words_of,
)

CACHED_WORDS = 4
"""A pass keeps this many words of one operand in registers, and as many of the running sum."""

ESTIMATE_BITS = 12
"""How many of a modulus's leading bits serve to estimate a quotient."""


def _passes(length: int, width: int = CACHED_WORDS) -> list[range]:
    return [range(start, min(start + width, length)) for start in range(0, length, width)]


def multiply(
    program: Program, a: Number, b: Number, addend: Sequence[Word] = (), sink: Sink | None = None
) -> Number:
    """a b + addend, by operand caching: each word of b is loaded once for four products."""
    total = Columns(program, len(a) + len(b), addend, sink)
    for cached in _passes(len(a)):
        products = [product(i + j, a[i], b[j]) for j in range(len(b)) for i in cached]
        total.accumulate(products, cached.stop if cached.stop < len(a) else total.length)
    return total.result


def square(program: Program, a: Number, sink: Sink | None = None) -> Number:
    """a^2 in n (n + 1) / 2 products, with no doubling of their sum.

    Word j is multiplied by itself and by twice the number below it. That has the words of 2 a, and
    one more bit on top, the sign of word j - 1, for which a mask stands in for the product.
    """
    doubled: Number = []
    masked: dict[int, Word] = {}

    def factors(j: int, i: int) -> tuple[Word, ...]:
        while len(doubled) < min(i + 1, j):
            k = len(doubled)
            masked[k + 1] = program.compute("and.w {0}, {1}, {2}, asr #31", a[k + 1], a[k])
            doubled.append(program.add(a[k], a[k], carry=k > 0))
        if i < j:
            return a[j], doubled[i]
        return (a[j], a[j], masked[j]) if j else (a[j], a[j])

    total = Columns(program, 2 * len(a), sink=sink)
    fits_registers = len(a) <= 2 * CACHED_WORDS
    for cached in _passes(len(a), len(a) if fits_registers else CACHED_WORDS):
        pairs = [(j, i) for i in range(cached.stop) for j in cached if i <= j]
        if fits_registers:  # By columns, word j is doubled just after its last use.
            pairs.sort(key=sum)
        products = [Product(i + j, partial(factors, j, i), 0 < i == j) for j, i in pairs]
        total.accumulate(products, cached.stop if cached.stop < len(a) else total.length)
    if total.carrying:
        raise ValueError("the doubling needs the carry flag to itself")
    return total.result


def zero_words(prime: int) -> int:
    """How many low words of prime + 1 are zero."""
    return (((prime + 1) & ~prime).bit_length() - 1) // WORD_BITS


def montgomery_reduce(program: Program, wide: Number, upper: Number, sink: Sink) -> None:
    """(wide + q p) / R, where `upper` is p + 1 without its zero words.

    As p is -1 modulo a word, each word of q is just that column of wide + q (p + 1).
    """
    length = len(wide) // 2
    skipped = length - len(upper)

    def keep_upper_half(column: int, word: Word) -> None:
        if column >= length:
            sink(column - length, word)

    total = Columns(program, len(wide), wide, keep_upper_half)
    for cached in _passes(length):
        q = total.result or wide
        products = [
            product(i + skipped + j, q[i], upper[j]) for j in range(len(upper)) for i in cached
        ]
        total.accumulate(products, cached.stop + skipped if cached.stop < length else len(wide))


def _leading_bits(program: Program, a: Number, prime: int) -> Word:
    index, shift = divmod(prime.bit_length() - ESTIMATE_BITS, WORD_BITS)
    bits = program.compute(f"lsr.w {{0}}, {{1}}, #{shift}", a[index])
    for above in a[index + 1 :]:
        bits = program.compute(f"orr.w {{0}}, {{1}}, {{2}}, lsl #{WORD_BITS - shift}", bits, above)
    return bits


def modular_sum(
    program: Program, a: Number, b: Number, prime: int, sink: Sink, *, subtract: bool
) -> None:
    """a + b - q p, or a - b + q p, in one pass. Operands and result lie in [0, 2 p).

    The leading bits give q to within a hundredth, which that range has room for, so no correction
    follows: a sum ends below 1.01 p, and a difference mostly within 0.51 p of p. UMAAL carries the
    multiple of p, and the flag carries the sum.
    """
    unit = (prime >> (prime.bit_length() - ESTIMATE_BITS)) + 1
    top_a, top_b = (_leading_bits(program, each, prime) for each in (a, b))
    if subtract:
        excess = program.compute("sub.w {0}, {1}, {2}", top_b, top_a)
        excess = program.compute("add.w {0}, {1}, {2}", excess, constant(3 * unit // 2))
        excess = program.compute("usat {0}, #16, {1}", excess)
    else:
        excess = program.compute("add.w {0}, {1}, {2}", top_a, top_b)
    scaled = program.compute("mul {0}, {1}, {2}", excess, constant(2**24 // unit))
    q = program.compute("lsr.w {0}, {1}, #24", scaled)

    values = words_of(prime if subtract else -prime, len(a))
    constants = {value: constant(value) for value in values}
    carry = constant(0)
    for i, value in enumerate(values):
        word, carry = program.umaal(q, constants[value], a[i], carry)
        if subtract:
            sink(i, program.subtract(word, b[i], borrow=i > 0))
        else:
            sink(i, program.add(word, b[i], carry=i > 0))
