"""The history keeps the user's own words, for the owner alone and until they are cleared."""

import os
from pathlib import Path

from sayso import Session


def said(workspace):
    return [plan["said"] for plan in workspace.sayso("history").data["plans"]]


def journal():
    return Path(os.environ["SAYSO_HOME"], "journal.db")


def test_words_are_kept_and_cleared_and_undo_still_works(workspace):
    before = workspace.make({"a.txt": "A"}).tree()
    session = Session(workspace.root, door="terminal")
    session.ask("make a folder called Receipts please", yes=True)
    session.ask("rm a.txt", yes=True)
    assert said(workspace) == ["", "make a folder called Receipts please"]
    assert os.name == "nt" or journal().stat().st_mode & 0o077 == 0

    clearing = session.plan("history clear")
    assert clearing.needs_consent and said(workspace)[1]
    session.accept(clearing)
    assert said(workspace) == ["", ""] and b"please" not in journal().read_bytes()
    assert [session.undo().outcome for _ in range(2)] == ["ran", "ran"]
    assert workspace.tree() == before


def test_words_that_hold_the_text_of_a_file_are_not_kept(workspace):
    workspace.ask('write "the vault code is 4417" into note.txt')
    assert "4417" in workspace.tree()["note.txt"]
    assert b"4417" not in journal().read_bytes()
