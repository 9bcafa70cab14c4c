"""Where a table's records end. In doubt they go on, so that no record is passed over."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.layout import Region, column_names
from sayso.documents.tables.values import read_number

_WORDS_OF_A_SENTENCE = 5


def end_before_other(
    grid: Grid, table: Region, regions: Sequence[Region], is_other: Callable[[Region, Region], bool]
) -> int | None:
    """The row after the last record, if a region beneath them `is_other` than the table."""
    for region in _beneath(table, regions):
        if region.kind == "text":
            continue
        if is_other(region, table):
            return _after_lone_cells(grid, table, region.rows.start, region.title)
        table = table._replace(rows=range(table.rows.start, region.rows.stop))
    return None


def end_before_notes(grid: Grid, table: Region, regions: Sequence[Region]) -> int | None:
    """The row after the last record, if lines of text follow."""
    below = list(_beneath(table, regions))
    last = max((region.rows.stop for region in below), default=0)
    stop = max(
        region.rows.stop for region in (table, *below) if region is table or region.kind != "text"
    )
    end = _after_lone_cells(grid, table._replace(rows=range(table.rows.start, stop)), last, "")
    return end if end < last and len(table.columns) > 1 else None


def _beneath(table: Region, regions: Sequence[Region]) -> Iterator[Region]:
    left, right = table.columns.start, table.columns.stop
    for region in regions:
        shares_columns = region.columns.start < right and region.columns.stop > left
        if shares_columns and region.rows.start >= table.rows.stop:
            yield region


def is_apart(grid: Grid, region: Region, table: Region) -> bool:
    """Whether `region` is another table or a form, by its looks."""
    between = grid.rows[table.rows.stop : region.rows.start]
    if not table.body or (not region.title and all(map(any, between))):
        return False
    if region.columns == table.columns and not _plainly_has_header(grid, region):
        return False
    first = {at: text for at in region.columns if (text := grid.text(region.rows.start, at))}
    return column_names(grid, region) != column_names(grid, table) and not any(
        grid.text(row, at) == text for row in table.body for at, text in first.items()
    )


def _plainly_has_header(grid: Grid, region: Region) -> bool:
    """Names all across, with nothing but numbers under one of them."""
    names = column_names(grid, region)
    return (
        bool(region.body)
        and all(name and not read_number(name) for name in names)
        and any(
            all(read_number(grid.text(row, at)) for row in region.body) for at in region.columns
        )
    )


def _after_lone_cells(grid: Grid, table: Region, stop: int, title: str) -> int:
    """A record with one cell filled is no note: it has no more words than most cells above it."""

    @cache
    def usual_words(column: int) -> int:
        counts = sorted(max(1, len(grid.text(row, column).split())) for row in table.rows)
        return min(counts[len(counts) * 3 // 4], _WORDS_OF_A_SENTENCE - 1)

    for row in reversed(range(table.rows.stop, stop)):
        for column in table.columns:
            text = grid.text(row, column).strip()
            if text and text != title and len(text.split()) <= usual_words(column):
                return row + 1
    return table.rows.stop
