"""Killed processes, full disks, missing permissions and files that vanish lose nothing."""

import itertools
import json
import os
import random
import signal
import subprocess
import zipfile

import pytest

from sayso.contract.progress import watched_by
from sayso.session import Session
from sayso.workspace import disk
from tests.files.disks import contents, snapshot
from tests.files.killing import run_until, survive_kills
from tests.support import KILL, SAYSO, needs_links

FILES = {"a.txt": "A", "b.txt": "B", "box/c.txt": "C", "out/a.txt": "old", "1.md": "1", "2.md": "2"}
PLANS = {
    "move": ["mv", "a.txt", "b.txt", "box", "new/deep/"],
    "replace": ["mv", "a.txt", "b.txt", "out", "--on-conflict", "replace"],
    "copy": ["cp", "a.txt", "box", "out", "--on-conflict", "replace"],
    "trash": ["rm", "a.txt", "box"],
    "swap": ["rename", "*.md", "--largest", "2", "--stem", "x"],
    "unzip": ["unzip", "in.zip", "--to", "out", "--on-conflict", "replace"],
}


@pytest.fixture
def office(workspace):
    with zipfile.ZipFile(workspace.root / "in.zip", "w") as archive:
        archive.writestr("a.txt", "new")
        archive.writestr("sub/d.txt", "D")
    return workspace.make(FILES, age_days=3)


@pytest.mark.parametrize("plan", PLANS)
def test_kill_at_any_point(office, plan):
    assert survive_kills(office, PLANS[plan]) > 0


def test_kill_while_a_file_is_rewritten(office):
    assert survive_kills(office, ["write", "a.txt", "more", "--append"]) == 0


@pytest.mark.parametrize("plan", ["move", "unzip"])
def test_ctrl_c_at_any_point(office, plan):
    assert survive_kills(office, PLANS[plan], fatal=signal.SIGINT) > 0


def test_kill_during_a_move_between_volumes(with_usb):
    with_usb.seen.make(FILES, age_days=3)
    plan = json.dumps(["mv", "a.txt", "box", "usb"])
    ran = with_usb.python("tests.files.killing", with_usb.root, plan)
    assert ran.code == 0, ran.stderr
    assert int(ran.stdout) > 0


def test_kill_during_undo(office):
    start, moment, killed = snapshot(office.root), 0, True
    while killed:
        moment += 1
        office.sayso(*PLANS["replace"])
        killed = run_until(moment, KILL, "--workspace", office.root, "undo")
        office.sayso("undo")
        assert snapshot(office.root) == start, moment


def test_kill_during_redo(office):
    start, moment, killed = snapshot(office.root), 0, True
    office.sayso(*PLANS["move"])
    while killed:
        moment += 1
        office.sayso("undo")
        assert snapshot(office.root) == start, moment
        killed = run_until(moment, KILL, "--workspace", office.root, "redo")


def test_undo_after_a_kill_never_reverts_an_earlier_plan(office):
    office.sayso("mkdir", "earlier")
    for moment in itertools.count(1):
        run_until(moment, KILL, "--workspace", office.root, "rm", "a.txt")
        if "plan.interrupted" in (told := office.sayso("pwd")).rules:
            break
    assert "0 changes" in told.findings[0]["message"]
    assert office.sayso("undo").code == 0
    assert (office.root / "earlier").exists()


def test_kill_from_outside_in_a_large_move(workspace):
    workspace.make({f"in/{n}.txt": str(n) for n in range(3_000)} | {"out/": ""}, age_days=1)
    start = snapshot(workspace.root)
    cue = workspace.root / "out" / f"{random.Random(5).randrange(100, 200)}.txt"
    with subprocess.Popen([*SAYSO, "mv", "in/*", "out"], stdout=subprocess.DEVNULL) as moving:
        while not cue.exists() and moving.poll() is None:
            pass
        moving.kill()
    assert sorted(map(int, filter(None, workspace.tree().values()))) == list(range(3_000))
    if any(workspace.root.glob("in/*")):
        assert workspace.sayso("pwd").rules == ["plan.interrupted"]
        assert workspace.sayso("pwd").rules == []
    assert workspace.sayso("undo").code == 0
    assert snapshot(workspace.root) == start


def test_a_replacement_that_does_not_fit_leaves_the_old_file(with_usb):
    files = {"big.bin": b"\xff" * 2_000_000, "usb/big.bin": "old"}
    with_usb.seen.make(files)
    before = contents(with_usb.seen.root)
    ran = with_usb.sayso("cp", "big.bin", "usb", "--on-conflict", "replace")
    assert (ran.code, ran.data["changes"]) == (2, [])
    assert contents(with_usb.seen.root) == before


