"""The page's bar charts: RAM, and where the cycles go."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from pqkit.reports.canvas import BASIC_OPERATIONS, COLOURS, GREY, Canvas, Plot, canvas, shortened
from pqkit.reports.conditions import counted, grouped, phrase, split_entries
from pqkit.reports.reading import Entry
from pqkit.reports.tables import timing_of
from pqkit.results import BenchResult

MAX_BARS = 600

_WIDTH = 400
_ROW_HEIGHT = 14
_BAR_THICKNESS = 0.75

_RAM_PARTS = dict(zip(("stack", "workspace", "static"), COLOURS, strict=False))
_CYCLE_PARTS = {
    "hashing": COLOURS[0],
    "costliest other function": COLOURS[1],
    "next functions": "#f3cf80",
    "the rest": GREY,
}


@dataclass(frozen=True)
class _Segment:
    part: str
    length: float
    tooltip: str


@dataclass(frozen=True)
class _Bar:
    segments: Sequence[_Segment]
    remark: str


def ram_plot(entries: Sequence[Entry]) -> Plot:
    shown, omission = _plotted(entries)
    bars = []
    for ram in (entry.result.ram for entry in shown):
        sizes = {part: getattr(ram, part) for part in _RAM_PARTS}
        segments = [_Segment(part, size, f"{part}: {size:,} bytes") for part, size in sizes.items()]
        bars.append(_Bar(segments, f"{ram.total:,}"))
    with canvas("ram", _WIDTH, _height(shown)) as drawing:
        _draw_bars(drawing, shown, bars, _RAM_PARTS)
        drawing.axes.set_xlim(0, 1.12 * max(1, *(_length(bar) for bar in bars)))
        drawing.axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5]))
        drawing.axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        drawing.axes.set_xlabel("bytes")
        note = "Measured, without the caller's keys, ciphertexts, messages and signatures."
        return Plot("RAM", f"{note}{omission}", drawing.svg())


def cycles_plot(entries: Sequence[Entry]) -> Plot:
    title = "Where the cycles go"
    traced = [entry for entry in entries if entry.result.hash_share is not None]
    if not traced:
        return Plot(title, "Not drawn: only the sim device traces cycles, and no record has them.")
    shown, omission = _plotted(traced)
    with canvas("cycles", _WIDTH, _height(shown)) as drawing:
        _draw_bars(drawing, shown, [_cycle_bar(entry.result) for entry in shown], _CYCLE_PARTS)
        drawing.axes.set_xlim(0, 1)
        drawing.axes.xaxis.set_major_formatter(PercentFormatter(1))
        drawing.axes.set_xlabel("share of the cycles")
        note = f"Shares are {timing_of([entry.result for entry in shown])}."
        return Plot(title, f"{note}{omission}", drawing.svg())


def _cycle_bar(result: BenchResult) -> _Bar:
    hashing, spots = result.hash_share or 0.0, result.hotspots or ()
    segments = [_Segment("hashing", hashing, f"hashing: {hashing:.1%}")]
    for rank, spot in enumerate(spots):
        part = "next functions" if rank else "costliest other function"
        segments.append(_Segment(part, spot.share, f"{spot.function}: {spot.share:.1%}"))
    rest = max(0.0, 1 - sum(segment.length for segment in segments))
    remark = shortened(segments[1].tooltip) if spots else ""
    return _Bar([*segments, _Segment("the rest", rest, f"the rest: {rest:.1%}")], remark)


def _plotted(entries: Sequence[Entry]) -> tuple[Sequence[Entry], str]:
    """The basic operations, if there are any, and a sentence on what that leaves out."""
    basic = [entry for entry in entries if entry.result.operation in BASIC_OPERATIONS]
    shown = (basic or entries)[:MAX_BARS]
    left_out = len(entries) - len(shown)
    return shown, f" The tables have {counted(left_out, 'more record')}." if left_out else ""


def _rows(entries: Sequence[Entry]) -> list[tuple[str, int | None]]:
    """Each row's label and the index of its entry. A heading opens each build of a scheme."""
    _, own = split_entries(entries)
    headings = [
        f"{entry.result.title} {phrase(facts)}".rstrip()
        for entry, facts in zip(entries, own, strict=True)
    ]
    rows: list[tuple[str, int | None]] = []
    for heading, indices in grouped(range(len(entries)), headings.__getitem__).items():
        rows += [(heading, None), *((entries[index].result.operation, index) for index in indices)]
    return rows


def _height(entries: Sequence[Entry]) -> float:
    return _ROW_HEIGHT * len(_rows(entries))


def _length(bar: _Bar) -> float:
    return sum(segment.length for segment in bar.segments)


def _draw_bars(
    drawing: Canvas, entries: Sequence[Entry], bars: Sequence[_Bar], colours: dict[str, str]
) -> None:
    axes, rows = drawing.axes, _rows(entries)

    def write(text: str, x: float, row: int, side: int, weight: str = "normal") -> None:
        axes.annotate(
            text,
            (x, row),
            xytext=(4 * side, 0),
            textcoords="offset points",
            annotation_clip=False,
            ha="left" if side > 0 else "right",
            va="center",
            weight=weight,
        )

    for row, (label, index) in enumerate(rows):
        if index is None:
            write(label, 0, row, +1, "bold")
            continue
        write(shortened(label), 0, row, -1)
        start = 0.0
        for segment in (each for each in bars[index].segments if each.length):
            corner = (start, row - _BAR_THICKNESS / 2)
            box = Rectangle(corner, segment.length, _BAR_THICKNESS, in_layout=False)
            box.set(facecolor=colours[segment.part], edgecolor="white", linewidth=0.5)
            drawing.explain(axes.add_artist(box), segment.tooltip)
            start += segment.length
        write(bars[index].remark, start, row, +1)

    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.set_yticks([])
    axes.grid(axis="x")
    used = {segment.part for bar in bars for segment in bar.segments if segment.length}
    keys = [Patch(color=colour, label=part) for part, colour in colours.items() if part in used]
    axes.legend(handles=keys, loc="lower left", bbox_to_anchor=(0, 1), ncols=len(colours))
