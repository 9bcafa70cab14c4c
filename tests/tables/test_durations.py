"""Timesheets: `8:30` is added where it is a length of time, and not where it is a time of day."""

from datetime import time, timedelta

import openpyxl
import pytest

from tests.fieldcheck.tables import workbook
from tests.support import saved

SHEET = (
    "이름,출근,퇴근,근무시간\n"
    "김,9:00,18:30,8:30\n김,10:00,21:45,10:45\n이,8:30,25:00,15:30\n이,9:10,15:00,5:50\n"
)


def total(workspace, table, *words):
    return workspace.make({"a.csv": table}).sayso("total", "a.csv", *words)


def column(name, *cells):
    return f"who,{name}\n" + "".join(f"kim,{cell}\n" for cell in cells)


@pytest.mark.parametrize("end", ["", "합계,,,40:35\n", ",,,40:35\n", "총 근무시간,,,40:35\n"])
def test_the_hours_are_added_and_neither_the_clock_times_nor_the_total_row(workspace, end):
    ran = total(workspace, SHEET + end)
    assert ran.data["total"] == {"Count": 4, "근무시간": "40:35:00"}
    assert not ran.findings


def test_groups_are_averaged_and_ranked(workspace):
    words = "--by 이름 --sum 근무시간 --average 근무시간 --top 1".split()
    assert total(workspace, SHEET, *words).output.splitlines()[1].split() == [
        *("이", "2", "21:20", "10:40")
    ]


@pytest.mark.parametrize(
    ("table", "words", "expected", "unread"),
    [
        (column("Time", "8:30", "9:45"), [], None, []),
        (column("Time", "8:30", "9:45"), ["--sum", "Time"], "18:15:00", []),
        (column("Time", "38:30", "9:45"), [], "48:15:00", []),
        (column("Start time", "8:30", "9:45"), ["--sum", "Start time"], None, ["8:30", "9:45"]),
        (column("Overtime", "0:30", "-1:45", "0", "-"), [], "-1:15", []),
        (column("Hours", "8:30", "8", "연차", "1:00"), [], "9:30:00", ["8", "연차"]),
        (column("Duration", "1:02:03", "45:10", "0:00:58"), [], "1:03:01", ["45:10"]),
    ],
)
def test_only_what_is_surely_a_duration_is_added(workspace, table, words, expected, unread):
    ran = total(workspace, table, *words)
    assert ran.data["total"].get(table.split("\n")[0].removeprefix("who,")) == expected
    assert [finding["actual"] for finding in ran.findings] == unread


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("근무시간 > 8", 3),
        ("근무시간 > 80", 0),
        ("근무시간 > '9:00'", 2),
        ("근무시간 == '5:50'", 1),
        ("출근 > '9:00'", 2),
        ("퇴근 - 출근 > 10", 2),
    ],
)
def test_a_condition_compares_hours(workspace, condition, rows):
    ran = total(workspace, SHEET, "--where", condition, "--average", "근무시간")
    assert ran.data["total"]["Count"] == rows


def test_a_workbook_gives_and_gets_real_durations(workspace):
    hours = [timedelta(hours=8.5), timedelta(hours=25.5), timedelta(hours=34)]
    rows = zip(["kim", "lee", "Total"], [time(9), time(10), None], hours, strict=True)
    book = workbook(s=[["Name", "Start", "Hours"], *map(list, rows)])
    for cell in book["s"]["C"]:
        cell.number_format = "h:mm"  # which shows 25:30 as 1:30
    workspace.make({"a.xlsx": saved(book)}).sayso("total", "a.xlsx", "-o", "out.xlsx")
    made = openpyxl.load_workbook(workspace.root / "out.xlsx").active
    assert list(made.values) == [("Count", "Hours"), (2, timedelta(hours=34))]
