"""The workspace's bounds, links, and folders that are protected."""

import os

import pytest

from sayso import system
from sayso.session import Session
from tests.files.disks import snapshot
from tests.support import MAKES_LINKS, Workspace, cli, needs_links, set_home

LINES = [
    "ls {}", "tree {}", "du {}/s.txt", "find {}", "grep secret {}", "cat {}/s.txt", "cd {}",
    "cp {}/s.txt .", "cp a.txt {}/", "mv {}/*.txt .", "mv a.txt {}/", "rm {}/s.txt", "rm {}/*",
    "write {}/new.txt text", "mkdir {}/new", "rename {}/s.txt --prefix x", "organize {}",
    "organize a.txt --into {}", "duplicates {}", "zip {}/s.txt --to out.zip", "zip a.txt --to {}/",
]  # fmt: skip


@pytest.fixture
def sibling(workspace):
    """Its path starts with the workspace's, and the link `out` leads to it."""
    folder = workspace.root.with_name(workspace.root.name + "2")
    Workspace(folder).make({"s.txt": "secret"})
    workspace.make({"a.txt": "A", "box/b.txt": "B"})
    for link, to in {"out": folder, "box/out": folder, "s.txt": folder / "s.txt"}.items():
        if MAKES_LINKS:
            (workspace.root / link).symlink_to(to)
    return folder


@pytest.mark.parametrize(
    "way",
    [
        "../workspace2",
        "/..",
        "real",
        *(pytest.param(way, marks=needs_links) for way in ("out", "box/../out")),
    ],
)
def test_there_is_no_way_out(workspace, sibling, way):
    start = snapshot(sibling.parent)
    for line in LINES:
        ran = workspace.sayso(*line.format(sibling if way == "real" else way).split())
        assert (ran.code, ran.rules) == (2, ["path.outside"]), line
    assert snapshot(sibling.parent) == start


@needs_links
@pytest.mark.parametrize(
    "line",
    [
        "rm box", "rm out", "rm s.txt", "rm * ", "rm . -r --type all", "rm s.txt --newer-than 1d",
        "mv box out s.txt new/", "cp box copy", "organize -r", "rename . -r --prefix x", "zip *",
        "grep secret", "find */*", "duplicates", "du", "tree",
    ],
)  # fmt: skip
def test_links_are_never_descended_into(workspace, sibling, line):
    start = snapshot(sibling)
    ran = workspace.sayso(*line.split())
    assert ran.code == 0, ran.findings
    assert "out/s.txt" not in ran.stdout
    assert not ran.data.get("matches")
    workspace.sayso("trash", "empty", "--yes")
    assert snapshot(sibling) == start


@needs_links
def test_a_link_to_a_file_outside_is_neither_read_nor_written(workspace, sibling):
    for line in ["cat s.txt", "grep secret s.txt", "write s.txt x --append", "unzip s.txt"]:
        assert workspace.sayso(*line.split()).code == 2
    assert (sibling / "s.txt").read_text() == "secret"


@needs_links
def test_links_in_a_loop(workspace):
    os.symlink("loop", "loop")
    assert workspace.sayso("ls", "loop").code == 2
    assert workspace.sayso("rm", "loop").code == 0


@pytest.mark.parametrize("folder", ["/", ".", "/home", "home/", "h*", "users", "users/kim", "~"])
@pytest.mark.parametrize("line", ["rm {}", "mv {} elsewhere"])
def test_protected_folders(workspace, monkeypatch, folder, line):
    set_home(monkeypatch, workspace.root / "users/kim")
    start = workspace.make({"home/a": "1", "users/kim/b": "2"}).tree()
    assert workspace.sayso(*line.format(folder).split()).rules == ["path.protected"]
    assert workspace.tree() == start


@pytest.mark.parametrize("line", ["ls /etc", "mkdir /root/x", "write /etc/x y"])
def test_etc_and_root_are_refused_inside_a_workspace_too(workspace, line):
    assert workspace.sayso(*line.split()).rules == ["path.system"]


def test_system_folders_are_out_of_reach_without_a_workspace(workspace, monkeypatch):
    monkeypatch.setattr(system, "system_folders", lambda: [str(workspace.root / "var/lib")])
    start = workspace.make({"var/lib/db": "secret"}).tree()
    for line in ["rm var", "rm var/*", "rm var/lib", "cp var/l* x/", "cp var x", "cat */*/db"]:
        assert cli(*line.split()).code == 2, line
    for line in ["grep secret", "grep secret var/*", "grep secret **/db"]:
        assert cli("-f", "json", *line.split()).data["files"] == 0, line
    assert workspace.tree() == start


def test_the_state_folder_is_out_of_reach(workspace, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(workspace.root / "x/state"))
    workspace.make({"a": "secret"}).sayso("rm", "a")
    for line in ["ls x/state", "rm x", "cp x y", "rm x/*", "write x/state/y text"]:
        assert workspace.sayso(*line.split()).code == 2, line
    assert workspace.sayso("grep", "secret", "--hidden").data["files"] == 0


def test_only_people_reach_keys(workspace):
    workspace.make({".env": "secret", "x/.ssh/id": "secret", "a": "1"})
    agent = Session(door="mcp")
    for line in ["cat .env", "cp x/.ssh/id y", "mv .e* y", "mv a .env.local", "grep s x/.ssh"]:
        assert agent.run(line).error, line
    assert agent.run("grep secret --hidden").outcomes[0].result.data["files"] == 0
    assert workspace.sayso("grep", "secret", "--hidden").data["files"] == 2
