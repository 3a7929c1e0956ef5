"""The HTML report: one page that loads nothing, with tables that sort and three kinds of plot."""

from collections.abc import Sequence

from pqkit.reports.bar_plots import cycles_plot, ram_plot
from pqkit.reports.conditions import counted, heading, split_entries
from pqkit.reports.markup import render
from pqkit.reports.reading import Entry
from pqkit.reports.tables import cell_text, hotspot_tables, report_tables
from pqkit.reports.wire_plot import wire_plots


def page(entries: Sequence[Entry]) -> str:
    shared, _ = split_entries(entries)
    schemes = {entry.result.scheme for entry in entries}
    extent = f"{counted(len(entries), 'result')} of {counted(len(schemes), 'scheme')}"
    return render(
        "page.html",
        summary="; ".join(filter(None, (extent, heading(shared)))),
        sections=[
            *wire_plots(entries),
            *report_tables(entries),
            ram_plot(entries),
            cycles_plot(entries),
            *hotspot_tables(entries),
        ],
        cell_text=cell_text,
    )
