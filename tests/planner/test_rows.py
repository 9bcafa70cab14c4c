"""Words about rows and values are honoured or asked about, and never passed over."""

import pytest

from sayso import Session

CARD = """이용일,가맹점명,사용자,이용금액
2026-11-30,김밥천국,김민준,1000
2026-12-03,스타벅스 역삼점,이서연,200
2026-12-10,스타벅스 강남점,김민준,30
2026-12-16,쿠팡,박도윤,4
"""
STAFF = "성명,부서,재직여부\n김민준,영업팀,재직\n이서연,총무팀,재직\n최지우,총무팀,퇴사\n"


@pytest.fixture
def say(workspace):
    workspace.make({"카드내역.csv": CARD, "직원 명단.csv": STAFF, "재직증명서.txt": "{{성명}}"})

    def last_plan(*lines):
        session = Session(workspace.root)
        *earlier, last = lines
        for line in earlier:
            session.ask(line)
        return session.ask(last, yes=True)

    return last_plan


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (["카드내역에서 스타벅스에서 쓴 거 합계"], 230),
        (["카드내역에서 가맹점명에 스타벅스 들어간 거 합계"], 230),
        (["카드내역에서 이서연이랑 박도윤 합계"], 204),
        (["카드내역에서 쿠팡이랑 김밥천국 빼고 합계"], 230),
        (["카드내역에서 사용자가 김민준인 건 빼고 이용금액 합산"], 204),
        (["카드내역에서 쿠팡이나 김밥천국에서 쓴 거 얼마"], 1004),
        (["카드내역에서 쿠팡 말고 나머지 합계"], 1230),
        (["카드내역 12월 합계 내줘", "11월은?"], 1000),
        (["카드내역에서 김민준이 쓴 거 얼마야", "박도윤만"], 4),
        (["카드내역 총 얼마 썼어?"], 1234),
        (["카드내역 합계 내줘", "12월 것만", "쿠팡은 빼고"], 230),
        (["카드내역에서 김민준이 쓴 거 얼마야", "이서연은?"], 200),
    ],
)
def test_a_total_is_of_the_rows_that_were_said(say, lines, total):
    assert f" {total:,}\n" in say(*lines).report().data["steps"][-1]["output"]


@pytest.mark.parametrize(
    ("lines", "people"),
    [
        (["직원 명단에서 퇴사한 사람 빼고 재직증명서 만들어줘"], {"김민준", "이서연"}),
        (["직원 명단으로 총무팀만 재직증명서 만들어줘"], {"이서연", "최지우"}),
        (["직원 명단으로 이서연 재직증명서 만들어줘"], {"이서연"}),
        (["직원 명단으로 재직증명서 만들어줘", "퇴사자는 빼고"], {"김민준", "이서연"}),
        (["직원 명단으로 이서언 재직증명서 만들어줘"], set()),
        (["직원 명단으로 물류팀만 재직증명서 만들어줘"], set()),
    ],
)
def test_forms_are_for_the_people_that_were_said(workspace, say, lines, people):
    before = workspace.tree()
    say(*lines)
    assert {text for path, text in workspace.tree().items() if path not in before} == people


@pytest.mark.parametrize(
    ("line", "label", "values"),
    [
        ("move the bills whose Status is paid to Done", "Status", ("Paid", "Unpaid")),
        ("bills 폴더에서 판정이 합격인 것 Done으로 옮겨줘", "판정", ("합격", "불합격")),
    ],
)
def test_a_value_is_not_found_in_its_opposite(workspace, line, label, values):
    workspace.make({f"bills/{n}.txt": f"{label}: {value}" for n, value in enumerate(values)})
    workspace.ask(line)
    assert workspace.tree().keys() == {"Done/0.txt", "bills/1.txt"}


def test_what_is_to_be_left_is_not_masked(workspace):
    workspace.make({"명단.csv": "주민번호,전화\n900101-1234568,010-5550-2345\n"})
    workspace.ask("명단.csv에서 주민번호만 가리고 전화번호는 그대로 둬")
    [copy] = (text for path, text in workspace.tree().items() if path != "명단.csv")
    assert "010-5550-2345" in copy and "1234568" not in copy


def test_what_follows_a_mask_that_waits_is_done_to_the_copies(workspace):
    workspace.make({"전달/명단.csv": "전화\n010-5550-2345\n"})
    session = Session(workspace.root)
    session.ask("전달 폴더 개인정보 가려줘")
    assert [step.line for step in session.ask("그거 압축해줘").steps][1:] == ["zip 전달_masked"]


