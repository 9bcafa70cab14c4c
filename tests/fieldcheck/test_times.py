"""Times of day and their zones."""

import pytest

AFTER = [
    "{type: compare, left: landed, op: '>', right: left}",
    "{type: expression, assert: landed > left}",
]


@pytest.mark.parametrize("rule", AFTER)
@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2024-03-01T11:00:00+09:00", "2024-03-01T10:00:00-05:00"),
        ("2024-03-02T08:00+0900", "2024-03-01T23:30Z"),
        ("2024-03-01 10:00+05:45", "2024-03-01 10:00+05:30"),
        ("2024-03-01 10:00-03", "2024-03-01 10:00-03:30"),
        ("2024-03-01 3:00 PM KST", "2024-03-01 7:00 UTC"),
        ("2024-03-01 10:00 GMT+9", "2024-03-01 09:00 GMT+1"),
        ("2024-03-01T10:00:00.25Z", "2024-03-01T10:00:00.5Z"),
        ("11:00 AM", "1:00 PM"),
        ("10:00+09:00", "09:00Z"),
    ],
)
def test_moments_are_in_their_order(found, rule, early, late):
    data = f"left,landed\n{early},{late}\n{late},{early}\n"
    assert [cell for cell, _ in found(data, f"rules: [{rule}]")] == ["B3"]


def test_the_fix_is_in_the_cells_own_zone_however_late_times_begin(found):
    days = "2024-01-01,2024-01-02\n" * 100
    data = f"left,landed\n{days}2024-03-01T10:00-05:00,2024-03-01T11:00+09:00\n"
    assert found(data, f"rules: [{AFTER[0]}]", keys=["expected"]) == [("B102", "> 2024-03-02")]
    assert found(data, "rules: {type: expression, assert: landed - left >= 0}")[0][0] == "B102"


@pytest.mark.parametrize("rule", AFTER)
def test_a_zone_on_one_side_only_is_said(found, rule):
    data = "left,landed\n2024-03-01 10:00Z,2024-03-01 11:00\n2024-03-01 10:00Z,2024-03-02\n"
    assert found(data, f"rules: [{rule}]") == [("B2", "rule.unchecked")]


def test_a_limit_with_a_time(found):
    data = "at,k\n2024-03-01T08:59Z,a\n2024-03-01T09:01Z,b\n2024-03-01,c\n"
    rules = "fields: {at: {type: date, max: '2024-03-01T18:00+09:00'}}"
    assert found(data, rules, keys=["expected"]) == [("A3", "<= 2024-03-01T18:00+09:00")]


def test_a_moment_is_unique_and_not_its_day(found):
    data = "at,k\n2024-03-01T09:00+09:00,a\n2024-03-01T10:00+09:00,b\n2024-03-01T01:00Z,c\n"
    assert found(data, "fields: {at: {type: date, unique: true}}") == [("A4", "schema.unique")]
