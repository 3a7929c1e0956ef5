"""The inputs that `bench` and `profile` run, each with its expected answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from pqkit.catalog import Folder, ParameterSet
from pqkit.device import Reply, Session
from pqkit.errors import UsageError
from pqkit.jobs.falcon_signer import FalconSigner
from pqkit.jobs.folders import open_reference
from pqkit.jobs.kem import KemWorkload
from pqkit.jobs.library_signer import LibrarySignatureWorkload, LibrarySigner
from pqkit.jobs.setup import Setup
from pqkit.jobs.signature import SignatureWorkload
from pqkit.jobs.stateful.workload import StatefulWorkload
from pqkit.names import choose

BASIC_OPERATIONS = ("keygen", "encaps", "decaps", "sign", "verify")


class Workload(Protocol):
    @property
    def basic_operations(self) -> Sequence[str]:
        """Those that `flash_all` links together."""

    def function(self, operation: str) -> str:
        """The name in the implementation's interface of the function that is timed."""

    def run(self, session: Session, operation: str) -> Iterator[Reply]:
        """Makes one timed call for each input. A wrong answer raises CheckError."""


Runs = Mapping[str, int]
"""How many inputs each chosen operation needs."""

_Factory = Callable[[Session, Runs, ParameterSet], Workload]

_FOLDERS: dict[str, _Factory] = {
    "kem": lambda reference, runs, _: KemWorkload(reference, max(runs.values())),
    "signature": lambda reference, runs, set_: SignatureWorkload(
        reference, max(runs.values()), set_.message_size
    ),
}
_LIBRARY: dict[str, _Factory] = {
    "kem": _FOLDERS["kem"],
    "signature": lambda reference, runs, set_: LibrarySignatureWorkload(
        LibrarySigner(reference), runs, set_.message_size
    ),
    "falcon": lambda reference, runs, set_: LibrarySignatureWorkload(
        FalconSigner(reference), runs, set_.message_size, signing_keys=10
    ),
    "lms": StatefulWorkload,
    "xmss": StatefulWorkload,
}


def is_timed(subject: ParameterSet) -> bool:
    return subject.kind != "hash"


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


def make_workload(subject: ParameterSet, setup: Setup, runs: Runs) -> Workload:
    make = _FOLDERS[subject.kind] if isinstance(subject, Folder) else subject.scheme.pick(_LIBRARY)
    with open_reference(subject, setup) as reference:
        return make(reference, runs, subject)
