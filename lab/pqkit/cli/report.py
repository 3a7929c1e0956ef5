"""`pqkit report`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from pqkit.errors import UsageError
from pqkit.files import write_bytes
from pqkit.names import choose
from pqkit.reports.latex import latex
from pqkit.reports.markdown import markdown
from pqkit.reports.reading import Entry, read_entries
from pqkit.reports.spreadsheet import spreadsheet
from pqkit.reports.tables import report_tables

_FORMATS = ("md", "csv", "latex", "html")
_OTHER_NAMES = {"markdown": "md", "tex": "latex", "htm": "html"}


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Result files from bench --json.")
    ],
    form: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="md|csv|latex|html",
            help="Default: what the name of the output implies, or else md.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="Default: stdout."),
    ] = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="For latex: only the tables, to \\input in a paper.")
    ] = False,
) -> None:
    """Turn result files into Markdown, CSV, LaTeX or an HTML page."""
    form = _chosen_format(form, output)
    if fragment and form != "latex":
        raise UsageError("--fragment is for --format latex")
    entries = read_entries(files)
    if output and output.is_file() and any(output.samefile(path) for path in files):
        raise UsageError(f"the report would overwrite its own input, {output}")
    # Bytes, since the page declares UTF-8 whatever the locale.
    data = _render(entries, form, fragment).encode()
    if output and str(output) != "-":
        write_bytes(output, data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def _chosen_format(name: str | None, output: Path | None) -> str:
    if name is not None:
        return _OTHER_NAMES.get(name.lower()) or choose("format", name, _FORMATS)
    suffix = output.suffix[1:].lower() if output else ""
    if suffix in ("", "txt"):
        return "md"
    if suffix not in (*_FORMATS, *_OTHER_NAMES):
        raise UsageError(f"the name {output} implies no format; give --format {'|'.join(_FORMATS)}")
    return _OTHER_NAMES.get(suffix, suffix)


def _render(entries: Sequence[Entry], form: str, fragment: bool) -> str:
    match form:
        case "md":
            return markdown(report_tables(entries))
        case "csv":
            return spreadsheet(entries)
        case "latex":
            return latex(report_tables(entries), fragment=fragment)
        case _:
            # Matplotlib takes most of a second to import, which no other command should pay.
            from pqkit.reports.page import page

            return page(entries)
