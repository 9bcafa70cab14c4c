"""A sheet's cells as paragraphs and tables, streamed.

Tables are found in a window of rows. One that runs to the window's end goes on for as long as
the rows fit it, and then the next window begins.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from sayso.documents.model import Aside, Block, Cell, Paragraph, Row, Table
from sayso.documents.sheets.address import address, parse_address
from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.sheets.cell_text import RichText, runs_of
from sayso.documents.sheets.grid import Area, Grid
from sayso.documents.sheets.layout import Region, find_regions
from sayso.documents.sheets.sheet import Line, Outline, Sheet
from sayso.documents.symbols.private import PrivateCharacters

_WINDOW_ROWS = 3_000
_WINDOW_CELLS = 300_000


class CellBlocks:
    def __init__(self, sheet: Sheet, skip_hidden: bool, private: PrivateCharacters) -> None:
        self._private = private
        self._sheet, self._skip_hidden = sheet, skip_hidden
        self._lines = sheet.lines("shown")
        self._next: Line | None = None  # read, and not yet in any block
        self._hidden_rows: set[int] = set()
        self.skipped = False

    @cached_property
    def _outline(self) -> Outline:
        return self._sheet.outline()

    @cached_property
    def _merges(self) -> list[Area]:
        return sorted(self._outline.merges, key=_top)

    @cached_property
    def _special(self) -> dict[int, dict[int, tuple[Area | None, str]]]:
        """By row and column, the cells that start a merge or a link."""
        found: dict[int, dict[int, tuple[Area | None, str]]] = {}
        for area in self._merges:
            found.setdefault(area.rows.start, {})[area.columns.start] = area, ""
        for (rows, columns), link in self._outline.links:
            row = found.setdefault(rows.start, {})
            row[columns.start] = row.get(columns.start, (None, ""))[0], link
        return found

    def skips(self, block: Block) -> bool:
        """A comment goes with its hidden cell."""
        if not (self._skip_hidden and isinstance(block, Aside) and block.kind == "comment"):
            return False
        row, column = parse_address(block.place.rpartition("!")[2])
        hidden = row - 1 in self._hidden_rows or column - 1 in self._outline.hidden_columns
        self.skipped |= hidden
        return hidden

    def blocks(self) -> Iterator[Block]:
        self._next = next(self._lines, None)
        while self._next:
            top = self._next[0]
            window = self._window(top)
            grid = self._grid(window, top)
            regions = find_regions(grid)
            for region in regions:
                lines = [window[row] for row in region.rows if row in window]
                if region.kind == "text":
                    yield from self._paragraphs(lines, region.columns)
                elif region is regions[-1] and region.rows.stop == len(grid.rows):
                    more = self._more(region.columns, lines[-1][0])
                    yield self._table(region, lines, more)
                    for _ in more:  # whatever the caller did not read
                        pass
                else:
                    yield self._table(region, lines, ())

    def _window(self, top: int) -> dict[int, Line]:
        window, held = {}, 0
        while self._next and self._next[0] < top + _WINDOW_ROWS and held < _WINDOW_CELLS:
            window[self._next[0] - top] = self._next
            held += len(self._next[1])
            self._next = next(self._lines, None)
        return window

    def _grid(self, window: dict[int, Line], top: int) -> Grid:
        rows = [window[row][1] if row in window else () for row in range(max(window) + 1)]
        first, end = (bisect_left(self._merges, row, key=_top) for row in (top, top + len(rows)))
        merges = [
            Area(range(area.rows.start - top, area.rows.stop - top), area.columns)
            for area in self._merges[first:end]
        ]
        return Grid(rows, merges)

    def _more(self, columns: range, last: int) -> Iterator[Line]:
        start, stop = columns.start, columns.stop
        while line := self._next:
            index, cells, _ = line
            if len(cells) > stop or (start and any(cells[:start])):
                return
            if index > last + 1 and not any(map(is_value, cells)):  # perhaps a title or a header
                return
            last, self._next = index, next(self._lines, None)
            yield line

    def _paragraphs(self, lines: Iterable[Line], columns: range) -> Iterator[Paragraph]:
        for index, cells, hidden_row in lines:
            for column, text in zip(columns, cells[columns.start :], strict=False):
                hidden = hidden_row or column in self._outline.hidden_columns
                if text and hidden and self._skip_hidden:
                    self._skip(index if hidden_row else None)
                elif text:
                    link = self._special.get(index, {}).get(column, (None, ""))[1]
                    paragraph = _paragraph(text, link, hidden=hidden)
                    paragraph.place = address(index + 1, column + 1, self._sheet.name)
                    self._private.replace_in(paragraph, "")
                    yield paragraph

    def _skip(self, row: int | None) -> None:
        self.skipped = True
        if row is not None:
            self._hidden_rows.add(row)

    def _table(self, region: Region, lines: list[Line], more: Iterable[Line]) -> Table:
        columns, name, top = region.columns, self._sheet.name, lines[0][0]
        hidden = [at for at, column in enumerate(columns) if column in self._outline.hidden_columns]
        header = [
            line for line in lines[: region.header_rows] if line[0] < top + region.header_rows
        ]
        return Table(
            self._rows(chain(lines, more), columns, hidden if self._skip_hidden else ()),
            address(top + 1, columns.start + 1, name),
            sum(not (self._skip_hidden and is_hidden) for _, _, is_hidden in header),
            name,
            columns.start + 1,
            frozenset(hidden),
        )

    def _rows(self, lines: Iterable[Line], columns: range, blanked: Sequence[int]) -> Iterator[Row]:
        """A skipped column is emptied, not removed, so that the others keep their addresses."""
        start, stop, width, special = columns.start, columns.stop, len(columns), self._special
        for index, texts, hidden in lines:
            if hidden and self._skip_hidden:
                self._skip(index)
                continue
            cells: list[str | Cell] = [*texts[start:stop]]
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            for position in blanked:
                self.skipped |= bool(cells[position])
                cells[position] = ""
            if index in special:
                _enrich(cells, columns, special[index])
            if RichText in map(type, texts):
                self._keep_runs(cells, index, columns)
            yield Row(cells, index + 1, hidden)

    def _keep_runs(self, cells: list[str | Cell], row: int, columns: range) -> None:
        for position, column in enumerate(columns):
            if isinstance(cell := cells[position], RichText):
                cell = cells[position] = Cell([_paragraph(cell)])
            if isinstance(cell, Cell):
                place = address(row + 1, column + 1, self._sheet.name)
                self._private.replace_in(cell.blocks[0], place)


def _paragraph(text: str, link: str = "", *, hidden: bool = False) -> Paragraph:
    runs = runs_of(text)
    for run in runs:
        run.link, run.kind = link, "hidden" if hidden else "text"
    return Paragraph(runs)


def _top(area: Area) -> int:
    return area.rows.start


def _enrich(
    cells: list[str | Cell], columns: range, special: dict[int, tuple[Area | None, str]]
) -> None:
    for column, (area, link) in special.items():
        if column in columns and isinstance(text := cells[column - columns.start], str) and text:
            across = min(len(area.columns), columns.stop - column) if area else 1
            paragraph = _paragraph(text, link)
            cells[column - columns.start] = Cell([paragraph], across, len(area.rows) if area else 1)
