"""Pipe tables. A merged cell's text stands once, in its first cell, so no column shifts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import cast

from sayso.documents.markdown.inline import NEEDS_CARE, escaped
from sayso.documents.model import Block, Cell, Row, Table

OneLine = Callable[[list[Block]], str]

_ROWS_AT_ONCE = 500


def pipe_table(table: Table, one_line: OneLine) -> Iterator[str]:
    rows = iter(table.rows)
    head = list(islice(rows, table.header_rows))
    body = list(islice(rows, _ROWS_AT_ONCE))
    if not (width := max((len(row.cells) for row in head + body), default=0)):
        return
    names = _column_names(head, width, one_line)
    for position in table.hidden_columns & {*range(width)}:
        names[position] = f"{names[position]} (hidden)".lstrip()
    yield _line(names) + _line(["---"] * width)
    while body:
        yield _plain_lines(body) or "".join([_line(_cells(row, one_line)) for row in body])
        body = list(islice(rows, _ROWS_AT_ONCE))


def nested_table(table: Table, one_line: OneLine) -> str:
    """Markdown has no table inside a table, so this one is HTML."""
    rows = ("</td><td>".join(_cells(row, one_line)) for row in table.rows)
    return "<table>" + "".join(f"<tr><td>{row}</td></tr>" for row in rows) + "</table>"


def _plain_lines(rows: list[Row]) -> str:
    """Rows with nothing to escape or mark, in one go. Nothing for any others."""
    try:
        lines = [" | ".join(cast("Sequence[str]", row.cells)) for row in rows if not row.hidden]
    except TypeError:  # a Cell
        return ""
    text = "".join(lines)
    borders = sum([len(row.cells) for row in rows]) - len(rows)
    if len(lines) < len(rows) or text.count("|") != borders or NEEDS_CARE.search(text):
        return ""
    return "| " + " |\n| ".join(lines) + " |\n"


def _line(cells: list[str]) -> str:
    text = " | ".join(cells)
    if text.count("|") >= len(cells):
        text = " | ".join([cell.replace("|", "\\|") for cell in cells])
    return f"| {text} |\n"


def _cells(row: Row, one_line: OneLine) -> list[str]:
    cells = [escaped(c) if isinstance(c, str) else one_line(c.blocks) for c in row.cells]
    if row.hidden and cells:
        cells[0] = f"{cells[0]} (hidden)".lstrip()
    return cells


def _column_names(head: list[Row], width: int, one_line: OneLine) -> list[str]:
    """Markdown has one header row, so several are joined: `Q1 / Sales`."""
    names: list[list[str]] = [[] for _ in range(width)]
    for row in head:
        for position, (cell, text) in enumerate(zip(row.cells, _cells(row, one_line), strict=True)):
            span = max(cell.columns, 1) if isinstance(cell, Cell) and len(head) > 1 else 1
            for name in names[position : position + span] if text else ():
                name.append(text)
    return [" / ".join(name) for name in names]
