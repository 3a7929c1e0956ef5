"""Optimal strategies for a chain of isogenies (De Feo, Jao and Plut)."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Strategy:
    splits: list[int]
    """A point that is h steps above a kernel is kept, and its copy taken splits[h] steps down."""
    points: int
    """The most that are held at once."""


def optimal(steps: int, multiplication: int, evaluation: int) -> Strategy:
    """The costs are those of moving a point one step down, and through one isogeny."""
    costs, splits, points = [0, 0], [0, 0], [1, 1]
    for height in range(2, steps + 1):
        cost, held, split = min(
            (
                costs[height - s] + costs[s] + s * multiplication + (height - s) * evaluation,
                max(points[height - s] + 1, points[s]),
                s,
            )
            for s in range(1, height)
        )
        costs.append(cost)
        points.append(held)
        splits.append(split)
    return Strategy(splits, points[steps])
