"""Amounts in other currencies or at other scales are never added without a word."""

import pytest

from tests.fieldcheck.tables import text

CURRENCIES = [["item", "Currency", "Amount"], ["a", "USD", "100"], ["b", "KRW", "150000"]]


def two(workspace, first, second):
    files = {
        "in/a.csv": [["item", first], ["a", "60000"]],
        "in/b.csv": [["item", second], ["b", "2"]],
    }
    return workspace.make({name: text(rows) for name, rows in files.items()})


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("금액", "금액(천원)"),
        ("금액", "금액(USD)"),
        ("Amount", "Amount ($000)"),
        ("Amount", "Amount in thousands"),
        ("Amount ($)", "Amount (€)"),
    ],
)
def test_columns_in_other_units_are_not_offered_as_one(workspace, usual, other):
    rules = two(workspace, usual, other).sayso("total", "in").rules
    assert "table.other_unit" in rules and "column.doubtful" not in rules
    assert set(workspace.sayso("total", "in", "--same", f"{other}={usual}").rules) == {
        "table.other_unit"
    }


def test_one_unit_said_in_two_places_is_one(workspace):
    above = [["(단위: 천원)"], ["item", "금액"], ["a", "5"], ["c", "1"]]
    workspace.make(
        {"in/a.csv": text(above), "in/b.csv": text([["item", "금액(천원)"], ["b", "2"]])}
    )
    ran = workspace.sayso("total", "in", "--same", "금액(천원)=금액")
    assert (ran.data["total"]["금액"], ran.rules) == (8, [])


def test_a_currency_that_one_header_states_makes_no_other_column(workspace):
    ran = two(workspace, "Amount", "Amount ($)").sayso("total", "in")
    assert (ran.data["total"]["Amount"], ran.rules) == (60002, [])


@pytest.mark.parametrize("name", ["Currency", "통화"])
def test_a_column_of_currencies(workspace, name):
    workspace.make({"a.csv": text([["item", name, "Amount"], *CURRENCIES[1:]])})
    assert workspace.sayso("total", "a.csv").rules == ["column.mixed_units"]
    assert workspace.sayso("combine", "a.csv", "-o", "b.xlsx").rules == ["column.mixed_units"]
    ran = workspace.sayso("total", "a.csv", "--by", name)
    assert (ran.data["total"]["Amount"], ran.rules) == (None, [])
    ran = workspace.sayso("total", "a.csv", "--where", f"{name} == 'USD'")
    assert (ran.data["total"]["Amount"], ran.rules) == (100, [])


@pytest.mark.parametrize("out", ["list.xlsx", "list.csv"])
def test_an_inventory_keeps_the_currencies(workspace, out):
    texts = ["Total: $1,200.00", "Total: £1,000", "Currency: EUR\nTotal: 90", "Total: 3,000원"]
    workspace.make({f"in/{at}.txt": one for at, one in enumerate(texts)})
    ran = workspace.sayso("inventory", "in", "--columns", "name,Total", "-o", out)
    assert [row["Total currency"] for row in ran.data["rows"]] == ["$", "£", "€", "₩"]
    assert (
        ran.rules == workspace.sayso("total", out, "--sum", "Total").rules == ["column.mixed_units"]
    )
