"""What a check is given to work with."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pqkit.device import Session
from pqkit.errors import CheckError, DeviceError
from pqkit.jobs.progress import Item, Progress


@dataclass(frozen=True)
class Rig:
    session: Session
    reference: Session
    """The host's portable build."""
    progress: Progress
    label: str

    def track(self, items: Iterable[Item]) -> Iterator[Item]:
        return self.progress.track(items, self.label)


Check = Callable[[Rig], None]
"""Raises CheckError or DeviceError at the first thing that is wrong."""


@contextmanager
def situation(description: str) -> Iterator[None]:
    """Adds to any failure the inputs that brought it about."""
    try:
        yield
    except (CheckError, DeviceError) as error:
        raise type(error)(f"{description}: {error}") from None


def offset_patterns() -> list[tuple[int, ...]]:
    """Puts every argument at each offset from 0 to 7, both with the others and apart from them."""
    return [
        tuple((first + step * position) % 8 for position in range(8))
        for step in (0, 3)
        for first in range(8)
    ]
