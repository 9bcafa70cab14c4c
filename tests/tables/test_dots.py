"""Dots that part thousands, and dots that mark decimals."""

import pytest

from sayso.session import Session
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


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(("mark", "first", "total"), [("comma", 4330, 7430), ("point", 4.33, 7.43)])
def test_the_user_can_say_which_it_is(workspace, separator, mark, first, total):
    text = "item,amount\na,4.330\nb,2.000\nc,1.100\n,7.430\n".replace(",", separator)
    workspace.make({"a.csv": text, "b.csv": f"item,amount\na,{first}\n", "f.txt": "{{amount:.2f}}"})

    def run(line):
        ran = workspace.sayso(*line.split(), "--decimal", mark)
        assert not ran.findings
        return ran.data

    assert run("total a.csv")["total"] == {"Count": 3, "amount": total}
    assert run("reconcile a.csv b.csv --key item")["counts"]["agree"] == 1
    run("convert a.csv --to xlsx")
    run("combine a.csv -o all.xlsx")
    run("split a.csv --by item -d out")
    assert {values(path)[1][-1] for path in ("a.xlsx", "all.xlsx", "out/a_a.xlsx")} == {first}
    run("fill f.txt --table a.csv --to {item} -d out")
    assert workspace.tree()["out/a.txt"] == f"{first:.2f}"


def test_a_table_that_settles_it_is_not_overruled(workspace):
    workspace.make(table("4.330 2.100") | {"b.csv": 'item,amount\ny,"1,200"\nz,0.5\n'})
    assert workspace.sayso("total", ".", "--decimal", "comma").data["total"]["amount"] == 7630.5


@pytest.mark.parametrize("line", ["total a.csv", "fill f.txt --table a.csv"])
@pytest.mark.parametrize("separator", ",;")
def test_both_readings_are_offered(workspace, line, separator):
    text = table("4.330 2.100")["a.csv"].replace(",", separator)
    session = Session(workspace.make({"a.csv": text, "f.txt": "{{amount:,}}"}).root)
    labels = [offer.label for offer in session.plan(line).offers]
    assert {"Read 4.330 as 4.33", "Read 4.330 as 4330"} <= set(labels)
