"""`pqkit test`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from pqkit.catalog import DEFAULT_MESSAGE_SIZE, Folder, ParameterSet
from pqkit.cli.console import describe, print_error, print_table, progress_bars
from pqkit.cli.options import JsonFile, split_commas, with_setup
from pqkit.cli.subjects import Common, MessageSize, Reference, select
from pqkit.errors import BuildError, DeviceError
from pqkit.jobs.checks import check_names, run_checks
from pqkit.jobs.checks.folder import FolderCheckResult
from pqkit.jobs.setup import Setup
from pqkit.names import choose
from pqkit.results import CheckResult, write_json


@with_setup
def command(
    setup: Setup,
    what: Annotated[
        list[str] | None, typer.Argument(help="Sets, families or folders. Default: all sets.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CHECK", help="Only this check. Repeat it, or use commas."),
    ] = None,
    common: Common = None,
    reference: Reference = None,
    message_size: MessageSize = DEFAULT_MESSAGE_SIZE,
    json: JsonFile = None,
) -> None:
    """Run round trips and failure cases, and compare with the host."""
    subjects = select(what, setup, common=common, reference=reference, message_size=message_size)
    known = [name for subject in subjects for name in check_names(subject)]
    chosen = {choose("check", name, known) for name in split_commas(only)} or None

    named: list[tuple[str, CheckResult]] = []
    try:
        for subject in subjects:
            named += [(subject.name, result) for result in _check(subject, setup, chosen)]
    finally:
        # A long run that is interrupted keeps what it has finished.
        if named:
            _print(named, [each for each in subjects if isinstance(each, Folder)])
        if json:
            write_json(json, results=[result for _, result in named])
    raise typer.Exit(int(not all(result.passed for _, result in named)))


def _check(subject: ParameterSet, setup: Setup, only: set[str] | None) -> list[CheckResult]:
    try:
        with progress_bars() as progress:
            return run_checks(subject, setup, only=only, progress=progress)
    except (BuildError, DeviceError) as error:
        conditions = vars(setup.conditions(setup.implementation(subject)))
        return [CheckResult(**conditions, check="build", passed=False, calls=0, failure=str(error))]


def _note(result: CheckResult) -> str | None:
    return result.note if isinstance(result, FolderCheckResult) else None


def _print(named: Sequence[tuple[str, CheckResult]], folders: Sequence[Folder]) -> None:
    print(f"{describe(named[0][1])}\n")
    rows = (
        [
            name,
            each.check,
            each.calls,
            "FAILED" if not each.passed else "note" if _note(each) else "ok",
        ]
        for name, each in named
    )
    print_table(["scheme", "check", "calls", "result"], rows, text={0, 1, 3})
    if folders:
        print()
    for folder in folders:
        source = folder.compared_with
        print(
            f"{folder.name}: "
            + (f"compared with {source}" if source else "nothing could be compared")
        )
    notes = [f"note: {name} {each.check}: {_note(each)}" for name, each in named if _note(each)]
    for note in notes:
        print(note)
    failures = [f"{name} {each.check}: {each.failure}" for name, each in named if not each.passed]
    for failure in failures:
        print_error(failure)
    with_notes = f", {len(notes)} with notes" if notes else ""
    print(f"\n{len(named) - len(failures)} passed, {len(failures)} failed{with_notes}")
