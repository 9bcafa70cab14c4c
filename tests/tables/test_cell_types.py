"""Dates that were saved as numbers, and amounts with their minus at the end."""

from datetime import datetime, time

import pytest

from tests.tables.sheets import book, values


def total(workspace, header, cells, *words, more=()):
    rows = [[f"item {n}", cell, 10**n] for n, cell in enumerate(cells)]
    workspace.make({"a.xlsx": book(["item", header, "수량"], *rows, *more)})
    return workspace.sayso("total", "a.xlsx", *words)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("일자", [45658, 45688, 45689]),
        ("Invoice date", [45658.25, 45688.99, 45689]),
        ("입사일", [20250101, 20250131, 20250201]),
        ("when", [datetime(2025, 1, 1), datetime(2025, 1, 31), 45689]),
    ],
)
def test_a_number_that_stands_for_a_day_is_that_day(workspace, header, cells):
    ran = total(workspace, header, cells, "--per", "month")
    assert {row[header]: row["수량"] for row in ran.data["rows"]} == {"2025-01": 11, "2025-02": 100}
    assert not ran.rules


def test_such_a_day_is_saved_as_a_date_with_its_time(workspace):
    workspace.make({"a.xlsx": book(["일시", "수량"], [45658.25, 1], [45659, 2])})
    workspace.sayso("combine", "a.xlsx", "-o", "all.xlsx")
    days = [row[1] for row in values("all.xlsx")[1:]]
    assert days == [datetime(2025, 1, 1, 6), datetime(2025, 1, 2)]


@pytest.mark.parametrize("header", ["월요일", "Paid to date", "Candidates", "일자별 금액"])
def test_under_other_headers_those_numbers_are_added_up(workspace, header):
    ran = total(workspace, header, [45000, 46000], "--sum", header)
    assert ran.data["total"][header] == 91000


@pytest.mark.parametrize(
    ("header", "cells", "words", "rule"),
    [
        ("일자", [45658, 45659, 7], ("--per", "day"), "cell.not_date"),
        ("금액", [5, 6, datetime(2025, 1, 1)], (), "cell.not_number"),
        ("출근", [time(8, 30)], ("--sum", "출근"), "cell.not_number"),
    ],
)
def test_a_value_of_another_type_is_named(workspace, header, cells, words, rule):
    assert total(workspace, header, cells, *words).rules == [rule]


@pytest.mark.parametrize(
    ("cells", "expected", "rules"),
    [
        ([5000, "1,500-", "0.5-"], 3499.5, {"value.sign"}),
        (["1,500-", "200-"], None, {"cell.not_number"}),
        ([5000, "₩1,500-"], 5000, {"cell.not_number"}),
        ([5000, "1,500.-"], 5000, {"cell.not_number"}),
        ([5000, -100, "1,500-"], 4900, {"cell.not_number"}),
    ],
)
def test_a_dash_after_an_amount_is_a_minus_unless_it_may_just_close_it(
    workspace, cells, expected, rules
):
    ran = total(workspace, "금액", cells)
    assert (ran.data["total"]["금액"], set(ran.rules)) == (expected, rules)


@pytest.mark.parametrize(("own", "is_wrong"), [("300-", False), ("900", True)])
def test_a_total_row_is_held_against_such_amounts(workspace, own, is_wrong):
    ran = total(workspace, "금액", [100, "600-", 200], more=[["합계", own]])
    assert ran.data["total"]["금액"] == -300
    assert ("table.total" in ran.rules) == is_wrong
