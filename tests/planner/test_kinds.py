"""Each kind of request that people bring, in both languages, and none answered with another job."""

import os
import time

import pytest

from sayso import Session
from sayso.planning.builtin import index
from tests.support import needs_births, unzipped, zipped


@pytest.fixture
def desk(workspace):
    workspace.make({"Downloads/견적서_1.pdf": "1", "Downloads/lease.pdf": "lease"}, age_days=90)
    return workspace.make(
        {
            "Desktop/a.txt": "one\ntwo\nthree\n",
            "Desktop/screenshot 1.png": "s1",
            "Desktop/screenshot 2.png": "s2",
            "Downloads/견적서_2.pdf": "2",
            "Downloads/budget.xlsx": "xl",
            "Downloads/photos.zip": zipped({"beach.jpg": "b"}),
            "카카오톡 받은 파일/KakaoTalk_1.jpg": "k",
            "카카오톡 받은 파일/명단.csv": "a,b",
            "Clients/대한물산/세금계산서_3월.pdf": "t",
            "Clients/누리상사/세금계산서_4월.pdf": "u",
            "Mail/invoice_03.pdf": "i3",
            "Mail/invoice_04.pdf": "i4",
            "Mail/letter.txt": "l",
            "bills/": "",
        }
    )


SHOTS = ["Desktop/screenshot 1.png", "Desktop/screenshot 2.png"]
INVOICES = ["Mail/invoice_03.pdf", "Mail/invoice_04.pdf"]
TAX = ["Clients/대한물산/세금계산서_3월.pdf", "Clients/누리상사/세금계산서_4월.pdf"]


def into(folder, paths):
    return [f"{folder}/{path.rpartition('/')[2]}" for path in paths]


@pytest.mark.parametrize(
    ("line", "gone", "new"),
    [
        ("바탕화면 a.txt 삭제", ["Desktop/a.txt"], []),
        (
            "카톡 받은 사진 바탕화면으로 이동",
            ["카카오톡 받은 파일/KakaoTalk_1.jpg"],
            ["Desktop/KakaoTalk_1.jpg"],
        ),
        ("대한물산 세금계산서 바탕화면에 복사", [], ["Desktop/세금계산서_3월.pdf"]),
        ("delete the desktop screenshots", SHOTS, []),
        ("copy the invoices to Desktop", [], into("Desktop", INVOICES)),
        (
            'move the invoices to a new folder called "invoices"',
            INVOICES,
            into("invoices", INVOICES),
        ),
        ("copy a.txt to Taxes/2025", [], ["Taxes/2025/a.txt"]),
        ("a.txt를 Mail 안에 보낸것 폴더 만들어서 복사해줘", [], ["Mail/보낸것/a.txt"]),
        ("make a folder Mail and copy a.txt there", [], ["Mail/a.txt"]),
        ("1월부터 3월까지 폴더 만들어줘", [], ["1월/", "2월/", "3월/"]),
        ("create folders project_1 to project_3", [], ["project_1/", "project_2/", "project_3/"]),
        ("다운로드에서 견적서는 최신 것만 남기고 지워줘", ["Downloads/견적서_1.pdf"], []),
        ("keep only the newest 견적서 in Downloads", ["Downloads/견적서_1.pdf"], []),
        ("flatten Clients", TAX, [*into("Clients", TAX), "Clients/대한물산/", "Clients/누리상사/"]),
        (
            "zip each folder in Clients separately",
            [],
            ["Clients/대한물산.zip", "Clients/누리상사.zip"],
        ),
        (
            "Clients 안의 폴더들 각각 따로 압축해줘",
            [],
            ["Clients/대한물산.zip", "Clients/누리상사.zip"],
        ),
        (
            "rename the screenshots to shot and number them",
            SHOTS,
            ["Desktop/shot_01.png", "Desktop/shot_02.png"],
        ),
        (
            "a.txt 이름 뒤에 오늘 날짜 붙여줘",
            ["Desktop/a.txt"],
            [time.strftime("Desktop/a_%Y-%m-%d.txt")],
        ),
    ],
)
def test_changes(desk, line, gone, new):
    before = desk.tree()
    ran = desk.ask(line)
    assert ran.data["outcome"] == "ran", ran.findings
    assert desk.tree().keys() == before.keys() - set(gone) | set(new)


