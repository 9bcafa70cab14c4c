"""Some of a table's columns or rows, and one text for every copy of a form."""

import pytest

from sayso.session import Session
from tests.tables.sheets import values

ROSTER = "이름,반,상태,수강료\n김가,A,재원,100\n이나,A,퇴원,300\n박다,B,재원,200\n"


@pytest.fixture
def academy(workspace):
    workspace.make({"list.csv": ROSTER, "form.txt": "{{이름}}: {{납부 기한}}까지, {{반}}"})
    return workspace


def test_columns_lists_only_those_in_that_order_and_sums_nothing(academy):
    ran = academy.sayso("total", "list.csv", "--columns", "수강료, 이름", "-o", "out.xlsx")
    assert ran.data["total"] == {"Count": 3}
    saved = values(academy.root / "out.xlsx")
    assert saved == [["수강료", "이름"], [100, "김가"], [300, "이나"], [200, "박다"]]


def test_columns_that_are_not_listed_still_choose_and_rank(academy):
    words = "--columns", "이름", "--where", "상태 == '재원'", "--top", "1"
    assert academy.sayso("total", "list.csv", *words).data["rows"] == [{"이름": "박다"}]


def test_split_takes_only_the_rows_that_meet_the_condition(academy):
    ran = academy.sayso("split", "list.csv", "--by", "반", "--where", "상태 != '퇴원'", "-d", "out")
    assert [row[0] for row in values(academy.root / "out/list_A.xlsx")] == ["이름", "김가"]
    assert "1 of 3 rows" in ran.findings[0]["message"]


def test_reconcile_holds_the_condition_against_the_table_that_has_its_columns(academy):
    academy.make({"paid.csv": "이름,수강료\n김가,100\n최라,50\n"})
    ran = academy.sayso("reconcile", "paid.csv", "list.csv", "--where", "상태 == '재원'")
    assert [row["이름"] for row in ran.data["rows"]] == ["최라", "박다"]
    assert ran.data["leftOut"] == {"first": 0, "second": 1}
    assert "1 of 3 rows of list" in ran.output
    both = academy.sayso("reconcile", "paid.csv", "list.csv", "--where", "수강료 >= 100")
    assert both.data["leftOut"] == {"first": 1, "second": 0}


def test_the_file_of_a_row_that_was_left_out_is_no_stray(academy):
    academy.make({"in/김가.txt": "", "in/이나.txt": ""})
    ran = academy.sayso("reconcile", "list.csv", "in", "--where", "상태 == '재원'")
    assert ran.data["counts"] == {"agree": 1, "differ": 0, "only_first": 1, "only_second": 0}


@pytest.mark.parametrize("job", ["split list.csv --by 반", "reconcile list.csv list.csv"])
@pytest.mark.parametrize(
    ("where", "rule"), [("상태 == '휴원'", "table.no_match"), ("학년 > 1", "column.missing")]
)
def test_a_condition_that_cannot_be_met_stops_the_job(academy, job, where, rule):
    assert academy.sayso(*job.split(), "--where", where).rules == [rule]


def test_a_text_that_is_set_goes_into_every_copy_also_in_a_columns_place(academy):
    words = "--set", "납부기한=1월 10일", "--set", "반=a=01", "--to", "{n}", "-d", "out"
    academy.sayso("fill", "form.txt", "--table", "list.csv", *words)
    assert academy.tree()["out/3.txt"] == "박다: 1월 10일까지, a=01"


def test_a_text_for_no_mark_is_refused(academy):
    ran = academy.sayso("fill", "form.txt", "--table", "list.csv", "--set", "기한=내일")
    assert ran.rules == ["fill.no_mark"]


def test_a_late_column_is_offered_too(workspace):
    workspace.make({"a.csv": "a,b,c,d,e,f,g,h,i,상태\n1,2,3,4,5,6,7,8,9,재원\n"})
    plan = Session(workspace.root).run("total a.csv --by 재원생")
    assert "상태" in [offer.label for offer in plan.offers]


def test_a_list_of_scores_has_no_sum_and_a_word_among_them_is_no_slip(workspace):
    scores = "".join(f"학생{n},{n}0,100\n" for n in range(1, 10))
    workspace.make({"a.csv": f"이름,영어,수강료\n{scores}이나,결시,100\n"})
    ran = workspace.sayso("total", "a.csv", "--where", "영어 < 30", "--rows")
    assert ran.data["total"] == {"Count": 2, "수강료": 200}
    [absent] = ran.findings
    assert "결시" in absent["message"] and not absent.get("suggestion")


@pytest.mark.parametrize("words", ["--by Who", "--columns Who,Amount"])
def test_the_money_of_a_column_has_the_same_decimals(workspace, words):
    workspace.make({"a.csv": "Who,Amount\nA,1275\nB,1488.90\nC,15808.95\n"})
    lines = workspace.sayso("total", "a.csv", *words.split()).output.splitlines()
    assert [line.split()[-1] for line in lines[1:4]] == ["1,275.00", "1,488.90", "15,808.95"]
