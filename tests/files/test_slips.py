"""Lines and names that could be taken for something other than what was meant."""

import os

import pytest

from sayso import Session
from sayso.commands.framework.words import split_line
from tests.support import cli, unix_only


def run(workspace, line):
    return workspace.sayso(*split_line(line)[0])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("rm --except a.pdf b.pdf", "takes one value"),
        ("rm . --exclude a.pdf b.pdf", "takes one value"),
        ("mv . --except a.pdf b.pdf out/", "takes one value"),
        ("rm --except a.pdf,b.pdf", "not there"),
        ('rm --except "a.pdf b.pdf"', "not there"),
        ('rm --except "*.pdf; *.doc"', "not there"),
        ('rm --except "a.pdf "', "not there"),
        ('rm --except-kind "pdf docx"', "Not a kind"),
        ('rm --except-kind "pdf;docx"', "Not a kind"),
        ("rm --except-kind pd*", "Not a kind"),
        ("rename a.pdf --replace a --with b --replace c --with d", "more than once"),
        ("rm --older-than 1y --before 0d", "more than once"),
        ("rm --older-than=--", "Not an age"),
        ("undo null", "cannot be null"),
    ],
)
def test_what_would_do_something_else_is_refused(workspace, line, said):
    workspace.make({"a.pdf": "", "b.pdf": ""}).sayso("write", "c.txt", "Kim and Lee")
    before, ran = workspace.tree(), run(workspace, line)
    assert ran.code == 2 and said in ran.findings[0]["message"]
    assert workspace.tree() == before


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ('rm --except "a, b.pdf" .', {"a, b.pdf"}),
        ('rm "*.pdf" --except b.pdf --except "x, y.doc"', {"b.pdf"}),
        ("mv . --except b.pdf out/", {"b.pdf", "out/a, b.pdf"}),
        ("rename b.pdf --replace b --with=--", {"a, b.pdf", "--.pdf"}),
        (r"rename b.pdf --regex --replace (.*) --with old_\1", {"a, b.pdf", "old_b.pdf"}),
        ("rename b.pdf --regex --replace $ --with _old", {"a, b.pdf", "b_old.pdf"}),
    ],
)
def test_what_is_clear_is_done(workspace, line, left):
    assert run(workspace.make({"a, b.pdf": "", "b.pdf": ""}), line).code == 0
    assert set(workspace.tree()) == left


def test_an_exception_may_be_a_path_as_this_system_spells_it(workspace):
    workspace.make({"a.txt": "", "keep.txt": ""})
    workspace.sayso("rm", "--except", os.path.join(".", "keep.txt"))
    assert set(workspace.tree()) == {"keep.txt"}


def test_a_folder_named_like_a_pattern_is_itself(workspace):
    workspace.make({"[1-2]분기/a.tmp": "", "1분기/a.tmp": "", "1분기/b.tmp": ""})
    assert workspace.sayso("rm", "[1-2]분기/b.tmp").code == 2
    assert workspace.sayso("rm", "[1-2]분기/*.tmp").code == 0
    assert set(workspace.tree()) == {"[1-2]분기/", "1분기/a.tmp", "1분기/b.tmp"}


@unix_only
def test_a_link_is_not_an_empty_file(workspace):
    workspace.make({"a.txt": "text", "none.txt": ""})
    os.symlink("a.txt", "shortcut")
    workspace.sayso("rm", "--empty")
    assert set(workspace.tree()) == {"a.txt", "shortcut"}


def test_a_file_seen_under_two_paths_is_no_duplicate(with_usb):
    with_usb.seen.make({"a/only.txt": "text", "b/": ""})
    assert with_usb.run("mount", "--bind", with_usb.root / "a", with_usb.root / "b").code == 0
    assert with_usb.sayso("duplicates", "--trash").data["extra"] == 0
    assert with_usb.seen.tree()["a/only.txt"] == "text"


@unix_only
@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("zip Q:1", "Q_1.zip"),
        ("doc2md . Q:1/why?.csv -r -d out", "out/Q_1/why_.md"),
        ("office-replace Q:1 --from Kim --to Lee", "Q_1_replaced/why_.csv"),
        ("cp Q:1/why?.csv Q:1 --on-conflict keep-both", "Q:1/why_ (2).csv"),
        ("organize --by extension", "_aux/paper.aux"),
    ],
)
def test_a_name_that_sayso_makes_up_is_legal(workspace, line, made):
    assert run(workspace.make({"Q:1/why?.csv": "a,b\nKim,1\n", "paper.aux": ""}), line).code == 0
    assert made in workspace.tree()


def test_history_does_not_quote_what_was_written(workspace):
    cli("write", ".env", "KEY=hunter2")
    history = Session(workspace.root, door="mcp").run("history").command_report()
    assert [plan["title"] for plan in history.data["plans"]] == ["write .env ..."]


def test_a_planned_zip_says_that_secrets_stay_out(workspace):
    workspace.make({"site/.env": "KEY=1", "site/a.txt": ""})
    [finding] = Session(workspace.root).preview("zip site", "builtin").findings
    assert (finding.rule_id, finding.location) == ("zip.left_out", "/site")


def test_mkdir_claims_only_what_it_made(workspace):
    assert workspace.make({"a/": ""}).sayso("mkdir", "-p", "a").output == "It is already there."
    assert workspace.sayso("mkdir", "-p", "a", "b").output == "Created the folder b."
