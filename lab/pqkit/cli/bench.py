"""`pqkit bench`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from pqkit.catalog import Catalog
from pqkit.cli.console import Cell, counted, describe, print_error, print_table, progress_bars
from pqkit.cli.options import JsonFile, Operations, Runs, split_commas, with_setup
from pqkit.errors import BuildError, CheckError, DeviceError
from pqkit.jobs.bench import DEFAULT_RUNS, bench
from pqkit.jobs.setup import Setup
from pqkit.jobs.workloads import chosen_operations, is_timed
from pqkit.results import BenchResult, write_json


@with_setup
def command(
    setup: Setup,
    what: Annotated[
        list[str] | None, typer.Argument(help="Sets or families. Default: all but the hashes.")
    ] = None,
    runs: Runs = DEFAULT_RUNS,
    operation: Operations = None,
    json: JsonFile = None,
) -> None:
    """Measure cycles, RAM, flash and the share of hashing."""
    catalog = Catalog.load()
    subjects = catalog.select(what) if what else list(filter(is_timed, catalog.sets))
    chosen = [chosen_operations(subject, split_commas(operation)) for subject in subjects]

    results: list[BenchResult] = []
    failed = False
    try:
        for subject, operations in zip(subjects, chosen, strict=True):
            try:
                with progress_bars() as progress:
                    results += bench(
                        subject, setup, operations=operations, runs=runs, progress=progress
                    )
            except (BuildError, CheckError, DeviceError) as error:
                print_error(f"no figures for {subject.name}: {error}")
                failed = True
    finally:
        # Even an empty file is written, so that an earlier run's figures cannot pass for these.
        if results:
            _print(results)
        if json:
            write_json(json, results=results)
    raise typer.Exit(int(failed))


def _print(results: Sequence[BenchResult]) -> None:
    first = results[0]
    unit = "cycles" if first.cycles else "ns"
    print(describe(first))
    print(f"{first.timing.capitalize()} over {counted(first.runs, 'run')}; sizes in bytes.\n")
    headers = [
        "scheme",
        "operation",
        f"mean {unit}",
        "min",
        "max",
        "RAM",
        "flash",
        "flash all",
        "hashing",
    ]
    print_table(headers, map(_row, results), text={0, 1})


def _row(result: BenchResult) -> list[Cell]:
    time = result.cycles or result.nanoseconds
    return [
        result.scheme,
        result.operation,
        *((time.mean, time.min, time.max) if time else (None,) * 3),
        result.ram.total,
        result.flash,
        result.flash_all,
        None if result.hash_share is None else f"{result.hash_share:.1%}",
    ]
