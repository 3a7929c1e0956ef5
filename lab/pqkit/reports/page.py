"""The HTML report: one page that loads nothing, with tables that sort and plots."""

from collections.abc import Sequence

from pqkit.reports.area_plot import area_plot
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
    cores = [entry for entry in entries if entry.result.is_core]
    programs = [entry for entry in entries if not entry.result.is_core]
    return render(
        "page.html",
        summary="; ".join(filter(None, (extent, heading(shared)))),
        sections=[
            *(wire_plots(programs) if programs else ()),
            *([area_plot(cores)] if cores else ()),
            *report_tables(entries),
            *((ram_plot(programs), cycles_plot(programs)) if programs else ()),
            *hotspot_tables(entries),
        ],
        cell_text=cell_text,
    )
