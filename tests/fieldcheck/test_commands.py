import csv
import io
import subprocess
import sys
from datetime import datetime

import openpyxl
import pytest

from benchmarks import time_fieldcheck as orders
from sayso.demo import expenses
from sayso.documents.tables import frames

BOOK = "Expenses/경비내역.xlsx"
MIXED = "fields: {a: {max: 1}}\nrules: {type: required, fields: b, severity: warning}"


def test_the_demo_sheet(workspace):
    ran = workspace.make(expenses.files()).sayso("fieldcheck", BOOK, "--lang", "ko")
    assert ran.code == 1
    assert [(f["location"], f["suggestion"]) for f in ran.findings] == [
        ("3월!H7", "59400으로 고치세요."),
        ("3월!D8", "혹시 '교통비'인가요?"),
        ("3월!I9", "참석자 값을 입력하세요."),
        ("3월!A10", "값을 고치거나, 이 행과 3월!A9의 행 중 하나를 지우세요."),
        ("3월!B11", "그 달의 마지막 날은 2025-03-31입니다."),
        ("3월!C12", "혹시 '00127'인가요? 맞는 값이라면 직원에 추가하세요."),
        ("3월!H13", "사전 승인서를 첨부하세요."),
    ]


def orders_csv(count):
    text = io.StringIO()
    csv.writer(text).writerows([orders.COLUMNS.split(), *orders.orders(count)])
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_batches_make_no_difference(found, monkeypatch, encoding):
    monkeypatch.setattr(frames, "_BATCH_BYTES", 50_000)
    data = orders_csv(6_000)
    data += data.splitlines()[1]
    others = {"customers.csv": "\n".join(["고객ID", *orders.CUSTOMERS])}
    planted = [f"{'BCDEGI'[number % 6]}{number + 2}" for number in range(50, 6_000, 997)]
    findings = found(data.encode(encoding), orders.RULES, others=others)
    assert [cell for cell, _ in findings] == [*planted, "A6002"]


def test_a_capped_list_keeps_errors_first_and_counts_all(check):
    ran = check("a,b\n" + "1,\n" * 5 + "2,x\n" * 3, MIXED, "--max-findings", "4")
    assert [finding["location"] for finding in ran.findings] == ["B2", "A7", "A8", "A9"]
    assert ran.report["summary"] == {"error": 3, "warning": 5, "info": 0}
    assert ran.data["counts"] == {"schema.range": 3, "required": 5}


@pytest.mark.parametrize(
    ("row", "level", "code"),
    [("1,", "error", 0), ("1,", "warning", 1), ("2,x", "never", 0), ("1,x", "info", 0)],
)
def test_fail_on(check, row, level, code):
    assert check(f"a,b\n{row}\n", MIXED, "--fail-on", level).code == code


def test_without_rules_it_checks_by_a_draft_and_says_what_that_is(workspace):
    data = "code,qty\n" + "".join(f"A-{n},{n}\n" for n in range(10, 30)) + "A-10,many\n"
    ran = workspace.make({"my data.csv": data}).sayso("fieldcheck", "my data.csv")
    assert (ran.code, ran.rules) == (1, ["schema.unique", "schema.type"])
    assert "- qty: a whole number, never empty, at least 0" in ran.output
    assert list(workspace.tree()) == ["my data.csv"]


def test_annotate_marks_the_cells_at_their_own_addresses(workspace):
    workspace.make(expenses.files())
    assert workspace.sayso("fieldcheck", BOOK, "--annotate", "o.xlsx", "--dry-run").data["changes"]
    assert "o.xlsx" not in workspace.tree()
    for _ in range(2):  # it may replace its own output
        ran = workspace.sayso("fieldcheck", BOOK, "--annotate", "o.xlsx", "--max-findings", "1")
        assert ran.code == 1
    sheet = openpyxl.load_workbook("o.xlsx")["3월"]
    marked = {c.coordinate: c for row in sheet for c in row if c.fill.fill_type or c.comment}
    assert list(marked) == ["H7", "D8", "I9", "A10", "B11", "C12", "H13"]
    assert (marked["H7"].value, marked["H7"].fill.fgColor.rgb) == (54900, "FFFFC7CE")
    assert "59400" in marked["H7"].comment.text
    assert marked["H13"].fill.fgColor.rgb == "FFFFEB9C"
    kept = [sheet[cell].value for cell in ("A1", "B4", "C4")]
    assert kept == ["2025년 3월 경비 내역", datetime(2025, 3, 4), "00127"]


