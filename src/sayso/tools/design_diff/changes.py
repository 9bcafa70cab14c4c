"""One difference, and all that a comparison found."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from sayso.contract.report import Finding

Kind = Literal[
    "file_added", "file_removed", "file_renamed", "file_changed",
    "sheet_added", "sheet_removed", "sheet_renamed", "table_added", "table_removed",
    "column_added", "column_removed", "column_renamed", "row_added", "row_removed", "row_moved",
    "cell_changed", "formula_changed", "value_changed", "link_changed", "hidden_changed",
    "picture_added", "picture_removed", "picture_moved", "picture_changed",
    "paragraph_added", "paragraph_removed", "paragraph_moved", "paragraph_changed",
]  # fmt: skip


class Change(Struct, gc=False):
    """`place` is in the new file and `origin` in the old. `subject` says whose `field` it is."""

    kind: Kind
    place: str
    field: str = ""
    old: str = ""
    new: str = ""
    subject: str = ""
    origin: str = ""
    table: str = ""
    file: str = ""
    # What a profile calls the table or value, the column, and the cells of the row.
    role: str = ""
    column_role: str = ""
    row: dict[str, str] | None = None
    remark: str = ""  # what the two values do not show, such as a change of type
    is_comment: bool = False  # of a reviewer, and no text of the document
    advice: str = ""  # given where the change breaks those who rely on the document


class Side(NamedTuple):
    place: str
    cells: Sequence[str]


class Pairing(NamedTuple):
    """One line of the side-by-side page. `changed` holds positions in the cells of both sides."""

    old: Side | None
    new: Side | None
    changed: frozenset[int] = frozenset()
    moved: bool = False


class Panel(NamedTuple):
    """A stretch of the page. `differs` has an entry for each line, which `show` can then give."""

    title: str
    differs: Sequence[bool]
    show: Callable[[Sequence[int]], Iterable[Pairing]]
    header: Pairing | None = None


class Comparison(Struct):
    changes: list[Change] = []
    notes: list[Finding] = []
    panels: list[Callable[[], Panel]] = []
    keys: dict[str, list[str]] = {}  # by a table's place, the columns that told its rows apart
    columns: list[str] = []  # of all the tables that both versions have
    has_named_key: bool = False
    better_keys: list[list[str]] = []  # columns that would tell apart the rows that share a key
    pairs: dict[str, str] = {}  # by a new file's name, the old file's, where that is another
    is_judged: bool = False  # whether a profile found anything whose change could be breaking
    unread: list[str] = []  # documents that differ and cannot be read
