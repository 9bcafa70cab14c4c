"""Any document as grids of cells: each table, each sheet, and each run of lines between them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from sayso.documents import model
from sayso.documents.facts.labels import label_of
from sayso.documents.model import Aside, Block, Paragraph, Section, Table, Verbatim
from sayso.documents.pieces import cell_place
from sayso.documents.sheets.address import address, parse_address

MAX_CELLS = 100_000
_ON_THE_PAGE = ("header", "footer", "textbox", "form", "caption")  # not comments or notes
_GAP = re.compile(r"\s*[\t|]\s*|[ \u3000\xa0]{2,}|\u3000|\s*(?:\.{4,}|[…·]{3,})\s*")
_SPREAD = re.compile(r"(?<![\w)])[가-힣](?:[ \u3000\xa0]+[가-힣](?![\w]))+")
_LETTERS = re.compile(r"(?:^\W*|[.)] )(?:[가-힣] )*[가-힣]$")
_LETTER_FIRST = re.compile(r"[가-힣]\b")


class TooManyCells(Exception):
    """The document is a long list, in which a label has no one value."""


@dataclass(eq=False, slots=True)
class Cell:
    """`bottom` and `right` are just past it. `inner` is what a cell of several lines holds."""

    text: str
    top: int
    left: int
    bottom: int
    right: int
    place: str
    is_bold: bool = False
    inner: "list[Grid]" = field(default_factory=list)


class Grid:
    """The cells that hold something. Only in a `ruled` grid is an empty cell a blank to fill in."""

    def __init__(self, cells: list[Cell], *, ruled: bool) -> None:
        self.cells, self.ruled = sorted(cells, key=lambda cell: (cell.top, cell.left)), ruled
        self._rows: dict[int, list[Cell]] = defaultdict(list)
        last = self.cells[-1].top if cells else 0
        for cell in sorted(cells, key=lambda cell: cell.left):
            for row in range(cell.top, min(cell.bottom, last + 1)):
                self._rows[row].append(cell)

    def row(self, number: int) -> list[Cell]:
        """With the cells that reach down into it."""
        return self._rows.get(number, [])

    def after(self, cell: Cell) -> list[Cell]:
        row = self.row(cell.top)
        return row[bisect_left(row, cell.right, key=lambda other: other.left) :]

    def before(self, cell: Cell) -> list[Cell]:
        """The nearest first."""
        return [other for other in reversed(self.row(cell.top)) if other.left < cell.left]

    def across(self, cell: Cell, row: int) -> list[Cell]:
        """The cells of `row` that share a column with `cell`."""
        return [one for one in self.row(row) if one.left < cell.right and cell.left < one.right]

    def below(self, cell: Cell) -> list[Cell]:
        return self.across(cell, cell.bottom)


def grids_of(blocks: Iterable[Block]) -> list[Grid]:
    """In reading order. Raises `TooManyCells`."""
    return list(_Reader().grids(blocks, ""))


class _Reader:
    def __init__(self) -> None:
        self._count = 0

    def grids(self, blocks: Iterable[Block], place: str) -> Iterator[Grid]:
        loose: list[Cell] = []  # the lines since the last table, or all of a sheet
        asides: list[Grid] = []
        sheet = ""
        for block in blocks:
            if isinstance(block, Paragraph) and sheet and block.place:
                row, column = parse_address(block.place.rpartition("!")[2])
                loose += self._cell(model.Cell([block]), row, column, block.place)
            elif isinstance(block, Paragraph | Verbatim):
                loose += self._lines(block, loose[-1].bottom if loose else 0, block.place or place)
            elif isinstance(block, Table) and block.sheet:
                loose += self._table(block, place)
            elif isinstance(block, Aside) and block.kind in _ON_THE_PAGE:
                asides += self.grids(block.blocks, block.place or place)
            elif isinstance(block, Table | Section):
                yield from [Grid(loose, ruled=False)] if loose else ()
                loose = []
                if isinstance(block, Section):
                    place, sheet = block.place, block.title if block.kind == "sheet" else ""
                else:
                    cells = self._table(block, place)
                    yield Grid(cells if block.ruled else _rejoined(cells), ruled=block.ruled)
        yield from [Grid(loose, ruled=False)] if loose else ()
        yield from asides

    def _table(self, table: Table, place: str) -> list[Cell]:
        cells: list[Cell] = []
        for index, row in enumerate(table.rows):
            for position, cell in enumerate(row.cells):
                if cell == "":
                    continue
                if table.sheet:
                    top, left = row.number, table.first_column + position
                    cells += self._cell(cell, top, left, address(top, left, table.sheet))
                else:
                    here = cell_place(table.place, index, position) if table.place else place
                    cells += self._cell(cell, index, position, here)
        return cells

    def _cell(self, cell: str | model.Cell, top: int, left: int, place: str) -> list[Cell]:
        self._counted()
        if isinstance(cell, str):
            cell = model.Cell([Verbatim(cell)])
        lines = [block for block in cell.blocks if isinstance(block, Paragraph | Verbatim)]
        text = "\n".join(filter(None, map(_seen, lines)))
        is_plain = len(lines) == len(cell.blocks) and "\n" not in text and len(_pieces(text)) < 2
        inner = [] if is_plain else list(self.grids(cell.blocks, place))
        if not (text or inner):
            return []
        is_bold = all(map(_is_bold, lines))
        return [Cell(text, top, left, top + cell.rows, left + cell.columns, place, is_bold, inner)]

    def _lines(self, block: Paragraph | Verbatim, top: int, place: str) -> Iterator[Cell]:
        """Tabs and wide spaces part a line into cells."""
        for row, line in enumerate(_seen(block).splitlines(), top):
            for column, piece in enumerate(_pieces(line)):
                self._counted()
                yield Cell(piece, row, column, row + 1, column + 1, place, _is_bold(block))

    def _counted(self) -> None:
        self._count += 1
        if self._count > MAX_CELLS:
            raise TooManyCells


def _rejoined(cells: list[Cell]) -> list[Cell]:
    """A PDF's gaps also part the letters of `상   호`, and a label from its colon."""
    joined: list[Cell] = []
    for cell in cells:
        last = joined[-1] if joined and joined[-1].top == cell.top else None
        is_spread = last and _LETTERS.search(last.text) and _LETTER_FIRST.match(cell.text)
        if last and (
            cell.text.startswith((":", "：")) or (is_spread and not label_of(last.text).is_listed)
        ):
            last.text, last.right = f"{last.text} {cell.text}", cell.right
        else:
            joined.append(cell)
    return joined


def _pieces(line: str) -> list[str]:
    line = _SPREAD.sub(lambda spread: " ".join(spread[0].split()), line)
    line = re.sub(r"\s+(?=[:：])", " ", line)
    return [piece for piece in _GAP.split(line.strip()) if piece]


def _seen(block: Paragraph | Verbatim) -> str:
    """What is struck out or hidden is not what the document says."""
    if isinstance(block, Verbatim):
        return block.text.strip()
    runs = (run for run in block.runs if run.kind in ("text", "inserted") and not run.struck)
    return "".join([run.text for run in runs]).strip()


def _is_bold(block: Paragraph | Verbatim) -> bool:
    return isinstance(block, Paragraph) and (bool(block.heading) or block.is_bold)
