"""Drives, shares, long paths, and files that other programs hold."""

import json
import ntpath
import os
import stat
import subprocess
import sys
import threading
import types
from pathlib import Path

import pytest

from sayso import system
from sayso.workspace import names
from tests.support import SAYSO, cli


def attributes(path):
    return os.lstat(path).st_file_attributes


@pytest.fixture
def mapped(workspace, monkeypatch):
    """`S:` is the workspace. As in CPython's issue 82174, `realpath` gives what it stands for."""
    final = ntpath._getfinalpathname

    def unmapped(path):
        return final(str(workspace.root) + path[2:] if path[:2].upper() == "S:" else path)

    monkeypatch.setattr(ntpath, "_getfinalpathname", unmapped)
    return workspace.make({"a.txt": "A", "영업팀/": ""})


@pytest.mark.parametrize("is_confined", [True, False])
@pytest.mark.parametrize("typed", ["S:\\영업팀\\", "s:/영업팀"])
def test_a_mapped_drives_path_is_its_folder(mapped, is_confined, typed):
    run = mapped.sayso if is_confined else cli
    assert run("cp", "a.txt", typed).code == 0
    assert mapped.tree() == {"a.txt": "A", "영업팀/a.txt": "A"}
    assert run("undo").code == 0


@pytest.mark.parametrize("typed", ["Q:\\x", "C:\\", "\\\\127.0.0.1\\share\\x"])
def test_other_drives_and_shares_are_outside(mapped, typed):
    assert mapped.sayso("cp", "a.txt", typed).rules == ["path.outside"]


def test_the_top_of_a_share_has_one_spelling():
    top = "\\\\server\\share\\"
    assert [*names.lineage(top + "a\\b")] == [top + "a\\b", top + "a", top]


def test_a_drive_can_be_said(workspace):
    workspace.make({"a.txt": "A", "백업/": ""})
    inside = str(workspace.root / "백업")[3:]
    assert workspace.ask(f"a.txt를 {workspace.root.drive[0]} 드라이브로 복사해줘").rules == [
        "path.outside"
    ]
    assert workspace.sayso("cp", "a.txt", f"{workspace.root.drive.lower()}\\{inside}").code == 0


def test_each_user_has_a_hidden_trash_as_high_as_they_may_write(workspace, monkeypatch):
    """`os.access` says yes of any folder, so only `mkdir` shows that the share's top is shut."""
    workspace.make({"team/a.txt": "A", "team/b.txt": "B"})
    team, real_stat, mkdir = str(workspace.root / "team"), os.stat, os.mkdir

    def on_a_share(path, **options):
        status = real_stat(path, **options)
        if names.is_within(os.fsdecode(path), str(workspace.root)):
            fields = {name: getattr(status, name) for name in dir(status) if name[:3] == "st_"}
            return types.SimpleNamespace(**fields | {"st_dev": 1})
        return status

    def only_in_team(path, mode=0o777):
        if os.path.dirname(path) == str(workspace.root):
            raise PermissionError(13, "Access is denied", path, 5)
        mkdir(path, mode)

    monkeypatch.setattr(os, "stat", on_a_share)
    monkeypatch.setattr(os, "mkdir", only_in_team)
    for user, name in (("first", "a.txt"), ("second", "b.txt")):
        monkeypatch.setenv("USERNAME", user)
        assert workspace.sayso("rm", f"team/{name}").code == 0
    trashes = [*Path(team).iterdir()]
    assert [trash.name[:13] for trash in trashes] == [".sayso-trash-"] * 2
    assert all(attributes(trash) & stat.FILE_ATTRIBUTE_HIDDEN for trash in trashes)
    assert workspace.sayso("undo").code == 0
    assert (workspace.root / "team/b.txt").read_text() == "B"


def test_a_copy_stays_hidden_and_read_only_and_can_be_undone(workspace):
    workspace.make({"box/a.txt": "A"})
    system.hide(str(workspace.root / "box/a.txt"))
    (workspace.root / "box/a.txt").chmod(stat.S_IREAD)
    assert workspace.sayso("cp", "box", "crate").code == 0
    both = stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_READONLY
    assert attributes(workspace.root / "crate/a.txt") & both == both
    assert [workspace.sayso(*line.split()).code for line in ("undo", "trash empty --yes")] == [0, 0]


def test_documents_is_copied_without_the_junctions_that_windows_keeps_in_it(workspace, monkeypatch):
    """`My Music` is a hidden system junction that may not be listed, nor remade as a link."""
    workspace.make({"Documents/a.txt": "A", "Documents/My Music/": ""})
    lstat = os.lstat

    def with_junction(path):
        status = lstat(path)
        if not os.fsdecode(path).endswith("Documents\\My Music"):
            return status
        fields = {name: getattr(status, name) for name in dir(status) if name[:3] == "st_"}
        changed = {"st_reparse_tag": stat.IO_REPARSE_TAG_MOUNT_POINT, "st_file_attributes": 0x2416}
        return types.SimpleNamespace(**fields | changed)

    monkeypatch.setattr(os, "lstat", with_junction)
    assert workspace.sayso("cp", "Documents", "backup").code == 0
    assert os.listdir(workspace.root / "backup") == ["a.txt"]


