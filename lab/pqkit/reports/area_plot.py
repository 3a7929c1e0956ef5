"""The page's plot of hardware cores: latency against area."""

import itertools
from collections.abc import Sequence

from matplotlib.lines import Line2D
from matplotlib.ticker import StrMethodFormatter

from pqkit.reports.canvas import COLOURS, Plot, canvas, shortened
from pqkit.reports.conditions import counted, grouped, phrase, split_entries
from pqkit.reports.reading import Entry
from pqkit.reports.tables import core_caveat, microseconds

_TITLE = "Latency against area"
_WIDTH, _HEIGHT = 560, 330
_MARKERS = "osD^vP"
_HEADROOM = 1.12
# Cores of like size would crowd into one corner if their axis began at zero.
_MARGIN = 0.03


def area_plot(entries: Sequence[Entry]) -> Plot:
    """In microseconds if every core has a clock rate, and otherwise in cycles."""
    drawn = [entry for entry in entries if entry.result.area and entry.result.cycles]
    if not drawn:
        return Plot(_TITLE, "Not drawn: no record has both cycles and an area.")
    in_time = all(entry.result.mhz for entry in drawn)
    unit = "µs" if in_time else "cycles"
    _, own = split_entries(drawn)
    names = [
        f"{e.result.title} {phrase(facts)}".rstrip() for e, facts in zip(drawn, own, strict=True)
    ]
    colours = dict(zip(dict.fromkeys(names), itertools.cycle(COLOURS), strict=False))
    operations = grouped(drawn, lambda entry: entry.result.operation)
    markers = dict(zip(operations, itertools.cycle(_MARKERS), strict=False))

    with canvas("area", _WIDTH, _HEIGHT) as drawing:
        axes, luts, slowest = drawing.axes, [], 1.0
        for entry, name in zip(drawn, names, strict=True):
            result = entry.result
            assert result.area and result.cycles
            latency = (microseconds(result) or 0) if in_time else result.cycles.mean
            mark = _mark(markers[result.operation], colours[name])
            mark.set_data([result.area.lut], [float(latency)])
            figures = f"{latency:,} {unit}, {result.area.lut:,} LUT, {result.area.dsp:,} DSP"
            drawing.explain(axes.add_line(mark), f"{name} {result.operation}: {figures}")
            luts.append(result.area.lut)
            slowest = max(slowest, float(latency))
        margin = _MARGIN * max(1, *luts)
        axes.set_xlim(max(0, min(luts) - margin), max(luts) + margin)
        axes.set_ylim(0, _HEADROOM * slowest)
        axes.set(xlabel="LUTs of an Artix-7", ylabel=f"mean latency in {unit}")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
        axes.grid()
        keys = [Line2D([], [], color=colour, linewidth=5) for colour in colours.values()]
        keys += [_mark(marker, "#50575f") for marker in markers.values()]
        labels = [shortened(label) for label in (*colours, *markers)]
        axes.legend(keys, labels, loc="upper left", bbox_to_anchor=(1.02, 1))
        svg = drawing.svg()

    note = "Latency is simulated cycles at the clock rate. " if in_time else ""
    note += f"Lower and further left is better. {core_caveat(has_clock=in_time)}"
    if len(drawn) < len(entries):
        note += f" Left out for lack of a figure: {counted(len(entries) - len(drawn), 'result')}."
    return Plot(_TITLE, note, svg)


def _mark(marker: str, colour: str) -> Line2D:
    mark = Line2D([], [], marker=marker, color=colour, linestyle="", fillstyle="none")
    mark.set(markersize=7, markeredgewidth=1.3)
    return mark
