"""Files as people really keep them give what the clean file gives, at the real addresses."""

import json
import unicodedata
from datetime import date

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.documents.model import Source
from sayso.documents.tables import frames, read_table
from tests.fieldcheck.tables import ROWS, RULES, text, workbook
from tests.readers.hangul import hwpx, p, tbl
from tests.support import saved


@pytest.mark.parametrize(
    "data",
    [
        text().encode("utf-8-sig"),
        text().encode("cp949"),
        text(separator="\t").encode("utf-16"),
        text(separator=";"),
        text(separator="|"),
        text(end="\r"),
        text().replace("\r\n", "\r", 2),
        "sep=;\r\n" + text(separator=";"),
        text().replace("\r\n", ",\r\n"),
        text().replace("수량", " 수 량 "),
        text().replace("박지호", '5" 디스크'),
        text().replace("박지호", '"고급" 세트'),
        text().replace("김민준", '"두\n줄"'),
        text([[row[2], row[1], row[0]] for row in ROWS]).replace(',"', ', "'),
        unicodedata.normalize("NFD", text()),
        text() + ",,\r\n \r\n\r\n",
    ],
    ids=range(16),
)
def test_csv_in_any_dress(check, data):
    ran = check(data, RULES)
    assert [(f["location"], f["actual"]) for f in ran.findings] == [("B3", "11")]
    assert ran.report["meta"]["records"] == 3


