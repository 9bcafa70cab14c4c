"""Permissions, twin names, backups, very deep trees, runaway patterns and too little memory."""

import os
import subprocess
import sys
import time
import unicodedata

import pytest

from sayso.session import Session
from tests.files.disks import snapshot
from tests.support import process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="builds what only Linux allows")

COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "한글.txt") for form in ("NFC", "NFD"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mv free.txt locked/a.txt out", "may not change what is in this folder: /locked"),
        ("rm locked/a.txt", "may not change"),
        ("rename locked/a.txt --prefix p", "may not change"),
        ("cp free.txt locked", "may not change"),
        ("write locked/new/b.txt text", "may not change"),
        ("cp secret.txt out", "may not read it: /secret.txt"),
        ("zip free.txt secret.txt --to all.zip", "may not read it: /secret.txt"),
        ("cp mixed out", "may not read it: /mixed/secret.txt"),
        ("cp piped out", "Not an ordinary file: /piped/pipe"),
        ("cp piped/pipe out", "Not an ordinary file"),
    ],
)
def test_the_preview_says_what_the_disk_would_refuse(unprivileged, line, cause):
    names = ["free.txt", "secret.txt", "locked/a.txt", "mixed/secret.txt", "piped/", "out/"]
    unprivileged.seen.make(dict.fromkeys(names, "text"))
    os.mkfifo("piped/pipe")
    for name, mode in {"locked": 0o555, "secret.txt": 0, "mixed/secret.txt": 0}.items():
        os.chmod(name, mode)
    ran = unprivileged.sayso(*line.split(), "--dry-run")
    assert ran.code == 2 and cause in ran.findings[0]["message"]


def test_a_copy_of_a_read_only_folder_can_be_undone_and_removed(unprivileged):
    workspace = unprivileged.seen.make({"cd/inner/a.txt": "A"})
    for folder in ("cd/inner", "cd"):
        os.chmod(folder, 0o555)
    start = snapshot(workspace.root)
    for line in ("cp cd new/", "undo", "redo", "mv new/cd moved", "rm moved", "undo"):
        assert unprivileged.sayso(*line.split()).code == 0, line
    assert os.stat("moved").st_mode & 0o777 == 0o555
    for line in ("undo", "undo", "trash empty --yes"):
        assert unprivileged.sayso(*line.split()).code == 0, line
    assert snapshot(workspace.root) == start


@pytest.mark.parametrize(
    "line", ["rm {}", "mv {} box/", "mv {} x.txt", "rename {} --prefix p", "write {} new --replace"]
)
@pytest.mark.parametrize(("meant", "twin"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)])
def test_of_twin_names_the_exact_one_is_meant(workspace, line, meant, twin):
    start = workspace.make({meant: "meant", twin: "twin"}).tree()
    session = Session()
    assert session.accept(session.plan(line.format(meant))).outcome == "ran"
    assert workspace.tree()[twin] == "twin" and workspace.tree().get(meant) != "meant"
    assert session.run("undo").error is None
    assert workspace.tree() == start


def test_twins_come_back_from_the_trash_one_by_one(workspace):
    start = workspace.make({COMPOSED: "1", DECOMPOSED: "2"}).tree()
    workspace.sayso("rm", "*")
    workspace.sayso("trash", "restore", DECOMPOSED)
    assert workspace.tree() == {DECOMPOSED: "2"}
    workspace.sayso("trash", "restore", COMPOSED)
    assert workspace.tree() == start


@pytest.mark.parametrize(
    "spare",
    [
        "Backup",
        "old backups/2024",
        "MyBackup",
        "백업_0301",
        "Downloads",
        "카카오톡 받은 파일",
        "tmp",
        "임시",
    ],
)
@pytest.mark.parametrize("home", ["Documents/Contracts/Templates", "임시총회"])
def test_the_duplicate_outside_a_backup_is_kept(workspace, spare, home):
    workspace.make({f"{spare}/a.txt": "same"}, age_days=9).make({f"{home}/a.txt": "same"})
    [note] = workspace.ask("duplicates --trash", "--dry-run").findings
    assert note["location"] == f"/{spare}/a.txt" and f"/{home}/a.txt" in note["message"]


def test_of_a_file_and_its_copy_the_first_made_is_kept(workspace):
    workspace.make({"z/deep/a.txt": "same"}, age_days=9)
    if subprocess.run(["stat", "-c", "%W", "z"], capture_output=True).stdout.strip() == b"0":
        pytest.skip("the file system keeps no time of birth")
    time.sleep(0.02)  # its clock ticks every few milliseconds
    workspace.sayso("cp", "z/deep/a.txt", ".")
    workspace.sayso("duplicates", "--trash")
    assert workspace.tree() == {"z/deep/a.txt": "same"}


@pytest.fixture
def dig(workspace):
    def dig(name, levels):
        for _ in range(levels):
            os.mkdir(name)
            os.chdir(name)
        with open("end.txt", "w") as file:
            file.write("end")
        os.chdir(workspace.root)

    yield dig
    subprocess.run(
        ["rm", "-rf", workspace.root, os.environ["SAYSO_HOME"]]
    )  # pytest's would recurse


def test_a_tree_that_is_1500_deep(workspace, dig):
    dig("d", 1_500)
    assert workspace.sayso("find", "--name", "end.txt").data["total"] == 1
    for line in ("du", "cp d e", "rm d", "undo", "mv **/end.txt flat/ --on-conflict skip", "undo"):
        assert workspace.sayso(*line.split()).code == 0, line
    assert set(workspace.sayso("tree", "--depth", "0").rules) <= {"input.too_large"}


def test_a_tree_past_the_longest_path(workspace, dig):
    name = "n" * 100
    dig(name, 60)
    for line in ("find --name end.txt", "du", "grep end"):
        assert "longer than the system allows" in workspace.sayso(*line.split()).stdout, line
    for line in (f"cp {name} copy", f"zip {name}"):
        assert workspace.sayso(*line.split(), "--dry-run").code == 2, line
    for line in (f"rm {name}", "undo", f"rm {name}", "trash empty --yes"):
        assert workspace.sayso(*line.split()).code == 0, line


@pytest.mark.parametrize(
    "words",
    [
        ["grep", "(a+)+$"],
        ["grep", r"^(\w+\s?)*$"],
        ["rename", "*.txt", "--replace", "(a|aa)+$", "--with", "b"],
        ["office-replace", ".", "--from", "(.*a){20}$", "--to", "b"],
    ],
)
def test_a_pattern_that_would_never_end_is_refused(workspace, words):
    workspace.make({"a" * 60 + "!.txt": "a" * 60 + "!"})
    assert process(*words, "--regex", "-f", "json", timeout=120).rules == ["regex.too_slow"]


@pytest.mark.parametrize("pattern", [r"(\d{1,3},)+\d{3}", r"[\w.]+@(\w+\.)+\w+", r"(kim|lee)+@"])
def test_a_harmless_repetition_of_a_repetition_is_not(workspace, pattern):
    ran = workspace.make({"a.txt": "kim@example.com 1,200,000"}).sayso("grep", pattern, "--regex")
    assert ran.data["files"] == 1


@pytest.mark.parametrize(("megabytes", "code"), [(200, 3), (300, 3), (1_500, 0)])
def test_tables_under_a_memory_limit(workspace, megabytes, code):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 1024**2,) * 2)

    workspace.make({"a.csv": "id\n1\n2\n"})
    ran = process("fieldcheck", "init", "a.csv", "-f", "json", preexec_fn=limit, timeout=120)
    assert (ran.code, "memory" in ran.rules) == (code, bool(code))
