"""Everything is checked, or the report says what was not."""

import json

import openpyxl
import pytest

from sayso.documents.tables import frames
from tests.fieldcheck.tables import ROWS, RULES, saved_as, text, workbook
from tests.support import saved

CLEAN = [ROWS[0], ROWS[1]]
STOCK = "fields: {id: {required: true, unique: true}, qty: {type: integer, max: 100}}"


def test_every_sheet_that_fits_is_checked_and_the_others_are_named(check):
    renamed = [["이름", "개수", "상태"], ["최수아", 99, "완료"]]
    notes = [["항목", "설명"], ["가", "나"]]
    book = workbook(Jan=CLEAN, 메모=notes, Feb=ROWS, Mar=renamed, Old=ROWS, Dec=ROWS[:1])
    book["Old"].sheet_state = "hidden"
    ran = check(saved(book), RULES, name="a.xlsx")
    assert [(f["location"], f["rule_id"]) for f in ran.findings] == [
        ("Feb!B3", "schema.range"),
        ("Old!B3", "schema.range"),
        ("Mar!A1", "table.unchecked"),
    ]
    assert ran.output.startswith("a.xlsx (Jan, Feb, Old [hidden], Dec): checked 7 rows; 2 errors")
    assert ran.output.endswith("for lack of the rules' columns: 메모, Mar")
    assert ran.report["meta"]["unchecked_tables"] == ["메모", "Mar"]


def test_a_master_sheet_serves_every_sheet_and_is_not_checked_by_their_rules(found):
    rules = """
fields: {id: {unique: true}}
masters: {staff: {table: Staff, key: id}}
rules: {type: reference, field: id, master: staff}
"""
    head = ["id", "n"]
    book = workbook(
        Staff=[head, ["a", 1], ["a", 2]], A=[head, ["a", 1]], B=[head, ["a", 1], ["x", 1]]
    )
    assert found(saved(book), rules, name="a.xlsx") == [("B!A3", "reference")]


@pytest.mark.parametrize(
    ("name", "data", "place"),
    [
        ("a.md", "id|qty\n-|-\na|1\n\nid|qty\n-|-\nb|999\n", "table 2!B2"),
        (
            "a.json",
            json.dumps({"x": [{"id": 1, "qty": 1}], "y": [{"id": 1, "qty": 999}]}),
            "y record 1, qty",
        ),
    ],
)
def test_every_table_of_other_formats(found, name, data, place):
    assert found(data, STOCK, name=name) == [(place, "schema.range")]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("beneath", "findings"),
    [
        (["id,qty,item", "c,999,z", "d,4,w"], [("B7", "schema.range")]),
        (["item,id,qty", "z,c,999", "w,d,4"], [("C7", "schema.range")]),
        (["branch,city,sales", "N,Seoul,500", "S,Busan,700"], [("A6", "table.unchecked")]),
    ],
)
def test_a_second_table_under_a_heading(found, name, beneath, findings):
    lines = ["id,qty,item", "a,1,x", "b,2,y", ",,", "Returns,,", *beneath]
    got = found(saved_as(name, lines), STOCK, name=name)
    assert [(cell.removeprefix("s!"), rule) for cell, rule in got] == findings


@pytest.mark.parametrize("start", [["item,id,qty"], [",,", "Branches,,", "branch,city,sales"]])
def test_a_second_table_far_down_is_said_to_be_one(found, start):
    lines = ["id,qty,item", *(f"r{n},1,x" for n in range(400)), *start, "z,5,999"]
    assert (f"A{len(lines) - 1}", "table.unchecked") in found("\n".join(lines), STOCK)


def test_the_marked_workbook_has_every_table_that_was_checked(check):
    turned = [[], ["반품"], *(row[::-1] for row in ROWS)]
    data = saved(workbook(Jan=[*ROWS, *turned], Feb=[*ROWS, ["합계", 9]]))
    check(data, RULES, "--annotate", "o.xlsx", name="a.xlsx")
    book = openpyxl.load_workbook("o.xlsx")
    marked = [f"{s.title}!{c.coordinate}" for s in book for row in s for c in row if c.comment]
    assert marked == ["Jan!B3", "Jan!B9", "Feb!B3", "Feb!B5"]
    assert [book["Jan"][cell].value for cell in ("A6", "A7", "C10")] == ["반품", "상태", "박지호"]


def test_columns_without_a_rule_are_named(check):
    assert check("id,qty,item\na,1,x\n", STOCK).output.endswith("no rule is about: item")


@pytest.fixture(params=["polars", "csv module", "late"])
def stock(request):
    """Lines under a header, read each way. Row numbers are given back as if nothing came first."""
    filler = [f"{1000 + n},1,x" for n in range(400 if request.param == "late" else 0)]
    end = "\r" if request.param == "csv module" else "\r\n"
    return lambda *lines: (end.join(["id,qty,item", *filler, *lines]), len(filler))


