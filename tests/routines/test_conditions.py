import pytest

SALES = "Date,Amount\n2026-10-05,1\n2026-11-01,20\n2026-11-30,300\n2026-12-31,4000\n"
DECEMBER = "Date >= '2026-12-01' and Date <= '2026-12-31'"


@pytest.fixture
def sales(workspace, today):
    today("2027-01-04 09:00")
    return workspace.make({"sales.csv": SALES})


def november(sales):
    ran = sales.sayso("routine", "run", "rep", "--month", "2026-11", "--yes")
    return ran, sales.sayso("cat", "2026-11.csv").output


@pytest.mark.parametrize(
    "where",
    [
        DECEMBER,
        "Date > '2026-11-30' and Date < '2027-01-01'",
        "month(Date) == 12 and year(Date) == 2026",
    ],
)
def test_dates_in_a_condition_move_with_the_month(sales, where):
    sales.sayso("total", "sales.csv", "--where", where, "-o", "2026-12.csv")
    kept = sales.sayso("routine", "save", "rep", "--month", "last")
    ran, report = november(sales)
    assert "320" in report and "routine.fixed_dates" not in kept.rules + ran.rules


def test_a_date_that_stays_is_named_when_it_is_kept(sales):
    where = DECEMBER.replace("12-01", "10-01")
    sales.sayso("total", "sales.csv", "--where", where, "-o", "2026-12.csv")
    kept = sales.sayso("routine", "save", "rep", "--month", "last")
    [warning] = [one for one in kept.findings if one["rule_id"] == "routine.fixed_dates"]
    assert warning["message"].endswith(": 2026-10-01") and "321" in november(sales)[1]


def test_a_run_warns_of_a_condition_that_does_not_follow_its_month(sales):
    line = f'run: total sales.csv --where "{DECEMBER}" -o {{month:YYYY-MM}}.csv'
    sales.make({"Routines/rep.routine.txt": f"sayso routine 1\nmonth: last\n\n{line}\n"})
    assert "routine.fixed_dates" in november(sales)[0].rules
