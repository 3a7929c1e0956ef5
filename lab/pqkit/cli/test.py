"""`pqkit test`."""

from typing import Annotated

import typer

from pqkit.catalog import Catalog
from pqkit.cli.console import describe, print_error, print_table, progress_bars
from pqkit.cli.options import JsonFile, split_commas, with_setup
from pqkit.errors import BuildError, DeviceError
from pqkit.jobs.checks import checks_for, run_checks
from pqkit.jobs.setup import Setup
from pqkit.names import choose
from pqkit.results import CheckResult, write_json


@with_setup
def command(
    setup: Setup,
    what: Annotated[
        list[str] | None, typer.Argument(help="Sets or families. Default: all.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CHECK", help="Only this check. Repeat it, or use commas."),
    ] = None,
    json: JsonFile = None,
) -> None:
    """Run round trips and failure cases, and compare with the host."""
    catalog = Catalog.load()
    subjects = catalog.select(what) if what else catalog.sets
    known = [name for subject in subjects for name in checks_for(subject)]
    chosen = {choose("check", name, known) for name in split_commas(only)} or None

    results: list[CheckResult] = []
    for subject in subjects:
        try:
            with progress_bars() as progress:
                results += run_checks(subject, setup, only=chosen, progress=progress)
        except (BuildError, DeviceError) as error:
            conditions = vars(setup.conditions(setup.implementation(subject)))
            results.append(
                CheckResult(**conditions, check="build", passed=False, calls=0, failure=str(error))
            )

    print(f"{describe(results[0])}\n")
    rows = ([r.scheme, r.check, r.calls, "ok" if r.passed else "FAILED"] for r in results)
    print_table(["scheme", "check", "calls", "result"], rows, text={0, 1, 3})
    failures = [result for result in results if not result.passed]
    for result in failures:
        print_error(f"{result.scheme} {result.check}: {result.failure}")
    print(f"\n{len(results) - len(failures)} passed, {len(failures)} failed")
    if json:
        write_json(json, results=results)
    raise typer.Exit(int(bool(failures)))
