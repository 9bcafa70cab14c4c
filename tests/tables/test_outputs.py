"""What the table commands give, and what they may write over."""

import pytest

from tests.tables.sheets import teams


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("combine in", "combine all.xlsx new.csv"),
        ("total in --rows", "total all.xlsx new.csv --rows"),
        ("split in/영업.xlsx --by 부서", "split all.xlsx --by 전표"),
        ("reconcile in/영업.xlsx new.csv --key 전표", "reconcile all.xlsx new.csv --key 전표"),
    ],
)
def test_an_earlier_result_that_is_named_as_an_input_is_not_written_over(workspace, first, second):
    workspace.make(teams() | {"new.csv": "일자,부서,전표,금액\n2026-12-09,인사,0031,70\n"})
    workspace.sayso(*first.split(), "-o", "all.xlsx")
    before = workspace.tree()
    ran = workspace.sayso(*second.split(), "-o", "all.xlsx")
    assert "all.xlsx is an input" in ran.findings[0]["message"]
    assert workspace.tree() == before


def test_a_column_that_is_grouped_by_and_added_up_gives_both_figures(workspace):
    workspace.make({"a.csv": "name,qty\nAnn,5\nBob,5\nCy,2\n"})
    rows = workspace.sayso("total", "a.csv", "--by", "qty").data["rows"]
    assert rows[1] == {"qty": 5, "Count": 2, "Sum of qty": 10}
