"""Finding what a profile names in a grid, wherever its author put it."""

import re
from typing import NamedTuple

from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.headers import Cells
from sayso.documents.sheets.layout import Region
from sayso.documents.tables.model import fold
from sayso.documents.typed import form_of
from sayso.tools.design_diff.content import Entry, Locator, Part, Position
from sayso.tools.design_diff.grids import table_in
from sayso.tools.design_diff.profile import Profile, bare_label

_TITLE_ROWS = 4  # how far above its header a table's title may stand
_LONGEST_LABEL = 60


class _Header(NamedTuple):
    role: str
    title: str
    columns: dict[int, str]  # their roles, by position in the grid


def take_named(part: Part, grid: Grid, locate: Locator, profile: Profile, title: str) -> Grid:
    """Add to `part` what `profile` names. Returns the grid without those cells."""
    search = _Search(grid, profile, locate)
    search.take_tables(part, title)
    search.take_values(part)
    return Grid(search.rows, grid.merges)


class _Search:
    def __init__(self, grid: Grid, profile: Profile, locate: Locator) -> None:
        self.rows = [list(row) for row in grid.rows]
        self._grid = Grid(self.rows, grid.merges)
        self._cells, self._profile, self._locate = Cells(self._grid), profile, locate
        self._titles: set[str] = set()
        self._labels = {
            bare_label(label): role
            for role, item in (profile.values | profile.texts).items()
            for label in item.labels
        }
        self._columns = {
            role: {
                bare_label(name): column
                for column, names in table.columns.items()
                for name in names
            }
            for role, table in profile.tables.items()
        }

    def _filled(self, row: int) -> dict[int, str]:
        cells = self.rows[row] if 0 <= row < len(self.rows) else ()
        return {at: text for at, text in enumerate(cells) if text.strip()}

    def _role_of(self, text: str) -> str:
        return self._labels.get(bare_label(text), "") if len(text) < _LONGEST_LABEL else ""

    def _fitting(self, row: int) -> dict[str, dict[int, str]]:
        """The tables whose header the row could be, with their columns. Earlier names win."""
        names = {at: bare_label(text[:_LONGEST_LABEL]) for at, text in self._filled(row).items()}
        fitting = {}
        for role, known in self._columns.items():
            where = {name: at for at, name in reversed(names.items())}
            first = {
                column: where[name] for name, column in reversed(known.items()) if name in where
            }
            enough = len(first) > 2 or 2 * len(first) > max(len(names), 2)
            if enough and any(column in first for column in self._profile.tables[role].key):
                fitting[role] = {at: column for column, at in first.items()}
        return fitting

    def _header(self, row: int, fallback: str) -> _Header | None:
        """Request and response tables have the same header, so the nearest title decides."""
        if not (fitting := self._fitting(row)):
            return None
        above = (self._filled(row - up) for up in range(1, _TITLE_ROWS + 1))
        titles = [next(iter(cells.values())) for cells in above if 0 < len(cells) <= 2]
        for title in (*titles, fallback):
            named = [
                (len(name), role)
                for role in fitting
                for name in map(fold, self._profile.tables[role].titles)
                if name in fold(title)
            ]
            if named:
                return _Header(role := max(named)[1], title.strip(), fitting[role])
        most = max(map(len, fitting.values()))
        best = [role for role, columns in fitting.items() if len(columns) == most]
        return _Header(best[0], "", fitting[best[0]]) if len(best) == 1 else None

    def take_tables(self, part: Part, title: str) -> None:
        for row in range(len(self.rows)):
            if not (header := self._header(row, title)):
                continue
            names = self._filled(row)
            columns = range(min(names), self._cells.span(row, max(names)).columns.stop)
            rows = range(row, self._end(row, header))
            table = table_in(
                self._grid, Region("table", rows, columns, 1, header.title), self._locate
            )
            table.role = header.role
            self._titles.add(header.title)
            table.column_roles = {table.columns.index(at): c for at, c in header.columns.items()}
            key = self._profile.tables[header.role].key
            table.key = [at for at, column in table.column_roles.items() if column in key]
            if len(table.key) > 1:  # a group is often named only in its first row
                groups = table.cells.to_series(min(table.key))
                table.cells = table.cells.with_columns(groups.forward_fill())
            part.tables.append(table)
            for cells in self.rows[rows.start : rows.stop]:
                cells[columns.start : columns.stop] = [""] * len(
                    cells[columns.start : columns.stop]
                )

    def _end(self, top: int, header: _Header) -> int:
        """A table ends at the next header, or at what is no row of it after an empty row."""
        end = top + 1
        for row in range(top + 1, len(self.rows)):
            cells = self._filled(row)
            is_row = len(cells.keys() & header.columns.keys()) > 1
            first = next(iter(cells.values()), "")
            if cells and (
                self._fitting(row) or (row > end and not is_row and not self._filled(row - 1))
            ):
                break
            if self._role_of(first) and (len(cells) == 1 or (len(cells) == 2 and row > end)):
                break
            if len(cells) > 1:
                end = row + 1
        return end

    def take_values(self, part: Part) -> None:
        """All are found before any is taken, as a label is known by its neighbours."""
        taken: set[Position] = set()
        for row in range(len(self.rows)):
            for column, text in self._filled(row).items():
                label, *inline = re.split("[:：]", text, maxsplit=1)
                if (row, column) in taken or not (role := self._role_of(label)):
                    continue
                cells = (
                    [] if "".join(inline).strip() else self._value_cells(row, column, role, taken)
                )
                lines = [*inline, *(self._grid.text(*cell) for cell in cells)]
                at = cells[0] if cells else (row, column)
                entry = Entry(label.strip(), "\n".join(lines).strip(), self._locate(*at), at, role)
                entry.form = form_of(self._grid.text(*at))
                part.entries.append(entry)
                taken.update([(row, column), *cells])
        for row, column in taken:
            self.rows[row][column] = ""

    def _value_cells(
        self, row: int, column: int, role: str, taken: set[Position]
    ) -> list[Position]:
        """To the right of the label, or else below it. A text goes on down to an empty row."""

        def is_free(at: Position) -> bool:
            text = self._grid.text(*at)
            return bool(text.strip()) and at not in taken and not self._role_of(text)

        right = next(((row, at) for at in self._filled(row) if at > column), None)
        cells = [right] if right and is_free(right) else []
        if role not in self._profile.texts:
            below = row + 1, column
            beside = min(self._filled(row)) < column or right
            is_below = is_free(below) and (beside or len(self._filled(row + 1)) == 1)
            return cells or ([below] if is_below else [])
        for lower in range(row + 1, len(self.rows)):
            line = [(lower, at) for at in self._filled(lower)]
            if (
                len(line) != 1
                or not is_free(line[0])
                or self._grid.text(*line[0]).strip() in self._titles
            ):
                break
            cells += line
        return cells
