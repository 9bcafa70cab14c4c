"""`ask --continue`, and the file that it keeps between processes."""

import os
import stat
import sys
import time
from pathlib import Path

import pytest

from tests.conversation.office import FILES
from tests.support import Workspace, cli


@pytest.fixture
def ask(office):
    return lambda *words: office.sayso("ask", *words)


def state_files():
    return list(Path(os.environ["SAYSO_HOME"], "conversations").iterdir())


def test_a_question_an_amendment_and_a_yes(ask, office):
    assert ask("move the pdfs in Downloads").data["outcome"] == "question"
    assert len(ask("Archive", "--continue").data["changes"]) == 2
    assert ask("except the manual", "--continue").rules == ["plan.amended"]
    assert ask("yes", "--continue", "--dry-run").data["outcome"] == "planned"
    assert office.tree() == FILES
    assert ask("yes", "--continue").data["outcome"] == "ran"
    assert office.tree().keys() - FILES.keys() == {"Archive/invoice.pdf"}


def test_without_continue_a_line_stands_alone(ask, office):
    ask("delete memo.txt")
    assert ask("yes", "--yes").data["outcome"] == "refused"
    assert office.tree() == FILES


def test_the_current_folder_is_kept_unless_another_is_given(ask):
    ask("cd Scans")
    assert ask("pwd", "--continue").data["cwd"] == "/Scans"
    assert ask("pwd", "--continue", "--cwd", "Desktop").data["cwd"] == "/Desktop"
    assert ask("pwd").data["cwd"] == "/"


def test_yes_takes_no_guess(ask, office):
    ask("what's in Scans?")
    assert ask("delete budget.xlsx", "--continue", "--yes").data["outcome"] == "question"
    assert ask("yes", "--continue", "--yes").data["outcome"] == "question"
    assert office.tree() == FILES


def test_after_an_hour_it_says_so_and_runs_nothing_out_of_context(ask, office):
    ask("what's in Scans?")
    [file], long_ago = state_files(), time.time() - 3_700
    os.utime(file, (long_ago, long_ago))
    late = ask("delete top.pdf", "--continue", "--yes")
    assert (late.rules, late.data["outcome"]) == (["conversation.none"], "planned")
    assert office.tree() == FILES


def test_a_broken_file_or_another_workspace_is_no_conversation(ask, office):
    ask("delete memo.txt")
    elsewhere = Workspace(office.root / "Scans").sayso("ask", "yes", "--continue")
    assert "conversation.none" in elsewhere.rules
    for file in state_files():
        file.write_text('{"cwd": 3')
    assert "conversation.none" in ask("yes", "--continue").rules
    assert office.tree() == FILES


def test_a_yes_refuses_a_plan_whose_files_have_changed(ask, office):
    ask("delete the pdfs in Scans")
    before = office.make({"Scans/new.pdf": "n"}).tree()
    assert ask("yes", "--continue").rules == ["plan.stale"]
    assert office.tree() == before


def test_a_plan_that_confirm_ran_is_not_cancelled_afterwards(ask, office):
    office.sayso("confirm", ask("delete memo.txt").data["planId"])
    assert ask("undo that", "--continue", "--yes").data["outcome"] == "ran"
    assert office.tree() == FILES


def test_an_offer_is_taken_by_its_number(ask):
    assert ask("ls --limit 1").data["offers"] == ["Show more"]
    for taken in (ask("1", "--continue"), ask("ls --limit 1", "--choice", "1")):
        assert "Desktop" in taken.data["steps"][0]["output"]


def test_a_wrong_choice_leaves_no_unseen_plan_to_agree_to(ask, office):
    assert ask("organize Downloads", "--choice", "9").code == 2
    ask("yes", "--continue")
    assert office.tree() == FILES


def test_a_reply_is_printed_as_a_reply_with_its_offers(office):
    said = cli("ask", "hello").stderr
    assert said.startswith("Hello!") and "[1] Show what sayso can do" in said


def test_the_file_is_private_and_holds_no_documents_text(ask, office):
    office.make({"secret.txt": "salary tangerine\n" * 900})
    for line in ("show me secret.txt", "more", "grep salary", "cat secret.txt --from salry"):
        ask(line, "--continue")
        [file] = state_files()
        assert "tangerine" not in file.read_text()
    if sys.platform != "win32":
        assert [stat.S_IMODE(one.stat().st_mode) for one in (file, file.parent)] == [0o600, 0o700]