LAYOUTS = {
    "title": ([["3월 주문"], [], *ROWS], "B5"),
    "details": ([["작성일", "2024-01-05"], ["작성자", "김"], *ROWS], "B5"),
    "gaps": ([ROWS[0], [], ROWS[1], [], [], *ROWS[2:]], "B6"),
    "offset": ([[], *([None, *row] for row in ROWS)], "C4"),
    "groups": ([["고객", "주문", None], *ROWS], "B4"),
    "units": ([ROWS[0], [None, "(개)", None], *ROWS[1:]], "B4"),
    "total": ([*ROWS, ["합 계", 15, None]], "B3"),
    "subtotal": ([*ROWS[:2], ["영업팀 소계", 1, None], *ROWS[2:]], "B4"),
    "header again": ([*ROWS[:2], [], ROWS[0], *ROWS[2:]], "B5"),
    "notes": ([*ROWS, ["※ 수량은 상자 단위"], [], ["문의는 총무팀으로 해 주세요"]], "B3"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_rows_around_the_records(check, layout):
    rows, cell = LAYOUTS[layout]
    for name, data, place in (
        ("a.csv", text(rows), cell),
        ("a.xlsx", saved(workbook(주문=rows)), f"주문!{cell}"),
    ):
        ran = check(data, RULES, name=name)
        assert [finding["location"] for finding in ran.findings] == [place]
        assert ran.report["meta"]["records"] == 3


def test_a_passed_over_row_is_named_and_a_customer_called_total_is_not_one(check):
    ran = check(text([*ROWS[:2], ["Total", 12, "완료"], ["Total", 13, None]]), RULES)
    assert [finding["location"] for finding in ran.findings] == ["B3"]
    assert "Rows read as totals: 4" in ran.output


def test_the_sheets_with_the_columns_are_found_or_one_may_be_chosen(found, check):
    other = [ROWS[0], ["최수아", 99, "완료"]]
    data = saved(workbook(메모=[["읽어 보세요", "중요"], ["가", "나"]], 주문=ROWS, 반품=other))
    assert [cell for cell, _ in found(data, RULES, name="a.xlsx")] == ["주문!B3", "반품!B2"]
    for which in ("반품", "3"):
        assert found(data, RULES, "--table", which, name="a.xlsx") == [("반품!B2", "schema.range")]
    ran = check(data, RULES, "--table", "반픔", name="a.xlsx")
    assert (ran.code, ran.findings[0]["suggestion"]) == (2, "Did you mean 반품?")


def test_another_table_beneath_is_not_checked_and_that_is_said(found):
    below = [[], ["지점", "매출", "비율"], ["서울", 100, 0.5], ["부산", 100, 0.5]]
    findings = found(saved(workbook(s=[*ROWS, *below])), RULES, name="a.xlsx")
    assert findings == [("s!B3", "schema.range"), ("s!A6", "table.unchecked")]


def test_a_workbook_is_checked_by_its_values_and_codes_by_their_format(found):
    book = workbook(
        s=[["zip", "n", "d"], [4524, 0.1 + 0.2, date(2024, 1, 5)], [4524, "=LN(2)", None]]
    )
    book["s"]["A2"].number_format = "00000"
    book["s"]["B2"].number_format = "0"
    rules = r"fields: {zip: {pattern: '\d{5}'}, n: {type: number, values: [0.3]}, d: {type: date}}"
    findings = found(saved(book), rules, name="a.xlsx", keys=["actual"])
    assert findings == [("s!A3", "4524"), ("s!B3", "=LN(2)")]


RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


@pytest.mark.parametrize(
    ("name", "data", "place"),
    [
        ("a.tsv", text(separator="\t"), "B3"),
        ("a.xls", text(separator="\t"), "B3"),
        ("a.json", json.dumps(RECORDS, indent=1), "record 2, 수량"),
        ("a.json", json.dumps(ROWS), "record 3, 수량"),
        ("a.json", json.dumps({"x": [{"a": 1}], "data": RECORDS}), "data record 2, 수량"),
        ("a.jsonl", "\n\n".join(map(json.dumps, RECORDS)), "line 3, 수량"),
        ("a.jsonl", json.dumps(RECORDS[1] | {"tags": [{"a": 1}]}), "line 1, 수량"),
        (
            "a.md",
            "```\n|이름|수량|상태|\n|-|-|-|\n|예|99|예|\n```\n\n|x|y|\n|-|-|\n|1|2|\n\n"
            "이름 | **수량** | 상태\n:--|--:|---\n김 \\| 이 | 1 | 완료\n박 | 11 | `취소`\n",
            "table 2!B3",
        ),
    ],
    ids=range(8),
)
def test_other_formats(found, name, data, place):
    assert found(data, RULES, name=name) == [(place, "schema.range")]


def test_json_numbers_keep_their_digits_and_nested_keys_are_columns(found):
    data = '[{"a": {"b": 0.10}, "c": null}, {"a": {"b": 12345678901234567.01}}]'
    rules = "fields: {a.b: {type: number, max: 12345678901234567}}"
    assert found(data, rules, name="a.json") == [("record 2, a.b", "schema.range")]


def test_a_word_table_under_a_merged_title(found):
    document = docx.Document()
    table = document.add_table(len(ROWS) + 1, 3)
    table.cell(0, 0).merge(table.cell(0, 2)).text = "3월 주문"
    for row, values in zip(table.rows[1:], ROWS, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = str(value)
    assert found(saved(document), RULES, name="a.docx") == [("table 1!B4", "schema.range")]


def test_a_hangul_table(found):
    cells = [
        (row, at, str(value)) for row, line in enumerate(ROWS) for at, value in enumerate(line)
    ]
    assert found(hwpx(p(tbl(*cells))), RULES, name="a.hwpx") == [("table 1!B3", "schema.range")]


def test_a_cell_merged_down_is_a_value_of_each_of_its_rows(found):
    book = workbook(s=[*ROWS, [None, 4, "완료"]])
    book["s"].merge_cells("A3:A4")
    findings = found(saved(book), RULES, name="a.xlsx")
    assert findings == [("s!B3", "schema.range"), ("s!A5", "schema.required")]


def test_a_last_record_with_one_cell_is_not_taken_for_a_note(found):
    rules = "fields: {이름: {}, 수량: {required: true}}"
    assert found(text([*ROWS, [], ["최수아", None, None]]), rules) == [("B6", "schema.required")]


def test_an_empty_json_record_is_a_record(found):
    findings = found('[{"a": 1, "b": 2}, {}]', "fields: {a: {required: true}}", name="a.json")
    assert findings == [("record 2, a", "schema.required")]


def test_half_of_a_character_in_json(found):
    data = '[{"a": "x"}, {"a": "\\ud83d"}]'
    assert found(data, "fields: {a: {values: x}}", name="a.json") == [
        ("record 2, a", "schema.enum")
    ]


def test_a_row_that_a_bare_comma_shifted_is_reported(found):
    for more in (",완료", ",,,완료"):
        data = text().replace("3,완료", "3,완료" + more)
        assert found(data, RULES)[1:] == [("C4", "schema.extra_cells")]


def test_korean_that_starts_late_in_a_large_cp949_file(found):
    data = "name,n\n" + "Kim,1\n" * 20_000 + "김민준 대리,2\n"
    rules = "fields: {name: {values: [Kim, 김민준 대리]}}"
    assert found(data.encode("cp949"), rules) == []


@pytest.mark.parametrize(
    ("name", "data", "rule_id"),
    [
        ("a.csv", "", "input.no_table"),
        ("a.md", "# nothing", "input.no_table"),
        ("a.json", "[]", "input.no_table"),
        ("a.json", '[{"a": 1}, {"a"', "input.unreadable"),
        ("a.json", "[" * 100_000, "input.unreadable"),
        ("a.csv", text() + '"열린,1,완료\r\n다음,2,완료\r\n', "input.damaged"),
        ("a.csv", text() + '최,1,"완', "input.damaged"),
        ("a.csv", text(ROWS * 9_000).encode() + text().encode("cp949"), "input.encoding"),
        ("a.csv", text([[*row, row[1]] for row in ROWS]), "column.duplicate"),
        ("a.xlsx", saved(workbook(s=ROWS))[:-500], "input.damaged"),
        ("a.csv", "a," * 20_000, "input.too_large"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_exits_2(check, name, data, rule_id):
    ran = check(data, RULES, name=name)
    assert (ran.code, ran.rules) == (2, [rule_id])


def test_a_table_with_no_rows_is_not_silently_fine(found):
    assert found(text(ROWS[:1]), RULES) == [("A1", "table.empty")]


CELLS = st.sampled_from(
    ["", " ", "가", "1", '"a,b"', '"x\ny"', '""', '"q""q"', '5"', '"a"b', '="07"', "\0"]
)
# A row of several lines that also has text after a closing quote is refused.
LINE = st.lists(CELLS, max_size=4).map(",".join).filter(lambda x: "\n" not in x or '"b' not in x)
LINES = st.lists(LINE, max_size=12)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(lines=LINES, end=st.sampled_from(["\n", "\r\n", "\r"]), size=st.integers(1, 60))
def test_polars_and_the_csv_module_read_the_same_rows(tmp_path_factory, lines, end, size):
    path = tmp_path_factory.getbasetemp() / "random.csv"
    path.write_bytes(end.join(["a,b,c", *["x,1,2"] * 12, *lines]).encode())
    source = Source(str(path), "random.csv")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(frames, "_BATCH_BYTES", size * 3)
        fast, slow = (read_table(source, wanted="abc") for _ in range(2))
        batches = frames.frames(fast)
        framed = [[cell or "" for cell in row[:4]] for batch in batches for row in batch.rows()]
    assert framed == [[row, *cells[:3]] for row, cells in slow.rows]
    assert fast.doubts == slow.doubts
