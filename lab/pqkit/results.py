"""The records of result files. Outside scripts read the fields, so none may change or go."""

import json
import statistics
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from pqkit.files import write_bytes

FORMAT = 1


@dataclass(frozen=True)
class Conditions:
    """What was run, and how. Every kind of record starts with these fields."""

    scheme: str
    variant: str
    target: str
    device: str
    compiler: str
    opt: str
    float_abi: str | None


@dataclass(frozen=True)
class Spread:
    min: int
    median: int
    mean: int
    max: int

    @classmethod
    def of(cls, samples: Sequence[int]) -> Self:
        middle, mean = statistics.median(samples), statistics.mean(samples)
        return cls(min(samples), round(middle), round(mean), max(samples))


@dataclass(frozen=True)
class Ram:
    stack: int
    workspace: int
    static: int
    total: int


@dataclass(frozen=True)
class BenchResult(Conditions):
    operation: str
    runs: int
    timing: str
    cycles: Spread | None
    instructions: int | None
    nanoseconds: Spread | None
    ram: Ram
    flash: int | None
    flash_all: int | None
    hash_share: float | None


@dataclass(frozen=True)
class CheckResult(Conditions):
    check: str
    passed: bool
    calls: int
    failure: str | None


@dataclass(frozen=True)
class ReplayResult(Conditions):
    passed: int
    failures: tuple[str, ...]


@dataclass(frozen=True)
class FunctionCost:
    """Means for one run. `cycles` and `stalls` leave out callees; `total` includes them."""

    function: str
    calls: float
    cycles: float
    stalls: float
    total: float


@dataclass(frozen=True)
class LineCost:
    function: str
    file: str | None
    line: int | None
    cycles: float
    stalls: float


@dataclass(frozen=True)
class ProfileResult(Conditions):
    operation: str
    runs: int
    timing: str
    cycles: float
    functions: tuple[FunctionCost, ...]
    lines: tuple[LineCost, ...]


@dataclass(frozen=True)
class BuildResult(Conditions):
    archive: str
    headers: tuple[str, ...]


def write_json(path: Path, **sections: Any) -> None:
    """Each keyword becomes a field beside "format"; records may be nested in lists."""
    text = json.dumps({"format": FORMAT, **sections}, indent=2, default=asdict)
    write_bytes(path, f"{text}\n".encode())
