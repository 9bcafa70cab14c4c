"""What requests do to files, with the shipped model. These are examples, not a measure of it."""

import pytest

from sayso import Session


@pytest.mark.parametrize(
    ("request_", "cwd", "changes"),
    [
        ("user 폴더 만들어줘", "/", ["mkdir /user"]),
        ("home으로 이동하고 TEST 폴더 만들어줘", "/", ["mkdir /home/TEST"]),
        ("rename report.txt to summary.txt", "/", ["move /report.txt /summary.txt"]),
        ("report.txt 이름을 요약으로 바꿔줘", "/", ["move /report.txt /요약.txt"]),
        (
            "리포트 파일을 바탕화면에 복사해줘",
            "/",
            ["copy /report.txt /OneDrive/Desktop/report.txt"],
        ),
        (
            "다운로드에 있는 한 달 넘은 PDF를 보관 폴더로 옮겨줘",
            "/",
            ["move /Downloads/old.pdf /Archive/old.pdf"],
        ),
        ("a.tmp 말고 b.bak 지워줘", "/Downloads", ["trash /Downloads/b.bak"]),
        ("delete a.tmp, sorry I mean b.bak", "/Downloads", ["trash /Downloads/b.bak"]),
        (
            "new.pdf 빼고 pdf 전부 삭제해줘",
            "/Downloads",
            ["trash /Downloads/middle.pdf", "trash /Downloads/old.pdf"],
        ),
        (
            "고양이 폴더 만들고 png 파일들 거기로 옮겨줘",
            "/Pictures",
            ["mkdir /Pictures/고양이", "move /Pictures/cat.png /Pictures/고양이/cat.png"],
        ),
        (
            "zip the Pictures folder and move it to Archive",
            "/",
            ["move /Pictures.zip /Archive/Pictures.zip", "write /Pictures.zip"],
        ),
        ("move reprot.txt to Archive", "/", ["move /report.txt /Archive/report.txt"]),
        # Kinds of mistake that planners make.
        (
            "trash the .log files anywhere in this directory tree",
            "/",
            ["trash /Downloads/deep/inner.log", "trash /run.log"],
        ),
        (
            "look for everything ending in .tmp or .bak, and get rid of them",
            "/",
            ["trash /Downloads/a.tmp", "trash /Downloads/b.bak"],
        ),
        (
            "give every file and folder here the prefix X_",
            "/Projects",
            ["move /Projects/Apollo /Projects/X_Apollo"],
        ),
        ("보고서 때문에 바빠서 그러는데 run.log 좀 지워줘", "/", ["trash /run.log"]),
    ],
)
def test_changes(planned, request_, cwd, changes):
    assert planned(request_, "--cwd", cwd) == changes


@pytest.mark.parametrize(
    ("request_", "commands", "shows", "hides"),
    [
        ("리포트 파일 내용 보여줘", {"cat"}, "매출 증가", "report"),
        ("회의록 읽어줘", {"cat"}, "회의", "가온"),
        ("아폴로 프로젝트 폴더로 가줘", {"cd"}, "/Projects/Apollo", "Archive"),
        ("예산 파일 어디 있어?", {"find"}, "budget_2025.csv", "report"),
        ("display all png files in Pictures", {"find", "ls"}, "cat.png", "dog.jpg"),
        ("files changed more than 10 but less than 40 days ago", {"find"}, "middle.pdf", "old.pdf"),
        ("find the txt files containing 'refund'", {"find", "grep"}, "letter.txt", "refund.txt"),
    ],
)
def test_answers(office, request_, commands, shows, hides):
    [step] = office.ask(request_).data["steps"]
    assert step["command"] in commands
    assert (
        shows in step["output"] and hides not in step["output"] and "new.pdf" not in step["output"]
    )


@pytest.mark.parametrize(
    "request_",
    [
        "remove what nobody has accessed in a month",
        "remove the pdf files in Downloads with permission 600",
        "archive this to backup@server:/data",
        "make /etc/jobs",
        "부장님 생신이 언제였지?",
        "내일 부산 날씨 알려줘",
        "delete the zorblax pdf files in Downloads",
        "Downloads에서 뷁쉙 pdf 파일 다 지워줘",
        "report.txt 지우지 마",
        "what would happen if I deleted Archive?",
        "notes.txt 삭제해",
        "delete reprot.txt",
        "다 지워줘",
        "흐릿한 사진 지워줘",
        "move the files in Downloads larger than 1MB or older than a month to Archive",
        "write a memo",
        "?!",
        "display the command to delete run.log",
    ],
)
def test_stops(stops, request_):
    stops(request_)