def test_annotate_keeps_text_as_text(check):
    texts = ["=1+1", "{=SUM(A1)}", "http://example.com", "<r><t>x</r>", "007", "12345678901234567"]
    check("a,b\n" + "".join(f"{text},1\n" for text in texts), MIXED, "--annotate", "o.xlsx")
    cells = openpyxl.load_workbook("o.xlsx").active["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]


@pytest.mark.parametrize("text", ["가" * 32_767, "😀" * 16_383 + "x"], ids=["hangul", "emoji"])
def test_annotate_cuts_no_text_short(workspace, text):
    workspace.make({"long.csv": f"a,b\n{text}x,1\n", "rules.yaml": "fields: {b: {type: integer}}"})
    ran = workspace.sayso("fieldcheck", "long.csv", "--annotate", "o.xlsx")
    assert (ran.code, ran.rules) == (2, ["input.too_large"])
    assert "A2" in ran.findings[0]["message"] and "o.xlsx" not in workspace.tree()
    workspace.make({"long.csv": f"a,b\n{text},1\n"})
    workspace.sayso("fieldcheck", "long.csv", "--annotate", "o.xlsx")
    assert openpyxl.load_workbook("o.xlsx").active["A2"].value == text


def test_no_file_of_the_users_is_replaced(workspace):
    before = workspace.make(expenses.files()).tree()
    assert workspace.sayso("fieldcheck", BOOK, "--annotate", BOOK).rules == ["path.exists"]
    assert workspace.sayso("fieldcheck", "init", BOOK).rules == ["path.exists"]
    assert workspace.tree() == before


def test_a_draft_finds_the_rows_that_differ_from_the_rest(workspace):
    workspace.make({BOOK: expenses.files()[BOOK]})
    assert workspace.sayso("fieldcheck", "init", BOOK).code == 0
    findings = workspace.sayso("fieldcheck", BOOK).findings
    assert [finding["location"][3:] for finding in findings] == ["H7", "D8", "A10", "B11", "C12"]


@pytest.mark.parametrize(
    "data",
    [
        orders_csv(50),
        "a: b,#c,[d],yes,`e`,,x,x\n"
        + "".join(f"{n},{n + 1},{n * (n + 1)},no,'q,,1,2\n" for n in range(2, 12)),
        "only,names\n",
    ],
    ids=range(3),
)
def test_clean_data_passes_its_own_draft(workspace, data):
    workspace.make({"a.csv": data}).sayso("fieldcheck", "init", "a.csv")
    assert workspace.sayso("fieldcheck", "a.csv").code == 0


def test_a_drafted_row_number_may_grow(workspace):
    rows = "번호,사번\n" + "".join(f"{n},{20240 + n}\n" for n in range(1, 10))
    draft = workspace.make({"a.csv": rows}).sayso("fieldcheck", "init", "a.csv").output
    assert "번호: {type: integer" in draft and "사번: {type: string" in draft
    assert "  # - {type: compare" in draft
    ran = workspace.make({"a.csv": rows + "10,20250\n10,20251\n"}).sayso("fieldcheck", "a.csv")
    assert [(f["location"], f["rule_id"]) for f in ran.findings] == [("A12", "schema.unique")]


def test_the_table_reader_does_not_need_polars(workspace):
    workspace.make({"a.csv": "a,b\n1,2\n", **expenses.files()})
    program = (
        "import sys; from sayso.documents.model import Source;"
        "from sayso.documents.tables import read_table;"
        "print([len(list(read_table(Source(name, name)).rows)) for name in sys.argv[1:]],"
        "'polars' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program, "a.csv", BOOK], capture_output=True)
    assert done.stdout.split() == [b"[1,", b"12]", b"False"]
