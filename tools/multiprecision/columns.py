"""Sums of products, kept as a heap of words for each column.

UMAAL takes two words from the column of its product. It puts one back, and one into the next
column. So no carry is ever propagated, and the products may come in any order.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tools.multiprecision.program import Number, Program, Word, constant

Sink = Callable[[int, Word], None]


@dataclass(frozen=True)
class Product:
    column: int
    factors: Callable[[], tuple[Word, ...]]
    """Called when the product is due. A third word is added to the column."""
    brings_word: bool = False


def product(column: int, x: Word, y: Word) -> Product:
    return Product(column, lambda: (x, y))


class Columns:
    """The sum is taken modulo its length. Each word goes to `sink` as soon as it is final."""

    def __init__(
        self, program: Program, length: int, addend: Sequence[Word] = (), sink: Sink | None = None
    ) -> None:
        self.program, self.length, self.sink = program, length, sink
        self.addend = dict(enumerate(addend))
        self.heaps: dict[int, list[Word]] = defaultdict(list)
        self.result: Number = []
        self.carrying = False

    def accumulate(self, products: list[Product], next_column: int) -> None:
        """Adds one pass of products. Those of later passes lie from `next_column` up."""
        # What each column lacks for its products to leave it with one word.
        lacking = Counter(each.column for each in products)
        for column in lacking:
            lacking[column] += 1 - len(self.heaps[column]) - (column in self.addend)
        lacking.subtract(each.column + 1 for each in products)
        lacking.subtract(each.column for each in products if each.brings_word)
        earlier, self.heaps = self.heaps, defaultdict(list)

        remaining = Counter(each.column for each in products)
        for each in products:
            column, heap = each.column, self.heaps[each.column]
            x, y, *brought = each.factors()
            heap += brought
            if len(heap) < 2 and lacking[column] >= 2:
                lacking[column] -= 2
                low, high = self.program.umull(x, y)
            else:
                while len(heap) < 2:
                    heap.append(self._filler(column, earlier[column], lacking))
                low, high = self.program.umaal(x, y, heap.pop(), heap.pop())
            heap.append(low)
            self.heaps[column + 1].append(high)
            remaining -= Counter([column])
            self._finish(min(next_column, min(remaining, default=next_column)), earlier)
        for column, words in earlier.items():
            self.heaps[column] += words

    def _filler(self, column: int, earlier: list[Word], lacking: Counter[int]) -> Word:
        if lacking[column] > 0:
            lacking[column] -= 1
            return constant(0)
        return earlier.pop() if earlier else self.addend.pop(column)

    def _finish(self, end: int, earlier: dict[int, list[Word]]) -> None:
        """Words of the addend for which no product had room are added through the carry flag."""
        for column in range(len(self.result), min(end, self.length)):
            words = self.heaps.pop(column, []) + earlier.pop(column, [])
            words += [self.addend.pop(column)] if column in self.addend else []
            if len(words) > 1 or self.carrying:
                first, second = words if len(words) > 1 else (words[0], constant(0))
                words = [self.program.add(first, second, carry=self.carrying)]
                self.carrying = True
            self.result.append(words[0])
            if self.sink:
                self.sink(column, words[0])