def test_the_trash_of_another_volume_is_on_that_volume(with_usb):
    with_usb.seen.make({"usb/a.txt": "A", "usb/b.txt": "B"})
    assert with_usb.sayso("rm", "usb/a.txt").code == 0
    assert [p.read_text() for p in with_usb.seen.root.glob("usb/.sayso-trash-*/*/*")] == ["A"]
    assert with_usb.sayso("find", "--hidden", "--type", "files").data["total"] == 1
    assert with_usb.sayso("rm", "usb").rules == ["path.protected"]
    assert with_usb.sayso("trash", "restore", "a.txt").code == 0
    assert (with_usb.seen.root / "usb/a.txt").read_text() == "A"


def test_a_copy_that_comes_out_short_keeps_the_source(workspace, across_volumes, monkeypatch):
    start = workspace.make({"a.txt": "whole", "usb/": ""}).tree()
    monkeypatch.setattr(disk, "pour", lambda source, target, *_: target.write(source.read(2)))
    assert workspace.sayso("mv", "a.txt", "usb").rules == ["disk"]
    assert workspace.tree() == start


def test_a_file_saved_while_its_folder_is_copied_is_kept(workspace, across_volumes, monkeypatch):
    workspace.make({"box/a.txt": "A", "usb/": ""})
    pour = disk.pour
    monkeypatch.setattr(disk, "pour", lambda *a: (pour(*a), workspace.make({"box/new.txt": "N"})))
    assert workspace.sayso("mv", "box", "usb").rules == ["disk"]
    assert workspace.tree() == {"box/a.txt": "A", "box/new.txt": "N", "usb/": ""}


def test_a_folder_that_cannot_be_made_stops_the_plan(unprivileged):
    start = unprivileged.seen.make({"a": "1", "b": "2", "c": "3", "locked/": ""}).tree()
    (unprivileged.root / "locked").chmod(0o555)
    ran = unprivileged.sayso("ask", "mkdir locked/sorted && mv a b c locked/sorted", "--yes")
    assert (ran.code, ran.data["outcome"], ran.data["changes"]) == (2, "refused", [])
    assert [step["success"] for step in ran.data["steps"]] == [False, False]
    assert unprivileged.seen.tree() == start


def test_what_cannot_be_read_is_said(unprivileged):
    unprivileged.seen.make({"shut/a.txt": "word", "b.txt": "word", "c.txt": "word"})
    for name in ("shut", "b.txt"):
        (unprivileged.root / name).chmod(0)
    ran = unprivileged.sayso("grep", "word")
    (unprivileged.root / "shut").chmod(0o700)
    assert (ran.code, ran.data["files"]) == (0, 1)
    assert {finding["location"] for finding in ran.findings} == {"/shut", "b.txt"}


def _meanwhile(action):
    """Do `action` once the plan is in the journal, just before its first change."""
    return watched_by(lambda label, done, total: (label, done) == ("Applying", 0) and action())


def test_a_file_that_vanishes_mid_plan(workspace):
    workspace.make({"a": "A", "b": "B", "c": "C", "out/": ""})
    with _meanwhile((workspace.root / "b").unlink):
        plan = Session().run("mv a b c out")
    assert (plan.outcome, plan.exit_code) == ("failed", 2)
    assert workspace.tree() == {"out/a": "A", "c": "C"}
    assert workspace.sayso("undo").code == 0
    assert workspace.tree() == {"a": "A", "c": "C", "out/": ""}


@pytest.mark.parametrize("line", ["mv a b", "cp a b", "write b text"])
def test_a_file_that_appears_mid_plan_is_not_overwritten(workspace, line):
    workspace.make({"a": "A"})
    with _meanwhile(lambda: workspace.make({"b": "theirs"})):
        assert Session().run(line).outcome == "failed"
    assert workspace.tree() == {"a": "A", "b": "theirs"}


@needs_links
def test_a_folder_swapped_for_a_link_mid_plan_is_not_followed(workspace, tmp_path):
    workspace.make({"a": "A", "out/": ""})
    out = workspace.root / "out"
    with _meanwhile(lambda: (out.rmdir(), out.symlink_to(tmp_path))):
        assert Session().run("mv a out").error.rule_id == "plan.stale"
    assert not (tmp_path / "a").exists()


def test_processes_side_by_side(workspace):
    """Each file goes to just one of the folders, and each plan is whole in the journal."""
    start = workspace.make({f"in/{n}.txt": str(n) for n in range(300)}).tree()
    commands = [["mv", "in/*", f"out{n}/"] for n in range(3)]
    commands += [["write", "log.txt", f"line{n}", "--append"] for n in range(3)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    running = [subprocess.Popen([*SAYSO, *command], **quiet) for command in commands]
    assert sorted(process.wait() for process in running) == [0, 0, 0, 0, 2, 2]
    assert sorted((workspace.root / "log.txt").read_text().split()) == ["line0", "line1", "line2"]
    assert [len(os.listdir(folder)) for folder in workspace.root.glob("out*")] == [300]
    assert [workspace.sayso("undo").code for _ in range(5)] == [0, 0, 0, 0, 2]
    assert workspace.tree() == start
