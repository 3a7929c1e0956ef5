"""`pqkit build`."""

from pathlib import Path
from typing import Annotated

import typer

from pqkit.cli.console import progress_bars
from pqkit.cli.options import JsonFile, with_setup
from pqkit.cli.subjects import Common, select
from pqkit.jobs.export import export_library
from pqkit.jobs.setup import Setup
from pqkit.results import write_json


@with_setup
def command(
    setup: Setup,
    what: Annotated[list[str], typer.Argument(help="Sets, families or folders.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="DIR", file_okay=False, help="Where to write."),
    ],
    common: Common = None,
    json: JsonFile = None,
) -> None:
    """Write libpqkit.a and its headers, to link into your own project."""
    subjects = select(what, setup, common=common, compare=False)
    with progress_bars() as progress, progress.bar("building"):
        results = export_library(subjects, setup, output)
    first = results[0]
    abi = f" -mfloat-abi={first.float_abi}" if first.float_abi else ""
    print(f"{first.archive}: {', '.join(result.scheme for result in results)}")
    print(f"{first.variant} for {first.target}, {first.compiler} -O{first.opt}{abi}")
    print(f"headers: {output / 'include'}")
    if json:
        write_json(json, results=results)
