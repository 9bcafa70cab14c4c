"""From the cells of a sheet or a CSV file to its tables of records."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from msgspec import structs

from sayso.documents.sheets.address import MAX_COLUMNS
from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.layout import Region, column_names, find_regions
from sayso.documents.tables.delimited import records, too_wide
from sayso.documents.tables.ends import end_before_notes, end_before_other, is_apart
from sayso.documents.tables.model import (
    DataTable,
    Delimited,
    Doubts,
    LongRows,
    NumberedRow,
    filled_rows,
    fold,
    matches,
    tidy,
)

_SHEET_ROWS_STUDIED = 3_000  # a table that reaches the last of them runs to the end
_CSV_ROWS_STUDIED = 300
_LAST_HEADER_ROW = 100


def sheet_tables(grid: Grid, name: str, wanted: Collection[str]) -> Iterator[DataTable]:
    head = structs.replace(grid, rows=grid.rows[:_SHEET_ROWS_STUDIED])
    regions = find_regions(head)
    for number, (region, header) in enumerate(_headed(head, regions, wanted)):
        end = end_before_other(head, region, regions, partial(_is_other_on_sheet, head, wanted))
        if end is None and len(grid.rows) == len(head.rows):
            end = end_before_notes(head, region, regions)
        if number == 0:
            region = _from_first_header(head, region)
        left, right = region.columns.start, region.columns.stop
        body = range(region.body.start, len(grid.rows) if end is None else end)
        later = ((at + 1, grid.rows[at][left:right]) for at in range(body.stop, len(head.rows)))
        yield structs.replace(
            _table(head, region, header),
            name=name,
            rows=_rows_within(grid, body, region.columns),
            last_row=body.stop,
            below=[*filled_rows(later, 0)],
        )


def _rows_within(grid: Grid, body: range, columns: range) -> Iterable[NumberedRow]:
    has_shared_cells = any(len(rows) > 1 and rows.start in body for rows, _ in grid.merges)
    if isinstance(grid.rows, LongRows) and not has_shared_cells:
        return grid.rows.within(body, columns)
    left, right = columns.start, columns.stop
    rows = ((at + 1, cells[left:right]) for at, cells in _merged_down(grid, body))
    return filled_rows(rows, len(columns))


def csv_tables(file: Delimited, wanted: Collection[str]) -> Iterator[DataTable]:
    """A CSV file is one table, as wide as its header and as long as the file, but for notes.

    Where columns are `wanted`, a short file may be several, each under its own header.
    """
    doubts = Doubts()
    lines = records(file, doubts)
    head = Grid(list(islice(lines, _CSV_ROWS_STUDIED)))
    if max(map(len, head.rows), default=0) > MAX_COLUMNS:
        raise too_wide(file.source)
    regions = find_regions(head)
    found = list(_headed(head, regions, wanted))
    if not found:
        return
    main = _from_first_header(head, _best(found, wanted))
    is_whole = len(head.rows) < _CSV_ROWS_STUDIED
    stack: Iterable[tuple[Region, int | None]] = [(main, None)]
    if wanted and is_whole:
        stack = _stacked(head, main, [region for region, _ in found], wanted)
    for region, end in stack:
        width = max(len(head.rows[at]) for at in region.header)
        region = region._replace(columns=range(width))
        table = _table(head, region, _names(head, region, wanted))
        if end is None and is_whole:
            end = end_before_notes(head, region, regions)
        rows = islice(enumerate(chain(head.rows, lines), 1), region.body.start, end)
        table.rows, table.last_row = _padded(rows, width, doubts), end
        table.separator, table.doubts = file.separator, doubts
        if end is None:
            table.delimited = file
        else:
            table.below = [*filled_rows(enumerate(head.rows[end:], end + 1), 0)]
        yield table


def _stacked(
    grid: Grid, main: Region, tables: Sequence[Region], wanted: Collection[str]
) -> Iterator[tuple[Region, int | None]]:
    """`main` and the tables above and beneath it, each with its end."""

    def is_other(region: Region, table: Region) -> bool:
        stands_out = region.body and (region.title or region.columns != table.columns)
        names = column_names(grid, region)
        is_named = stands_out and all(name and not is_value(name) for name in names)
        return _has_own_header(grid, wanted, region, table) or bool(
            is_named and is_apart(grid, region, table)
        )

    top = main.rows.start
    yield from ((table, table.rows.stop) for table in tables if table.rows.stop <= top)
    table = main
    while (end := end_before_other(grid, table, tables, is_other)) is not None:
        yield table, end
        table = next(region for region in tables if region.rows.start >= end)
    yield table, None


def _is_other_on_sheet(grid: Grid, wanted: Collection[str], region: Region, table: Region) -> bool:
    return _has_own_header(grid, wanted, region, table) or is_apart(grid, region, table)


def _has_own_header(grid: Grid, wanted: Collection[str], region: Region, table: Region) -> bool:
    """Whether `region` has all the wanted names, but is not headed as `table` is."""
    if not wanted:
        return False
    names, above = ([*map(fold, _names(grid, one, wanted))] for one in (region, table))
    return matches(names, wanted) == len(wanted) and names != above


def _padded(rows: Iterable[NumberedRow], width: int, doubts: Doubts) -> Iterator[NumberedRow]:
    for number, cells in filled_rows(rows, 0):
        if len(cells) < width:
            doubts.short[number] = len(cells)
            cells = [*cells, *[""] * (width - len(cells))]
        yield number, cells


def whole_table(grid: Grid, header_rows: int, name: str, wanted: Collection[str]) -> DataTable:
    """A document's table, whose edges are known. Its first row may still be a title."""
    columns = range(max(map(len, grid.rows)))
    region = Region("table", range(len(grid.rows)), columns, max(header_rows, 1))
    found = [(region, _names(grid, region, wanted)), *_headed(grid, find_regions(grid), wanted)]
    region = _best(found, wanted)
    region = region._replace(rows=range(region.rows.start, len(grid.rows)), columns=columns)
    rows = filled_rows(((at + 1, row) for at, row in _merged_down(grid, region.body)), len(columns))
    return structs.replace(_table(grid, region, _names(grid, region, wanted)), name=name, rows=rows)


