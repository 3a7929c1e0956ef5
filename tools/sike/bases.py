"""The public points on y^2 = x^3 + 6 x^2 + x, by the rules of the specification's section 1.3.3."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from tools.sike.sets import ParameterSet

A = 6


@dataclass(frozen=True)
class Element:
    """real + imaginary i, modulo a prime that is 3 modulo 4."""

    real: int
    imaginary: int
    prime: int

    def of(self, real: int, imaginary: int = 0) -> "Element":
        return Element(real % self.prime, imaginary % self.prime, self.prime)

    def __bool__(self) -> bool:
        return bool(self.real or self.imaginary)

    def __add__(self, other: "Element") -> "Element":
        return self.of(self.real + other.real, self.imaginary + other.imaginary)

    def __sub__(self, other: "Element") -> "Element":
        return self.of(self.real - other.real, self.imaginary - other.imaginary)

    def __mul__(self, other: "Element") -> "Element":
        a, b, c, d = self.real, self.imaginary, other.real, other.imaginary
        return self.of(a * c - b * d, a * d + b * c)

    def __truediv__(self, other: "Element") -> "Element":
        scale = pow(other.real**2 + other.imaginary**2, -1, self.prime)
        return self * self.of(other.real * scale, -other.imaginary * scale)

    def root(self) -> "Element | None":
        """The square root whose first part that is not zero is even."""
        p = self.prime
        norm_root = pow(self.real**2 + self.imaginary**2, (p + 1) // 4, p)
        for twice in (self.real + norm_root, self.real - norm_root):
            real = pow(twice * (p + 1) // 2, (p + 1) // 4, p)
            if real:
                root = self.of(real, self.imaginary * pow(2 * real, -1, p))
            else:
                root = self.of(0, pow(-self.real, (p + 1) // 4, p))
            if root * root == self:
                return self.of(0) - root if (root.real or root.imaginary) % 2 else root
        return None


Point = tuple[Element, Element]
Basis = tuple[Element, Element, Element]
"""The x of P, of Q and of P - Q."""


def _times(scalar: int, x: Element) -> Element | None:
    """The x of a multiple, by Montgomery's ladder, or None for the point at infinity."""
    points = [(x.of(1), x.of(0)), (x, x.of(1))]
    for bit in map(int, bin(scalar)[2:]):
        (x1, z1), (x2, z2) = points[bit], points[1 - bit]
        plus, minus = x1 + z1, x1 - z1
        u, v = minus * (x2 + z2), plus * (x2 - z2)
        total, difference, plus, minus = u + v, u - v, plus * plus, minus * minus
        cross = plus - minus
        points[bit] = plus * minus, cross * (plus + cross)  # as (A - 2) / 4 is 1
        points[1 - bit] = total * total, x * difference * difference
    return points[0][0] / points[0][1] if points[0][1] else None


def _points(x_of: Callable[[int], Element]) -> Iterator[Point]:
    for x in map(x_of, count()):
        if y := (x * (x * (x + x.of(A)) + x.of(1))).root():
            yield x, y


def _basis(
    points: Iterator[Point], cofactor: int, below_order: int, is_q: Callable[[Point], bool]
) -> Basis:
    """The first point of either kind whose multiple by `cofactor` outlasts `below_order`."""
    found: dict[bool, tuple[Point, Element]] = {}
    while len(found) < 2:
        point = next(points)
        if (kind := is_q(point)) not in found:
            x = _times(cofactor, point[0])
            if x and _times(below_order, x) is not None:
                found[kind] = point, x
    ((x1, y1), x_p), ((x2, y2), x_q) = found[False], found[True]
    slope = (y1 + y2) / (x1 - x2)
    x_difference = _times(cofactor, slope * slope - x1.of(A) - x1 - x2)
    assert x_difference is not None
    return x_p, x_q, x_difference


def basis_2(parameters: ParameterSet) -> Basis:
    """Q2 lies above (0, 0), as a point of full order does just if its x is a square."""
    points = _points(lambda c: Element(c, 1, parameters.prime))
    below_order = 2 ** (parameters.e2 - 1)
    return _basis(points, 3**parameters.e3, below_order, lambda point: bool(point[0].root()))


def basis_3(parameters: ParameterSet) -> Basis:
    """The y of P3 is real, and that of Q3 imaginary."""
    points = _points(lambda c: Element(c, 0, parameters.prime))
    cofactor, below_order = 2 ** (parameters.e2 - 1), 3 ** (parameters.e3 - 1)
    return _basis(points, cofactor, below_order, lambda point: not point[1].real)
