import os
import unicodedata

import pytest

from sayso.commands.framework.words import split_line
from sayso.workspace.entry import Entry
from tests.support import set_home


@pytest.fixture
def office(workspace):
    workspace.make({"old.pdf": "x" * 3000, "sub/older.PDF": "x" * 10}, age_days=90)
    workspace.make({"photo.JPEG": "x" * 2000, "[공지] 안내.hwp": "x" * 20}, age_days=10)
    workspace.make({"a.txt": "apple pie", "sub/data.txt": "apple", "sub/deep/none.txt": ""})
    return workspace.make({"void/": "", ".secret.txt": "apple", ".git/HEAD.txt": "apple"})


def found(workspace, line):
    ran = workspace.sayso("find", *split_line(line)[0])
    assert ran.code == 0, ran.findings
    return [entry["path"][1:] for entry in ran.data["entries"]]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--name OLD", ["old.pdf", "sub/older.PDF"]),
        ("--name a.txt", ["a.txt"]),
        ("--name old* --name deep", ["old.pdf", "sub/deep", "sub/older.PDF"]),
        ("--name [공지]*", ["[공지] 안내.hwp"]),
        ("--name [a-c].txt", ["a.txt"]),
        ("*.pdf", ["old.pdf", "sub/older.PDF"]),
        ("*.pdf --no-recursive", ["old.pdf"]),
        ("*/*.txt", ["sub/data.txt"]),
        ("sub/**/*.txt", ["sub/data.txt", "sub/deep/none.txt"]),
        ("--kind images", ["photo.JPEG"]),
        ("--kind photos --kind 한글", ["[공지] 안내.hwp", "photo.JPEG"]),
        ("--kind jpg,hwp", ["[공지] 안내.hwp", "photo.JPEG"]),
        ("--kind documents --except-kind text --except sub", ["[공지] 안내.hwp", "old.pdf"]),
        ("--kind txt --except sub/deep --except a.txt", ["sub/data.txt"]),
        ("--kind txt --except */deep/*", ["a.txt", "sub/data.txt"]),
        ("--kind txt --except */sub/*", ["a.txt"]),
        ("sub --kind txt --except */deep/*", ["sub/data.txt"]),
        ("--larger-than 1KB --smaller-than 2.5kb", ["photo.JPEG"]),
        ("--older-than 1w --newer-than 1개월", ["[공지] 안내.hwp", "photo.JPEG"]),
        ("--before 2001.1.5", []),
        ("--since today --no-empty", ["a.txt", "sub/data.txt"]),
        ("--empty", ["sub/deep/none.txt", "void"]),
        ("--empty --type folders", ["void"]),
        ("--largest 2", ["old.pdf", "photo.JPEG"]),
        ("--kind pdf --smallest 1", ["sub/older.PDF"]),
        ("--kind images,pdf --newest 1", ["photo.JPEG"]),
        ("--oldest 2 --largest 1", ["old.pdf"]),
        ("--contains APPLE --contains pie", ["a.txt"]),
        ("--contains apple --lacks pie", ["sub/data.txt"]),
        ("--kind txt --hidden --no-recursive", [".secret.txt", "a.txt"]),
        (".s*", [".secret.txt"]),
        ("--type folders --except none.txt", ["void"]),
        ("--type folders --except-kind pdf", ["sub/deep", "void"]),
    ],
)
def test_what_is_selected(office, line, expected):
    assert found(office, line) == expected


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["find", "--name", "phot0"], "Similar names: photo.JPEG"),
        (["find", "--kind", "pdf", "--older-than", "1y"], "Without --older-than: old.pdf"),
        (["rm", "--name", "data"], "(-r): sub/data.txt"),
        (["rm", "none*"], "(-r --type files): sub/deep/none.txt"),
    ],
)
def test_no_match_says_what_came_closest(office, words, hint):
    ran = office.sayso(*words)
    assert (ran.code, ran.rules) == (0 if words[0] == "find" else 2, ["selection.empty"])
    assert hint in ran.findings[0]["suggestion"]


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--older-than", "soon"],
        ["--older-than", "2024-13-01"],
        ["--larger-than", "big"],
        ["--name", ""],
        ["--except-kind", "imagse"],
        ["--except-kind", "중요한 것"],
        ["--contains", " "],
        ["--except", "no/such"],
    ],
)
def test_an_unclear_selection_removes_nothing(office, words):
    start = office.tree()
    ran = office.sayso("rm", *words)
    assert ran.code == 2
    assert ran.findings[0]["suggestion"]
    assert office.tree() == start


