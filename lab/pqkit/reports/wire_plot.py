"""The page's scatter plot: cycles against bytes on the wire."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.transforms import Bbox

from pqkit.reports.canvas import BASIC_OPERATIONS, COLOURS, Plot, canvas, shortened
from pqkit.reports.conditions import counted, grouped, phrase, split_entries
from pqkit.reports.reading import Entry
from pqkit.reports.tables import timing_of, wire_bytes
from pqkit.results import BenchResult

_TITLE = "Cycles against bytes on the wire"
_APART = {"sign": "signing", "verify": "verification"}
_WIDTH, _HEIGHT = 560, 330
_MARKERS = "osD^vP"
_MARKER_SIZE = 7
_MARGIN = 1.3
_LEAST_SPAN = 3

# Where a label is tried, in points from its mark, with its alignment.
_LABEL_PLACES = (
    ((7, 0), "left", "center"),
    ((-7, 0), "right", "center"),
    ((0, -7), "center", "top"),
    ((0, 7), "center", "bottom"),
)


@dataclass(frozen=True)
class _Point:
    result: BenchResult
    build: str
    wire: int
    cycles: int

    @property
    def label(self) -> str:
        return self.result.title


def wire_plots(entries: Sequence[Entry]) -> list[Plot]:
    """One for key encapsulation, where a handshake makes all three calls. Signing and verifying
    happen on different machines, and get one each."""
    timed = [entry for entry in entries if entry.result.cycles and entry.result.cycles.mean]
    usable = [entry for entry in timed if wire_bytes(entry.result)]
    if not usable:
        lacking = "the sizes of its keys" if timed else "cycles"
        return [Plot(_TITLE, f"Not drawn: no record has {lacking}.")]
    kinds = grouped(
        usable, lambda entry: "ciphertext" if "ciphertext" in _sizes(entry) else "signature"
    )
    plots = []
    if "ciphertext" in kinds:
        plots.append(_plot("key encapsulation", "ciphertext", kinds["ciphertext"]))
    if "signature" in kinds:
        by_operation = grouped(kinds["signature"], lambda entry: entry.result.operation)
        apart = {
            title: by_operation[name] for name, title in _APART.items() if name in by_operation
        }
        for title, group in (apart or {"signatures": kinds["signature"]}).items():
            plots.append(_plot(title, "signature", group))
    return plots


def _sizes(entry: Entry) -> dict[str, int]:
    return entry.result.sizes or {}


def _points(entries: Sequence[Entry]) -> tuple[list[_Point], list[str], int]:
    """A point for each build of a scheme, the operations summed, and the builds that lack one."""
    _, own = split_entries(entries)
    labelled = [(entry.result, phrase(facts)) for entry, facts in zip(entries, own, strict=True)]
    builds = grouped(labelled, lambda each: (each[0].scheme, each[1]))
    present = list(dict.fromkeys(result.operation for result, _ in labelled))
    basic = [name for name in present if name in BASIC_OPERATIONS]
    # The set of operations that most builds have, and of those the largest.
    offered = [
        tuple(name for name in basic or present if any(r.operation == name for r, _ in members))
        for members in builds.values()
    ]
    operations = max(filter(None, offered), key=lambda names: (offered.count(names), len(names)))

    points = []
    for (_, build), members in builds.items():
        cycles = {result.operation: result.cycles.mean for result, _ in members if result.cycles}
        if cycles.keys() >= set(operations):
            first = members[0][0]
            total = sum(cycles[name] for name in operations)
            points.append(_Point(first, build, wire_bytes(first) or 0, total))
    return points, list(operations), len(builds) - len(points)


def _plot(title: str, reply: str, entries: Sequence[Entry]) -> Plot:
    points, operations, incomplete = _points(entries)
    builds = grouped(points, lambda point: point.build)
    # Builds of nearly equal speed coincide, so neighbours differ in shape, and marks are hollow.
    styles = zip(itertools.cycle(_MARKERS), itertools.cycle(COLOURS), strict=False)
    with canvas(f"wire-{title.split()[0]}", _WIDTH, _HEIGHT) as drawing:
        axes, keys = drawing.axes, []
        for (build, members), (marker, colour) in zip(builds.items(), styles, strict=False):
            for point in members:
                mark = Line2D([point.wire], [point.cycles], marker=marker, color=colour)
                mark.set(
                    linestyle="", markersize=_MARKER_SIZE, markeredgewidth=1.3, fillstyle="none"
                )
                figures = f"{point.cycles:,} cycles, {point.wire:,} bytes"
                name = f"{point.label} {build}".rstrip()
                drawing.explain(axes.add_line(mark), f"{name}: {figures}")
            keys.append(mark)
        axes.set(xscale="log", yscale="log")
        axes.set_xlim(_scale(axes.xaxis, [point.wire for point in points]))
        axes.set_ylim(_scale(axes.yaxis, [point.cycles for point in points]))
        axes.set_xlabel(f"bytes of public key and {reply}")
        axes.set_ylabel(shortened(f"mean cycles of {' + '.join(operations)}"))
        axes.grid()
        if len(builds) > 1:
            labels = [shortened(build) for build in builds]
            axes.legend(keys, labels, loc="upper left", bbox_to_anchor=(0, -0.1), ncols=2)
        _label(axes, points)
        svg = drawing.svg()

    note = f"Cycles are {timing_of([point.result for point in points])}. Both axes are "
    note += "logarithmic; lower and further left is better."
    if incomplete:
        note += f" Left out for lack of an operation: {counted(incomplete, 'build')}."
    return Plot(f"{_TITLE}: {title}", note, svg)


def _scale(axis: Axis, values: Sequence[int]) -> tuple[float, float]:
    """Sets round ticks that suit the range, and returns its limits."""
    margin = max(_MARGIN, math.sqrt(_LEAST_SPAN * min(values) / max(values)))
    low, high = min(values) / margin, max(values) * margin
    steps = (1, 1.5, 2, 3, 4, 5, 7) if high < 12 * low else (1, 2, 5) if high < 1e3 * low else (1,)
    axis.set_major_locator(LogLocator(subs=steps, numticks=20))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.0f}"))
    return low, high


def _label(axes: Axes, points: Sequence[_Point]) -> None:
    """Names each scheme at its fastest build, where there is room. Tooltips name the others."""
    centres = axes.transData.transform([(point.wire, point.cycles) for point in points])
    half = _MARKER_SIZE / 2
    taken = [Bbox.from_extents(x - half, y - half, x + half, y + half) for x, y in centres]
    for same in grouped(points, lambda point: point.label).values():
        point = min(same, key=lambda each: each.cycles)
        for offset, horizontal, vertical in _LABEL_PLACES:
            text = axes.annotate(
                shortened(point.label),
                (point.wire, point.cycles),
                xytext=offset,
                textcoords="offset points",
                ha=horizontal,
                va=vertical,
            )
            box = text.get_window_extent()
            if not box.count_overlaps(taken) and axes.bbox.x0 < box.x0:
                taken.append(box)
                break
            text.remove()
