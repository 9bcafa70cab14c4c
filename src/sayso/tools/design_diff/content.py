"""One version of a file, in the terms in which it is compared."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.tools.design_diff.values import Types

if TYPE_CHECKING:
    import polars as pl

Position = tuple[int, int]  # a row and a column of a grid, from 0
Locator = Callable[[int, int], str]  # from a position to where a person would look


class Line(Struct, gc=False):
    """A paragraph. `marker` is the number that its program gives it; `under` is its heading."""

    text: str
    place: str
    under: str = ""
    marker: str = ""
    hidden_in: Literal["", "slide", "shape"] = ""
    is_comment: bool = False


class Link(NamedTuple):
    """`beside` is its paragraph, or its row's first text, which tells links with the same words."""

    words: str
    target: str
    place: str
    beside: str

    @property
    def address(self) -> str:
        return self.target.rstrip("/")


class Image(NamedTuple):
    digest: str
    label: str
    alt: str
    place: str


class Entry(Struct, gc=False):
    """A cell outside any table, and its label if it has one. `role` is a profile's name for it."""

    label: str
    text: str
    place: str
    position: Position
    role: str = ""
    after_lines: int = 0  # how many paragraphs come before it
    form: str = ""  # as `Typed` has it


class Records(Struct, kw_only=True):
    """A table. `cells` has text columns, null where empty; `rows` and `columns` say where it is."""

    names: list[str]
    cells: "pl.DataFrame"
    rows: Sequence[int]
    columns: Sequence[int]
    top: int
    locate: Locator
    title: str = ""
    after_lines: int = 0
    role: str = ""
    column_roles: dict[int, str] = {}
    key: Sequence[int] = ()
    # By a column of the grid, the form of each of its cells, where any is `Typed`.
    forms: "dict[int, pl.Series]" = {}
    _distinct: dict[tuple[int, ...], int] = {}

    def hashes(self, columns: Sequence[int]) -> "pl.Series":
        """Of each row. They only propose pairs: the cells of paired rows are compared as text."""
        import polars as pl

        if not columns:
            return pl.zeros(self.cells.height, pl.UInt64, eager=True)
        return self.cells[:, list(columns)].hash_rows()

    def repeats(self, columns: Sequence[int]) -> int:
        """How many rows have in `columns` what an earlier row has."""
        if (key := tuple(columns)) not in self._distinct:
            self._distinct[key] = self.hashes(columns).n_unique()
        return self.cells.height - self._distinct[key]

    def place(self, row: int, column: int = 0) -> str:
        """Of a cell. The row after the last is where one would be added."""
        if row < len(self.rows):
            return self.locate(self.rows[row], self.columns[column])
        return self.locate((self.rows[-1] if self.rows else self.top) + 1, self.columns[column])

    def header_place(self, column: int = 0) -> str:
        return self.locate(self.top, self.columns[min(column, len(self.columns) - 1)])

    @property
    def caption(self) -> str:
        return self.title or tr(f"Table at {self.header_place()}", f"{self.header_place()}의 표")

    def take(self, rows: Sequence[int]) -> list[tuple[str, ...]]:
        return self.cells[list(rows)].fill_null("").rows() if rows else []


class Part(Struct):
    """A sheet, or the whole of any other file. A formula with no result has an empty cell."""

    name: str = ""
    lines: list[Line] = []
    entries: list[Entry] = []
    tables: list[Records] = []
    formulas: dict[Position, str] = {}
    links: list[Link] = []
    images: list[Image] = []
    is_hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


class Version(Struct):
    name: str
    format: str
    parts: list[Part]
    notes: list[Finding] = []  # what its reader lost
    images: list[Image] = []  # those that are on no sheet or page
    charts: int = 0
    types: Types = ""

    @property
    def pictures(self) -> int:
        return len(self.images) + sum(len(part.images) for part in self.parts)

    @property
    def roles(self) -> set[str]:
        """What a profile found in it."""
        entries = {entry.role for part in self.parts for entry in part.entries}
        return (entries | {table.role for part in self.parts for table in part.tables}) - {""}


def row_text(cells: Sequence[str]) -> str:
    return " | ".join(filter(None, cells))
