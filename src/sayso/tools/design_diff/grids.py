"""A grid of cells as tables, labelled values and loose text."""

from collections.abc import Iterable

from sayso.documents.sheets.cell_kinds import labelled
from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.layout import Region, column_names, find_regions
from sayso.documents.typed import form_of
from sayso.tools.design_diff.content import Entry, Locator, Part, Records


def add_grid(part: Part, grid: Grid, locate: Locator, title: str = "") -> None:
    for region in find_regions(grid):
        first = [grid.text(region.rows.start, at) for at in region.columns]
        is_lone_pair = len(region.rows) == 1 and sum(map(bool, first)) == 2
        if region.kind == "table" and not is_lone_pair:
            part.tables.append(table_in(grid, region._replace(title=region.title or title), locate))
            continue
        for row in region.rows:
            part.entries += row_entries(
                row, ((at, grid.text(row, at)) for at in region.columns), locate
            )


def table_in(grid: Grid, region: Region, locate: Locator) -> Records:
    from sayso.tools.design_diff.tables.building import from_rows

    left, right = region.columns.start, region.columns.stop
    rows = [(row, grid.rows[row][left:right]) for row in region.body if row < len(grid.rows)]
    table = from_rows(column_names(grid, region), rows, region.rows.start, left, locate)
    table.title = region.title
    return table


def row_entries(row: int, cells: Iterable[tuple[int, str]], locate: Locator) -> list[Entry]:
    return [
        Entry(label.strip(), str(text), locate(row, column), (row, column), form=form_of(text))
        for label, column, text in labelled({at: text for at, text in cells if text.strip()})
    ]
