import json
import unicodedata

import pytest

from tests.design_diff.versions import as_csv, as_xlsx, diff, diff_rows, rows_of, told

STOCK = "코드,품목,수량/A1,사과,3/B2,배,4/C3,감,5"
CASES = {
    "nothing": (STOCK, STOCK, []),
    "a cell": (STOCK, STOCK.replace("배,4", "배,9"), [("cell_changed", "C3", "4", "9")]),
    "an inserted row": (
        STOCK,
        STOCK.replace("/B2", "/D4,귤,6/B2"),
        [("row_added", "A3", "", "D4 | 귤 | 6")],
    ),
    "a removed row": (
        STOCK,
        STOCK.replace("/B2,배,4", ""),
        [("row_removed", "A3", "B2 | 배 | 4", "")],
    ),
    "a moved row": (
        STOCK,
        "코드,품목,수량/C3,감,5/A1,사과,3/B2,배,4",
        [("row_moved", "A2", "A4", "A2")],
    ),
    "another key with the same cells": (
        STOCK,
        STOCK.replace("B2", "D4"),
        [("row_removed", "A3", "B2 | 배 | 4", ""), ("row_added", "A3", "", "D4 | 배 | 4")],
    ),
    "an inserted column": (
        STOCK,
        "코드,산지,품목,수량/A1,청송,사과,3/B2,나주,배,4/C3,상주,감,5",
        [("column_added", "B1", "", "산지")],
    ),
    "a column in place of another": (
        STOCK,
        "코드,품목,산지/A1,사과,청송/B2,배,나주/C3,감,상주",
        [("column_removed", "C1", "수량", ""), ("column_added", "C1", "", "산지")],
    ),
    "a renamed column whose cells changed": (
        STOCK,
        STOCK.replace("수량", "재고").replace("배,4", "배,9"),
        [("column_renamed", "C1", "수량", "재고"), ("cell_changed", "C3", "4", "9")],
    ),
    "a renamed key": (
        STOCK,
        STOCK.replace("코드", "SKU").replace("배,4", "밤,9"),
        [
            ("column_renamed", "A1", "코드", "SKU"),
            ("cell_changed", "B3", "배", "밤"),
            ("cell_changed", "C3", "4", "9"),
        ],
    ),
    "a running number that shifted": (
        "No,품목,수량/1,사과,3/2,배,4/3,감,5",
        "No,품목,수량/1,귤,6/2,사과,3/3,배,4/4,감,5",
        [("row_added", "A2", "", "1 | 귤 | 6")],
    ),
    "a word among running numbers": (
        "No,품목,수량/1,사과,3/2,배,4/소계,전체,7",
        "No,품목,수량/1,귤,0/2,사과,3/3,배,4/합계,전체,7",
        [("row_added", "A2", "", "1 | 귤 | 0"), ("cell_changed", "A5", "소계", "합계")],
    ),
    "a name beside a running number": (
        "id,이름/1,김민서/2,이도윤/3,박하은",
        "id,이름/1,김민서/2,최지우/3,박하은",
        [("cell_changed", "B3", "이도윤", "최지우")],
    ),
    "numbers that only look like running ones": (
        "수량,품목/1,사과/2,배/3,감",
        "수량,품목/1,사과/2,배/1,감",
        [("cell_changed", "A4", "3", "1")],
    ),
    "one of several equal rows": (
        "품목,수량,산지/배,1,나주/배,1,나주/배,1,나주",
        "품목,수량,산지/배,1,나주/배,2,나주/배,1,나주",
        [("cell_changed", "B3", "1", "2")],
    ),
    "a leading zero": (
        "이름,우편/가,04524/나,1",
        "이름,우편/가,4524/나,1",
        [("cell_changed", "B2", "04524", "4524")],
    ),
    "a cell past the header": (
        "코드,수량/A1,3,x,y/B2,4",
        "코드,수량/A1,3,x,z/B2,4",
        [("cell_changed", "D2", "y", "z")],
    ),
    "a title": (
        f"1월 재고//{STOCK}",
        f"2월 재고//{STOCK}",
        [("value_changed", "A1", "1월 재고", "2월 재고")],
    ),
    "the first rows": ("코드,수량", "코드,수량/A1,3", [("row_added", "A2", "", "A1 | 3")]),
}


@pytest.mark.parametrize(("old", "new", "expected"), CASES.values(), ids=CASES)
def test_changes(workspace, old, new, expected):
    assert told(diff_rows(workspace, old, new)) == expected


@pytest.mark.parametrize("options", [(), ("--key", "코드")])
def test_a_duplicate_key_is_warned_of_and_hides_no_change(workspace, options):
    old = STOCK + "/A1,사과,7"
    ran = diff_rows(workspace, old, old.replace("사과,7", "사과,8"), *options)
    assert told(ran) == [("cell_changed", "C5", "7", "8"), ("duplicate_key", "A5", "", "A1")]


