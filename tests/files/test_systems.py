"""What Windows and macOS bring, as far as it shows on any system."""

import ast
import errno
import os
import sys
from pathlib import Path

import pytest

from sayso import system
from sayso.planning.builtin import tagger
from tests.support import Workspace, cli, set_home


def test_each_system_gives_the_same_names():
    def names(module):
        body = ast.parse(Path(system.__file__).with_name(module).read_bytes()).body
        made = [getattr(node, "targets", [getattr(node, "target", node)])[0] for node in body]
        found = (getattr(node, "id", getattr(node, "name", "_")) for node in made)
        return {name for name in found if name[0] != "_"}

    assert names("unix.py") == names("windows.py") > {"real_path", "IGNORES_CASE"}


@pytest.fixture
def home(workspace, monkeypatch):
    """OneDrive has taken over the desktop, and the old one is still there."""
    set_home(monkeypatch, workspace.root)
    desktop = str(workspace.root / "OneDrive/바탕 화면")
    monkeypatch.setattr("platformdirs.user_desktop_dir", lambda: desktop)
    monkeypatch.setattr(system, "cloud_folders", lambda: [str(workspace.root / "OneDrive")])
    files = ["Desktop/old.txt", "OneDrive/바탕 화면/a.txt", "Downloads/x.pdf", "Downloads/y.jpg"]
    return workspace.make(dict.fromkeys(files, "text"))


@pytest.mark.parametrize("said", ["x.pdf 바탕화면으로 옮겨줘", "move x.pdf to the Desktop"])
def test_the_desktop_is_where_the_system_says(home, said):
    assert home.ask(said).code == 0
    assert "OneDrive/바탕 화면/x.pdf" in home.tree()


def test_a_workspace_that_is_the_downloads_answers_to_that_name(home):
    downloads = Workspace(home.root / "Downloads")
    assert downloads.ask("x.pdf 바탕화면으로 옮겨줘").rules == ["path.outside"]
    assert downloads.ask("다운로드 폴더 정리해줘").code == 0
    assert [*downloads.tree()] == ["PDF/x.pdf", "사진/y.jpg"]


@pytest.mark.parametrize(
    "said",
    ["x.pdf를 Q드라이브 백업 폴더에 복사해줘", "x.pdf Q 드라이브로 복사", "copy x.pdf to drive Q"],
)
def test_a_drive_is_never_taken_for_a_new_folders_name(home, said):
    assert home.ask(said).rules == ["path.outside"]


@pytest.mark.parametrize(
    "folder", ["OneDrive", "OneDrive/바탕 화면", "Downloads", system.PROGRAM_DATA[-1]]
)
def test_folders_that_the_system_relies_on_are_protected(home, folder):
    (home.root / folder).mkdir(parents=True, exist_ok=True)
    assert cli("-f", "json", "rm", f"~/{folder}").rules == ["path.protected"]


def test_making_such_a_folder_can_be_undone(home):
    assert [home.sayso(*line).code for line in (["mkdir", "Pictures"], ["undo"])] == [0, 0]


def test_what_is_typed_at_a_windows_prompt(home, monkeypatch):
    monkeypatch.setenv("SECRET", "key")
    assert home.ask("cd %userprofile%/Downloads").data["cwd"] == "/Downloads"
    assert home.ask("cd..", "--cwd", "Downloads").data["cwd"] == "/"
    assert home.sayso("mkdir", "%SECRET%").code == 0
    assert "%SECRET%/" in home.tree()


def test_desktop_ini_in_any_case_is_nobodys_work(workspace):
    workspace.make({"box/Desktop.ini": "x"})
    assert workspace.sayso("find", "--empty", "--type", "folders").data["total"] == 1


def test_outlook_mail_can_be_opened(workspace):
    assert workspace.make({"a.msg": b"\xd0\xcf"}).sayso("open", "a.msg", "--dry-run").code == 0


