"""A small table with one mistake, in B3, and ways to save rows."""

import csv
import io

import openpyxl

from tests.support import saved

RULES = """
fields:
  이름: {required: true}
  수량: {type: integer, max: 10}
  상태: {values: [완료, 취소]}
"""
ROWS = [
    ["이름", "수량", "상태"],
    ["김민준", 1, "완료"],
    ["이, 서연", 11, "취소"],
    ["박지호", 3, "완료"],
]


def text(rows=ROWS, separator=",", end="\r\n"):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved_as(name, lines):
    """Lines such as `a,1,` as the file `name`. A workbook has them on its sheet `s`."""
    if name.endswith(".csv"):
        return "\n".join(lines) + "\n"
    return saved(workbook(s=[[cell or None for cell in cells] for cells in csv.reader(lines)]))
