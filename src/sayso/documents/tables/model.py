"""A table of records, whatever file it came from."""

import unicodedata
from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, field

from sayso.documents.model import Source
from sayso.documents.sheets.address import address
from sayso.workspace.names import nfc

if TYPE_CHECKING:
    import polars as pl

NumberedRow = tuple[int, Sequence[str]]


class ColumnarRows(Iterable[NumberedRow]):
    """Rows that are already held as `frames` would give them."""

    def __init__(self, frame: "pl.DataFrame") -> None:
        self.frame = frame


class LongRows(Sequence[Sequence[str]]):
    """The rows of a grid that is held as columns."""

    @abstractmethod
    def within(self, rows: range, columns: range) -> ColumnarRows:
        """The rows of that area that hold something."""


class Delimited(Struct, frozen=True):
    """How a CSV file is written. `first_line` is how many lines come before its first row."""

    source: Source
    encoding: str
    separator: str
    first_line: int = 0
    spaced: bool = False  # a space comes between a separator and a quote


class Doubts(Struct):
    """Rows that may not have been read as they were meant, by their numbers."""

    short: dict[int, int] = {}  # how many cells it has, which is fewer than the header
    swallowing: dict[int, int] = {}  # the column of a cell whose lines may be rows
    headers: set[int] = set()  # records that may be the header of another table


class DataTable(Struct, kw_only=True):
    """`rows` streams, so read it once. It leaves out empty rows, and counts them.

    A row has at least as many cells as `header`, whose names may repeat or be empty.
    """

    header: list[str]
    rows: Iterable[NumberedRow]
    name: str = ""  # the sheet, `table 2`, or nothing for a file that is one table
    header_row: int = 1
    first_row: int = 2  # later than the next one, where the header takes several rows
    first_column: int = 1
    last_row: int | None = None  # where it is known without reading the rows
    header_cells: list[Sequence[str]] = []  # each row of the header, as typed
    spanning: frozenset[int] = frozenset()  # the rows with a cell that is merged across
    above: list[NumberedRow] = []
    below: list[NumberedRow] = []  # what follows on the sheet and is no part of the table
    hidden: bool = False
    uncalculated: Sequence[str] = ()  # the cells of its sheet that read as their formulas
    counted_in: str = ""  # `record` or `line`, where the file has no cells
    separator: str = ""  # of a CSV file
    delimited: Delimited | None = None  # set where the rows run to the end of a CSV file
    doubts: Doubts = field(default_factory=Doubts)  # grows as the rows are read

    @property
    def corner(self) -> tuple[str, int, int]:
        """What tells it from the other tables of its file."""
        return self.name, self.header_row, self.first_column

    def is_within(self, other: "DataTable") -> bool:
        """A table runs on past its header said again, where the reader also starts another."""
        return (
            self.name == other.name
            and other.header_row < self.header_row <= (other.last_row or 0)
            and 0 <= self.first_column - other.first_column < len(other.header)
        )

    def location(self, row: int, column: int) -> str:
        """`주문!H7`, `H7`, or `record 6, 금액`. `column` counts from 0 in `header`."""
        if self.counted_in:
            return f"{self.name} {self.counted_in} {row}, {self.header[column]}".lstrip()
        return address(row, self.first_column + column, self.name)

    def columns(self, name: str) -> list[int]:
        """The columns called `name`, or else those called so but for case and spaces."""
        exact = [at for at, found in enumerate(self.header) if found == name]
        return exact or [at for at, found in enumerate(self.header) if fold(found) == fold(name)]


def tidy(name: str) -> str:
    return " ".join(nfc(name).split())


def fold(name: str) -> str:
    """`name`, without what people do not count as a difference."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def matches(names: Iterable[str], wanted: Collection[str]) -> int:
    """How many of `wanted`, which are folded, are among `names`."""
    return len({fold(name) for name in names if name}.intersection(wanted)) if wanted else 0


def filled_rows(rows: Iterable[NumberedRow], width: int) -> Iterable[NumberedRow]:
    """The rows that hold something, each at least `width` cells long."""
    for number, cells in rows:
        if cells and (cells[0].strip() or "".join(cells).strip()):
            yield number, cells if len(cells) >= width else [*cells, *[""] * (width - len(cells))]
