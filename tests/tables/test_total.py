import pytest

from tests.tables.sheets import teams


def total(workspace, *words):
    return workspace.make(teams()).sayso("total", "in", "--sum", "금액", *words).data


def test_a_total_row_is_never_counted(workspace):
    rows = total(workspace, "--by", "부서")["rows"]
    assert {row["부서"]: row["금액"] for row in rows} == {"영업": 3500, "총무": 3000}


def test_by_month(workspace):
    assert [row["금액"] for row in total(workspace, "--per", "month")["rows"]] == [3000, 3500]


def test_a_condition_chooses_rows(workspace):
    assert total(workspace, "--where", "금액 > 2000")["total"]["금액"] == 5500


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0.1", "0.2"], 0.3),
        (['"1,200"', "(200)"], 1000),
        (["₩500", "▲100"], 400),
        (['"1.200,5"', "2.500"], 3700.5),
    ],
)
def test_sums_are_exact_however_the_amounts_are_typed(workspace, cells, expected):
    workspace.make({"a.csv": "item,amount\n" + "".join(f"x,{cell}\n" for cell in cells)})
    assert workspace.sayso("total", "a.csv", "--sum", "amount").data["total"]["amount"] == expected


def test_what_is_no_number_is_named_and_in_no_sum(workspace):
    workspace.make({"a.csv": "item,amount\na,1\nb,2\nc,미정\nd,4\n"})
    ran = workspace.sayso("total", "a.csv", "--sum", "amount")
    assert ran.data["total"]["amount"] == 7
    assert ran.rules == ["cell.not_number"]


def test_a_column_that_is_not_there_is_no_zero(workspace):
    ran = workspace.make(teams()).sayso("total", "in", "--sum", "수수료")
    assert ran.code and "column.missing" in ran.rules


@pytest.mark.parametrize(
    ("condition", "holds", "offered"),
    [
        ("'2027-12-01' <= 일자 < '2028-01-01'", "2026-11-30 to 2026-12-02", "2027-01-01"),
        ("부서 == '영업팀'", "영업, 총무", "영업팀 → 영업"),
        ("금액 > 5000", "1000 to 3000", ""),
    ],
)
def test_where_no_row_is_left_the_column_is_described(workspace, condition, holds, offered):
    ran = workspace.make(teams()).sayso("total", "in", "--where", condition)
    assert ran.rules == ["table.no_match"] and holds in ran.findings[0]["message"]
    assert offered in str(ran.report)


@pytest.mark.parametrize(
    ("header", "added"),
    [
        (["Reference", "Cost Center", "Account", "Net"], ["Net"]),
        (["Oct", "Nov", "12월", "Q4 Total"], ["Oct", "Nov", "12월", "Q4 Total"]),
        (["계정", "Debit", "Credit", "Fee"], ["Debit", "Credit", "Fee"]),
    ],
)
def test_the_default_sums_are_of_amounts_and_not_of_codes(workspace, header, added):
    rows = [["who", *header], ["a", "4010", "110", "5001", "7"], ["b", "4020", "120", "5002", "9"]]
    ran = workspace.make({"a.csv": "\n".join(map(",".join, rows))}).sayso("total", "a.csv")
    assert list(ran.data["total"]) == ["Count", *added]


@pytest.mark.parametrize(("order", "month"), [("dmy", "2026-11"), ("mdy", "2026-10")])
def test_the_date_order_settles_only_what_a_table_leaves_open(workspace, order, month):
    workspace.make({"in/a.csv": "Date,Amount\n10/11/2026,1"})
    workspace.make({"in/b.csv": "Date,Amount\n25/03/2026,2\n01/03/2026,3"})
    ran = workspace.sayso("total", "in", "--per", "month", "--date-order", order)
    assert {row["Date"]: row["Amount"] for row in ran.data["rows"]} == {"2026-03": 5, month: 1}
