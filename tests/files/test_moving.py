"""mv, cp, rm, rename, organize and duplicates: a folder before, a line, and the folder after."""

import os
import time
import unicodedata
from datetime import date

import pytest

from sayso import system
from sayso.commands.framework.words import split_line
from tests.support import WINDOWS

NFD = unicodedata.normalize("NFD", "한글")
TAKEN = {"a.txt": "new", "b.txt": "B", "out/a.txt": "old"}
TWINS = {"x/a.txt": "X", "y/a.txt": "Y"}
NEW = {"new/d/s/a": "new", "new/d/b": "B"}
OLD = {"d/s/a": "old", "d/s/only": "kept"}
MERGED = {"d/s/a": "new", "d/s/only": "kept", "d/b": "B"}

CHANGES = [
    ("cp new/d . --on-conflict replace", NEW | OLD, NEW | MERGED),
    ("cp new/d/* d --on-conflict replace", NEW | OLD, NEW | MERGED),
    ("mv new/d . --on-conflict replace", NEW | OLD, MERGED | {"new/": ""}),
    ("mv new/d . --on-conflict skip", NEW | OLD, OLD | {"d/b": "B", "new/d/s/a": "new"}),
    ("cp new/d . --on-conflict keep-both", NEW | OLD, NEW | OLD | {"d/b": "B", "d/s/a (2)": "new"}),
    (
        "mv new/d .",
        {"new/d/.hidden": "1", "new/d/Thumbs.db": "2", "d/Thumbs.db": "3"},
        {"new/": "", "d/.hidden": "1", "d/Thumbs.db": "3"},
    ),
    ("mv a.txt notes", {"a.txt": "1", "Documents/": ""}, {"notes": "1", "Documents/": ""}),
    ("cp d . --on-conflict keep-both", {"d/a": "1"}, {"d/a": "1", "d (2)/a": "1"}),
    ("rename x --stem y --on-conflict replace", TWINS | {"y/b": "2"}, {"y/a.txt": "X", "y/b": "2"}),
    ("mv a b c new", {"a": "1", "b": "2", "c": "3"}, {"new/a": "1", "new/b": "2", "new/c": "3"}),
    ("mv *.txt new", {"a.txt": "1"}, {"new/a.txt": "1"}),
    ("mv a.txt new/b.txt", {"a.txt": "1"}, {"new/b.txt": "1"}),
    ("mv * out", {"b.txt": "B", "out/a.txt": "old"}, {"out/a.txt": "old", "out/b.txt": "B"}),
    ("mv * out/in/", {"a": "1", "out/b": "2"}, {"out/in/a": "1", "out/b": "2"}),
    ("mv sub/*.txt .", {"sub/a.txt": "1", "sub/b.md": "2"}, {"a.txt": "1", "sub/b.md": "2"}),
    ("mv . . -r --kind txt", {"x/y/a.txt": "1"}, {"a.txt": "1", "x/y/": ""}),
    (
        "mv out -r --kind txt",
        {"a.txt": "1", "out/x/b.txt": "2"},
        {"out/a.txt": "1", "out/x/b.txt": "2"},
    ),
    (
        "mv *.txt out --on-conflict skip",
        TAKEN,
        {"a.txt": "new", "out/a.txt": "old", "out/b.txt": "B"},
    ),
    ("mv *.txt out --on-conflict replace", TAKEN, {"out/a.txt": "new", "out/b.txt": "B"}),
    (
        "mv a.txt out --on-conflict keep-both",
        TAKEN,
        {"b.txt": "B", "out/a.txt": "old", "out/a (2).txt": "new"},
    ),
    (
        "mv */a.txt z --on-conflict keep-both",
        TWINS,
        {"x/": "", "y/": "", "z/a.txt": "X", "z/a (2).txt": "Y"},
    ),
    ("cp x z", TWINS, TWINS | {"z/a.txt": "X"}),
    ("cp *.txt . --on-conflict keep-both", {"a.txt": "1"}, {"a.txt": "1", "a (2).txt": "1"}),
    ("rm ~", {"~/a": "1", "b": "2"}, {"b": "2"}),
    ("rm *", {"*": "1", "b": "2"}, {"b": "2"}),
    ("rm -- -rf", {"-rf": "1", "b": "2"}, {"b": "2"}),
    (
        "rm x --kind tmp",
        {"x/a.tmp": "1", "x/b": "2", "x/y/c.tmp": "3"},
        {"x/b": "2", "x/y/c.tmp": "3"},
    ),
    (
        "rename * --prefix p_ --suffix _s",
        {"a.tar.gz": "1", "v1.2/": ""},
        {"p_a_s.tar.gz": "1", "p_v1.2_s/": ""},
    ),
    ("rename * --replace t --with T", {"test.txt": "1"}, {"TesT.txt": "1"}),
    ("rename * --replace . --with _", {"a.b.txt": "1"}, {"a_b.txt": "1"}),
    ("rename * --replace ' (1)'", {"a (1).txt": "1"}, {"a.txt": "1"}),
    ("rename * --replace .jpeg --with .jpg", {"a.jpeg": "1"}, {"a.jpg": "1"}),
    (
        r"rename * --regex --replace '(\d+)-(\w+)' --with '\2-\1'",
        {"1-a.txt": "1"},
        {"a-1.txt": "1"},
    ),
    ("rename * --number", {"p10.jpg": "10", "p2.jpg": "2"}, {"01_p2.jpg": "2", "02_p10.jpg": "10"}),
    (
        "rename * --stem 여행",
        {"b.png": "B", "a.jpg": "A"},
        {"여행_01.jpg": "A", "여행_02.png": "B"},
    ),
    ("rename a.jpg --stem b", {"a.jpg": "A"}, {"b.jpg": "A"}),
    ("rename * --case title", {"kim's 2nd_NOTE.txt": "1"}, {"Kim's 2nd_Note.txt": "1"}),
    ("rename * --case lower", {"IMG.JPG": "1"}, {"img.jpg": "1"}),
    (
        "rename * --extension .md",
        {"a.txt": "1", "b": "2", "c/": ""},
        {"a.md": "1", "b.md": "2", "c/": ""},
    ),
    ("rename 한글 --fix-hangul", {f"{NFD}/{NFD}.txt": "1"}, {"한글/한글.txt": "1"}),
    ("rename . -r --type all --prefix p", {"x/y/a": "1"}, {"px/py/pa": "1"}),
    ("rename * --stem n --start 2", {"n_01": "1", "n_02": "2"}, {"n_02": "1", "n_03": "2"}),
    (
        "rename * --stem n --largest 3",
        {"n_01": "1", "n_02": "333", "n_03": "22"},
        {"n_01": "333", "n_02": "22", "n_03": "1"},
    ),
    (
        r"rename * --regex --replace '(.)(.)' --with '\2\1'",
        {"ab": "1", "ba": "2"},
        {"ba": "1", "ab": "2"},
    ),
    (
        "organize",
        {"a.PDF": "1", "b.jpg": "2", "c": "3", "d.part": "4", "sub/e.txt": "5"},
        {
            "PDF/a.PDF": "1",
            "Images/b.jpg": "2",
            "Other/c": "3",
            "d.part": "4",
            "sub/e.txt": "5",
        },
    ),
    (
        "organize --lang ko",
        {"a.hwp": "1", "b.jpg": "2", "Images/": ""},
        {"한글/a.hwp": "1", "Images/b.jpg": "2"},
    ),
    (
        "organize x -r --by extension",
        {"x/y/a.md": "1", "x/md/b.md": "2"},
        {"x/md/a.md": "1", "x/md/b.md": "2", "x/y/": ""},
    ),
    ("organize x --by extension --into z", {"x/a.MD": "1"}, {"x/": "", "z/md/a.MD": "1"}),
    (
        "duplicates --trash",
        {
            "a (1).txt": "same",
            "x/y/a.txt": "same",
            "a - 복사본.txt": "same",
            "b": "diff",
            "e1": "",
            "e2": "",
        },
        {"x/y/a.txt": "same", "b": "diff", "e1": "", "e2": ""},
    ),
]

