"""Any file with tables in it, and the choice among them."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import tr
from sayso.documents.choices import one_of
from sayso.documents.formats import JSON_LINES, identify
from sayso.documents.model import Source
from sayso.documents.sheets.formats.cell_format import View
from sayso.documents.sheets.grid import Grid
from sayso.documents.tables.delimited import sniff
from sayso.documents.tables.locate import csv_tables, sheet_tables, whole_table
from sayso.documents.tables.model import DataTable, fold, matches

if TYPE_CHECKING:
    from sayso.documents.sheets.sheet import Sheet


def read_tables(
    source: Source, which: str = "", wanted: Iterable[str] = (), view: View = "stored"
) -> Iterable[DataTable]:
    """Every table in reading order, or those of `which`. `wanted` columns help to find headers."""
    names = {fold(name) for name in wanted}
    return _chosen(source, which, names, view) if which else _tables(source, names, "", view)


def read_table(
    source: Source, which: str = "", wanted: Iterable[str] = (), view: View = "stored"
) -> DataTable:
    """The table `which`: a name, or a number from 1. Or else the best fit for `wanted` columns."""
    names = {fold(name) for name in wanted}
    best: tuple[tuple[int, bool, bool], DataTable] | None = None
    for table in read_tables(source, which, names, view):
        fit = (matches(table.header, names), not table.hidden, len(table.header) > 1)
        if best is None or fit > best[0]:
            best = fit, table
        if fit == (len(names), True, True):
            break
    if best is None:
        raise InputError(
            tr("There is no table in it.", "표가 들어 있지 않습니다."),
            tr(
                "Name a file with a row of column names, and rows of data beneath it.",
                "열 이름이 적힌 행과 그 아래 데이터 행이 있는 파일을 지정하세요.",
            ),
            location=f"{source.name}: {which}" if which else source.name,
            rule_id="input.no_table",
        )
    return best[1]


def _chosen(source: Source, which: str, wanted: Collection[str], view: View) -> list[DataTable]:
    if named := list(_tables(source, wanted, which, view)):
        return named
    tables = list(_tables(source, wanted, "", view))
    if which.isdecimal() and len(which) < 9 and 0 < int(which) <= len(tables):
        return [tables[int(which) - 1]]
    if not tables:
        return []
    known = dict.fromkeys(table.name or str(number) for number, table in enumerate(tables, 1))
    raise UsageError(
        tr(f"No such sheet or table: {which}", f"그런 시트나 표가 없습니다: {which}"),
        one_of(which, known),
        location=source.name,
        rule_id="table.missing",
    )


def _tables(source: Source, wanted: Collection[str], only: str, view: View) -> Iterator[DataTable]:
    """`only` is a name. Sheets with other names are not even read."""
    format = identify(source)
    if format in ("xlsx", "xls"):
        from sayso.documents.sheets.workbook import open_workbook

        with open_workbook(source, format) as book:
            for sheet in book.sheets:
                if fold(only) in ("", fold(sheet.name)):
                    for table in sheet_tables(_grid(sheet, view), sheet.name, wanted):
                        yield structs.replace(
                            table, hidden=sheet.hidden, uncalculated=sheet.uncalculated
                        )
    else:
        tables = _other_tables(source, wanted, is_text=format == "text")
        yield from (table for table in tables if fold(only) in ("", fold(table.name)))


def _grid(sheet: "Sheet", view: View) -> Grid:
    from sayso.documents.sheets.xlsx import XlsxSheet

    if view == "stored" and isinstance(sheet, XlsxSheet) and sheet.is_long:
        from sayso.documents.tables.long_sheets import long_grid

        return long_grid(sheet) or sheet.grid(view)
    return sheet.grid(view)


def _other_tables(source: Source, wanted: Collection[str], *, is_text: bool) -> Iterator[DataTable]:
    name = source.name.lower()
    if is_text and name.endswith((".json", *JSON_LINES)):
        from sayso.documents.tables.json_tables import json_tables

        yield from (table for table in json_tables(source) if table.header)
    elif not is_text or name.endswith((".md", ".markdown")):
        from sayso.documents.tables.document_tables import document_grids, markdown_grids

        grids = markdown_grids(source) if is_text else document_grids(source)
        for number, (grid, header_rows) in enumerate(grids, 1):
            yield whole_table(grid, header_rows, f"table {number}", wanted)
    else:
        yield from csv_tables(sniff(source), wanted)
