"""Formulas that were saved without their results, as openpyxl and `fill` save them."""

from datetime import datetime

import pytest

from tests.fieldcheck.tables import workbook
from tests.support import saved
from tests.tables.sheets import book, values

UNKNOWN = "=VLOOKUP(A{0},X:Y,2,0)"
RESULTS = {
    "=A2*B2+1": 11,
    "=-A2^2": 16,
    "=(A2+1)*10%": 0.5,
    "=ROUND(2.675,2)": 2.68,
    "=ROUND(-B2,0)": -3,
    "=ROUNDDOWN(1299,-1)+ROUNDUP(0.1*3,1)": 1290.3,
    "=INT(-B2)+TRUNC(B2)+ABS(-1)": 0,
    "=SUM(A2:C2,1)+MAX(A:A)-MIN(A2,B2)": 9,
    "=AVERAGE(A2:C2)": 3.25,
    '=IF(AND(A2>3,C2="KIM"),"a""b",1/0)': 'a"b',
    '=C2&"-"&A2': "kim-4",
    "=IFERROR(A2/Z9,7)": 7,
    '=T("<007&")': "<007&",
    "=A2/0": "#DIV/0!",
    "=IF(0.1+0.2=0.3,1,2)": 1,
    "='other one'!$A$2*2": 42,
}


def orders(formula="=B{0}*C{0}", price=100):
    rows = [[f"K{n}", n, price, formula.format(n)] for n in range(2, 6)]
    return book(["code", "qty", "price", "amount"], *rows)


def converted(workspace, formula):
    rows = [["a", "b", "c", "d"], [4, 2.5, "kim", formula]]
    workspace.make({"a.xlsx": saved(workbook(s=rows, **{"other one": [["x"], ["=20+1"]]}))})
    return workspace.sayso("split", "a.xlsx", "--sheet", "s", "--by", "c", "-o", "out.xlsx")


@pytest.mark.parametrize("formula", RESULTS)
def test_common_formulas_are_worked_out(workspace, formula):
    converted(workspace, formula)
    assert values("out.xlsx")[1][3] == RESULTS[formula]


@pytest.mark.parametrize(
    "formula", ["=D2+1", "=TODAY()", "=rate*2", "=A2:B2*2", "=C2+1", "=IFERROR(NOW(),1)", "=1+"]
)
def test_any_other_is_blank_and_an_error(workspace, formula):
    assert converted(workspace, formula).rules == ["cell.no_result"]
    assert values("out.xlsx")[1][3] is None


def test_a_result_has_the_format_of_its_cell(workspace):
    source = workbook(s=[["day", "due"], [datetime(2025, 3, 1), "=A2+30"]])
    source["s"]["B2"].number_format = "yyyy-mm-dd"
    workspace.make({"a.xlsx": saved(source)}).sayso("combine", "a.xlsx", "-o", "all.xlsx")
    assert values("all.xlsx")[1][2] == datetime(2025, 3, 31)


def test_total_and_reconcile_use_the_results(workspace):
    workspace.make({"a.xlsx": orders(), "b.xlsx": orders(price=200)})
    assert (
        workspace.sayso("total", "a.xlsx", "--where", "amount > 0").data["total"]["amount"] == 1400
    )
    ran = workspace.sayso("reconcile", "a.xlsx", "b.xlsx", "--key", "code", "--compare", "amount")
    assert ran.data["counts"]["differ"] == 4


def test_every_reader_has_the_results(workspace):
    rules = "fields:\n  amount: {type: number, max: 450}\n"
    workspace.make({"a.xlsx": orders(), "rules.yaml": rules})
    ran = workspace.sayso("cat", "a.xlsx")
    assert ("| K5 | 5 | 100 | 500 |" in ran.output, ran.rules) == (True, [])
    assert "D5" in workspace.sayso("grep", "500", "a.xlsx").stdout
    ran = workspace.sayso("fieldcheck", "a.xlsx")
    assert [(one["location"], one["actual"]) for one in ran.findings] == [("s!D5", "500")]


def test_design_diff_compares_the_results(workspace):
    workspace.make({"a.xlsx": orders(), "b.xlsx": orders(price=200)})
    ran = workspace.sayso("design-diff", "a.xlsx", "b.xlsx")
    assert ("500", "1000") in [(one["expected"], one["actual"]) for one in ran.findings]


def test_what_is_unknown_is_neither_none_nor_equal(workspace):
    workspace.make({"a.xlsx": orders(UNKNOWN), "b.xlsx": orders(UNKNOWN)})
    ran = workspace.sayso("total", "a.xlsx", "--where", "amount > 0")
    assert ran.code and ran.rules == ["cell.no_result"]
    assert workspace.sayso("total", "a.xlsx").data["total"]["amount"] is None
    ran = workspace.sayso("reconcile", "a.xlsx", "b.xlsx", "--key", "code", "--compare", "amount")
    assert ran.code and (ran.data["counts"]["agree"], ran.data["counts"]["unknown"]) == (0, 4)


def slips(workspace, formula):
    form = book(["성명", "{{성명}}"], ["지급액", "{{지급액}}"], ["원천세", formula])
    workspace.make({"form.xlsx": form, "pay.csv": "성명,지급액\n김,45000\n이,1000\n"})
    workspace.sayso("fill", "form.xlsx", "--table", "pay.csv", "--to", "{성명}", "-d", "slips")
    rows = workspace.sayso("inventory", "slips", "--columns", "원천세").data["rows"]
    return [row["원천세"] for row in rows], workspace.sayso(
        "find", "slips", "--where", "원천세 > 100"
    )


def test_the_facts_of_filled_forms(workspace):
    taxes, found = slips(workspace, "=ROUND(B2*0.033,0)")
    assert (taxes, found.data["total"]) == ([1485, 33], 1)


def test_a_formula_is_no_fact(workspace):
    taxes, found = slips(workspace, UNKNOWN.format(1))
    assert taxes == [None, None]
    assert "2 files could not be judged" in found.findings[0]["message"]
    assert "no saved result" in found.findings[0]["message"]
