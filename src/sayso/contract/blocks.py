"""What a result shows, as typed blocks. Each front end draws them in its own way."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, NamedTuple, assert_never

from msgspec import Struct

from sayso.contract.language import Text, size_text
from sayso.contract.report import Finding
from sayso.contract.screen import columns, one_line

Cell = str | int | Decimal | datetime | None

_MOST_EVENED = 4  # decimal places; one longer fraction should not stretch its whole column


class Dated(str):
    """A date as a screen shows it. A workbook gets its `value`."""

    value: date

    @classmethod
    def of(cls, value: date, text: str) -> "Dated":
        made = cls(text)
        made.value = value
        return made


class Message(Struct, frozen=True):
    """A sentence. `hint` names flags, so only the command line adds it: a person gets an offer."""

    text: str
    hint: str = ""
    quiet: bool = False  # a remark beside the result


class Column(NamedTuple):
    """A `name` may be of any length. A `size` is in bytes.

    A `file` is a path from the current folder and a `place` is in that file: the page opens them.
    """

    title: Text
    kind: Literal["text", "name", "count", "size", "file", "place"] = "text"
    saved_only: bool = False  # worth having in a workbook, but not on a screen

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("count", "size")


class Table(Struct, frozen=True):
    """`outline` is for rows that read better under headings, where there is only plain text.

    If every column is `saved_only`, the outline is what every screen shows.
    """

    title: Text
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    outline: str = ""
    sought: re.Pattern[str] | None = None  # what a search looked for, to mark in the last column

    def headed(self) -> "Table":
        """With its header also on the command line, for columns that do not explain themselves."""
        return Table(self.title, self.columns, self.rows, table_text(self, header=True))

    def on_screen(self, *, names_last: bool = False) -> tuple[list[Column], list[list[str]]]:
        """The columns that a screen shows, and their cells in words.

        In plain text, `names_last` keeps one long name from pushing the other columns away.
        """
        shown = [(at, column) for at, column in enumerate(self.columns) if not column.saved_only]
        if names_last:
            shown.sort(key=lambda pair: pair[1].kind == "name")
        # A column at a time: a long list repeats most of its times and sizes.
        texts = [_column_text([row[at] for row in self.rows], column) for at, column in shown]
        rows = [list(row) for row in zip(*texts, strict=True)]
        return [column for _, column in shown], rows


class Excerpt(NamedTuple):
    """The file that a text is a part of, and the `place` or `words` at which it starts."""

    path: str  # as the user sees it
    is_markdown: bool  # made from a document, and not the file's own text
    place: str = ""
    words: str = ""
    is_continued: bool = False  # it starts further on than these say


class Document(Struct, frozen=True):
    """Lines to show just as they are: a file's contents, a drawing."""

    text: str
    excerpt: Excerpt | None = None


class Differences(Struct, frozen=True):
    """In each finding, `expected` is the old value and `actual` the new."""

    findings: list[Finding]
    table: Callable[[], Table]  # the same changes, as they are saved


Block = Message | Table | Document | Differences


def cell_text(cell: Cell, column: Column) -> str:
    if isinstance(cell, int):
        return size_text(cell) if column.kind == "size" else f"{cell:,}"
    if isinstance(cell, Decimal):
        return f"{cell:,f}"
    return cell.isoformat(" ", "minutes") if isinstance(cell, datetime) else str(cell or "")


def _column_text(cells: list[Cell], column: Column) -> list[str]:
    words = {cell: cell_text(cell, column) for cell in set(cells)}
    if places := _decimal_places(cells):
        for cell in (cell for cell in words if isinstance(cell, int | Decimal)):
            whole, _, decimals = words[cell].partition(".")
            words[cell] = f"{whole}.{decimals:0<{places}}"
    return [words[cell] for cell in cells]


def _decimal_places(cells: list[Cell]) -> int:
    """As many as the numbers of a column are filled up to. None is ever rounded."""
    places = (len(f"{cell:f}".partition(".")[2]) for cell in cells if isinstance(cell, Decimal))
    return max((count for count in places if count <= _MOST_EVENED), default=0)


def table_text(table: Table, *, header: bool = False) -> str:
    if table.outline or not table.rows:
        return table.outline
    shown, rows = table.on_screen(names_last=True)
    titles = [[str(column.title) for column in shown]] if header else []
    return columns(titles + rows, right=[at for at, one in enumerate(shown) if one.is_numeric])


def difference_text(item: Finding) -> str:
    place = f"{item.location}: " if item.location else ""
    advice = f"\n    → {one_line(item.suggestion)}" if item.suggestion else ""
    return one_line(f"- {place}{item.message}") + advice


def as_text(blocks: Iterable[Block]) -> str:
    """What the command line prints, and a report holds as `output`."""
    return "\n".join(filter(None, map(_text, blocks)))


def _text(block: Block) -> str:
    match block:
        case Message():
            return f"{block.text} {block.hint}" if block.hint else block.text
        case Table():
            return table_text(block)
        case Document():
            return block.text
        case Differences():
            return "\n".join(map(difference_text, block.findings))
        case _:
            assert_never(block)
