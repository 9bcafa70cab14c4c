"""split, fill and convert."""

from datetime import datetime
from pathlib import Path

import docx
import openpyxl
import pytest

from tests.fieldcheck.tables import workbook
from tests.support import saved, unzipped
from tests.tables.sheets import HEADER, SALES, book, values

OTHER = [datetime(2026, 12, 3), "총무", "0020", 3000]


def test_each_value_gets_a_workbook_with_the_header_and_formats(workspace):
    source = workbook(s=[HEADER, *SALES, OTHER])
    for cell in source["s"]["D"]:
        cell.number_format = '#,##0"원"'
    workspace.make({"a.xlsx": saved(source)}).sayso("split", "a.xlsx", "--by", "부서", "-d", "out")
    assert values("out/a_영업.xlsx") == [HEADER, *SALES]
    assert values("out/a_총무.xlsx") == [HEADER, OTHER]
    assert openpyxl.load_workbook("out/a_총무.xlsx").active["D2"].number_format == '#,##0"원"'


def test_a_sheet_takes_nothing_of_the_others_along(workspace):
    workspace.make({"a.xlsx": saved(workbook(open=[["a"], ["shown"]], pay=[["a"], ["secret"]]))})
    workspace.sayso("split", "a.xlsx", "--by", "sheet", "-d", "out")
    assert values("out/a_open.xlsx") == [["a"], ["shown"]]
    assert b"secret" not in b"".join(unzipped(Path("out/a_open.xlsx").read_bytes()).values())


def fill(workspace, sentence, rows, *words):
    form = docx.Document()
    paragraph = form.add_paragraph()
    for letter in sentence:  # Word cuts a mark into runs wherever it likes
        paragraph.add_run(letter)
    table = workbook(s=[["성명", "금액"], *rows])
    table["s"]["B2"].number_format = "#,##0"
    workspace.make({"form.docx": saved(form), "list.xlsx": saved(table)})
    options = ("--table", "list.xlsx", "--to", "{성명}", "-d", "out")
    return workspace.sayso("fill", "form.docx", *options, *words)


def letters():
    return {path.stem: docx.Document(path).paragraphs[0].text for path in Path("out").glob("*")}


def test_values_are_filled_in_as_the_sheet_shows_them(workspace):
    fill(workspace, "{{성명}}은 {{금액}}원", [["이서우", 1200000], ["A<&>", 5]])
    assert letters().pop("이서우") == "이서우는 1,200,000원"
    assert any(text.startswith("A<&>") for text in letters().values())


@pytest.mark.parametrize(("sentence", "amount"), [("{{직급}}", 1), ("{{금액}}", None)])
def test_nothing_is_made_for_an_unknown_mark_or_an_empty_cell(workspace, sentence, amount):
    assert fill(workspace, sentence, [["가", 1], ["나", amount], ["다", 3]]).code
    assert not letters()


def test_rows_with_an_empty_cell_can_be_passed_over(workspace):
    fill(workspace, "{{금액}}", [["가", 1], ["나", None], ["다", 3]], "--on-empty", "skip")
    assert letters() == {"가": "1", "다": "3"}


def test_csv_to_a_workbook_and_back_keeps_the_values(workspace):
    workspace.make({"a.csv": "우편번호,금액\n04524,1500\n06236,20\n".encode("cp949")})
    workspace.sayso("convert", "a.csv", "--to", "xlsx")
    assert values("a.xlsx") == [["우편번호", "금액"], ["04524", 1500], ["06236", 20]]
    workspace.sayso("convert", "a.xlsx", "--to", "csv", "-d", "out")
    assert workspace.tree()["out/a.csv"].split() == [
        "\ufeff우편번호,금액",
        "04524,1500",
        "06236,20",
    ]


def test_text_in_a_csv_file_does_not_become_a_formula(workspace):
    source = workbook(s=[["메모", "수"], ["x", 1]])
    source["s"]["A2"].value, source["s"]["A2"].data_type = "=cmd()", "s"
    workspace.make({"a.xlsx": saved(source), "b.xlsx": book(["메모", "수"], ["y", -2])})
    workspace.sayso("combine", "a.xlsx", "b.xlsx", "-o", "all.csv")
    assert [line.split(",")[1:] for line in workspace.tree()["all.csv"].split()[1:]] == [
        ["'=cmd()", "1"],
        ["y", "-2"],
    ]
