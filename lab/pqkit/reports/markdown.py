"""Tables in GitHub's Markdown, padded so that they also read well as plain text."""

import re
from collections.abc import Iterable

from pqkit.reports.tables import Column, Table, cell_text

# An underscore within a word starts no emphasis, and names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LEAST_WIDTH = 3


def markdown(tables: Iterable[Table]) -> str:
    return "\n".join(map(_table, tables))


def _table(table: Table) -> str:
    rows = zip(*map(_column, table.columns), strict=True)
    body = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return f"## {_escape(table.title)}\n\n{_escape(table.note)}\n\n{body}"


def _column(column: Column) -> list[str]:
    texts = [_escape(cell_text(cell)) for cell in (column.header, *column.cells)]
    width = max(_LEAST_WIDTH, *map(len, texts))
    pad = str.ljust if column.is_text else str.rjust
    header, *cells = (pad(text, width) for text in texts)
    return [header, pad(":", width, "-"), *cells]


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).translate(_ENTITIES)
