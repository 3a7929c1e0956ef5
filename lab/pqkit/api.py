"""What the command line does, as functions. docs/python.md is the manual.

Each takes the flags of its command as keywords, and returns the records of its JSON. Failures that
the command would explain raise PqkitError. Everything in `__all__` stays; no other module does.
"""

import math
import os
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from pqkit.catalog import DEFAULT_MESSAGE_SIZE, Catalog, ParameterSet
from pqkit.errors import BuildError, CheckError, DeviceError, PqkitError, UsageError
from pqkit.jobs import fit as fitting
from pqkit.jobs import profile as profiling
from pqkit.jobs.audit import AllowFile, Audit, AuditResult, Finding
from pqkit.jobs.audit.tasks import audit_each, audit_tasks
from pqkit.jobs.campaign import Campaign, planned_cases
from pqkit.jobs.checks import check_all
from pqkit.jobs.cluster import connected
from pqkit.jobs.export import check_standing, export
from pqkit.jobs.fit import Fit, FitResult
from pqkit.jobs.planning import plan
from pqkit.jobs.progress import Progress
from pqkit.jobs.setup import Setup
from pqkit.jobs.subjects import scheme_record, select, select_one
from pqkit.jobs.vectors import Replay, generate_rsp, replay_named
from pqkit.jobs.vectors.generate import DEFAULT_COUNT, DEFAULT_SEED
from pqkit.jobs.workloads import BASIC_OPERATIONS
from pqkit.keys import commands
from pqkit.reports import reading
from pqkit.reports.compare import Comparison
from pqkit.reports.compare import compare as compare_results
from pqkit.reports.rendering import render
from pqkit.results import (
    BenchResult,
    BuildResult,
    CheckResult,
    ProfileResult,
    SchemeRecord,
    write_json,
)
from pqkit.sizes import parse_size

if TYPE_CHECKING:
    from pqkit.jobs.leak import LeakageTest

__all__ = [
    "Audit",
    "AuditResult",
    "BenchResult",
    "BuildError",
    "BuildResult",
    "CheckError",
    "CheckResult",
    "Comparison",
    "DeviceError",
    "Finding",
    "Fit",
    "FitResult",
    "Options",
    "PqkitError",
    "ProfileResult",
    "Replay",
    "SchemeRecord",
    "UsageError",
    "audit",
    "bench",
    "build",
    "check_vectors",
    "compare",
    "decaps",
    "encaps",
    "fit",
    "keygen",
    "leak",
    "profile",
    "pubkey",
    "read_results",
    "report",
    "schemes",
    "sign",
    "test",
    "vectors",
    "verify",
    "write_results",
]

AnyPath = str | os.PathLike[str]
"""As WHAT, also the name of a set or a family."""


class Options(TypedDict, total=False):
    """The common flags. Each takes one value."""

    target: str
    device: str
    server: str
    variant: str
    cc: str
    opt: str
    float_abi: str
    jobs: int
    budget: int


def schemes(*what: str) -> list[SchemeRecord]:
    """`pqkit list`."""
    catalog = Catalog.load()
    return [scheme_record(each) for each in (catalog.select(what) if what else catalog.sets)]


def test(
    *what: AnyPath,
    only: Sequence[str] = (),
    long: bool = False,
    common: Sequence[AnyPath] = (),
    reference: AnyPath | None = None,
    message_size: int = DEFAULT_MESSAGE_SIZE,
    **options: Unpack[Options],
) -> list[CheckResult]:
    """A check that fails raises nothing: look at `passed`."""
    setup = Setup.resolve(**options)
    subjects = _select(what, setup, common, reference, message_size)
    outcomes = check_all(subjects, setup, _names(what), _listed(only), long, Progress())
    return [result for _, results in outcomes for result in results]


