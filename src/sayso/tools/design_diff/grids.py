"""A grid of cells as tables, labelled values and loose text."""

from collections.abc import Iterator

from sayso.documents.sheets.cell_kinds import is_form_label
from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.layout import Region, column_names, find_regions
from sayso.tools.design_diff.content import Entry, Locator, Part, Records


def add_grid(part: Part, grid: Grid, locate: Locator, title: str = "") -> None:
    for region in find_regions(grid):
        if region.kind == "table":
            part.tables.append(table_in(grid, region._replace(title=region.title or title), locate))
            continue
        for row in region.rows:
            cells = [(at, grid.text(row, at)) for at in region.columns]
            part.entries += row_entries(row, cells, locate)


def table_in(grid: Grid, region: Region, locate: Locator) -> Records:
    from sayso.tools.design_diff.tables.building import from_rows

    left, right = region.columns.start, region.columns.stop
    rows = [(row, grid.rows[row][left:right]) for row in region.body if row < len(grid.rows)]
    table = from_rows(column_names(grid, region), rows, region.rows.start, left, locate)
    table.title = region.title
    return table


def row_entries(row: int, cells: list[tuple[int, str]], locate: Locator) -> Iterator[Entry]:
    """Labels and values by turns. A label may lack its value; any other lone cell is text."""
    waiting = [cell for cell in reversed(cells) if cell[1].strip()]
    while waiting:
        (column, text), label = waiting.pop(), ""
        if waiting and not (is_form_label(waiting[-1][1]) and len(waiting) % 2 == 0):
            label, (column, text) = text, waiting.pop()
        elif is_form_label(text):
            label, column, text = text, column + 1, ""
        yield Entry(label.strip(), text, locate(row, column), (row, column))
