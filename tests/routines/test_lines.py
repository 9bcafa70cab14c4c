"""What is said of routines, what is said of a time, and what is neither."""

import os
import time

import pytest

from sayso.session import Session
from sayso.session.routines.patterns import pattern, rules
from tests.conversation.office import changes

ROUTINE = "sayso routine 1\n\nrun: cp top.pdf Out/\n"


@pytest.fixture
def kept(office, clerk):
    office.make({f"Routines/{name}.routine.txt": ROUTINE for name in ("월말마감", "month-end")})
    for name in ("a", "b", "c"):
        clerk.do(f"mkdir {name}")
    return clerk


@pytest.mark.parametrize(
    ("table", "name"), [(table, name) for table, rows in rules().items() for name in rows]
)
def test_each_rule_matches_its_examples(table, name):
    _, *examples = rules()[table][name]
    rule = pattern(table, name)
    assert examples and all(map(rule.fullmatch if table == "line" else rule.search, examples))


SAID = {
    "cp top.pdf Out/": [
        "월말마감 해줘",
        "월말마감해줘",
        "월말 마감 ㄱㄱ",
        "월말마감",
        "월말마감 좀 돌려주세요!",
        "월말마감 하자",
        "월말마감 루틴 실행",
        "이제 월말마감 시작하자",
        "월말마감 부탁해",
        "월말마감 해줄래?",
        "'월말마감' 실행해줘",
        "월말마감 한번 더 해줘",
        "루틴 월말마감 돌려",
        "run month-end",
        "Run Month End please",
        "do month end",
        "can you run my month-end routine?",
        "time for month-end",
        "routine run month end",
    ],
    "routine save 주간정리": [
        "방금 한 거 주간정리로 저장해줘",
        "방금한거 주간정리로 저장",
        "방금 거 주간정리라고 기억해둬",
        "이거 주간정리 루틴으로 만들어줘",
        "이 작업 주간정리라는 이름으로 저장해 주세요",
        "주간정리로 저장해줘",
        "방금 한 걸 루틴으로 저장해줘. 이름은 주간정리",
        "주간정리 루틴으로 등록해줘",
        "아까 한 거 '주간정리'로 저장",
        "방금 한 거 주간정리 루틴으로 저장해줘",
        "방금 한 작업을 주간정리로 저장해 줄래?",
    ],
    "routine save 주간정리 --last 3": [
        "방금 한 세 가지 주간정리로 저장해줘",
        "방금 한 3개 주간정리로 저장",
        "지금까지 한 거 주간정리로 저장해줘",
        "방금 한 거 전부 주간정리로 저장해줘",
        "최근 세 단계를 묶어서 주간정리로 저장해줘",
        "오늘 한 거 다 주간정리로 기억해",
    ],
    "routine save tidy": [
        "save that as tidy",
        "save what I just did as tidy",
        "remember this as a routine called tidy",
        "make that a routine called tidy",
        "turn what I just did into a routine named tidy",
        "save the last step as the tidy routine",
        "create a routine called tidy from that",
    ],
    "routine save tidy --last 3": [
        "save everything I just did as tidy",
        "keep the last three steps as tidy",
        "save the last 3 things I did as tidy please",
        "save all that as tidy",
        "save these steps as tidy",
    ],
    "routine list": [
        "루틴 목록",
        "루틴 뭐 있지?",
        "저장된 루틴 보여줘",
        "show my routines",
        "routines",
    ],
    "routine show 월말마감": ["월말마감 루틴 보여줘", "월말마감 내용 알려줘", "월말마감이 뭐였지"],
    "routine show month-end": ["what does month-end do?", "what's in the month-end routine"],
    "routine remove 월말마감": [
        "월말마감 루틴 삭제",
        "월말마감 루틴은 이제 지워줘",
        "월말마감 없애줘",
    ],
    "routine remove month-end": ["forget the month-end routine", "routine remove month end"],
    "routine skip 월말마감": ["이번 달은 월말마감 건너뛰자", "월말마감 패스"],
    "routine schedule 월말마감 never": ["월말마감 알림 꺼줘"],
    'routine schedule 월말마감 "last day"': [
        "매월 말일에 월말마감 해줘",
        "월말마감 매달 말일마다 알려줘",
    ],
    'routine schedule month-end "day 25"': [
        "remind me to run month-end on the 25th of every month"
    ],
    "routine save 주간정리 --when friday": ["방금 한 거 매주 금요일마다 주간정리로 저장해줘"],
}


@pytest.mark.parametrize(("line", "step"), [(one, step) for step in SAID for one in SAID[step]])
def test_it_can_be_said(kept, line, step):
    assert [one.line for one in kept.session.plan(line).steps] == [step]


