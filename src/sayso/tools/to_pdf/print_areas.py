"""The cells of a workbook that its author chose to print."""

import re
from collections.abc import Iterator

from sayso.documents.model import Source
from sayso.documents.package import Package
from sayso.documents.sheets.address import MAX_COLUMNS, MAX_ROWS, column_number, parse_address

_RANGE = re.compile(r"!\$?([A-Z]*)\$?(\d*)(?::\$?([A-Z]*)\$?(\d*))?(?:,|$)")

_Area = tuple[range, range]  # rows and columns, from 1


class PrintAreas:
    def __init__(self, source: Source, format: str) -> None:
        self._areas: dict[str, list[_Area]] = {}
        read = {"xlsx": _of_xlsx, "xls": _of_xls}.get(format)
        for sheet, area in read(source) if read else ():
            self._areas.setdefault(sheet, []).append(area)

    def leaves_out(self, place: str) -> bool:
        sheet, _, cell = place.rpartition("!")
        if sheet not in self._areas:
            return False
        row, column = parse_address(cell)
        return not any(row in rows and column in columns for rows, columns in self._areas[sheet])


def _of_xlsx(source: Source) -> Iterator[tuple[str, _Area]]:
    with Package(source) as package:
        book = package.xml(package.main_part())
    sheets = {str(n): sheet.get("name", "") for n, sheet in enumerate(book.iter("{*}sheet"))}
    for name in book.iter("{*}definedName"):
        if name.get("name") == "_xlnm.Print_Area" and name.get("localSheetId") in sheets:
            for left, top, right, bottom in _RANGE.findall(name.text or ""):
                rows = range(int(top or 1), int(bottom or top or MAX_ROWS) + 1)
                last = column_number(right or left) if left else MAX_COLUMNS
                columns = range(column_number(left or "A"), last + 1)
                yield sheets[name.get("localSheetId", "")], (rows, columns)


def _of_xls(source: Source) -> Iterator[tuple[str, _Area]]:
    import io

    import xlrd

    with xlrd.open_workbook(source.path, io.StringIO(), on_demand=True) as book:
        sheets = book.sheet_names()
        for name in book.name_map.get("print_area", ()):
            is_cells = name.result and name.result.kind == xlrd.oREF and name.scope >= 0
            for cells in name.result.value or () if is_cells else ():
                top, bottom, left, right = (edge + 1 for edge in cells.coords[2:])
                yield sheets[name.scope], (range(top, bottom), range(left, right))
