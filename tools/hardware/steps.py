"""Turns a sequential program into a list of steps for each engine, with what each must wait for."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

# In the order of engine_e.
ENGINES = ("Receiver", "Hasher", "Codec", "Transform", "Multiplier", "Responder")
MOST_STEPS = 63


@dataclass(frozen=True)
class Job:
    """As job_t."""

    action: str
    source: int = 0
    target: int = 0
    count: int = 0
    tag: int = 0


@dataclass(frozen=True)
class Step:
    engine: str
    job: Job
    reads: frozenset[Hashable]
    writes: frozenset[Hashable]
    after: dict[str, int]
    """How many steps each other engine must have finished."""


class Program:
    """Whatever the engines' speeds, the steps have the effect of running in the order of `add`."""

    def __init__(self) -> None:
        self.steps: dict[str, list[Step]] = {engine: [] for engine in ENGINES}

    def add(
        self,
        engine: str,
        job: Job,
        reads: Iterable[Hashable] = (),
        writes: Iterable[Hashable] = (),
        idle: str | None = None,
    ) -> None:
        """`idle` names an engine that must have finished all its earlier steps."""
        read, written = frozenset(reads), frozenset(writes)
        after = {
            other: number
            for other, steps in self.steps.items()
            if other != engine
            for number, earlier in enumerate(steps, 1)
            if other == idle or earlier.writes & (read | written) or earlier.reads & written
        }
        self.steps[engine].append(Step(engine, job, read, written, after))
        if len(self.steps[engine]) > MOST_STEPS:
            raise ValueError(f"the {engine} has more steps than step_number_t can count")
