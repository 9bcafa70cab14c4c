"""Total rows that only their arithmetic gives away, and records that look like them."""

import pytest

from tests.fieldcheck.tables import text
from tests.tables.sheets import teams, values

ROWS = [["team", "amount"], ["a", "100"], ["b", "250"], ["c", "400"], ["d", "30"]]


def total(workspace, rows):
    ran = workspace.make({"a.csv": text(rows)}).sayso("total", "a.csv", "--sum", "amount")
    return ran.data["total"]["amount"], ran.rules


@pytest.mark.parametrize("label", ["All", "All teams", "Overall", "전체", "총 비용", "총비용"])
def test_a_label_that_hints_at_a_total(workspace, label):
    assert total(workspace, [*ROWS, [label, "780"]]) == (780, ["table.rows_skipped"])
    workspace.sayso("combine", "a.csv", "-o", "all.xlsx")
    assert len(values("all.xlsx")) == len(ROWS)


def test_any_other_label_is_left_out_with_a_warning(workspace):
    assert total(workspace, [*ROWS, ["Company", "780"]]) == (780, ["table.maybe_total"])


def test_a_total_on_top(workspace):
    assert total(workspace, [ROWS[0], ["전국", "780"], *ROWS[1:]])[0] == 780


def test_subtotals_of_groups(workspace):
    rows = [*ROWS[:3], ["Total EU-15", "350"], *ROWS[3:], ["Total EU-12", "430"], ["All", "780"]]
    assert total(workspace, rows)[0] == 780


def test_a_total_under_years(workspace):
    rows = [["year", "amount"], ["2023", "5"], ["2024", "7"], ["All", "12"]]
    assert total(workspace, rows)[0] == 12


def test_a_total_that_is_out_of_date(workspace):
    amount, rules = total(workspace, [*ROWS, ["All", "750"]])
    assert amount == 780 and "table.total" in rules


def test_a_record_that_equals_the_sum_stays_and_is_named(workspace):
    rows = [[*row, f"2025-03-0{n}"] for n, row in enumerate([*ROWS, ["e", "780"]])]
    rows[0][2] = "date"
    assert total(workspace, rows) == (1560, ["table.maybe_total"])


@pytest.mark.parametrize("last", [["All Saints", "90"], ["총무팀", "90"], ["전체", "90"]])
def test_a_label_alone_makes_no_total(workspace, last):
    assert total(workspace, [*ROWS, last]) == (870, [])


def test_small_sums_are_chance(workspace):
    assert total(workspace, [*ROWS[:3], ["c", "350"]]) == (700, [])


@pytest.mark.parametrize(("language", "sheet"), [("en", "Sources"), ("ko", "출처별 집계")])
def test_a_combined_workbook_is_read_without_its_account(workspace, language, sheet):
    workspace.make(teams(total=1)).sayso("combine", "in", "-o", "all.xlsx", "--lang", language)
    assert values("all.xlsx", 2)
    ran = workspace.sayso("total", "all.xlsx", "--sum", "금액")
    assert (ran.data["total"]["금액"], ran.rules) == (6500, [])
    ran = workspace.sayso("total", "all.xlsx", "--sheet", sheet, "--sum", "금액")
    assert ran.data["total"]["금액"] == 6500


def test_a_subtotal_with_a_slip_in_it(workspace):
    amount, rules = total(workspace, [*ROWS, ["Total EU-12", "775"], ["other", "20"]])
    assert amount == 800 and "table.total" in rules


@pytest.mark.parametrize(
    "label", ["Total for {}", "Total {}", "Subtotal: {}", "{} Subtotal", "소계 - {}", "총 {}"]
)
def test_a_group_of_one_row_has_a_subtotal_too(workspace, label):
    rows = [["team", "date", "amount"]]
    for team, amounts in {"Dell": [100, 200], "HP": [50], "Acme Co": [7, 8], "Zoom": [70]}.items():
        rows += [[team, "2026-10-01", str(amount)] for amount in amounts]
        rows.append([label.format(team), "", str(sum(amounts))])
    amount, rules = total(workspace, [*rows, ["Total", "", "435"]])
    assert amount == 435 and set(rules) <= {"table.rows_skipped"}
    assert verdict(workspace) == "agrees"


def verdict(workspace):
    return workspace.sayso("combine", "a.csv", "-o", "all.xlsx").data["sources"][0]["Its own total"]


def test_a_shop_called_total_is_a_record(workspace):
    rows = [*ROWS[:3], ["Total Wine", "250"], *ROWS[3:]]
    assert total(workspace, rows) == (1030, [])


def test_a_total_of_some_rows_does_not_vouch_for_all(workspace):
    assert total(workspace, [*ROWS[:3], ROWS[0], *ROWS[3:], ["Total", "430"]])[0] == 780
    assert verdict(workspace) == "partial"


@pytest.mark.parametrize(
    ("out", "back"),
    [
        ("Carried forward", "Brought forward"),
        ("Balance c/f", "Balance b/f"),
        ("차면이월", "전면 이월"),
    ],
)
def test_what_is_carried_over_a_page_counts_once(workspace, out, back):
    rows = [*ROWS[:3], [out, "350"], ROWS[0], [back, "350"], *ROWS[3:], ["Total", "780"]]
    assert total(workspace, rows) == (780, ["table.rows_skipped"])
    assert verdict(workspace) == "agrees"


@pytest.mark.parametrize(
    ("written", "wrong"), [("780", []), ("1780", []), ("999", ["table.total"])]
)
def test_a_total_may_include_the_opening_balance(workspace, written, wrong):
    amount, rules = total(workspace, [ROWS[0], ["전월이월", "1000"], *ROWS[1:], ["누계", written]])
    assert (amount, sorted(rules)) == (780, ["table.carried", *wrong])


@pytest.mark.parametrize("label", ["Net Income", "당기순이익"])
def test_a_result_stays_and_is_named(workspace, label):
    assert total(workspace, [*ROWS, [label, "20"]]) == (800, ["table.maybe_total"])


def test_a_carried_amount_that_is_no_sum_is_never_passed_over_quietly(workspace):
    assert total(workspace, [*ROWS, ["Carried forward", "3"]]) == (780, ["table.carried"])
    rows = [["who", "kind", "amount"], ["Kim", "Annual", "15"], ["Kim", "Carried forward", "3"]]
    assert total(workspace, rows) == (18, ["table.maybe_total"])
