"""Checks compiled code for timing leaks, secrets left behind and breaches of the calling rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pqkit.build import Image
from pqkit.catalog import Folder, HostTarget, Implementation, ParameterSet
from pqkit.device import NativeDevice, SimDevice
from pqkit.device.mailbox import ARGUMENT_COUNT
from pqkit.errors import BuildError, CheckError, DeviceError, UsageError
from pqkit.jobs.audit.allow import FILE_NAME, AllowFile
from pqkit.jobs.audit.findings import Finding, Log, merge
from pqkit.jobs.audit.scenarios import Scenario, scenario_for
from pqkit.jobs.audit.session import ExplainedFault, WatchedSession, WatchingDevice
from pqkit.jobs.audit.simulated import WatchedSimulator
from pqkit.jobs.audit.valgrind import WatchedHost, for_valgrind
from pqkit.jobs.folders import setup_for
from pqkit.jobs.progress import Progress
from pqkit.jobs.setup import Setup
from pqkit.results import Conditions

__all__ = ["AllowFile", "Audit", "AuditResult", "Finding", "allow_file_of", "audit", "audit_code"]

_ALIGNED = (0,) * ARGUMENT_COUNT
_MISALIGNED = (1, 3, 2, 1, 3, 2, 1, 3)
_NOTHING_ALLOWED = AllowFile()


@dataclass(frozen=True)
class AuditResult(Conditions):
    passed: bool
    calls: int
    instructions: int | None
    replayed_instructions: int | None
    """Those that a run on other secrets followed in step."""
    failure: str | None
    """Why the audit could not be finished."""


@dataclass(frozen=True)
class Audit:
    result: AuditResult
    findings: Sequence[Finding]
    allowed: Sequence[Finding]
    notes: Sequence[Finding]


def allow_file_of(subject: ParameterSet) -> AllowFile:
    """The one in a folder. The library has none."""
    if isinstance(subject, Folder) and (path := subject.path / FILE_NAME).exists():
        return AllowFile.read(path)
    return _NOTHING_ALLOWED


def audit(subject: ParameterSet, setup: Setup, allowed: AllowFile = _NOTHING_ALLOWED) -> Audit:
    code = setup.implementation(subject)
    return audit_code(code, setup_for(subject, setup), scenario_for(subject), allowed)


def audit_code(
    code: Implementation, setup: Setup, scenario: Scenario, allowed: AllowFile = _NOTHING_ALLOWED
) -> Audit:
    """Plays the scenario twice, on different inputs: with its buffers aligned, and then not."""
    if setup.device not in (SimDevice, NativeDevice):
        raise UsageError(f"audit needs the sim or the native device, not {setup.device.name}")
    on_host = isinstance(setup.platform.target, HostTarget)
    device = WatchedHost if on_host else WatchedSimulator

    def play(image: Image, offsets: Sequence[int]) -> tuple[Log, str | None]:
        return _play(device(image, setup.budget), scenario, offsets, allowed)

    try:
        image = setup.build(for_valgrind(code) if on_host else code)
        outcomes = Progress().map(
            lambda offsets: play(image, offsets), (_ALIGNED, _MISALIGNED), setup.platform.jobs
        )
    except (BuildError, DeviceError) as error:
        outcomes = [(Log(), str(error))]

    logs = [log for log, _ in outcomes]
    failure = next((why for _, why in outcomes if why), None)
    conditions = setup.conditions(code)
    judged = [
        replace(each, reason=allowed.reason_for(each))
        for each in merge(logs, conditions, notes=False)
    ]
    findings = [each for each in judged if each.reason is None]
    result = AuditResult(
        **vars(conditions),
        passed=not findings and failure is None,
        calls=sum(len(log.calls) for log in logs),
        instructions=None if on_host else sum(log.instructions for log in logs),
        replayed_instructions=None if on_host else sum(log.replayed_instructions for log in logs),
        failure=failure,
    )
    accepted = [each for each in judged if each.reason is not None]
    return Audit(result, findings, accepted, merge(logs, conditions, notes=True))


def _play(
    device: WatchingDevice, scenario: Scenario, offsets: Sequence[int], allowed: AllowFile
) -> tuple[Log, str | None]:
    with WatchedSession(device, allowed) as session:
        try:
            scenario(session, offsets)
        except (CheckError, DeviceError) as error:
            # The aligned run covers the calls that a fault on misaligned buffers cuts off.
            if not (isinstance(error, ExplainedFault) and any(offsets)):
                return session.log, str(error)
        return session.log, None
