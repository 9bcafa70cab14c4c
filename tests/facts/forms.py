"""One invoice in the layouts and formats that offices use."""

import io

import docx
from reportlab.lib import colors
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.platypus import SimpleDocTemplate, Table

from tests.fieldcheck.tables import workbook
from tests.support import saved

FONT = "HYSMyeongJo-Medium"
pdfmetrics.registerFont(UnicodeCIDFont(FONT))


def beside(firm="한빛상사", day="2026. 12. 3.", amount="1,250,000원"):
    return [["상 호(법인명)", firm], ["작성일자", day], ["공급가액", amount]]


def below(**values):
    return [list(row) for row in zip(*beside(**values), strict=True)]


def lines(**values):
    return "\n".join(f"{label}: {value}" for label, value in beside(**values))


def two_parties(supplier="한빛상사", customer="새롬물산"):
    return [
        ["공급자", "", "공급받는자", ""],
        ["상호", supplier, "상호", customer],
        ["작성일자", "2026-12-03", "공급가액", "1,250,000"],
    ]


def as_docx(rows):
    document = docx.Document()
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return saved(document)


def as_xlsx(rows):
    return saved(workbook(s=rows))


def as_pdf(rows, font=FONT):
    style = [("GRID", (0, 0), (-1, -1), 0.7, colors.black), ("FONT", (0, 0), (-1, -1), font, 12)]
    SimpleDocTemplate(file := io.BytesIO()).build([Table(rows, 110, 30, style=style)])
    return file.getvalue()


FORMATS = {"docx": as_docx, "xlsx": as_xlsx, "pdf": as_pdf}