@pytest.mark.parametrize(
    ("line", "shows", "hides"),
    [
        ("show the last line of a.txt", "three", "two"),
        ("a.txt 첫 줄만 보여줘", "one", "two"),
        ("what's in photos.zip?", "beach.jpg", "lease"),
        ("photos.zip 안에 뭐 들었어?", "beach.jpg", "lease"),
        ("다운로드에 종류별로 몇 개야?", "PDF", "lease"),
        ("a.txt 글자 수 세어줘", "11", "one"),
        ("how many words are in a.txt?", "Words: 3", "one"),
    ],
)
def test_answers(desk, line, shows, hides):
    output = desk.ask(line).data["steps"][-1]["output"]
    assert shows in output and hides not in output


@pytest.mark.parametrize("line", ["다운로드 폴더 정리해줘", "tidy up my downloads"])
def test_a_vague_tidy_gets_a_plan_and_the_other_ways(desk, line):
    data = desk.sayso("ask", line, "--dry-run").data
    homes = {
        os.path.basename(c["path"]): os.path.dirname(c["to"]) for c in data["changes"] if "to" in c
    }
    assert homes["lease.pdf"] == homes["견적서_1.pdf"] != homes["budget.xlsx"]
    assert len(data["offers"]) >= 3


@pytest.mark.parametrize(
    "line",
    [
        "convert lease.pdf to Word",
        "delete the photos taken last year",
        pytest.param(
            "delete the pdfs in Downloads that I downloaded more than a month ago",
            marks=needs_births,
        ),
        "merge the invoices into one PDF",
        "주민번호 들어있는 파일 지워줘",
        "hi",
    ],
)
def test_no_other_job_is_done_or_offered_in_its_place(desk, line):
    before, session = desk.tree(), Session(desk.root)
    plan = session.ask(line, yes=True)
    assert plan.outcome in ("question", "refused") and desk.tree() == before
    assert line not in plan.findings[-1].message
    assert {step.name for offer in plan.offers for step in offer.steps} <= {
        "help",
        "cat",
        "zip",
        "doc2md",
    }


def test_what_cannot_be_done_is_named_with_the_nearest_that_can(desk):
    session = Session(desk.root)
    plan = session.plan("email letter.txt to my boss")
    assert "cannot send" in plan.error.message
    session.accept(session.choose(plan, 1))
    assert list(unzipped(desk.tree()["Mail/letter.zip"])) == ["letter.txt"]


def test_a_search_for_a_name_goes_on_past_its_time(desk, monkeypatch):
    monkeypatch.setattr(index, "WALK_SECONDS", 0)
    assert desk.ask("show me the letter").data["steps"][0]["output"] == "l"


def test_restoring_everything_undoes_no_other_plan(desk):
    for line in ("rm Desktop/a.txt", "mv Mail/letter.txt bills/", "rm Downloads/lease.pdf"):
        desk.sayso(*line.split())
    desk.ask("restore everything in the trash")
    assert {"Desktop/a.txt", "bills/letter.txt", "Downloads/lease.pdf"} <= desk.tree().keys()


def test_a_comparison_runs_from_old_to_new(desk):
    desk.make({"march.txt": "a", "april.txt": "b"})
    [step] = desk.ask("what is different in april.txt compared to march.txt?").data["steps"]
    assert step["args"] == "march.txt april.txt"


def test_a_sort_of_document_hides_no_match(desk):
    desk.make({"agreement.txt": "no fee", "memo.txt": "a penalty applies"})
    assert "memo.txt" in desk.ask("which contract mentions penalty?").data["steps"][0]["output"]