def bench(
    *what: AnyPath,
    operations: Sequence[str] = (),
    runs: int | None = None,
    common: Sequence[AnyPath] = (),
    reference: AnyPath | None = None,
    message_size: int = DEFAULT_MESSAGE_SIZE,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> list[BenchResult]:
    """A wrong answer raises CheckError, and no figure is returned."""
    setup = Setup.resolve(**options)
    subjects = _select(what, setup, common, reference, message_size)
    cases = planned_cases(subjects, [setup], _names(what), _listed(operations), runs)
    campaign = Campaign(cases, setup.platform.jobs)
    with connected(scheduler) as cluster:
        campaign.run(Progress(), lambda _: None, cluster)
    if error := next((case.error for case in cases if case.error), None):
        raise error
    return campaign.results


def profile(
    what: AnyPath,
    *,
    operations: Sequence[str] = (),
    runs: int | None = None,
    common: Sequence[AnyPath] = (),
    reference: AnyPath | None = None,
    message_size: int = DEFAULT_MESSAGE_SIZE,
    **options: Unpack[Options],
) -> list[ProfileResult]:
    setup = Setup.resolve(**options)
    subjects = _select([what], setup, common, reference, message_size)
    planned = plan(subjects, setup, _names([what]), _listed(operations), usual=BASIC_OPERATIONS)
    return [
        result
        for subject, names in planned
        for result in profiling.profile(subject, setup, operations=names, runs=runs)
    ]


def audit(
    *what: AnyPath,
    allow: AnyPath | None = None,
    quick: bool = False,
    long: bool = False,
    common: Sequence[AnyPath] = (),
    message_size: int = DEFAULT_MESSAGE_SIZE,
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> list[Audit]:
    """One for each set. Findings raise nothing: look at `result.passed`."""
    setup = Setup.resolve(**options)
    subjects = _select(what, setup, common, None, message_size, compare=False)
    given = None if allow is None else AllowFile.read(Path(allow))
    tasks = audit_tasks(subjects, [setup], _names(what), given, quick=quick, long=long)
    with connected(scheduler) as cluster:
        return list(audit_each(tasks, cluster))


def leak(
    what: AnyPath,
    *,
    traces: int = 1000,
    order: int = 1,
    operation: str | None = None,
    function: str | None = None,
    arguments: Sequence[str] = (),
    model: Sequence[str] = (),
    zero_masks: bool = False,
    refresh: str | None = None,
    seed: int = 0,
    export: AnyPath | None = None,
    common: Sequence[AnyPath] = (),
    scheduler: str | None = None,
    **options: Unpack[Options],
) -> "LeakageTest":
    """It has the `result` and the `leaks`, and in `verdict.t[order]` an array of t over time."""
    from pqkit.jobs import leak as leakage  # NumPy is slow to import.

    setup = Setup.resolve(**options)
    subject = select_one(os.fspath(what), setup, common=_paths(common), compare=False)
    parameters = leakage.parse_parameters(_listed(arguments)) if arguments else ()
    parts = leakage.model_of(_listed(model))
    chosen = leakage.Plan(
        traces, order, operation, function, parameters, refresh, parts, seed, zero_masks
    )
    with connected(scheduler) as cluster:
        path = None if export is None else Path(export)
        return leakage.leak(subject, setup, chosen, export=path, workers=cluster)


def vectors(
    what: AnyPath,
    *,
    count: int = DEFAULT_COUNT,
    seed: bytes = DEFAULT_SEED,
    common: Sequence[AnyPath] = (),
    reference: AnyPath | None = None,
    **options: Unpack[Options],
) -> str:
    """The text of a NIST .rsp file."""
    setup = Setup.resolve(**options)
    other = None if reference is None else Path(reference)
    subject = select_one(os.fspath(what), setup, common=_paths(common), reference=other)
    return generate_rsp(subject, setup, count=count, seed=seed)


def check_vectors(
    what: AnyPath,
    file: AnyPath,
    *,
    long: bool = False,
    common: Sequence[AnyPath] = (),
    **options: Unpack[Options],
) -> Replay:
    """`pqkit vectors --check`. It has `passed`, `failures`, `left_out` and `results`."""
    setup = Setup.resolve(**options)
    return replay_named(os.fspath(what), setup, Path(file), _paths(common), long, Progress())


def build(
    *what: AnyPath,
    output: AnyPath,
    source: bool = False,
    nist: bool = False,
    allow_broken: bool = False,
    common: Sequence[AnyPath] = (),
    **options: Unpack[Options],
) -> list[BuildResult]:
    if not what:
        raise UsageError("name the sets or families to build")
    setup = Setup.resolve(**options)
    subjects = _select(what, setup, common, None, DEFAULT_MESSAGE_SIZE, compare=False)
    check_standing(subjects, allow_broken)
    return export(subjects, setup, Path(output), source=source, nist=nist)


def fit(
    *what: str,
    flash: int | str | None = None,
    ram: int | str | None = None,
    operations: Sequence[str] = (),
    level: int | None = None,
    mhz: float | None = None,
    ms: float | None = None,
    message_size: int | str = DEFAULT_MESSAGE_SIZE,
    target: str | None = None,
    variants: Sequence[str] = (),
    results: Sequence[AnyPath] = (),
) -> Fit:
    """Sizes are bytes, or text such as "16K"."""
    for flag, value in {"--mhz": mhz, "--ms": ms}.items():
        if value is not None and not 0.001 <= value < math.inf:
            raise UsageError(f"{flag} must be at least 0.001, not {value}")
    if results and target:
        raise UsageError("--target chooses among the shipped results, and --results replaces them")
    sizes = {"--flash": flash, "--ram": ram}
    flash, ram = (None if size is None else parse_size(size, f, 1) for f, size in sizes.items())
    return fitting.fit(
        read_results(*_listed(results)) if results else fitting.shipped_results(target),
        fitting.Budget(flash, ram, mhz, ms),
        what=what,
        operations=_listed(operations),
        variants=_listed(variants),
        level=level,
        message_size=parse_size(message_size, "--message-size"),
    )


def keygen(
    scheme: str,
    output: AnyPath,
    *,
    format: str | None = None,
    form: str | None = None,
    force: bool = False,
) -> None:
    """Keys are files, here and below, since a stateful one must be saved before it signs."""
    commands.keygen(scheme, Path(output), format, form, force)


def pubkey(
    key: AnyPath,
    output: AnyPath,
    *,
    format: str = "pem",
    name: str = "public_key",
    raw: str | None = None,
) -> None:
    commands.pubkey(Path(key), Path(output), format, name, raw)


def sign(
    key: AnyPath,
    file: AnyPath,
    output: AnyPath,
    *,
    context: str | bytes = "",
    prehash: str | None = None,
    deterministic: bool = False,
    padded: bool = False,
) -> None:
    commands.sign(Path(key), Path(file), Path(output), context, prehash, deterministic, padded)


def verify(
    public: AnyPath,
    file: AnyPath,
    signature: AnyPath,
    *,
    context: str | bytes = "",
    prehash: str | None = None,
    raw: str | None = None,
) -> None:
    """A signature that is not valid raises CheckError, so that no caller can overlook it."""
    commands.verify(Path(public), Path(file), Path(signature), context, prehash, raw)


def encaps(public: AnyPath, output: AnyPath, *, secret: AnyPath, raw: str | None = None) -> None:
    commands.encaps(Path(public), Path(output), Path(secret), raw)


def decaps(key: AnyPath, ciphertext: AnyPath, *, secret: AnyPath) -> None:
    commands.decaps(Path(key), Path(ciphertext), Path(secret))


def read_results(*files: AnyPath) -> list[BenchResult]:
    """The records of files that `bench --json` or `write_results` wrote."""
    return [entry.result for entry in reading.read_entries(_paths(files))]


def write_results(file: AnyPath, results: Sequence[BenchResult]) -> None:
    write_json(Path(file), results=list(results))


def report(results: Sequence[BenchResult], *, format: str = "md", fragment: bool = False) -> str:
    if not results:
        raise UsageError("there are no results to report")
    return render([reading.Entry(each) for each in results], format, fragment=fragment)


def compare(
    old: Sequence[BenchResult], new: Sequence[BenchResult], *, threshold: float | None = None
) -> Comparison:
    """`threshold` is in percent. Look at `passed`, `regressions` and `missing`."""
    return compare_results(old, new, None if threshold is None else Fraction(str(threshold)))


def _listed(values: Sequence[AnyPath]) -> list[str]:
    """A lone string is one value, and not a sequence of letters."""
    return [os.fspath(values)] if isinstance(values, str | os.PathLike) else _names(values)


def _names(what: Sequence[AnyPath]) -> list[str]:
    return [os.fspath(each) for each in what]


def _paths(values: Sequence[AnyPath]) -> list[Path]:
    return [Path(each) for each in _listed(values)]


def _select(
    what: Sequence[AnyPath],
    setup: Setup,
    common: Sequence[AnyPath],
    reference: AnyPath | None,
    message_size: int,
    compare: bool = True,
) -> list[ParameterSet]:
    return select(
        _names(what),
        setup,
        common=_paths(common),
        reference=None if reference is None else Path(reference),
        message_size=message_size,
        compare=compare,
    )
