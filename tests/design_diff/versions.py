"""Two versions of a file, and what design-diff says of them."""

import csv
import io

import docx
import openpyxl

from tests.support import saved


def rows_of(text):
    """`a,b/1,2` as rows."""
    return [line.split(",") for line in text.split("/")]


def as_csv(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def as_xlsx(sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows_of(rows) if isinstance(rows, str) else rows:
            sheet.append([None if cell == "" else cell for cell in row])
    return saved(workbook)


def as_docx(*blocks):
    """A block is a paragraph, `# a heading`, or the rows of a table."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(len(block), len(block[0]))
            for row, texts in zip(table.rows, block, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif block.startswith("# "):
            document.add_heading(block[2:])
        else:
            document.add_paragraph(block)
    return saved(document)


def diff(workspace, old, new, *options, ending="csv", new_ending=""):
    names = f"old.{ending}", f"new.{new_ending or ending}"
    workspace.make(dict(zip(names, (old, new), strict=True)))
    return workspace.sayso("design-diff", *names, *options)


def diff_rows(workspace, old, new, *options):
    return diff(workspace, as_csv(rows_of(old)), as_csv(rows_of(new)), *options)


def diff_books(workspace, old, new, *options):
    return diff(workspace, as_xlsx(old), as_xlsx(new), *options, ending="xlsx")


def told(ran):
    """The errors and warnings, each as its id, place, old value and new value."""
    assert ran.code == 0, ran.findings
    return [
        (item["rule_id"], item["location"], item["expected"], item["actual"])
        for item in ran.findings
        if item["severity"] != "info"
    ]
