"""Dots that part thousands, and dots that mark decimals."""

import pytest

from tests.tables.sheets import values

DOUBT = ["column.ambiguous_dots"]


def table(cells, last=""):
    return {"a.csv": "item,amount\n" + "".join(f"x,{cell}\n" for cell in cells.split()) + last}


@pytest.mark.parametrize(
    ("cells", "last", "expected", "rules"),
    [
        ("3.597 1.847 32", "Total,5.476\n", 5476, []),
        ("4.330 119 2.003 169", "", 6621, []),
        ("1.234.567 2.500", "", 1237067, []),
        ("₩4.330 ₩2.003", "", 6333, []),
        ("3.597 732 1.847", "", 6176, DOUBT),
        ("1.125 2.250 3", "Total,6.375\n", 6.375, []),
        ("1.125 0.250", "", 1.375, []),
        ("1.125 2.5 300", "", 303.625, []),
        ("1.125 2500", "", 2501.125, []),
        ("1.125 2.250", "", 3.375, DOUBT),
        ("1.250 2", "", 3.25, DOUBT),
    ],
)
def test_a_column_is_judged_as_a_whole(workspace, cells, last, expected, rules):
    ran = workspace.make(table(cells, last)).sayso("total", "a.csv", "--sum", "amount")
    assert (ran.data["total"]["amount"], ran.rules) == (expected, rules)
    assert workspace.sayso("convert", "a.csv", "--to", "xlsx").rules == rules
    amounts = [row[1] for row in values("a.xlsx") if row[0] == "x"]
    assert sum(amounts) == pytest.approx(expected)


@pytest.mark.parametrize(("other", "expected"), [("1.234.567", 3375), ("0.5", 3.375)])
def test_another_column_settles_it(workspace, other, expected):
    workspace.make({"a.csv": f"item,amount,other\na,1.125,{other}\nb,2.250,7\n"})
    ran = workspace.sayso("total", "a.csv", "--sum", "amount")
    assert (ran.data["total"]["amount"], ran.rules) == (expected, [])
