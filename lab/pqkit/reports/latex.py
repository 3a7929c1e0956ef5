"""Tables for LaTeX, with booktabs. The output is ASCII, so that any engine takes it."""

import unicodedata
from collections.abc import Iterable, Sequence

from pqkit.reports.tables import Cell, Table, cell_text

# A float cannot break across pages, and longtable fails in the two columns of many journals.
_ROWS_A_TABLE = 42

_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{booktabs}
\usepackage{graphicx}
\begin{document}
"""
_FRAGMENT_HEADER = "% Needs \\usepackage{booktabs} and \\usepackage{graphicx}.\n"

_SPECIALS = {
    **{char: f"\\{char}" for char in "#%&_{}"},
    # After the \\ that ends a row, these would be read as its arguments.
    **{char: f"{{{char}}}" for char in "[]*"},
    # The usual \$ needs a font that a small TeX installation must first generate.
    "$": r"{\char36}",
    '"': r"\texttt{\char34}",
    "'": r"\texttt{\char13}",
    "`": r"\texttt{\char18}",
    "\\": r"\textbackslash{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\N{MICRO SIGN}": r"$\mu$",
    "\N{EN DASH}": r"\textendash{}",
    "\N{EM DASH}": r"\textemdash{}",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
}
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": "`",
    "\N{COMBINING ACUTE ACCENT}": "'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "^",
    "\N{COMBINING TILDE}": "~",
    "\N{COMBINING DIAERESIS}": '"',
    "\N{COMBINING RING ABOVE}": "r",
    "\N{COMBINING CARON}": "v",
    "\N{COMBINING CEDILLA}": "c",
}


def latex(tables: Iterable[Table], *, fragment: bool = False) -> str:
    """A whole document, or as a fragment only its `table` environments."""
    floats = [text for table in tables for text in _floats(table)]
    if fragment:
        return "\n".join([_FRAGMENT_HEADER, *floats])
    # LaTeX holds back only so many floats, so a long report puts each out at once.
    separator = "\\clearpage\n" if len(floats) > 10 else "\n"
    return f"{_PREAMBLE}\n{separator.join(floats)}\n\\end{{document}}\n"


def _floats(table: Table) -> Iterable[str]:
    alignment = "".join("l" if column.is_text else "r" for column in table.columns)
    rows = table.rows
    for start in range(0, len(rows), _ROWS_A_TABLE):
        caption = f"{table.title}{' (continued)' if start else ''}. {table.note}"
        lines = [
            r"\begin{table}[!htbp]",
            r"\centering\small",
            rf"\caption{{{_escape(caption)}}}\smallskip",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            _row([column.header for column in table.columns]),
            r"\midrule",
            *map(_row, rows[start : start + _ROWS_A_TABLE]),
            r"\bottomrule",
            r"\end{tabular}}",
            r"\end{table}",
        ]
        yield "".join(f"{line}\n" for line in lines)


def _row(cells: Sequence[Cell]) -> str:
    return " & ".join("--" if cell is None else _escape(cell_text(cell)) for cell in cells) + r" \\"


def _escape(text: str) -> str:
    escaped = "".join(map(_character, unicodedata.normalize("NFC", text)))
    # Twice, since the pairs in a run of hyphens overlap. Left alone, they would join into a dash.
    return escaped.replace("--", "-{}-").replace("--", "-{}-")


def _character(char: str) -> str:
    if char in _SPECIALS or char.isascii():
        return _SPECIALS.get(char, char)
    parts = unicodedata.normalize("NFD", char)
    base, marks = parts[0], parts[1:]
    if base.isascii() and base.isalpha() and marks in _ACCENTS:
        return f"\\{_ACCENTS[marks]}{{{base}}}"
    return f"{{[}}U+{ord(char):04X}{{]}}"
