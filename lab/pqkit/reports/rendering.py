"""Chooses among the formats of a report."""

from collections.abc import Sequence

from pqkit.errors import UsageError
from pqkit.names import choose
from pqkit.reports.latex import latex
from pqkit.reports.markdown import markdown
from pqkit.reports.reading import Entry
from pqkit.reports.spreadsheet import spreadsheet
from pqkit.reports.tables import report_tables

FORMATS = ("md", "csv", "latex", "html")
OTHER_NAMES = {"markdown": "md", "tex": "latex", "htm": "html"}


def format_named(name: str, fragment: bool) -> str:
    form = OTHER_NAMES.get(name.lower()) or choose("format", name, FORMATS)
    if fragment and form != "latex":
        raise UsageError("--fragment is for --format latex")
    return form


def render(entries: Sequence[Entry], form: str, *, fragment: bool = False) -> str:
    match format_named(form, fragment):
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
