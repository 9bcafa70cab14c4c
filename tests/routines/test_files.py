"""A routine's file may have been written by anyone, in any editor."""

import pytest

from tests.conversation.office import changes
from tests.support import cli

HEAD = "sayso routine 1\n\n"


def given(office, text):
    return office.make({"Routines/chores.routine.txt": text})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_as_notepad_saves_it(office, clerk, encoding):
    text = "sayso routine 1\r\nwhen: 매주 금요일\r\n\r\n"
    text += "# 메모\r\nsay: memo.txt 보관함 폴더로 복사해줘\r\n"
    given(office, text.encode(encoding))
    assert any("/memo.txt" in one for one in changes(clerk.say("chores 해줘")))
    clerk.do("routine schedule chores day 25")
    assert "# 메모" in office.sayso("routine", "show", "chores").output


def test_words_alone_see_what_earlier_steps_make(office, clerk):
    given(
        office,
        HEAD + "say: copy the pdfs in Scans to the Fresh folder\nsay: zip the Fresh folder\n",
    )
    assert "write /Fresh.zip" in changes(clerk.say("run chores"))


def test_those_with_nothing_before_is_not_everything(office, clerk):
    given(office, HEAD + "say: find the videos in Scans\n\nsay: delete those pdfs\n")
    assert clerk.say("run chores").outcome == "refused"


@pytest.mark.parametrize(
    "step",
    [
        "run: cp memo.txt ../outside.txt",
        "run: cat .env",
        "run: trash empty",
        "run: undo",
        "run: routine run chores",
        'run: save "routine run chores"',
        "run: ls; rm memo.txt",
        "run: ls\nin: ../..",
        "run: rm {files}",
        "run: rm nothing.txt",
        "say: run chores",
        "say: delete budget.xlsx",
        "say: " + "x" * 600,
    ],
)
def test_a_step_that_cannot_be_planned_stops_them_all(office, step):
    before = given(office, f"{HEAD}run: rm top.pdf\n\n{step}\n").make({".env": "key"}).tree()
    ran = cli("routine", "run", "chores", "--yes", "-f", "json")  # with no --workspace
    assert ran.code == 2 and "step 2" in ran.findings[0]["message"]
    assert office.tree() == before


@pytest.mark.parametrize(
    ("text", "rule", "told"),
    [
        ("sayso routine 2\nnovel: x\n", "routine.newer", "newer sayso"),
        ("rm memo.txt\n", "routine.invalid", "not a routine"),
        (b"\0\xff\x01" * 9, "routine.invalid", "not a routine"),
        (HEAD, "routine.invalid", "steps"),
        (HEAD + "run: rm Scans\nexcept: cover.png\n", "routine.invalid", "line 4"),
        (HEAD + "when: sometimes\nrun: ls\n", "routine.invalid", "line 3"),
        (HEAD + "run: ls\n\n" * 51, "routine.invalid", "50"),
        (HEAD + "#" * 300_000, "input.too_large", "too large"),
    ],
    ids=range(8),
)
def test_a_faulty_file_is_refused_and_listed_as_such(office, text, rule, told):
    ran = given(office, text).sayso("routine", "run", "chores")
    assert ran.rules == [rule] and told in ran.findings[0]["message"]
    assert office.sayso("routine", "list").rules == [rule]


def test_edited_words_are_not_silently_outvoted_by_the_old_command(office, clerk):
    clerk.do("copy the pdfs in Scans to Archive")
    clerk.do("routine save chores")
    text = office.tree()["Routines/chores.routine.txt"].replace("to Archive", "to Desktop")
    given(office, text)
    assert "were changed" in clerk.say("run chores").error.message
    given(office, text[: text.index("run: ")])
    assert "copy /Scans/scan1.pdf /Desktop/scan1.pdf" in changes(clerk.say("run chores"))


def test_a_received_file_is_run_by_its_path_and_shown_even_if_it_only_reads(office, clerk):
    office.make({"Downloads/theirs.routine.txt": HEAD + "run: ls Scans\n"})
    assert clerk.say("routine run Downloads/theirs.routine.txt").outcome == "planned"
    assert "scan1.pdf" in clerk.do("yes").outcomes[0].output


def test_a_received_file_cannot_take_over_undo(office, clerk):
    office.make({"Routines/되돌려.routine.txt": HEAD + "run: rm top.pdf\n"})
    clerk.do("mkdir a")
    assert clerk.say("되돌려줘").steps[0].name == "undo"