@pytest.fixture
def placeholders(home, monkeypatch):
    """Files of four bytes are only in the cloud. Returns those that were opened."""
    monkeypatch.setattr(system, "HAS_PLACEHOLDERS", True)
    monkeypatch.setattr(system, "is_in_cloud", lambda status: status and status.st_size == 4)
    opened, real_open = [], open
    monkeypatch.setattr(
        "builtins.open",
        lambda path, *a, **k: (opened.append(str(path)), real_open(path, *a, **k))[1],
    )
    return opened


@pytest.mark.parametrize(
    "line", ["zip OneDrive", "cp OneDrive copy", "open OneDrive/*/a.txt", "rm OneDrive/*/*"]
)
def test_a_download_is_announced_and_waits_for_the_say_so(home, placeholders, line):
    words = [word.replace("*/a", "바탕 화면/a") for word in line.split()]
    ran = home.sayso(*words, "--dry-run")
    assert (ran.code, "path.download" in ran.rules) == (0, True)
    assert not [path for path in placeholders if path.endswith("a.txt")]


def test_a_comparison_says_what_it_downloaded(home, placeholders):
    ran = home.sayso("design-diff", "Desktop/old.txt", "Downloads/../OneDrive/바탕 화면/a.txt")
    assert ran.rules.count("path.download") == 2


def test_leaving_the_cloud_is_said_and_a_move_inside_it_is_not(home):
    file = "OneDrive/바탕 화면/a.txt"
    for words in (["rm", file], ["mv", file, "Downloads"]):
        assert home.sayso(*words, "--dry-run").rules == ["path.leaves_cloud"]
    assert home.sayso("mv", file, "OneDrive", "--dry-run").rules == []


def test_a_folder_that_leaves_the_cloud_says_what_it_downloads(home, placeholders):
    home.make({"OneDrive/box/in/a.txt": "text", "OneDrive/box/here.txt": "downloaded"})
    ran = home.sayso("mv", "OneDrive/box", "Downloads", "--dry-run")
    downloads = [one["location"] for one in ran.findings if one["rule_id"] == "path.download"]
    assert downloads == ["/OneDrive/box/in/a.txt"]


@pytest.mark.parametrize("held", ["a.txt", "Thumbs.db"])
@pytest.mark.parametrize("line", ["rm box", "mv box other"])
def test_an_open_file_holds_the_folders_above_it(workspace, monkeypatch, line, held):
    monkeypatch.setattr(system, "HOLDS_OPEN_FILES", True)
    monkeypatch.setattr(system, "is_held", lambda path: path.endswith(held))
    ran = workspace.make({f"box/in/{held}": "x"}).sayso(*line.split(), "--dry-run")
    assert (ran.code, ran.findings[0]["location"]) == (2, f"/box/in/{held}")


def test_cloud_drives_among_program_data_are_searched(home, monkeypatch):
    inner = os.path.join("Library", "CloudStorage")
    monkeypatch.setattr(system, "CLOUD_AMONG_PROGRAM_DATA", [inner])
    home.make({"Library/CloudStorage/Drive/plan.hwp": "", "Library/Caches/junk.hwp": ""})
    assert home.sayso("find", "--kind", "hwp").data["total"] == 1
    assert home.ask("plan.hwp 지워줘").code == 0


def test_a_privacy_denial_names_the_setting(workspace, monkeypatch):
    def denied(path):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(system, "ASKS_CONSENT", True)
    workspace.sayso("pwd")
    monkeypatch.setattr(os, "scandir", denied)
    assert "Privacy & Security" in workspace.sayso("ls").findings[0]["suggestion"]


def test_a_missing_runtime_is_named_also_by_doctor(workspace, monkeypatch, tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    monkeypatch.setattr(tagger, "_load", tagger._load.__wrapped__)
    ran = workspace.sayso("doctor", "--offline")
    assert (ran.code, "is answering" in ran.output) == (2, False)
    assert "Visual C++" in ran.findings[0]["suggestion"]