def _headed(
    grid: Grid, regions: Sequence[Region], wanted: Collection[str]
) -> Iterator[tuple[Region, list[str]]]:
    """Each table with its names. A row with more of the wanted names is a header, come what may."""
    tables = [region for region in regions if region.kind == "table"]
    if not tables:
        tables = [region for region in regions if region.kind == "form"] or list(regions[:1])
    tables = [table._replace(header_rows=max(table.header_rows, 1)) for table in tables]
    found = [(table, _names(grid, table, wanted)) for table in tables]
    scores = [matches(row, wanted) for row in grid.rows[: _LAST_HEADER_ROW if wanted else 0]]
    if max(scores, default=0) > max((matches(names, wanted) for _, names in found), default=0):
        row = scores.index(max(scores))
        used = [at for at, text in enumerate(grid.rows[row]) if text.strip()]
        region = Region("table", range(row, len(grid.rows)), range(used[0], used[-1] + 1), 1)
        yield region, _names(grid, region, wanted)
    else:
        yield from found


def _best(found: Sequence[tuple[Region, list[str]]], wanted: Collection[str]) -> Region:
    """The first of those with the most wanted names, and then with the most names."""
    return max(found, key=lambda one: (matches(one[1], wanted), len(set(one[1]) - {""})))[0]


def _from_first_header(grid: Grid, table: Region) -> Region:
    """Printed pages say the header again. The table starts where it is first said."""
    left, right, top = table.columns.start, table.columns.stop, table.rows.start
    same = (at for at in range(top) if grid.rows[at][left:right] == grid.rows[top][left:right])
    return table._replace(rows=range(next(same, top), table.rows.stop))


def _names(grid: Grid, region: Region, wanted: Collection[str]) -> list[str]:
    """Under a header of several rows, a column may be wanted by just one of its cells."""
    names = []
    for column, joined in zip(region.columns, column_names(grid, region), strict=True):
        spellings = [joined, *(grid.text(row, column) for row in region.header)]
        names.append(tidy(next((name for name in spellings if fold(name) in wanted), joined)))
    return names


def _merged_down(grid: Grid, body: range) -> Iterator[tuple[int, Sequence[str]]]:
    """A cell that is merged over several records is a value of each of them."""
    shared: dict[int, dict[int, str]] = {}
    for rows, columns in grid.merges:
        if rows.start in body and (text := grid.text(rows.start, columns.start)):
            for row in range(rows.start + 1, min(rows.stop, body.stop)):
                shared.setdefault(row, {})[columns.start] = text
    for row in body:
        cells = grid.rows[row]
        if row in shared and any(cells):
            width = max(len(cells), max(shared[row]) + 1)
            cells = [shared[row].get(at) or grid.text(row, at) for at in range(width)]
        yield row, cells


def _table(grid: Grid, region: Region, header: list[str]) -> DataTable:
    return DataTable(
        header=header,
        rows=(),
        header_row=region.rows.start + 1,
        first_row=region.body.start + 1,
        first_column=region.columns.start + 1,
        header_cells=[
            grid.rows[at][region.columns.start : region.columns.stop] for at in region.header
        ],
        spanning=frozenset(rows.start + 1 for rows, columns in grid.merges if len(columns) > 1),
        above=[*filled_rows(enumerate(grid.rows[: region.rows.start], 1), 0)],
    )