REFUSALS = [
    ("mv *.txt out", TAKEN, "path.exists"),
    ("cp a.txt b.txt", TAKEN, "path.exists"),
    ("mv a.txt b.txt c.txt", TAKEN, "refused"),
    ("mv */a.txt z --on-conflict replace", TWINS, "path.exists"),
    ("mv a out --on-conflict replace", {"a": "1", "out/a/b": "2"}, "path.exists"),
    ("mv x/x . --on-conflict replace", {"x/x/a": "1"}, "path.exists"),
    ("mv x x/y", TWINS, "refused"),
    ("mv a.txt Documnets", {"a.txt": "1", "Documents/": ""}, "path.missing"),
    ("cp new/d .", NEW | OLD, "path.exists"),
    ("cp x/d y/d z --on-conflict replace", {"x/d/s/a": "1", "y/d/s/a": "2"}, "path.exists"),
    ("cp x/a.app . --on-conflict replace", {"x/a.app/a": "1", "a.app/b": "2"}, "path.exists"),
    ("rename x --stem y", {"x/a": "1", "y/b": "2"}, "path.exists"),
    ("mv a.txt con.txt", TAKEN, "name.illegal"),
    ("rename a.txt", TAKEN, "usage"),
    ("rename a.txt --replace a --with b", TAKEN, "path.exists"),
    ("rename *.txt --regex --replace . --with z", TAKEN, "path.exists"),
    ("rename a.txt --replace a", TAKEN, "name.illegal"),
    ("rename a.txt --prefix out/x", TAKEN, "name.illegal"),
    ("rename a.txt --prefix ../", TAKEN, "name.illegal"),
    ("rename a.txt --regex --replace '('", TAKEN, "usage"),
    (r"rename a.txt --regex --replace a --with '\3'", TAKEN, "usage"),
    ("rename a.txt --regex --replace '(a)' --with 'x-$1'", TAKEN, "usage"),
    ("rename a.txt --regex --replace '(?P<n>a)' --with '$5-${n}'", TAKEN, "usage"),
    ("organize -r", TWINS, "path.exists"),
]