def test_a_scanners_brief_hold_on_a_new_file_is_waited_out(workspace, monkeypatch):
    workspace.make({"a.txt": "A"})
    flush = system.flush

    def then_scanned(paths):
        flush(paths)
        for path in filter(os.path.isfile, paths):
            threading.Timer(0.05, open(path).close).start()  # noqa: SIM115

    monkeypatch.setattr(system, "flush", then_scanned)
    assert workspace.sayso("cp", "a.txt", "b.txt").code == 0
    assert workspace.tree() == {"a.txt": "A", "b.txt": "A"}


@pytest.mark.parametrize(
    "line",
    ["mv box/a.xlsx .", "rm box", "mv box crate", "cp b.txt box/a.xlsx --on-conflict replace"],
)
def test_an_open_file_is_named_in_the_preview_which_renames_nothing(workspace, monkeypatch, line):
    workspace.make({"box/a.xlsx": "A", "b.txt": "B"})
    monkeypatch.setattr(os, "rename", None)
    with open(workspace.root / "box/a.xlsx"):
        [finding] = workspace.sayso(*line.split(), "--dry-run").findings
    assert finding["message"] == "It is open in another program: /box/a.xlsx"


def test_a_file_that_is_held_against_reading_is_not_called_forbidden(workspace):
    import _winapi

    workspace.make({"a.txt": "A"})
    held = _winapi.CreateFile(str(workspace.root / "a.txt"), _winapi.GENERIC_READ, 0, 0, 3, 0, 0)
    try:
        assert (
            "open in another program"
            in workspace.sayso("cp", "a.txt", "b.txt").findings[0]["message"]
        )
    finally:
        _winapi.CloseHandle(held)
    assert workspace.tree() == {"a.txt": "A"}


def test_what_trashing_makes_too_long_comes_back_and_can_be_emptied(
    workspace, monkeypatch, tmp_path
):
    """Without LongPathsEnabled, a path of 260 characters is "not found" (CPython's issue 99954)."""

    def limited(function):
        def call(*paths, **options):
            for path in paths:
                if isinstance(path, str) and len(path) > 259 and path[:4] != "\\\\?\\":
                    raise FileNotFoundError(2, "not found", path, 3)
            return function(*paths, **options)

        return call

    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / ("state" * 8)))
    name = "box/" + "d" * (250 - len(str(workspace.root)) - 20) + "/a.txt"
    start = workspace.make({name: "A"}).tree()
    for function in "stat lstat listdir scandir rename unlink rmdir mkdir chmod".split():
        monkeypatch.setattr(os, function, limited(getattr(os, function)))
    assert [workspace.sayso(*line).code for line in (["rm", "box"], ["undo"])] == [0, 0]
    assert workspace.tree() == start
    workspace.sayso("rm", "box")
    assert workspace.sayso("trash", "empty", "--yes").code == 0
    assert not any(map(os.listdir, Path(os.environ["SAYSO_HOME"], "trash").iterdir()))


def test_a_name_is_measured_in_letters(workspace):
    assert workspace.sayso("mkdir", "가" * 86, "--dry-run").code == 0
    assert workspace.sayso("mkdir", "가" * 256, "--dry-run").rules == ["name.illegal"]


def test_piped_json_survives_any_code_page(workspace):
    workspace.make({"보고서😀.txt": ""})
    printed = subprocess.run([*SAYSO, "ls", "-f", "json"], capture_output=True).stdout
    assert "보고서😀.txt" in json.loads(printed.decode("cp949"))["data"]["output"]


CLOSED = """
import sys, threading, time
from sayso.frontends.cli import dispatch, main
from sayso.system import win32
from sayso.workspace.scratch import scratch_folder
def work(words):
    with scratch_folder() as folder:
        print(folder, flush=True)
        threading.Thread(target=win32._handlers[0], args=[2], daemon=True).start()
        while True:
            time.sleep(0.01)
dispatch.dispatch = work
main()
"""


def test_closing_the_window_removes_temporary_copies(workspace):
    """Windows calls the handler in a new thread with CTRL_CLOSE_EVENT, which no test can send."""
    ended = subprocess.run(
        [sys.executable, "-c", CLOSED], capture_output=True, text=True, timeout=60
    )
    assert ended.returncode == 143, ended.stderr
    assert "sayso-" in ended.stdout
    assert not os.path.exists(ended.stdout.strip())
