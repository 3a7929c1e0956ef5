"""Lazy rotations (Becker and Kannwischer, 2022; Adomnicai, 2023).

A register holds its value short of a pending left rotation. An instruction can rotate its second
operand for free, so its result inherits the pending rotation of the first: its anchor.
"""

import functools
import itertools
import random
from dataclasses import dataclass, field

from tools.keccak.dataflow import HALF_COLUMNS, WORDS, Kind, Operation, theta_term, word
from tools.keccak.schedule import PLANES, Role, successor


@dataclass
class Rotations:
    """For one round. Where `anchors` is silent, the anchor is the first source."""

    pending: dict[str, int]
    anchors: dict[str, str] = field(default_factory=dict)
    # Values that an extra instruction turns to a given pending rotation as soon as they are made.
    forced: dict[str, int] = field(default_factory=dict)

    def apply(self, operation: Operation) -> tuple[bool, int, int]:
        """Returns whether the operands swap, and how far the second and the result turn right."""
        target, names = operation.target, list(operation.sources)
        if operation.kind == Kind.CONSTANT:  # the table is stored ready to use
            return False, 0, 0
        if operation.kind == Kind.ACCUMULATE:
            names.append(target if target in self.pending else names[0])
            swap = self.anchors.get(target) != names[0]
        else:
            swap = self.anchors.get(target) == names[1]
        if names[1][0] == "k":
            self.pending[names[1]] = self.pending[names[0]]
        amounts = [
            self.pending[n] + turn for n, turn in zip(names, operation.rotations, strict=True)
        ]
        anchor, other = reversed(amounts) if swap else amounts
        self.pending[target] = self.forced.get(target, anchor) % 32
        return swap, (anchor - other) % 32, (self.pending[target] - anchor) % 32


def chi_target(index: int) -> str:
    return f"u{index}" if index < 2 else f"e{index}"


def through_loop(
    operations: list[Operation], terms: list[int], anchors: dict[str, str]
) -> Rotations:
    """A round whose terms d have these pending rotations. Those of its words do not matter."""
    pending = {f"a{i}": 0 for i in range(WORDS)} | {f"d{i}": p for i, p in enumerate(terms)}
    rotations = Rotations(pending, anchors)
    for operation in operations:
        rotations.apply(operation)
    return rotations


def next_terms(operations: list[Operation], terms: list[int], anchors: dict[str, str]) -> list[int]:
    pending = through_loop(operations, terms, anchors).pending
    return [pending[f"f{i}"] for i in range(HALF_COLUMNS)]


@functools.cache
def steady_state() -> tuple[dict[str, int], dict[str, str]]:
    """Pending rotations of the inputs, and anchors, with which a round leaves the same ones, so
    that the loop needs no rotation instruction at all.

    Through the anchors each new term takes after one old term. Following those links ends in a
    cycle, and about one choice of anchors in 32 makes its rotations add up to nothing.
    """
    operations, chance = Role.LOOP.operations(PLANES), random.Random(0)
    while True:
        anchors = {chi_target(i): "bt"[chance.random() < 0.5] + str(i) for i in range(WORDS)}
        for i in range(HALF_COLUMNS):
            anchors[f"p{i}"] = f"e{i + HALF_COLUMNS * int(5 * chance.random())}"
            anchors[f"f{i}"] = theta_term("f", "p", i).sources[chance.random() < 0.5]
        terms = [0] * HALF_COLUMNS
        for _ in range(HALF_COLUMNS):
            terms = [0, *next_terms(operations, terms, anchors)[1:]]
        if next_terms(operations, terms, anchors) == terms:
            pending = through_loop(operations, terms, anchors).pending
            return {name: pending[successor(name)] for name in pending if name[0] in "ad"}, anchors


def into_steady_state() -> Rotations:
    """For the first round. The outputs follow from the terms d, so only those need turning."""
    pending, anchors = steady_state()
    terms = {name: amount for name, amount in pending.items() if name[0] == "d"}
    return Rotations({f"a{i}": 0 for i in range(WORDS)}, anchors, terms)


def for_role(role: Role) -> Rotations:
    """For a round of the speed permutation."""
    pending, anchors = steady_state()
    if role == Role.FIRST:
        return into_steady_state()
    return Rotations(dict(pending), anchors) if role == Role.LOOP else settling(role, pending)


def settling(role: Role, pending: dict[str, int]) -> Rotations:
    """For a round whose outputs have nothing pending. Output x can take after b[x] or b[x + 2], so
    at most three of each five need turning."""
    trial = Rotations(dict(pending))
    for operation in role.operations(PLANES):
        trial.apply(operation)
    rotations = Rotations(dict(pending))
    for y, half in PLANES:
        words = [word(x, y, half) for x in range(5)]
        covers = [
            chosen
            for chosen in itertools.combinations(range(5), 3)
            if all(x in chosen or (x + 2) % 5 in chosen for x in range(5))
        ]
        chosen = min(covers, key=lambda c: sum(trial.pending[f"b{words[x]}"] != 0 for x in c))
        for x, index in enumerate(words):
            if x in chosen:
                rotations.forced[f"b{index}"] = 0
            else:
                rotations.anchors[chi_target(index)] = f"t{index}"
    return rotations
