"""Teams' sheets as they are sent, and the values of a workbook that was made."""

from datetime import datetime

import openpyxl

from tests.fieldcheck.tables import text, workbook
from tests.support import saved

HEADER = ["일자", "부서", "전표", "금액"]
SALES = [
    [datetime(2026, 12, 1), "영업", "0012", 1000],
    [datetime(2026, 12, 2), "영업", "0013", 2500],
]
ADMIN = [["금액(원)", "전 표", "부서", "일자"], ["3,000원", "0020", "총무", "2026.11.30"]]


def book(*rows):
    return saved(workbook(s=rows))


def teams(total=3500):
    sales = book(["12월 경비 내역"], [], HEADER, *SALES, ["합계", None, None, total])
    return {"in/영업.xlsx": sales, "in/총무.csv": text(ADMIN).encode("cp949")}


def values(path, sheet=0):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[sheet].values]
