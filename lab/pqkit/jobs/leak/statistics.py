"""Welch's t-test between a fixed and a random class of traces, from sums made in one pass."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FIXED, RANDOM = 0, 1
ORDERS = (1, 2)
LARGEST_T = 1e6
"""It stands for infinity, where each class is constant and they differ."""

# The chance that noise takes one sample beyond the customary 4.5.
_FALSE_ALARM = 2 * NormalDist().cdf(-4.5)
# Below this share of the terms that it came from, a difference is rounding error.
_RESIDUE = 1e-12


@dataclass
class Sums:
    """The first four powers of each sample's difference from an origin, by class. Sums that share
    an origin can be added. One near the mean keeps the rounding small."""

    counts: list[int]
    powers: Floats

    @classmethod
    def empty(cls, length: int) -> Self:
        return cls([0, 0], np.zeros((2, 4, length)))

    def add(self, other: "Sums") -> None:
        self.counts = [a + b for a, b in zip(self.counts, other.counts, strict=True)]
        self.powers += other.powers

    def add_traces(self, kind: int, traces: NDArray[Any], origin: Floats) -> None:
        differences = traces - origin
        power = np.ones_like(differences)
        for sums in self.powers[kind]:
            power *= differences
            sums += power.sum(axis=0)
        self.counts[kind] += len(traces)

    def t(self, order: int) -> Floats:
        """The second order compares the squared distances from each class's own mean."""
        (mean0, error0), (mean1, error1) = (self._estimate(kind, order) for kind in (FIXED, RANDOM))
        gap = _unless_residue(mean0 - mean1, np.abs(mean0))
        with np.errstate(divide="ignore", invalid="ignore"):
            t: Floats = np.where(gap == 0, 0, gap / np.sqrt(error0 + error1))
        return np.clip(t, -LARGEST_T, LARGEST_T)

    def _estimate(self, kind: int, order: int) -> tuple[Floats, Floats]:
        """The statistic, and the square of its standard error."""
        n = self.counts[kind]
        m1, m2 = self.powers[kind, :2] / n
        variance = np.abs(_unless_residue(m2 - m1 * m1, m2))
        if order == 1:
            return m1, variance / (n - 1)
        m3, m4 = self.powers[kind, 2:] / n
        fourth = m4 - m1 * (4 * m3 - m1 * (6 * m2 - 3 * m1 * m1))
        return variance, np.abs(_unless_residue(fourth - variance * variance, m4)) / (n - 1)


def _unless_residue(value: Floats, scale: Floats) -> Floats:
    return np.where(np.abs(value) <= _RESIDUE * scale, 0, value)


def threshold(samples: int, smaller_class: int) -> float:
    """The |t| that noise reaches anywhere in a trace as seldom as it reaches 4.5 in one sample.

    That is Bonferroni's correction, with Wallace's approximation of Student's distribution.
    """
    z = -NormalDist().inv_cdf(_FALSE_ALARM / (2 * max(samples, 1)))
    freedom = smaller_class - 1
    return math.sqrt(freedom * math.expm1(z * z / (freedom - 0.5)))
