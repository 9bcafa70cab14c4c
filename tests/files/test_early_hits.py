"""Hits appear as they are found. In each test the last file is held back until the first shows."""

import os
import subprocess

import pytest

from tests.support import SAYSO, cli

FILES = {"a.txt": "an early penalty", "b.txt": "a late penalty"}
HOLD = """
import os, sys, time

def hold(event, args):
    while event == "open" and str(args[0]).endswith("b.txt") and not os.path.exists({gate!r}):
        time.sleep(0.01)

sys.addaudithook(hold)
"""


@pytest.fixture
def gate(workspace, tmp_path, monkeypatch):
    """The processes that a test starts cannot open b.txt until this file exists."""
    workspace.make(FILES)
    path = tmp_path / "gate"
    (tmp_path / "sitecustomize.py").write_text(HOLD.format(gate=str(path)))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    yield path
    path.touch()


def test_the_command_line_prints_each_hit_at_once_and_only_once(gate):
    with subprocess.Popen([*SAYSO, "grep", "penalty"], stdout=subprocess.PIPE) as search:
        early = search.stdout.readline() + search.stdout.readline()
        gate.touch()
        rest = search.stdout.read()
    assert early == b"a.txt\n  line 1: an early penalty\n"
    assert rest == b"b.txt\n  line 1: a late penalty\n2 matches in 2 files\n"


def test_a_flood_of_hits_prints_what_the_report_holds(workspace):
    workspace.make({f"{n}.txt": "penalty\n" * 7 for n in range(300)})
    words = ("grep", "penalty", "--offset", "3", "--limit", "250")
    assert cli(*words).stdout == cli(*words, "-f", "json").output + "\n"


def test_a_saved_search_prints_no_hits(workspace):
    workspace.make(FILES)
    assert "early" not in cli("save", "grep penalty", "-o", "hits.csv").stdout


def test_the_terminal_shows_them_until_the_result_takes_their_place(gate):
    from tests.terminal.screen import Terminal

    terminal = Terminal()
    try:
        terminal.say("grep penalty", "an early penalty")
        gate.touch()
        terminal.until(lambda: "2 matches in 2 files" in terminal.text)
        assert terminal.text.count("an early penalty") == 1
    finally:
        terminal.child.close()
