"""What every kind of workbook offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.marks import has_marks
from sayso.documents.model import Aside, Block, Paragraph, Picture, Source, plain
from sayso.documents.sheets.cell_text import runs_of
from sayso.documents.sheets.formats.cell_format import View
from sayso.documents.sheets.grid import Area, Grid

MAX_HELD_CELLS = 50_000_000  # of a sheet that is held whole, with the blanks inside its rows

Formulas = dict[tuple[int, int], str]
# A row with something in it: its position from 0, its cells up to the last filled one, and
# whether it is hidden.
Line = tuple[int, list[str], bool]


class Outline(NamedTuple):
    merges: Sequence[Area] = ()
    hidden_columns: frozenset[int] = frozenset()
    links: Sequence[tuple[Area, str]] = ()


class Sheet(ABC):
    def __init__(self, source: Source, name: str, hidden: bool) -> None:
        self.source, self.name, self.hidden = source, name, hidden
        self.uncalculated: list[str] = []  # where the rows last read had a formula and no value
        self.hidden_rows: list[int] = []  # those of the last grid

    @abstractmethod
    def lines(self, view: View, formulas: Formulas | None = None) -> Iterator[Line]:
        """The rows, as a stream. Formulas are put into `formulas` on the way."""

    @abstractmethod
    def outline(self) -> Outline:
        """Costs a pass over the sheet, unless its lines have been read to the end."""

    @abstractmethod
    def surroundings(self, losses: list[Finding]) -> Iterable[Block]:
        """All that is not in a cell: comments, text boxes, charts, pictures, print headers."""

    def grid(self, view: View, formulas: bool = False) -> Grid:
        found: Formulas = {}
        rows, self.hidden_rows = self._held(self.lines(view, found if formulas else None))
        return Grid(rows, self.outline().merges, found)

    def _held(self, lines: Iterable[Line]) -> tuple[list[Sequence[str]], list[int]]:
        """Each row in its place, and which of them are hidden."""
        rows: list[Sequence[str]] = []
        held, hidden_rows = 0, []
        for index, cells, hidden in lines:
            if hidden:
                hidden_rows.append(index)
            if index > len(rows):
                rows += [()] * (index - len(rows))
            rows.append(cells)
            if (held := held + len(cells)) > MAX_HELD_CELLS:
                raise InputError(
                    tr(
                        f"The sheet {self.name} spans more than {MAX_HELD_CELLS:,} cells.",
                        f"{self.name} 시트의 범위가 {MAX_HELD_CELLS:,}칸을 넘습니다.",
                    ),
                    tr("Split it into smaller sheets.", "더 작은 시트로 나누세요."),
                    location=self.source.name,
                    rule_id="input.too_large",
                )
        return rows, hidden_rows


class Workbook(NamedTuple):
    format: str
    sheets: Sequence[Sheet]
    has_macros: bool
    properties: Callable[[], dict[str, str]]
    # Those that are on no known sheet.
    loose_pictures: Callable[[list[Finding]], list[Picture]] = lambda losses: []


def comment(text: str, author: str, place: str) -> Aside:
    """Excel starts a note with its author's name, which is then not said twice."""
    label = "" if text.startswith(f"{author}:") else author.strip()
    if has_marks(runs := runs_of(text)):
        return Aside("comment", [Paragraph(runs)], label, place)
    return Aside("comment", [plain(line) for line in text.splitlines()], label, place)


def trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
