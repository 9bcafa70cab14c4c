"""Where the tables, forms and lines of text are in a grid of cells.

The grid is cut at empty rows and columns. Pieces that are one table with a gap in it are joined
again, and what stands above a header is taken off it.
"""

from collections.abc import Iterator
from itertools import compress, groupby, pairwise
from typing import Literal, NamedTuple

from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.sheets.grid import Area, Grid
from sayso.documents.sheets.headers import Cells

_WIDEST_GAP = 20  # empty columns that one table may have side by side
_DEEPEST_CUT = 6


class Region(NamedTuple):
    """A table's `rows` include its header and any empty rows. A form is labels and values."""

    kind: Literal["table", "form", "text"]
    rows: range
    columns: range
    header_rows: int = 0
    title: str = ""

    @property
    def header(self) -> range:
        return self.rows[: self.header_rows]

    @property
    def body(self) -> range:
        return self.rows[self.header_rows :]


def find_regions(grid: Grid) -> list[Region]:
    """In reading order. Each filled cell is in exactly one."""
    whole = Area(range(len(grid.rows)), range(max(map(len, grid.rows), default=0)))
    finder = _Finder(grid)
    regions = finder.regions(whole, 0)
    for at, (above, region) in enumerate(pairwise(regions), 1):
        if above.kind == "text" and region.kind != "text" and above.rows.stop <= region.rows.start:
            regions[at] = region._replace(title=finder.title(above))
    return regions


def column_names(grid: Grid, region: Region) -> list[str]:
    """One name for each column, from all the rows of the header. Empty where it has none."""
    merges = [area for area in grid.merges if area.rows.start in region.header]
    return Cells(Grid(grid.rows, merges)).column_names(region.header, region.columns)


def _runs(positions: list[int]) -> list[range]:
    """`[1, 2, 5]` as `[1..2, 5..5]`."""
    breaks = [at for at, (a, b) in enumerate(pairwise(positions), 1) if b > a + 1]
    ends = pairwise([0, *breaks, len(positions)]) if positions else ()
    return [range(positions[start], positions[stop - 1] + 1) for start, stop in ends]


