"""History and trash outlast a renamed folder, a damaged journal and an upgrade."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tests import support
from tests.files.killing import run_until
from tests.files.test_volumes import AT, KILL
from tests.support import Workspace

FILES = {"a.txt": "A", "b.txt": "B", "box/c.txt": "C"}


def state(name=""):
    return Path(os.environ["SAYSO_HOME"], name)


@pytest.fixture
def used(workspace):
    """A workspace `top/old` with a removal and a move in its history."""
    old = Workspace(workspace.root / "top/old").make(FILES)
    old.sayso("rm", "b.txt")
    old.sayso("mv", "a.txt", "box")
    return old


@pytest.mark.parametrize(
    ("moved", "to", "now"),
    [("top/old", "top/new", "top/new"), ("top/old", "there", "there"), ("top", "up", "up/old")],
)
@pytest.mark.parametrize("by_sayso", [False, True])
@support.needs_births
def test_history_and_trash_follow_a_workspace(workspace, used, moved, to, now, by_sayso):
    workspace.sayso("mv", moved, to) if by_sayso else os.rename(moved, to)
    new = Workspace(workspace.root / now).make({"later.txt": "L"})
    assert [entry["path"] for entry in new.sayso("trash").data["entries"]] == ["/b.txt"]
    assert [new.sayso("undo").code for _ in range(2)] == [0, 0]
    assert new.tree() == FILES | {"later.txt": "L"} and not used.root.exists()


def test_undoing_the_move_of_a_workspace_takes_its_history_back(workspace, used):
    workspace.sayso("mv", "top/old", "new")
    Workspace(workspace.root / "new").sayso("history")
    assert [workspace.sayso("undo").code for _ in range(3)] == [0, 0, 0]
    assert used.tree() == FILES


@support.needs_births
def test_a_new_folder_under_the_old_name_has_its_own_history(workspace, used):
    os.rename("top/old", "new")
    used.make({"other.txt": "O"}).sayso("rm", "other.txt")
    new = Workspace(workspace.root / "new")
    assert [new.sayso("undo").code for _ in range(3)] == [0, 0, 2]
    assert [used.sayso("undo").code for _ in range(2)] == [0, 2]
    assert (new.tree(), used.tree()) == (FILES, {"other.txt": "O"})


def test_neither_a_copy_nor_a_folder_that_reuses_the_inode_takes_the_history(workspace, used):
    shutil.copytree(used.root, "copy")
    assert Workspace(workspace.root / "copy").sayso("history").data["total"] == 0
    shutil.rmtree(used.root)
    for name in "xyz":
        os.mkdir(f"top/{name}")
        assert Workspace(workspace.root / "top" / name).sayso("history").data["total"] == 0


def zero(start):
    def damage(journal):
        with open(journal, "r+b") as file:
            file.seek(start)
            file.write(bytes(journal.stat().st_size - start))

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        zero(0),
        zero(4096),
        Path.unlink,
        lambda path: os.truncate(path, 6_000),
        lambda path: os.truncate(path, 0),
    ],
)
@pytest.mark.parametrize("first", ["ls", "doctor --offline", "trash list"])
def test_a_damaged_journal(used, damage, first):
    damage(state("journal.db"))
    assert used.sayso(*first.split()).code == 0
    assert used.ask("ls").code == 0
    assert used.sayso("doctor", "--offline").rules == ["journal.lost"]
    assert "damaged or deleted" in used.sayso("undo").findings[0]["message"]
    assert used.sayso("trash", "restore", "b.txt").code == 0
    assert used.tree()["b.txt"] == "B"
    assert used.sayso("undo").code == 0


@support.needs_births
def test_the_trash_describes_itself_after_a_rename_and_not_after_emptying(workspace, used):
    os.rename("top/old", "new")
    new = Workspace(workspace.root / "new")
    new.sayso("ls")
    state("journal.db").unlink()
    assert new.sayso("trash").data["entries"][0]["path"] == "/b.txt"
    new.sayso("trash", "empty", "--yes")
    assert os.listdir(state("trash")) == []


def test_looking_needs_no_journal(used):
    state("journal.db").unlink()
    state("journal.db").mkdir()
    assert [used.sayso("ls").code, used.ask("tree").code] == [0, 0]
    for line in ("undo", "history", "trash list", "doctor --offline", "mkdir new"):
        assert used.sayso(*line.split()).rules == ["journal"], line


@pytest.mark.parametrize("line", ["cp a.txt b.txt box", "unzip pack.zip -d box"])
def test_an_edit_after_a_crash_is_not_trashed_unasked(workspace, line):
    workspace.make(FILES).sayso("zip", "a.txt", "b.txt", "--to", "pack.zip")
    for moment in count(1):
        assert run_until(moment, support.KILL, "--workspace", workspace.root, *line.split())
        if (workspace.root / "box/a.txt").exists():
            break
    workspace.make({"box/a.txt": "my work"})
    assert workspace.sayso("undo").rules == ["plan.interrupted", "undo.refused"]
    assert workspace.tree()["box/a.txt"] == "my work"


@pytest.mark.parametrize("since", ["nothing", "renamed", "journal lost"])
def test_state_of_the_first_format_opens_whole(workspace, released, since):
    def old(line, killed_at="never"):
        command = [sys.executable, "-c", AT, f"os.rename */{killed_at}", KILL, *line.split()]
        subprocess.run(command, cwd="old", env=os.environ | {"PYTHONPATH": str(released / "src")})

    place = Workspace(workspace.root / "old").make(FILES | {"d.txt": "D"})
    start = place.tree()
    for line in ("rm d.txt", "mv box crate", "undo", "redo"):
        old(line)
    old("cp a.txt b.txt crate", killed_at="crate/b.txt")
    assert any(name.startswith(".sayso-") for name in os.listdir("old/crate"))
    assert place.sayso("pwd").rules == ["plan.interrupted"]
    if since == "journal lost":
        state("journal.db").unlink()
        assert place.sayso("trash", "restore", "d.txt").code == 0
        return
    if since == "renamed":
        place = Workspace(place.root.rename(workspace.root / "new"))
    assert [place.sayso("undo").code for _ in range(4)] == [0, 0, 0, 2]
    assert place.tree() == start


def test_a_history_of_the_first_format_goes_on_with_the_users_words(workspace, released):
    environment = os.environ | {"PYTHONPATH": str(released / "src")}
    subprocess.run([sys.executable, "-m", "sayso", "mkdir", "old"], env=environment, check=True)
    workspace.ask("make a folder called Receipts")
    rows = [(plan["title"], plan["said"]) for plan in workspace.sayso("history").data["plans"]]
    assert rows == [("mkdir Receipts", "make a folder called Receipts"), ("mkdir old", "")]
    assert [workspace.sayso("undo").code for _ in range(2)] == [0, 0]
    assert workspace.tree() == {}


def test_outputs_of_the_first_format_are_still_known_as_sayso_s_own(workspace, released):
    environment = os.environ | {"PYTHONPATH": str(released / "src")}
    workspace.make({"a.csv": "name\nold\n"})
    convert = ["doc2md", "a.csv", "-d", "out"]
    subprocess.run([sys.executable, "-m", "sayso", *convert], env=environment, check=True)
    assert workspace.make({"a.csv": "name\nnewer\n"}).sayso(*convert).code == 0
    assert "newer" in workspace.tree()["out/a.md"]


@pytest.mark.parametrize("stored", ["{", "[]", '{"words": [["alone"]]}'])
def test_a_damaged_file_of_words_stops_nothing(workspace, stored):
    Path(os.environ["SAYSO_HOME"], "words.json").write_text(stored)
    assert workspace.sayso("words").code == 0