def test_duplicate_column_names_are_warned_of_and_hide_no_change(workspace):
    old = "코드,값,값/A1,1,2/B2,3,4/C3,5,6"
    ran = diff_rows(workspace, old, "코드,새것,값,값/A1,x,1,2/B2,y,3,9/C3,z,5,6")
    assert [item[:2] for item in told(ran)] == [
        ("column_added", "B1"), ("cell_changed", "D3"), ("duplicate_column", "A1"),
    ]  # fmt: skip


def test_a_key_of_two_columns(workspace):
    old = "지점,월,매출/서울,1,10/서울,2,20/부산,1,30"
    ran = diff_rows(workspace, old, old.replace("서울,2", "서울,3"), "--key", "지점", "--key", "월")
    assert ran.rules == ["row_removed", "row_added"]
    assert ran.data["keys"] == {"A1": ["지점", "월"]}


def test_an_unknown_key_names_the_nearest_column(workspace):
    ran = diff_rows(workspace, STOCK, STOCK, "--key", "코도")
    assert ran.code == 2
    assert "코드" in ran.findings[0]["suggestion"]


def test_the_way_a_file_was_saved_is_no_difference(workspace):
    old = "품목,금액,날짜\n사과,1234,2024-01-05\n배,500,2024-02-01\n"
    new = '품목;금액;날짜\r\n\r\n사과 ;"1,234원";2024. 1. 5.\r\n배;500;2024/02/01\r\n'
    ran = diff(workspace, unicodedata.normalize("NFD", old), new.encode("cp949"), "--fail-on-diff")
    assert (ran.code, ran.data["differences"]) == (0, 0)
    assert set(ran.rules) == {"spelling_differs"}


@pytest.mark.parametrize(
    ("old", "new"),
    [("1.10", "1.1"), ("$5", "5원"), ("10%", "10"), ("2024-01-05 09:00", "2024-01-05 10:00")],
)
def test_values_that_only_look_alike_differ(workspace, old, new):
    ran = diff_rows(workspace, f"코드,값/A1,{old}/B2,1", f"코드,값/A1,{new}/B2,1")
    assert told(ran) == [("cell_changed", "B2", old, new)]


def test_a_changed_row_is_still_itself_when_its_other_cells_are_respelled(workspace):
    old, new = (
        "id,이름,금액,수량/1,김,100,5/2,이,200,6",
        "id,이름,금액,수량/1, 김,100.0,5/2, 이,200.0,7",
    )
    changes = [
        found for found in told(diff_rows(workspace, old, new)) if "spelling" not in found[0]
    ]
    assert changes == [("cell_changed", "D3", "6", "7")]


def test_a_sorted_table_is_one_finding(workspace):
    rows = [[f"K{n:03}", n * 7] for n in range(200)]
    ran = diff(workspace, as_csv([["코드", "값"], *rows]), as_csv([["코드", "값"], *rows[::-1]]))
    assert ran.rules == ["row_moved"]


def test_a_csv_file_against_a_workbook(workspace):
    new = as_xlsx({"재고": STOCK.replace("배,4", "배,9")})
    ran = diff(workspace, as_csv(rows_of(STOCK)), new, new_ending="xlsx")
    assert told(ran) == [("cell_changed", "재고!C3", "4", "9")]


def test_a_csv_file_against_what_excel_saves_as_text(workspace):
    new = STOCK.replace("배,4", "배,9").replace(",", "\t").replace("/", "\r\n").encode("utf-16")
    ran = diff(workspace, as_csv(rows_of(STOCK)), new, new_ending="txt")
    assert told(ran) == [("cell_changed", "C3", "4", "9")]


def test_json_records(workspace):
    old, new = (json.dumps([{"id": "a", "n": 1}, {"id": "b", "n": n}]) for n in (2, 3))
    assert told(diff(workspace, old, new, ending="json")) == [
        ("cell_changed", "record 2, n", "2", "3")
    ]


def test_long_files_are_read_side_by_side_and_each_keeps_its_own_errors(workspace):
    old = "코드,품목,수량\n" + "".join(f"A{n},사과 한 상자,{n}\n" for n in range(50_000))
    new = old.replace("\nA40000,사과 한 상자,40000", "").replace(",45000\n", ",1\n")
    assert told(diff(workspace, old, new)) == [
        ("row_removed", "A40002", "A40000 | 사과 한 상자 | 40000", ""),
        ("cell_changed", "C45001", "45000", "1"),
    ]
    [error] = diff(workspace, old, new + 'B1,"배').findings
    assert (error["rule_id"], error["location"]) == ("input.damaged", "new.csv")