def test_count_and_pages(office):
    assert office.sayso("find", "--count").output == "7 files, 3 folders"
    page = office.sayso("find", "--kind", "txt", "--limit", 1, "--offset", 1)
    assert ([e["path"] for e in page.data["entries"]], page.data["total"]) == (["/sub/data.txt"], 3)


def test_bulk_commands_leave_hidden_files(office):
    assert office.sayso("rm", "*").code == 0
    assert set(office.tree()) == {".secret.txt", ".git/HEAD.txt"}


def test_walks_stay_out_of_bundles_and_program_data(workspace, monkeypatch):
    set_home(monkeypatch, workspace.root)
    monkeypatch.setenv("SAYSO_HOME", str(workspace.root / "state"))
    places = ["AppData", "Library", "state", "My.photoslibrary", "Pictures"]
    workspace.make({f"{place}/a.jpg": "" for place in places})
    assert found(workspace, "--kind jpg") == found(workspace, "*/*.jpg") == ["Pictures/a.jpg"]


def test_cloud_placeholders_are_not_read(office, monkeypatch):
    monkeypatch.setattr(Entry, "is_in_cloud", property(lambda entry: entry.name == "a.txt"))
    ran = office.sayso("grep", "apple", "--kind", "txt")
    assert (ran.data["files"], ran.rules) == (1, ["path.in_cloud"])


@pytest.mark.parametrize(
    "line",
    [
        "ls 보고서.txt",
        "cat 보고서.txt",
        "find --name 보고",
        "grep 내용 보고서.txt",
        "du 보고*",
        "zip 보고서.txt",
        "write 보고서.txt more --append",
        "cp 보고서.txt out/",
        "mv 보고서.txt out/",
        "organize 보고서.txt",
    ],
)
def test_a_decomposed_name_is_found_and_kept(workspace, line):
    stored = unicodedata.normalize("NFD", "보고서.txt")
    workspace.make({stored: unicodedata.normalize("NFD", "내용")})
    ran = workspace.sayso(*line.split())
    assert (ran.code, ran.findings, ran.data.get("total", 1)) == (0, [], 1)
    assert {os.path.basename(name) for name in workspace.tree() if name[-1] == "t"} == {stored}


def test_tree(office):
    assert office.sayso("tree", "sub", "--depth", 1).output.splitlines() == [
        "sub",
        "├── deep/",
        "├── data.txt",
        "└── older.PDF",
    ]
    assert "│   └── none.txt" in office.sayso("tree", "sub").output


def test_du(office):
    whole = office.sayso("du", "sub").data
    sizes = [(entry["path"], entry["size"]) for entry in whole["entries"]]
    assert sizes == [("/sub/older.PDF", 10), ("/sub/data.txt", 5), ("/sub/deep", 0)]
    assert (whole["size"], whole["files"]) == (15, 3)
    assert office.sayso("du", "--kind", "pdf").data["size"] == 3010
    assert office.sayso("du").data["size"] == 5054


@pytest.mark.skipif(os.name == "nt", reason="names are always text there")
def test_a_name_that_is_not_text(workspace):
    start = workspace.make({os.fsdecode(b"\xba\xb8.txt"): "word"}).tree()
    for line in ["find", "grep word", "tree", "du", "zip *", "organize", "rm *", "trash"]:
        assert workspace.sayso(*line.split()).code == 0, line
    assert [workspace.sayso("undo").code for _ in range(3)] == [0, 0, 0]
    assert workspace.tree() == start


def test_a_folder_is_as_old_as_the_newest_thing_in_it(workspace):
    workspace.make({"busy/deep/a.txt": "", "dotted/.notes": ""}, age_days=1)
    workspace.make({"idle/deep/a.txt": "", "busy/b.txt": ""}, age_days=500)
    workspace.make({"idle/Thumbs.db": "", "fresh/": ""})
    workspace.make({"busy/": "", "busy/deep/": "", "dotted/": ""}, age_days=900)
    workspace.make({"void/": ""}, age_days=400)
    top = "--type folders --no-recursive"
    assert found(workspace, f"{top} --newer-than 1w") == ["busy", "dotted", "fresh"]
    assert found(workspace, f"{top} --oldest 2") == ["idle", "void"]
    assert sorted(found(workspace, f"{top} --newest 3")) == ["busy", "dotted", "fresh"]
    workspace.sayso("rm", "--type", "folders", "--older-than", "1y")
    assert sorted(os.listdir(workspace.root)) == ["busy", "dotted", "fresh"]