class _Finder(Cells):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._merges_from: dict[int, list[Area]] = {}
        for (row, _), area in self.merges.items():
            self._merges_from.setdefault(row, []).append(area)

    def title(self, text: Region) -> str:
        """Of the lines above a table, the nearest that is not a remark such as `(단위: 원)`."""
        lines = [
            line.strip() for row in text.rows for line in self.filled(row, text.columns).values()
        ]
        return next(
            (line for line in reversed(lines) if line[:1] not in "(※*" and ":" not in line), ""
        )

    def regions(self, area: Area, depth: int) -> list[Region]:
        found: list[Region] = []
        is_open = False  # whether the next band could be more of the last region
        for band in self._bands(area):
            sides = self._sides(band, area.columns)
            spread = range(sides[0].start, sides[-1].stop)
            if is_open and self._continues(found[-1], band, spread):
                found[-1] = found[-1]._replace(rows=range(found[-1].rows.start, band.stop))
                continue
            if len(sides) > 1 and depth < _DEEPEST_CUT:
                parts = [
                    part for side in sides for part in self.regions(Area(band, side), depth + 1)
                ]
            else:
                parts = self._block(band, spread, depth)
            found += parts
            *others, last = parts
            is_open = last.kind == "table" and all(o.rows.stop <= last.rows.start for o in others)
        return found

    def _merged(self, rows: range, columns: range) -> Iterator[Area]:
        for row in rows if self._merges_from else ():
            yield from (a for a in self._merges_from.get(row, ()) if a.columns.start in columns)

    def _bands(self, area: Area) -> Iterator[range]:
        """Runs of filled rows, cut again where a title and a new header follow with no gap."""
        rows, columns = area
        lines = self.grid.rows[rows.start : rows.stop]
        parts = (line[columns.start : columns.stop] for line in lines)
        counts = [len(part) - part.count("") for part in parts]
        covered, end = bytearray(map(bool, counts)), 0
        for merge in self._merged(rows, columns):
            start, end = max(merge.rows.start, end), max(min(merge.rows.stop, rows.stop), end)
            covered[start - rows.start : end - rows.start] = b"\1" * (end - start)
        for band in _runs(list(compress(rows, covered))):
            start = band.start
            for row in band[2:-2]:
                if counts[row - rows.start] == 1 and self._restarts(start, row, band, columns):
                    yield range(start, row)
                    start = row
            yield range(start, band.stop)

    def _restarts(self, start: int, title: int, band: range, columns: range) -> bool:
        above, names = range(start, title), self.filled(title + 1, columns)
        if min(len(names), len(self.filled(title - 1, columns))) < 2:
            return False
        if not self.is_names(title + 1, columns):
            return False
        return self.is_form(above, columns) or self._is_new_header(
            self.header(above, columns), above, range(title + 1, band.stop), columns
        )

    def _is_new_header(self, header: range, table: range, rows: range, columns: range) -> bool:
        """Whether `rows` begin with a header, and not with more data for `table`."""
        if len(rows) < 2 or not self.is_names(rows.start, columns):
            return False
        names = self.filled(rows.start, columns)
        known = {text for row in header for text in self.filled(row, columns).values()}
        typed = self.value_columns(range(header.stop, table.stop), columns)
        typed = typed | self.value_columns(rows[1:], columns)
        # One word in a column of numbers may be a slip, such as `미정`, if others are missing.
        return bool(known & set(names.values())) or 2 * len(typed & names.keys()) > len(typed) > 0

    def _sides(self, band: range, columns: range) -> list[range]:
        """The band's filled columns, in as many parts as there are things side by side."""
        used: set[int] = set()
        for line in self.grid.rows[band.start : band.stop]:
            used.update(compress(columns, line[columns.start : columns.stop]))
            if len(used) == len(columns):
                break
        for span in {merge.columns for merge in self._merged(band, columns)}:
            used.update(range(span.start, min(span.stop, columns.stop)))
        first, *others = _runs(sorted(used))
        sides = [first]
        for before, run in pairwise([first, *others]):
            if self._apart(band, before, run):
                sides.append(run)
            else:
                sides[-1] = range(sides[-1].start, run.stop)
        return sides

    def _apart(self, band: range, left: range, right: range) -> bool:
        """An empty column parts two tables, but may also be a spacer inside one."""
        if right.start - left.stop > _WIDEST_GAP:
            return True
        if min(len(left), len(right)) < 2 or len(band) < 2:
            return False
        ours, theirs = (
            [row for row in band if len(self.filled(row, side)) > 1] for side in (left, right)
        )
        if min(len(ours), len(theirs)) < 2 or self.is_form(band, range(left.start, right.stop)):
            return False
        names = (
            set(self.filled(r[0], side).values()) for r, side in ((ours, left), (theirs, right))
        )
        if ours[0] != theirs[0] or set.intersection(*names):
            return True
        return ours[-1] != theirs[-1] and len(_runs(ours)) == len(_runs(theirs)) == 1

    def _continues(self, table: Region, band: range, spread: range) -> bool:
        """Whether the band is more rows of the table above it."""
        columns = table.columns
        if spread.start < columns.start or spread.stop > columns.stop:
            return False
        start = next((row for row in band if len(self.filled(row, columns)) > 1), None)
        if start is None:  # a note, unless it is the table's kind of value in its column
            return len(columns) == 1 or self._fits(table, band.start, 1)
        rows = range(start, band.stop)
        if self._fits(table, start, 2):
            return True
        if self._is_new_header(table.header, table.rows, rows, columns):
            return False
        if len(columns) > 2 and self.is_form(rows, columns):
            return False
        titled = start > band.start and self.is_names(start, columns)
        return not titled and (len(rows) == 1 or 4 * len(spread) > 3 * len(columns))

    def _fits(self, table: Region, row: int, least: int) -> bool:
        """Whether the row has values where the table has them."""
        filled, typed = (
            self.filled(row, table.columns),
            self.value_columns(table.body, table.columns),
        )
        fitting = sum(is_value(filled[column]) for column in typed & filled.keys())
        return fitting >= min(least, len(typed) or least) and not self.is_names(row, table.columns)

    def _block(self, rows: range, columns: range, depth: int) -> list[Region]:
        lone = len(columns) == 1 and len(rows) > 2
        first = next((row for row in rows if len(self.filled(row, columns)) > 1), None)
        if first is None and not lone:
            return [Region("text", rows, columns)]
        if first is not None and self.is_form(range(first, rows.stop), columns):
            kind: Literal["table", "form"] = "form"
            header = range(first, first)
        else:
            kind, header = "table", self.header(rows, columns)
        above, rest = range(rows.start, header.start), range(header.start, rows.stop)
        if not above:
            return [Region(kind, rest, columns, len(header))]
        if depth < _DEEPEST_CUT:  # a title may have hidden the gap between two tables
            return [*self._preamble(above, columns), *self.regions(Area(rest, columns), depth + 1)]
        return [*self._preamble(above, columns), Region(kind, rest, columns, len(header))]

    def _preamble(self, rows: range, columns: range) -> Iterator[Region]:
        def paired(row: int) -> bool:
            return len(self.filled(row, columns)) > 1

        for is_form, group in groupby(rows, paired):
            yield Region("form" if is_form else "text", _runs(list(group))[0], columns)
