"""One round of Keccak-f[1600] on bit-interleaved 32-bit words, as a graph of operations.

Word 2 (x + 5y) + h holds the even (h = 0) or odd (h = 1) bits of lane (x, y). Values are named:

    a7    word 7 of the round's input          e7    word 7 of its output
    b7    the input of chi at word 7           t7    chi's AND term for word 7
    c3    parity of column 1, odd half         d3    theta's term for that half column
    f3    the same for the next round, made from the parities `p3` of the output
    u0    word 0 before iota, and k0 its constant, read through `table`
"""

from dataclasses import dataclass
from enum import IntEnum

from tools.keccak.constants import rho_offsets

WORDS = 50
HALF_COLUMNS = 10


class Kind(IntEnum):
    XOR = 0  # target = first ^ second
    AND_NOT = 1  # target = first & ~second
    ACCUMULATE = 2  # target ^= first; they come in any order, and the earliest is only a renaming
    CONSTANT = 3  # target = a word of the table that `first` points to; the later one advances it


@dataclass(frozen=True)
class Operation:
    """`rotations` turn the sources left. A schedule defers them: see rotations.py."""

    kind: Kind
    target: str
    sources: tuple[str, ...]
    rotations: tuple[int, ...] = (0, 0)

    @property
    def name(self) -> str:
        return f"{self.target}+{self.sources[0]}" if self.kind == Kind.ACCUMULATE else self.target


def word(x: int, y: int, half: int) -> int:
    return 2 * (x % 5 + 5 * y) + half


def parity(target: str, source: str, index: int) -> Operation:
    return Operation(Kind.ACCUMULATE, f"{target}{index % HALF_COLUMNS}", (f"{source}{index}",))


def theta_term(target: str, parities: str, index: int) -> Operation:
    """D[x] = C[x - 1] ^ rot(C[x + 1], 1). That rotation swaps the halves and turns the odd one."""
    x, half = divmod(index, 2)
    sources = (f"{parities}{word(x - 1, 0, half)}", f"{parities}{word(x + 1, 0, 1 - half)}")
    return Operation(Kind.XOR, f"{target}{index}", sources, (0, 1 - half))


def theta_rho_pi(x: int, y: int, half: int) -> Operation:
    from_x, from_y = (x + 3 * y) % 5, x
    offset = rho_offsets()[from_x + 5 * from_y]
    from_half = half ^ offset % 2
    turn = (offset + 1 - half) // 2 % 32
    source = word(from_x, from_y, from_half)
    sources = (f"d{source % HALF_COLUMNS}", f"a{source}")
    return Operation(Kind.XOR, f"b{word(x, y, half)}", sources, (turn, turn))


def chi_iota(x: int, y: int, half: int) -> list[Operation]:
    index = word(x, y, half)
    term = Operation(
        Kind.AND_NOT, f"t{index}", (f"b{word(x + 2, y, half)}", f"b{word(x + 1, y, half)}")
    )
    sources = (f"b{index}", f"t{index}")
    if (x, y) != (0, 0):
        return [term, Operation(Kind.XOR, f"e{index}", sources)]
    return [
        term,
        Operation(Kind.XOR, f"u{index}", sources),
        Operation(Kind.CONSTANT, f"k{index}", ("table",)),
        Operation(Kind.XOR, f"e{index}", (f"u{index}", f"k{index}")),
    ]


def half_plane(y: int, half: int, with_parity: bool) -> list[Operation]:
    """The five output words that one chi makes."""
    operations = [theta_rho_pi(x, y, half) for x in range(5)]
    for x in range(5):
        operations += chi_iota(x, y, half)
        if with_parity:
            operations.append(parity("p", "e", word(x, y, half)))
    return operations


def input_terms() -> list[Operation]:
    """The terms d from the input words, for a round that no other precedes."""
    # In this order each parity completes a term with the one before it.
    columns = [word(2 * step, 0, step % 2) for step in range(HALF_COLUMNS)]
    operations = [parity("c", "a", index) for c in columns for index in range(c, WORDS, 10)]
    return operations + [theta_term("d", "c", index) for index in range(HALF_COLUMNS)]


def round_operations(
    planes: list[tuple[int, int]], from_input: bool, for_next: bool
) -> list[Operation]:
    """A round in a valid order, taking the half planes (y, half) in the order given."""
    operations = input_terms() if from_input else []
    for y, half in planes:
        operations += half_plane(y, half, with_parity=for_next)
    if for_next:
        operations += [theta_term("f", "p", index) for index in range(HALF_COLUMNS)]
    return operations