@pytest.mark.parametrize(
    "line",
    [
        "엑셀로 저장해줘",
        "save that as an Excel file",
        "방금 한 거 엑셀로 저장해줘",
        "save it as report.xlsx",
        "save that as csv",
        "방금 거 바탕화면으로 저장해줘",
        "그거 PDF로 저장해줘",
        "이거 Archive로 저장해줘",
        "월말마감 폴더 만들어줘",
        "make a folder called month-end",
        "make a folder for every month",
        "zip Scans, we get new ones every day",
        "find the weekly report",
        "월별로 정리해줘",
        '"매주 금요일" 들어간 문서 찾아줘',
        "루틴 폴더 만들어줘",
        "which files mention every friday",
        "운동 루틴 파일 찾아줘",
        "매일경제 폴더 만들어줘",
        "rename memo.txt to daily",
        "매주 회의 폴더 보여줘",
        "find the workout routine",
        "delete the workout routine",
        "매월 25일이 나오는 문서 찾아줘",
        "make a folder called routines",
    ],
)
def test_other_requests_are_left_to_the_planner(office, kept, line):
    office.make({"매주 회의/a.txt": "a", "workout routine.txt": "w"})
    plan = kept.session.plan(line)
    assert not [
        step for step in plan.steps if step.name == "routine" or step.args == "top.pdf Out/"
    ]


def test_a_folder_of_the_same_name_is_what_is_removed(office, kept):
    office.make({"월말마감/a.txt": "a"})
    assert changes(kept.say("월말마감 지워줘")) == {"trash /월말마감"}


@pytest.mark.parametrize(
    ("line", "when"),
    [
        ("매주 금요일마다 Scans pdf 지워줘", "friday"),
        ("금욜 퇴근때마다 Scans pdf 알아서 삭제되게", "friday 17:00"),
        ("Scans 폴더 pdf 매주 월요일, 목요일 오후 3시 반에 지워줘", "monday, thursday 15:30"),
        ("매월 말일 Scans 폴더 pdf 지워줘", "last day"),
        ("앞으로 매달 25일에 Scans pdf 자동으로 지워줘", "day 25"),
        ("매일 아침 9시에 Scans pdf 지워줘", "daily 09:00"),
        ("every Friday delete the pdfs in Scans", "friday"),
        ("Every Friday at 5pm, delete the pdfs in Scans", "friday 17:00"),
        ("delete the pdfs in Scans automatically every night at 11", "daily 23:00"),
        ("delete the pdfs in Scans on the last day of each month", "last day"),
        ("delete the pdfs in Scans every month from now on", "day 1"),
        ("delete the pdfs in Scans on mondays", "monday"),
    ],
)
def test_a_time_makes_a_routine_and_runs_nothing(office, line, when):
    before = office.tree()
    assert office.ask(line).data["outcome"] == "ran"
    [routine] = office.sayso("routine", "list").data["routines"]
    assert routine["when"] == when and not routine["due"] and "run: rm Scans" in routine["text"]
    assert office.tree().items() >= before.items()


@pytest.mark.parametrize(
    "line",
    [
        "격주 금요일마다 Scans pdf 지워줘",
        "delete the pdfs in Scans every other friday",
        "매월 첫째 월요일에 Scans pdf 지워줘",
        "매월 45일에 Scans pdf 지워줘",
    ],
)
def test_a_time_that_cannot_be_kept_is_refused(office, line):
    before = office.tree()
    assert office.ask(line).code == 2 and office.tree() == before


def test_the_time_outlasts_answers_and_amendments(office, clerk):
    clerk.do("every Friday copy Scans", "to Archive", "only the pdfs")
    assert not (office.root / "Archive/scan1.pdf").exists()
    [routine] = office.sayso("routine", "list").data["routines"]
    assert len(changes(clerk.say(f"run {routine['name']}"))) == 2


def test_a_plan_that_waits_can_be_put_on_a_schedule(office, clerk):
    clerk.do("delete the pdfs in Scans", "do that every Friday")
    assert (office.root / "Scans/scan1.pdf").exists()
    assert office.sayso("routine", "list").data["routines"][0]["when"] == "friday"


def test_it_is_offered_after_its_time_until_it_is_run_or_skipped(office, today):
    def opened(moment):
        today(moment)
        session = Session(office.root, door="terminal")
        return session, session.due_routines()

    today("2031-02-10 09:00")
    office.ask("매월 말일 오후 5시에 Scans pdf 지워줘")
    os.utime(next((office.root / "Routines").iterdir()), (time.time(),) * 2)
    assert opened("2031-02-28 16:59")[1] is None
    assert opened("2031-02-28 17:01")[1]
    session, due = opened("2031-03-04 09:00")
    session.cancel(session.choose(due, 1))
    session, due = opened("2031-03-05 09:00")
    assert (office.root / "Scans/scan1.pdf").exists()
    session.ask("1")
    assert session.ask("응").outcome == "ran" and not (office.root / "Scans/scan1.pdf").exists()
    assert opened("2031-03-30 09:00")[1] is None
    session, due = opened("2031-04-01 09:00")
    assert session.ask("2").outcome == "ran"
    assert opened("2031-04-02 09:00")[1] is None
