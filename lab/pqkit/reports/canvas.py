"""A Matplotlib figure that becomes SVG to put inside a page, with real text and tooltips."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.figure import Figure

BASIC_OPERATIONS = ("keygen", "encaps", "decaps", "sign", "verify")

POINTS_AN_INCH = 72
FONT_SIZE = 9

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")
GREY = "#d5d9de"

_LONGEST_LABEL = 70
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": FONT_SIZE,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e8eb",
    "legend.frameon": False,
}
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


@dataclass(frozen=True)
class Plot:
    title: str
    note: str
    svg: str | None = None
    """None where the records lack the figures; the note then says so."""


def shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


class Canvas:
    def __init__(self, name: str, width: float, height: float):
        """Sizes are in points. The axes fill the figure; labels and legends enlarge it."""
        size = (width / POINTS_AN_INCH, height / POINTS_AN_INCH)
        self.figure = Figure(figsize=size, dpi=POINTS_AN_INCH)
        self.axes = self.figure.add_axes((0, 0, 1, 1))
        self._name = name
        self._tooltips: dict[str, str] = {}

    def explain(self, artist: Artist, tooltip: str) -> None:
        key = f"{self._name}-mark-{len(self._tooltips)}"
        artist.set_gid(key)
        self._tooltips[key] = tooltip

    def svg(self) -> str:
        drawing = io.BytesIO()
        self.figure.savefig(drawing, format="svg", bbox_inches="tight", metadata=_NO_METADATA)
        root = ElementTree.fromstring(drawing.getvalue())
        for element in list(root.iter()):
            # HTML has no use for namespaces, and would not know the prefixes.
            element.tag = element.tag.rpartition("}")[2]
            if _XLINK_HREF in element.attrib:
                element.set("href", element.attrib.pop(_XLINK_HREF))
            if element.tag == "style":
                element.text = ""  # Its one rule, for "*", would reach the whole page.
            # Every figure numbers its groups alike, and a page may not repeat an id.
            key = element.attrib.pop("id", "") if element.tag == "g" else ""
            if key in self._tooltips:
                title = ElementTree.Element("title")
                title.text = self._tooltips[key]
                element.insert(0, title)
                element.set("class", "mark")
        return ElementTree.tostring(root, encoding="unicode")


@contextmanager
def canvas(name: str, width: float, height: float) -> Iterator[Canvas]:
    """`name` must be unique in its page. The user's own Matplotlib settings have no effect."""
    style = _STYLE | {"svg.hashsalt": name}
    with matplotlib.style.context(["default", style]), warnings.catch_warnings():
        # The browser sets the text, in fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Canvas(name, width, height)