@pytest.mark.parametrize(
    "lines",
    [
        ['2,6,"big nut', "3,999,washer", '3,abc,pin 5"'],
        ['2,6,"', '3,999,"'],
        ['2,"6,nut', "", '3,999",pin'],
    ],
)
def test_stray_quotes_that_swallow_rows_are_refused(workspace, check, stock, lines):
    data, before = stock("1,5,bolt", *lines, "6,8,rod")
    workspace.make({"old.csv": "id,qty,item\n1,5,bolt\n"})
    for ran in (check(data, STOCK), workspace.sayso("design-diff", "old.csv", "data.csv")):
        assert (ran.code, ran.rules) == (2, ["input.damaged"])
        assert f"rows {before + 3}-{before + 2 + len(lines)}" in ran.findings[0]["message"]


def test_lines_that_only_may_be_rows_are_a_warning_and_prose_is_not(found, stock):
    data, before = stock('1,5,"Sizes:\nS,M,L"', '2,5,"Main St\nApt 4, Seoul, KR"', '3,5,"a\nb"')
    assert found(data, STOCK) == [(f"C{before + 2}", "table.unchecked")]


def test_a_short_row_among_full_ones(found, stock):
    data, before = stock('1,5,"a,b"', "2,90", "", "3,5,", '4,5,3"', '5"')
    assert [(cell, rule) for cell, rule in found(data, STOCK)] == [
        (f"C{before + 3}", "schema.missing_cells"),
        (f"B{before + 7}", "schema.missing_cells"),
    ]


def test_a_short_row_is_found_in_any_batch(found, monkeypatch):
    monkeypatch.setattr(frames, "_BATCH_BYTES", 500)
    lines = [f"{n},1" if n % 97 == 0 else f'{n},1,"a,\nb"' for n in range(1, 600)]
    findings = found("\n".join(["id,qty,item", *lines]), STOCK)
    assert [cell for cell, _ in findings] == [f"C{n + 1}" for n in range(97, 600, 97)]


def test_a_file_that_leaves_out_empty_last_cells_gets_one_note(found):
    data = "id,qty,note\n1,1\n2,2,late\n3,3\n4,4\n"
    assert found(data, STOCK, keys=["severity"]) == [("C2", "info")]


def test_values_wrapped_to_keep_their_zeros_or_padded_with_nul(workspace, found, stock):
    data, before = stock('="007",="5",x', '"=""008""",5\0,x', '007,=T("999"),=""', "\x1a")
    findings = found(data, STOCK, keys=["actual"])
    assert findings == [(f"A{before + 4}", "007"), (f"B{before + 4}", "999")]
    workspace.make({"a.csv": 'id,zip\n1,="04524"\n', "b.csv": "id,zip\n1,04524\n"})
    assert workspace.sayso("design-diff", "a.csv", "b.csv", "--fail-on-diff").code == 0


SUMS = [
    "{type: sum_equals, total: Total, parts: [Net, Tax]}",
    "{type: expression, assert: Total == Net + Tax}",
    "{type: expression, assert: Net + Tax == Total}",
]


@pytest.mark.parametrize("rule", SUMS)
def test_a_blank_part_of_a_sum_is_zero(found, rule):
    data = "Net,Tax,Total\n100,10,110\n100,,100\n100,,99999\n100,10,\n100,x,5\n"
    assert found(data, f"rules: [{rule}]", keys=["expected"]) == [("C4", "100"), ("B6", "number")]


@pytest.mark.parametrize("claim", ["Total == Net * Rate", "abs(Total - Net - Rate) < 999"])
def test_a_result_that_a_blank_keeps_from_being_checked_is_said(check, claim):
    data = "Net,Rate,Total,k\n2,3,6,a\n2,,99999,b\n,,,c\n2,,7,d\n"
    [finding] = check(data, f"rules: {{type: expression, assert: {claim}}}").findings
    assert (finding["rule_id"], finding["location"]) == ("rule.unchecked", "B3")
    assert "rows 3, 5" in finding["message"]


def test_a_draft_has_no_sum_that_holds_only_where_its_parts_are_filled(workspace):
    rows = [(n, n + 20, 2 * n + 20) if n % 2 else (n, None, 500 + n) for n in range(2, 30)]
    workspace.make({"a.csv": text([("a", "b", "t"), *rows])}).sayso("fieldcheck", "init", "a.csv")
    assert workspace.sayso("fieldcheck", "a.csv").findings == []


@pytest.mark.parametrize(
    ("claim", "row", "holds"),
    [
        ("a / b <= 1", "100000001,100000000", False),
        ("a / b * 100 < 100", "99999999999,100000000000", True),
        ("a / b > 0", "1,100000000", True),
        ("a / b < -1", "3,-2", True),
        ("a / b == 0.0000001", "4,10000000", False),
        ("a / b == 0.333333", "1,3", True),
    ],
)
def test_a_division_is_not_rounded_into_another_answer(check, claim, row, holds):
    ran = check(f"a,b\n{row}\n", f"rules: {{type: expression, assert: {claim}}}")
    assert ran.rules == ([] if holds else ["expression"])


@pytest.mark.parametrize(
    ("value", "rule_id"),
    [("1.00000000001", "value.rounded"), ("1e-12", "value.rounded"), ("▲1", "value.sign")],
)
def test_a_number_that_may_not_have_been_read_as_meant_is_noted(found, value, rule_id):
    data = f"k,v\na,0.500000000000\nb,{value}\n"
    assert found(data, "fields: {v: {max: 1}}") == [("B3", rule_id)]
