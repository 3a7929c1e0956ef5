"""The inputs that `bench` and `profile` run, each with its expected answer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from pqkit.catalog import ParameterSet
from pqkit.device import Reply, Session
from pqkit.errors import UsageError
from pqkit.jobs.folders import open_reference
from pqkit.jobs.kem import KemWorkload
from pqkit.jobs.setup import Setup
from pqkit.jobs.signature import SignatureWorkload
from pqkit.names import choose


class Workload(Protocol):
    @property
    def basic_operations(self) -> Sequence[str]:
        """Those that `flash_all` links together."""

    def function(self, operation: str) -> str:
        """The name in the implementation's interface of the function that is timed."""

    def run(self, session: Session, operation: str) -> Iterator[Reply]:
        """Makes one timed call for each input. A wrong answer raises CheckError."""


_BY_KIND: dict[str, Callable[[Session, int, ParameterSet], Workload]] = {
    "kem": lambda reference, runs, _: KemWorkload(reference, runs),
    "signature": lambda reference, runs, set_: SignatureWorkload(
        reference, runs, set_.message_size
    ),
}


def is_timed(subject: ParameterSet) -> bool:
    return subject.kind in _BY_KIND


def chosen_operations(subject: ParameterSet, names: Sequence[str]) -> list[str]:
    """The named operations in the scheme's order, or all of them if none is named."""
    if not is_timed(subject):
        raise UsageError(
            f"{subject.name} is a {subject.kind}, which has no operations to time; "
            "test, vectors --check and build take it"
        )
    known = subject.scheme.operations
    chosen = {choose(f"{subject.name} operation", name, known) for name in names}
    return [operation for operation in known if operation in chosen or not names]


def make_workload(subject: ParameterSet, setup: Setup, runs: int) -> Workload:
    with open_reference(subject, setup) as reference:
        return _BY_KIND[subject.kind](reference, runs, subject)