def test_a_month_is_no_day_and_no_part_of_another_folders_name(workspace):
    names = ["계산서/2025-03-04_가.pdf", "계산서/2025-04-02_나.pdf", "급여_4월/a.pdf"]
    workspace.make({name: name for name in names})
    workspace.ask("계산서 폴더에서 4월 것만 4월분 폴더로 옮겨줘")
    assert workspace.tree().keys() == {names[0], "4월분/2025-04-02_나.pdf", names[2]}


def test_second_thoughts_undo_one_job(workspace):
    workspace.sayso("mkdir", "a")
    workspace.sayso("mkdir", "b")
    workspace.ask("아 아니다 원래대로 돌려놔")
    assert workspace.tree().keys() == {"a/"}


def test_a_search_goes_by_a_word_that_is_only_inside(workspace):
    workspace.make({"세금계산서_1.txt": "도담인쇄", "세금계산서_2.txt": "한결문구"})
    shown = workspace.ask("도담인쇄에서 온 세금계산서 찾아줘").data["steps"][0]["output"]
    assert "_1" in shown and "_2" not in shown


def test_a_csv_is_gathered_with_the_excel_files(workspace):
    workspace.make({"제출/가.csv": "팀,금액\n가,1\n", "제출/나.csv": "팀,금액\n나,20\n"})
    workspace.sayso("convert", "제출/가.csv", "--to", "xlsx")
    workspace.sayso("rm", "제출/가.csv")
    shown = workspace.ask("제출 폴더 엑셀 금액 합계 내줘").data["steps"][0]["output"]
    assert " 21\n" in shown


SALES = "Customer,Amount,Paid\nHill,500,Yes\nCafe,40,No\nHill,3,No\nMill,100,Yes\n"


@pytest.mark.parametrize(
    ("lines", "shown", "hidden"),
    [
        (["total sales.csv by customer", "only the unpaid ones"], "43", "Mill"),
        (["who are our top 2 customers in sales.csv?"], "Mill", "Cafe"),
        (["직원 명단에서 이서연 부서 알려줘"], "총무팀", "영업팀"),
        (["직원 명단.csv에서 성명이랑 부서만 뽑아줘"], "최지우", "퇴사"),
    ],
)
def test_a_question_about_a_table_is_answered_from_its_rows(workspace, say, lines, shown, hidden):
    workspace.make({"sales.csv": SALES})
    output = say(*lines).report().data["steps"][-1]["output"]
    assert shown in output and hidden not in output


def test_a_total_by_a_word_leaves_out_what_was_gathered_from_those_files(workspace):
    workspace.make({"in/a sales.csv": SALES, "in/b sales.csv": SALES.replace("500", "600")})
    workspace.sayso("combine", "in", "-o", "all sales.xlsx")
    assert " 1,386\n" in workspace.ask("total the sales sheets").data["steps"][0]["output"]


@pytest.mark.parametrize("line", ["which bills are overdue?", "which bills are due in 2020?"])
def test_a_due_date_is_the_one_inside(workspace, line):
    workspace.make({"bills/a.txt": "Due Date: 2020-03-01", "bills/b.txt": "Due Date: 2999-03-01"})
    shown = workspace.ask(line).data["steps"][0]["output"]
    assert "a.txt" in shown and "b.txt" not in shown


def test_the_word_before_a_figure_is_not_replaced_with_it(workspace):
    workspace.make({"안내.txt": "특강비 200,000원"})
    workspace.ask("안내.txt에서 특강비 200,000원을 220,000원으로 고쳐줘")
    assert workspace.tree() == {"안내.txt": "특강비 220,000원"}


def test_a_date_that_is_listed_among_labels_is_one(workspace):
    workspace.make({"Bills/a.txt": "Date: 2020-03-01\nVendor: Acme\nAmount: 5"})
    workspace.ask("rename the files in Bills by date, vendor and amount")
    assert workspace.tree().keys() == {"Bills/2020-03-01_Acme_5.txt"}


def test_a_form_takes_one_value_for_all(workspace, say):
    workspace.make({"안내문.txt": "{{성명}} {{기한}}"})
    say("직원 명단.csv로 안내문.txt 채워줘", "기한은 1월 10일로 넣어줘")
    assert "최지우 1월 10일" in workspace.tree().values()
