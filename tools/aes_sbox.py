"""A circuit of AND and XOR gates for the AES S-box.

Inversion goes down the tower GF(2^8), GF(2^4), GF(2^2) in normal bases (Canright, "A Very Compact
S-box for AES", 2005): 1/a = conjugate(a) / norm(a). That fixes the 36 products. A signal is its
truth table over the 256 inputs, so the XORs between the products follow by linear algebra, and are
shared greedily (Paar, 1997).
"""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from operator import xor

# W, Z and Y, whose conjugates make the three bases. With this W, no other Z and Y give fewer gates.
BASES = (0xBC, 0x0C, 0x46)
AFFINE_CONSTANT = 0x63


def times(a: int, b: int) -> int:
    product = 0
    for bit in range(8):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ (a >> 7) * 0x11B
    return product


def power(a: int, exponent: int) -> int:
    half = power(a, exponent // 2) if exponent > 1 else 1
    return times(times(half, half), a if exponent % 2 else 1)


def linear_part(a: int) -> int:
    """The S-box without its constant."""
    doubled = power(a, 254) * 0x101
    return reduce(xor, (doubled >> turn for turn in range(4, 9))) & 0xFF


def signals(function: Callable[[int], int], basis: Sequence[int]) -> list[int]:
    """The coordinates of a function's value."""
    coordinates = {
        reduce(xor, (b for i, b in enumerate(basis) if mask >> i & 1), 0): mask
        for mask in range(1 << len(basis))
    }
    masks = [coordinates[function(a)] for a in range(256)]
    return [sum((mask >> i & 1) << a for a, mask in enumerate(masks)) for i in range(len(basis))]


def factors(bits: Sequence[int]) -> list[int]:
    """The sums of coordinates that Karatsuba's method multiplies: 3 in GF(2^2), 9 in GF(2^4)."""
    if len(bits) == 1:
        return list(bits)
    low, high = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    return factors(low) + factors(high) + factors([*map(xor, low, high)])


def as_sum(target: int, terms: Sequence[int]) -> set[int]:
    rows: list[tuple[int, set[int]]] = []
    for value, parts in [*((term, {term}) for term in terms), (target, set())]:
        for pivot, pivot_parts in rows:
            if value ^ pivot < value:
                value, parts = value ^ pivot, parts ^ pivot_parts
        rows.append((value, parts))
    if rows[-1][0] != 0:
        raise ValueError("the signal is no sum of these")
    return rows[-1][1]


class Circuit:
    def __init__(self, inputs: Sequence[int]) -> None:
        self.names = {signal: f"x{i}" for i, signal in enumerate(inputs)}
        self.lines: list[str] = []

    def gate(self, a: int, operator: str, b: int) -> int:
        result = a & b if operator == "&" else a ^ b
        if result not in self.names:
            self.names[result] = name = f"t{len(self.lines)}"
            self.lines.append(
                f"const uint32_t {name} = {self.names[a]} {operator} {self.names[b]};"
            )
        return result

    def products(self, left: Sequence[int], right: Sequence[int]) -> list[int]:
        return [self.gate(a, "&", b) for a, b in zip(left, right, strict=True)]

    def sums(self, targets: Sequence[int], terms: Sequence[int]) -> None:
        wanted = {target: as_sum(target, terms) for target in targets}
        while wanted := {t: parts for t, parts in wanted.items() if t not in self.names}:
            one_away = [(a, a ^ t) for t in wanted for a in self.names if a ^ t in self.names]
            pairs = Counter(
                p for s in wanted.values() for p in itertools.combinations(sorted(s), 2)
            )
            a, b = one_away[0] if one_away else pairs.most_common(1)[0][0]
            made = self.gate(a, "^", b)
            for parts in wanted.values():
                if {a, b} <= parts:
                    parts ^= {a, b, made}


def build(w: int, z: int, y: int) -> tuple[Circuit, list[int]]:
    gf4 = [w, power(w, 2)]
    gf16 = [times(outer, inner) for outer in (z, power(z, 4)) for inner in gf4]
    gf256 = [times(outer, inner) for outer in (y, power(y, 16)) for inner in gf16]
    bits = [1 << i for i in range(8)]
    inputs, a = signals(lambda x: x, bits), signals(lambda x: x, gf256)
    norm = signals(lambda x: power(x, 17), gf16)
    inverse_norm = signals(lambda x: power(x, 255 - 17), gf16)
    inverse_second_norm = signals(lambda x: power(x, 255 - 85), gf4)
    outputs = signals(linear_part, bits)

    circuit = Circuit(inputs)
    halves = factors(a[:4]), factors(a[4:])
    circuit.sums([*halves[0], *halves[1]], inputs)
    quarters = factors(norm[:2]), factors(norm[2:])
    circuit.sums(norm, circuit.products(*halves) + inputs)
    circuit.sums([*quarters[0], *quarters[1]], norm)
    circuit.sums(factors(inverse_second_norm), circuit.products(*quarters) + norm)
    for scale, parts, result in (
        (inverse_second_norm, quarters, factors(inverse_norm)),
        (inverse_norm, halves, outputs),
    ):
        circuit.sums(result, [p for part in parts for p in circuit.products(factors(scale), part)])
    return circuit, outputs


def source() -> str:
    circuit, outputs = build(*BASES)
    lines = [f"const uint32_t x{i} = x[{i}];" for i in range(8)] + circuit.lines
    for i, output in enumerate(outputs):
        lines.append(f"x[{i}] = {'~' * (AFFINE_CONSTANT >> i & 1)}{circuit.names[output]};")
    body = "".join(f"    {line}\n" for line in lines)
    function = f"void pqkit_aes_sub_bytes(uint32_t x[8]) {{\n{body}}}\n"
    return f'#include "hash/aes/portable/sbox.h"\n\n{function}'
