"""Straight-line code on 32-bit words, each of which is written once and has no register yet."""

from dataclasses import dataclass, field

WORD_BITS = 32
WORD_MASK = 2**WORD_BITS - 1


@dataclass(eq=False)
class Word:
    """A word with a `home` or a `constant` is fetched when it is needed, as often as it is."""

    home: "tuple[Word, int] | None" = None
    """A pointer and an offset in bytes."""
    constant: int | str | None = None
    """A number, or a symbol that stands for its address."""


Number = list[Word]
"""The least significant word comes first."""


@dataclass(frozen=True)
class Operation:
    text: str
    """An instruction of 32 bits, in which {0}, {1}... are the results and then the operands."""
    results: tuple[Word, ...]
    operands: tuple[Word, ...]
    overwrites: bool = False
    """The results take the registers of the first operands."""
    store_offset: int | None = None
    """For a store, whose operands are the value and the pointer."""


@dataclass
class Program:
    """Operations keep their order, and nothing that comes between them changes a flag."""

    arguments: list[Word]
    operations: list[Operation] = field(default_factory=list)

    @classmethod
    def taking(cls, count: int) -> "Program":
        return cls([Word() for _ in range(count)])

    def compute(self, text: str, *operands: Word) -> Word:
        result = Word()
        self.operations.append(Operation(text, (result,), operands))
        return result

    def umull(self, x: Word, y: Word) -> tuple[Word, Word]:
        """The low and high words of x y."""
        results = Word(), Word()
        self.operations.append(Operation("umull {0}, {1}, {2}, {3}", results, (x, y)))
        return results

    def umaal(self, x: Word, y: Word, first: Word, second: Word) -> tuple[Word, Word]:
        """The low and high words of x y + first + second, which cannot overflow them."""
        results = Word(), Word()
        operands = first, second, x, y
        self.operations.append(Operation("umaal {0}, {1}, {4}, {5}", results, operands, True))
        return results

    def add(self, x: Word, y: Word, *, carry: bool) -> Word:
        """Sets the carry flag, and takes it in if `carry`."""
        return self.compute(("adcs" if carry else "adds") + ".w {0}, {1}, {2}", x, y)

    def subtract(self, x: Word, y: Word, *, borrow: bool) -> Word:
        return self.compute(("sbcs" if borrow else "subs") + ".w {0}, {1}, {2}", x, y)

    def store(self, value: Word, pointer: Word, index: int) -> None:
        self.operations.append(Operation("", (), (value, pointer), store_offset=4 * index))

    def store_result(self, index: int, value: Word) -> None:
        """Through the first argument."""
        self.store(value, self.arguments[0], index)

    def store_number(self, number: Number, pointer: Word, start: int = 0) -> None:
        for index, word in enumerate(number, start):
            self.store(word, pointer, index)


def constant(value: int | str) -> Word:
    return Word(constant=value)


def number_at(pointer: Word, length: int, start: int = 0) -> Number:
    return [Word(home=(pointer, 4 * index)) for index in range(start, start + length)]


def words_of(value: int, length: int) -> list[int]:
    """In two's complement, if the value is negative."""
    return [value >> (WORD_BITS * index) & WORD_MASK for index in range(length)]
