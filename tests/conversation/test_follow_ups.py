"""Answers, corrections and follow-ups, each read after the lines before it."""

import pytest

from tests.conversation.office import FILES, changes

TRASH_DOWNLOADED_PDFS = {"trash /Downloads/manual.pdf", "trash /Downloads/invoice.pdf"}
MOVE_PDFS = "move the pdfs in Downloads to Archive"


def sent(kind, folder, *names):
    return {f"{kind} /Downloads/{name} /{folder}/{name.rpartition('/')[2]}" for name in names}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["make a new folder", "Receipts"], {"mkdir /Receipts"}),
        (["delete budget.xlsx", "the one on the Desktop"], {"trash /Desktop/budget.xlsx"}),
        (["budget.xlsx 지워줘", "2번"], {"trash /Documents/budget.xlsx"}),
        (
            ["budget.xlsx 지워줘", "둘 다"],
            {"trash /Desktop/budget.xlsx", "trash /Documents/budget.xlsx"},
        ),
        (["다운로드에 있는 파일 다 지워줘", "그거 말고 pdf만 지워줘"], TRASH_DOWNLOADED_PDFS),
        (
            ["다운로드에 있는 파일 다 지워줘", "취소", "그거 말고 pdf만 지워줘"],
            TRASH_DOWNLOADED_PDFS,
        ),
        ([MOVE_PDFS, "except the manual"], sent("move", "Archive", "invoice.pdf")),
        ([MOVE_PDFS, "no, to Documents"], sent("move", "Documents", "invoice.pdf", "manual.pdf")),
        ([MOVE_PDFS, "copy instead"], sent("copy", "Archive", "invoice.pdf", "manual.pdf")),
        (
            [MOVE_PDFS, "subfolders too"],
            sent("move", "Archive", "invoice.pdf", "manual.pdf", "old/receipt.pdf"),
        ),
        (
            ["what's in Scans?", "delete the pdfs"],
            {"trash /Scans/scan1.pdf", "trash /Scans/scan2.pdf"},
        ),
        (["what's in Scans?", "제일 큰 거 지워"], {"trash /Scans/scan2.pdf"}),
        (["다운로드에 있는 pdf 지워줘", "네", "바탕화면도 똑같이"], {"trash /Desktop/poster.pdf"}),
        (
            ["delete the pdfs in Downloads", "yes", "do the same in Desktop"],
            {"trash /Desktop/poster.pdf"},
        ),
        (
            ["move todo.txt to Archive and memo.txt to Documents", "skip it"],
            {"move /memo.txt /Documents/memo.txt"},
        ),
        (
            ["move todo.txt to Archive and memo.txt to Documents", "1"],
            {"move /todo.txt /Archive/todo (2).txt", "move /memo.txt /Documents/memo.txt"},
        ),
    ],
)
def test_the_last_line_gives_a_plan_that_waits(talk, office, lines, expected):
    talk.say(*lines[:-1])
    before = office.tree()
    plan = talk.say(lines[-1])
    assert (plan.outcome, changes(plan)) == ("planned", expected)
    assert office.tree() == before


def test_an_amendment_says_what_changed_and_withdraws_the_old_plan(talk):
    first = talk.say(MOVE_PDFS)
    [notice] = talk.say("except the manual").notices
    assert notice.rule_id == "plan.amended"
    assert "manual.pdf" in notice.message and "invoice.pdf" not in notice.message
    assert talk.session.confirm(first.id).error.rule_id == "plan.stale"


def test_the_folder_that_was_listed_is_in_focus(talk):
    talk.say("what's in Scans?")
    assert (talk.session.cwd, talk.session.focus) == ("/", "/Scans")


@pytest.mark.parametrize("yes", ["네", "go ahead"])
def test_a_yes_runs_the_plan_once(talk, office, yes):
    assert talk.say("delete memo.txt", yes).outcome == "ran"
    assert talk.say(yes).is_reply
    assert FILES.keys() - office.tree().keys() == {"memo.txt"}


@pytest.mark.parametrize("no", ["취소", "no", "undo that"])
def test_a_no_cancels_the_plan_and_undoes_nothing(talk, office, no):
    talk.say("mkdir kept", "yes")
    assert talk.say("delete memo.txt", no).outcome == "cancelled"
    assert talk.say("yes").is_reply
    assert office.tree() == FILES | {"kept/": ""}


@pytest.mark.parametrize(
    "line", ["thanks", "고마워요", "안녕하세요", "hello", "7", "yes sir, okay"]
)
def test_small_talk_is_no_consent_and_costs_no_plan(talk, office, line):
    assert talk.say("delete memo.txt", line).outcome == "refused"
    assert office.tree() == FILES
    assert talk.say("yes").outcome == "ran"


def test_a_line_that_starts_with_a_digit_picks_no_choice(talk):
    assert not changes(talk.say("budget.xlsx 지워줘", "2023 결산"))


def test_a_long_file_goes_on_or_goes_to_a_place(talk, office):
    office.make({"규정.txt": "".join(f"제{n}조 (목적)\n내용 {n}\n" for n in range(1, 1500))})
    first = talk.say("규정.txt 보여줘").outcomes[0].output
    second = talk.say("더 보여줘").outcomes[0].output
    assert "제1조" in first and "제1조" not in second and "조 (목적)" in second
    assert talk.say("42조 보여줘").outcomes[0].output.startswith("제42조")


def test_a_list_is_saved_as_a_workbook(talk):
    [change] = changes(talk.say("what's in Scans?", "엑셀로 저장해줘"))
    assert change.startswith("write ") and change.endswith(".xlsx")


def test_the_trash_is_searched_and_restored_by_the_number_shown(talk, office):
    office.make({"계약서.txt": "c"})
    for name in ("memo.txt", "todo.txt", "계약서.txt", "top.pdf"):
        talk.say(f"rm {name}", "yes")
    found = talk.say("휴지통에 계약서 있어?").outcomes[0].output
    assert "계약서.txt" in found and "memo.txt" not in found and "#3" in found
    talk.say("restore 3", "yes")
    assert {"memo.txt", "todo.txt", "계약서.txt", "top.pdf"} & office.tree().keys() == {
        "계약서.txt"
    }


def test_one_file_of_a_plan_comes_back(talk, office):
    talk.say("delete the pdfs in Downloads", "yes", "manual.pdf만 원래대로", "네")
    assert FILES.keys() - office.tree().keys() == {"Downloads/invoice.pdf"}


def test_questions_about_sayso_get_replies_with_sentences_that_work(talk):
    assert talk.say("안녕하세요").is_reply
    how = talk.say("how do I make a folder?")
    assert how.is_reply and changes(talk.say(how.error.message.split('"')[1]))
    samples = talk.say("no", "what can you do?").outcomes[0].output.splitlines()[1:]
    assert len(samples) > 5
    for sample in samples:
        plan = talk.session.plan(sample)
        assert "undo" in sample or plan.outcome == "planned", sample
        talk.session.cancel(plan)