def run(workspace, line):
    return workspace.sayso(*split_line(line)[0])


@pytest.mark.parametrize(("line", "before", "after"), CHANGES, ids=[row[0] for row in CHANGES])
def test_change_and_undo(workspace, line, before, after):
    if WINDOWS and "*" in before:
        pytest.skip("cannot happen on Windows")
    start = workspace.make(before).tree()
    ran = run(workspace, line)
    assert ran.code == 0, ran.findings
    assert workspace.tree() == after
    assert workspace.sayso("undo").code == 0
    assert workspace.tree() == start


@pytest.mark.parametrize(("line", "before", "rule"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_refusal(workspace, line, before, rule):
    ran = run(workspace.make(before), line)
    assert (ran.code, ran.rules) == (2, [rule])
    assert workspace.tree() == before


def test_what_is_replaced_is_named(workspace):
    ran = run(workspace.make(NEW | OLD), "mv new/d . --on-conflict replace")
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [("path.replaced", "/d/s/a")]
    assert "Moved 2 files" in ran.output and "trash: 1 file, 3 B" in ran.output


def test_a_move_that_moves_nothing_says_so(workspace):
    ran = run(workspace.make(TAKEN), "mv a.txt b.txt --on-conflict skip")
    assert (ran.output, ran.rules) == ("Nothing goes to b.txt.", ["path.skipped"])
    assert run(workspace, "mv ../out . --cwd out").output == "It is already there."
    assert workspace.tree() == TAKEN


def test_organize_says_what_it_leaves(workspace):
    ran = run(workspace.make({"a.docx": "1", "~$x.docx": "2", "x.crdownload": "3"}), "organize")
    assert {f["location"]: f["message"] for f in ran.findings} == {
        "/x.crdownload": "Left in place: an unfinished download.",
        "/~$x.docx": "Left in place: Office's mark that a document is open.",
    }


def test_dates(workspace):
    workspace.make({"a.jpg": "1"})
    noon = time.mktime((2024, 3, 5, 12, 0, 0, 0, 0, -1))
    os.utime("a.jpg", (noon, noon))
    for line in ["rename * --date modified"] * 2 + [
        "organize --by month",
        "organize 2024-03 --by month",
    ]:
        assert run(workspace, line).code == 0
    assert workspace.tree() == {"2024-03/2024-03-05_a.jpg": "1"}
    run(workspace.make({"b.txt": "2"}), "rename b.txt --date today")
    assert f"{date.today()}_b.txt" in workspace.tree()


def test_files_that_differ_only_at_the_end_are_no_duplicates(workspace):
    workspace.make({"a": "x" * 50_000 + "1", "b": "x" * 50_000 + "2"})
    workspace.make({"z": "x" * 50_000 + "1"}, age_days=9)
    ran = workspace.sayso("duplicates")
    assert [(e["path"], e["keep"]) for e in ran.data["entries"]] == [("/z", True), ("/a", False)]
    assert ran.data["changes"] == []


def test_duplicates_are_not_trashed_once_the_original_has_changed(workspace):
    plan = workspace.make({"a": "same", "a (1)": "same"}).sayso(
        "duplicates", "--trash", "--dry-run"
    )
    workspace.make({"a": "SAME"})
    assert workspace.sayso("confirm", plan.data["planId"]).rules == ["plan.stale"]


def test_many_skips_are_capped_and_counted(workspace):
    workspace.make({f"{folder}/{n}": "" for n in range(70) for folder in "xy"})
    ran = run(workspace, "mv x/* y --on-conflict skip")
    assert (len(ran.findings), ran.report["summary"]["info"]) == (50, 70)


@pytest.mark.parametrize("line", ["mv a.txt A.txt", "rename a.txt --case upper"])
def test_a_change_of_case_where_case_is_ignored(workspace, monkeypatch, line):
    monkeypatch.setattr(system, "IGNORES_CASE", True)
    workspace.make({"a.txt": "1", "b.txt": "2"})
    assert run(workspace, line).code == 0
    assert workspace.tree() == {"A.txt": "1", "b.txt": "2"}
    assert run(workspace, "mv b.txt a.TXT").rules == ["path.exists"]
    assert workspace.sayso("undo").code == 0
    assert workspace.tree() == {"a.txt": "1", "b.txt": "2"}


@pytest.mark.parametrize(
    ("name", "owner"),
    [("매출.xlsx", "~$매출.xlsx"), ("proposal.docx", "~$oposal.docx"), ("a.ods", ".~lock.a.ods#")],
)
def test_an_open_document_is_said_before_anything_changes(workspace, name, owner):
    ran = workspace.make({name: "", owner: ""}).sayso("mv", name, "out/", "--dry-run")
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [("path.open", "/" + name)]


def test_a_step_cannot_use_what_an_earlier_one_trashes(workspace):
    ran = workspace.make(TWINS).ask("rm x && mv x/a.txt .")
    assert (ran.code, ran.data["outcome"]) == (2, "refused")
    assert workspace.tree() == TWINS


def test_appending_keeps_cp949_and_crlf(workspace):
    workspace.make({"메모.txt": "첫째 줄입니다\r\n".encode("cp949")})
    workspace.sayso("write", "메모.txt", "둘째 줄", "--append")
    assert workspace.tree() == {"메모.txt": "첫째 줄입니다\r\n둘째 줄\r\n".encode("cp949")}