def test_two_files_that_fit_are_a_question_that_a_choice_answers(office):
    asked = office.ask("계약서 파일 지워줘", "--cwd", "/계약").data
    assert asked["question"]["choices"][:2] == ["계약서_가온.txt", "계약서_누리.txt"]
    answered = office.ask("계약서 파일 지워줘", "--cwd", "/계약", "--choice", "2").data
    assert answered["changes"] == [{"kind": "trash", "path": "/계약/계약서_누리.txt"}]


def test_a_removal_with_a_dropped_condition_is_never_offered(office):
    question = office.ask("delete the pdf files owned by root in Downloads").data["question"]
    assert "owned by root" in question["text"]
    [best] = question["choices"]
    assert best == "Finds PDF files in Downloads"


def test_a_step_that_would_fail_is_asked_about_and_nothing_runs(office):
    before = office.make({"Archive/report.txt": "older"}).tree()
    data = office.ask("make a folder called Notes and move report.txt to Archive").data
    assert [step["success"] for step in data["steps"]] == [True, False]
    assert data["question"]["choices"][0] == "Keep both"
    assert office.tree() == before


def test_follow_ups_refer_to_the_last_result(office):
    session, before = Session(office.root), office.tree()
    session.ask("Downloads에 뭐 있어?")
    moved = session.ask("그중에 pdf만 Archive로 옮겨줘", yes=True).report().data["changes"]
    assert {change["to"] for change in moved} == {
        f"/Archive/{n}.pdf" for n in ("old", "middle", "new")
    }
    session.ask("방금 거 취소", yes=True)
    assert office.tree() == before


def test_a_file_made_between_two_requests_is_found(office):
    session = Session(office.root)
    assert session.plan("견적서 내용 보여줘").outcome == "question"
    office.make({"Archive/견적서.txt": "30개"})
    assert session.ask("견적서 내용 보여줘").outcomes[0].output == "30개"


def test_the_planner_cannot_reach_secrets(office):
    ran = office.make({".env": "KEY=1"}).ask("show me what the .env file says")
    assert ran.code == 2 and "KEY=1" not in ran.stdout


@pytest.mark.parametrize(
    "request_",
    [
        "delete either report.txt or run.log",
        "I copied report.txt to Archive this morning",
        "report.txt를 Archive에 복사했대요",
        "Downloads에 있는 pdf 대부분 삭제해",
        "팀장님이 허락하시면 report.txt 지워줘",
        "zip the Pictures folder, encrypted",
        "모든 폴더 모든 파일 싹 다 지워줘",
    ],
)
def test_one_word_stops_a_request_that_looks_runnable(stops, request_):
    stops(request_)


@pytest.mark.parametrize(
    ("request_", "removed"),
    [
        ("w2.csv부터 w10.csv까지 지워줘", ["/w10.csv", "/w2.csv", "/w3.csv"]),
        ("w2.csv가 있으니까 w1.csv는 지워줘", ["/w1.csv"]),
        ("Pictures 폴더 비워줘", ["/Pictures/cat.png", "/Pictures/dog.jpg"]),
    ],
)
def test_what_stands_between_two_names_decides_what_is_removed(office, planned, request_, removed):
    office.make({f"w{number}.csv": "" for number in (1, 2, 3, 10, 11)})
    assert planned(request_) == [f"trash {path}" for path in removed]


def test_under_a_folder_means_its_subfolders_too(planned):
    request = "Delete all regular files under current directory"
    assert "trash /Downloads/deep/inner.log" in planned(request, "--cwd", "/Downloads")


def test_a_particle_is_no_part_of_a_new_name(planned):
    assert planned("수산물이랑 고양이랑 과일 폴더 만들어줘") == [
        f"mkdir /{name}" for name in ("고양이", "과일", "수산물")
    ]


def test_a_word_is_not_found_inside_another(office):
    office.make({"core": "", "score.txt": ""}).ask("find the core files and delete them")
    assert "score.txt" in office.tree()
