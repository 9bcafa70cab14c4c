"""Workbooks for tests: made by XlsxWriter, or from XML as other programs write it."""

import io

import xlsxwriter

from tests.support import unzipped, zipped

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def book(fill, **options):
    """`fill(workbook, first sheet)` writes the cells."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, **options}) as workbook:
        fill(workbook, workbook.add_worksheet("매출"))
    return file.getvalue()


def with_parts(data, parts):
    return zipped(unzipped(data) | parts)


def with_sheet(xml):
    """Its one shared string is `공유`."""
    base = book(lambda _, sheet: sheet.write("A1", "공유"))
    return with_parts(base, {"xl/worksheets/sheet1.xml": xml})


def with_rows(rows):
    return with_sheet(f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>')


def convert(workspace, data, *options, name="book.xlsx"):
    """The Markdown that doc2md writes, or None, and its report."""
    ran = workspace.make({name: data}).sayso("doc2md", name, "-d", "out", *options)
    return workspace.tree().get("out/book.md"), ran
