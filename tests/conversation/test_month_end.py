"""A clerk's month end: a line does the job that was meant, or says that it cannot."""

from datetime import date

import pytest

from tests.conversation.office import changes

HEAD = "사용일자,부서,계정과목,금액\n"
FILES = {
    "제출/인사팀_경비.csv": HEAD + "2019-03-02,인사팀,식대,1000\n2019-02-02,인사팀,교통비,20\n",
    "제출/총무팀_경비.csv": HEAD + "2019-03-05,총무팀,식대,300\n",
    "제출/홍보팀.csv": HEAD + "2019-03-09,홍보팀,비품,4000\n",
    "원장.csv": HEAD + "2019-03-02,인사팀,식대,1000\n2019-02-02,재무팀,교통비,20\n",
    "팀목록.csv": "부서\n인사팀\n총무팀\n홍보팀\n법무팀\n",
    "서명본/계약서.txt": "계약",
    "invoices/청구서_5월.txt": "금액: 726,000원\n",
    "invoices/invoice-march.txt": "금액: 5,000원\n",
    "invoices/가람.txt": "날짜: 2019-07-07\n공급자 상호: 가람\n금액: 1,000원\n",
    "invoices/도담.txt": "금액: 2,000원\n",
    "invoices/새봄.txt": "금액: 3,000원\n",
    "logo.png": "l",
    "memo.txt": "m",
}
COMBINE = "제출 폴더 파일 전부 취합해줘"


@pytest.fixture
def office(workspace):
    """The tables are of three years ago, which no month alone would mean."""
    year = str(date.today().year - 3)
    return workspace.make({path: text.replace("2019", year) for path, text in FILES.items()})


def line_of(plan):
    return " && ".join(step.line for step in plan.steps)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("3월경비취합.xlsx로 저장해줘", "3월경비취합.xlsx"),
        ("3월 경비 취합.xlsx로 저장해줘", "3월 경비 취합.xlsx"),
        ("3월 취합본으로 저장", "3월 취합본.xlsx"),
        ("파일 이름은 3월경비취합으로 해줘", "3월경비취합.xlsx"),
        ("save it as march.xlsx", "march.xlsx"),
    ],
)
def test_a_name_is_for_the_waiting_plans_output(talk, line, name):
    plan = talk.say("원장.csv 부서별 합계 내줘", COMBINE, line)
    assert [step.name for step in plan.steps] == ["combine"]
    assert changes(plan) == {f"write /{name}"}


def test_a_file_that_is_left_out_of_a_result_is_said_to_be(talk):
    [notice] = talk.say(COMBINE, "홍보팀은 빼고").notices
    assert "홍보팀.csv" in notice.message


@pytest.mark.parametrize("line", ["아니 제출 폴더에 있는 거 전부 다", "no, everything in 제출"])
def test_everything_takes_back_the_words_that_chose(talk, line):
    plan = talk.say("제출 폴더에 있는 경비 파일 하나로 합쳐줘", line)
    assert plan.steps[0].values["paths"] == ["제출"]


@pytest.mark.parametrize(
    "line", ["지운 파일 다시 살려줘", "삭제한 거 취소해줘", "bring back the file I deleted"]
)
def test_undo_goes_to_the_job_that_is_named(talk, office, line):
    talk.say("rm logo.png", "yes", "mv memo.txt 서명본/", "yes", line, "yes")
    assert {"logo.png", "서명본/memo.txt"} <= office.tree().keys()


def test_undo_of_a_job_that_was_not_done_undoes_no_other(talk):
    assert talk.say("mv memo.txt 서명본/", "yes", "undo the rename").outcome == "refused"


def test_an_output_that_an_undo_brought_back_can_be_replaced(office):
    total = ("total", "원장.csv", "--by", "부서", "-o", "집계.xlsx")
    for words in (total, (*total, "--by", "계정과목"), ("undo",), total):
        assert office.sayso(*words).code == 0, words


@pytest.mark.parametrize(
    ("line", "condition"),
    [
        ("원장에서 식대만 얼마야?", '`계정과목` in [""식대""]'),
        ("how much is 식대 in 원장.csv?", '`계정과목` in [""식대""]'),
        ("원장에서 재무팀 빼고 부서별 합계", '`부서` not in [""재무팀""]'),
        ("total 원장.csv by 부서 except 인사팀", '`부서` not in [""인사팀""]'),
        ("원장.csv에서 3월 합계 얼마야?", f"'{date.today().year - 3}-03-01' <="),
        ("total for March in 원장.csv", f"'{date.today().year - 3}-03-01' <="),
        ("원장.csv에서 올해 3월 합계 얼마야?", f"'{date.today().year}-03-01' <="),
    ],
)
def test_a_value_or_a_month_chooses_rows(talk, line, condition):
    plan = talk.say(line)
    assert plan.outcome == "ran"
    assert condition in line_of(plan)


def test_a_value_that_no_row_has_is_asked_about_and_the_question_can_be_left(talk):
    assert talk.say("원장에서 법무팀 빼고 부서별 합계").outcome == "question"
    assert talk.say("원장.csv에서 3월 합계 얼마야?").outcome == "ran"


@pytest.mark.parametrize(
    "line", ["원장.csv 부서별로 시트 나눠줘", "split 원장.csv into sheets by 부서"]
)
def test_sheets_are_of_one_workbook(talk, line):
    assert changes(talk.say(line)) == {"write /원장_부서.xlsx"}


def test_an_offered_column_is_taken_by_its_name(talk):
    plan = talk.say("원장.csv 담당자별 합계 내줘", "계정과목")
    assert line_of(plan) == "total 원장.csv --by 계정과목"


@pytest.mark.parametrize(
    "line",
    [
        "팀목록에 있는 부서 중에 제출 폴더에 안 낸 곳 알려줘",
        "팀목록.csv랑 제출 폴더 비교해서 안 낸 팀 찾아줘",
        "compare 팀목록.csv with the 제출 folder and find who is missing",
    ],
)
def test_who_has_sent_nothing(talk, line):
    assert line_of(talk.say(line)) == "combine 제출 --expect 팀목록.csv"


@pytest.mark.parametrize(
    "line", ["팀목록.csv랑 서명본 폴더 대조해줘", "compare 팀목록.csv with the 서명본 folder"]
)
def test_a_table_against_a_folder_of_documents_is_a_reconciliation(talk, line):
    assert sorted(line_of(talk.say(line)).split()) == ["reconcile", "서명본", "팀목록.csv"]


def test_a_month_beside_a_name_is_part_of_it(talk):
    assert talk.say("청구서 5월 금액이 얼마야?").steps[0].values["paths"] == [
        "invoices/청구서_5월.txt"
    ]


def test_a_month_with_no_year_fits_the_documents(talk):
    plan = talk.say("invoices 폴더에서 날짜가 7월인 파일 찾아줘")
    assert f"'{date.today().year - 3}-07-01' <=" in line_of(plan)


def test_a_word_for_the_folder_means_all_that_is_in_it(talk):
    plan = talk.say("list the amount of the invoices in invoices")
    assert plan.steps[0].values["paths"] == ["invoices"]


def test_a_word_that_no_file_has_never_picks_one_by_a_guess(talk):
    assert talk.say("invoices에 있는 계산서들 금액 뽑아서 엑셀 목록 만들어줘").outcome == "question"
    assert len(talk.say("네").steps[0].values["paths"]) == 5


def test_files_that_a_word_leaves_out_of_one_table_are_named(talk):
    [notice] = talk.say("제출 폴더에 있는 경비 파일들 하나로 합쳐줘").notices
    assert "홍보팀.csv" in notice.message
