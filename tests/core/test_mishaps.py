"""When something goes wrong, the report says what, how far it got, and the way out."""

import os
import subprocess
import sys

import pytest

from sayso import Session
from tests.support import SAYSO, cli, process, unix_only


def test_a_preview_marks_the_step_that_will_fail(workspace):
    shown = cli("ask", "mkdir a && cd nope && mkdir b").stdout
    assert "Goes to nope\n   will fail: No such folder: nope\n" in shown
    assert "Creates the folder b\n   not run\n" in shown


def test_a_preview_tells_what_is_rewritten_and_what_cannot_be_undone(workspace):
    workspace.make({"a.txt": "old", "b.txt": ""}).sayso("rm", "b.txt")
    assert "rewrite /a.txt" in cli("ask", "write a.txt new --replace").stdout
    assert "cannot be undone" in cli("trash", "empty", "--yes", "--dry-run").stdout
    assert "cannot be undone" in cli("ask", "trash empty --yes").stdout


def test_a_failure_part_way_says_what_stays(workspace, monkeypatch):
    workspace.make({"a.txt": "", "b.txt": "", "c.txt": "", "out/": ""})
    rename = os.rename

    def deny_the_last(path, to):
        if path.endswith("c.txt"):
            raise PermissionError(13, "denied", path)
        rename(path, to)

    monkeypatch.setattr(os, "rename", deny_the_last)
    assert "after 2 changes, which `undo` reverts" in cli("mv", "*.txt", "out").stderr
    assert "undo" not in cli("mv", "c.txt", "out").stderr
    assert "3. mkdir y\n   not run" in cli("ask", "mkdir x && cd nope && mkdir y", "-y").stderr


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda root: (root / "b.txt").write_text("edited"), "/b.txt"),
        (lambda root: (root / "b.txt").unlink(), "/b.txt"),
        (lambda root: (root / "c.txt").touch(), "/c.txt"),
        (lambda root: (root / "out/a.txt").touch(), "/out/a.txt"),
    ],
)
def test_a_stale_plan_names_the_file(workspace, change, named):
    workspace.make({"a.txt": "", "b.txt": "", "out/": ""})
    plan_id = workspace.sayso("mv", "*.txt", "out", "--dry-run").data["planId"]
    change(workspace.root)
    [finding] = workspace.sayso("confirm", plan_id).findings
    assert finding["rule_id"] == "plan.stale" and finding["message"].endswith(named)


def test_a_refused_undo_names_the_later_plan(workspace):
    before = workspace.make({"a.txt": ""}).tree()
    for line in ("mv a.txt b.txt", "mv b.txt c.txt", "mkdir other"):
        workspace.sayso(*line.split())
    assert "`undo 2` first" in workspace.sayso("undo", "1").findings[0]["suggestion"]
    assert [workspace.sayso("undo", number).code for number in (2, 1, 3)] == [0, 0, 0]
    assert workspace.tree() == before


@pytest.mark.parametrize("path", [".", "..", "../b"])
def test_the_folder_that_the_shell_is_in_is_not_trashed(workspace, monkeypatch, path):
    before = workspace.make({"a/b/c.txt": ""}).tree()
    monkeypatch.chdir(workspace.root / "a/b")
    assert cli("rm", path, "-f", "json").rules == ["path.protected"]
    assert workspace.tree() == before


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["cat", "a.txt", "--offset", "9" * 30], "--offset cannot be"),
        (["ls", "--limit=-1"], "--limit cannot be"),
        (["undo", "0"], "PLAN cannot be"),
        (["find", "--larger-than", "9" * 400], "Not a size"),
        (["ls", "--limit"], "--limit needs a value"),
        (["ls", "--hidden=1"], "--hidden takes no value"),
        (["write", "notes/", "text"], "names a folder"),
        (["ask", "delete the \udcff file"], "not text"),
    ],
)
def test_bad_input_is_named(workspace, words, said):
    ran = workspace.make({"a.txt": ""}).sayso(*words)
    assert ran.code == 2 and said in ran.findings[0]["message"]
    assert workspace.tree() == {"a.txt": ""}


@unix_only
def test_a_current_folder_that_is_gone(workspace):
    workspace.root.rmdir()
    ran = cli("ls")
    assert ran.code == 2 and "no longer exists" in ran.stderr


def test_a_state_folder_that_cannot_be_made(workspace, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / "file"))
    for words in (["mkdir", "a"], ["ask", "mkdir a"]):
        assert workspace.sayso(*words).rules == ["journal"]
    assert workspace.tree() == {}


@unix_only
def test_closed_input_is_no_terminal(workspace):
    assert process("ask", "mkdir a", preexec_fn=lambda: os.close(0)).code == 0
    assert process(preexec_fn=lambda: os.close(0)).code == 2
    assert workspace.tree() == {}


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_report_that_cannot_be_written_is_a_failure(workspace):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*SAYSO, "pwd"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (3, b"The disk is full: stdout\n")


@pytest.mark.skipif(os.name != "nt", reason="only Windows has such aliases")
def test_an_alias_does_not_reach_keys(workspace):
    workspace.make({".ssh/key": "secret"})
    assert Session(workspace.root, door="mcp").run("cat .ssh./key").error.rule_id == "path.private"


def test_help_puts_a_commands_own_options_first():
    shown = cli("rename", "--help").stdout
    assert shown.index("PATHS  ") < shown.index("--prefix") < shown.index("--larger-than")


def test_lines_pasted_from_the_manual(workspace):
    before = workspace.make({"a.txt": ""}).tree()
    for line, step in (
        ("sayso cat a.txt", "cat a.txt"),
        ("trash restore --help", "help trash"),
    ):
        ran = workspace.ask(line)
        assert (ran.code, ran.data["planner"]) == (0, "exact")
        assert "{command} {args}".format(**ran.data["steps"][0]) == step
    assert "shows the plan first" in workspace.ask("rm a.txt --dry-run").findings[0]["suggestion"]
    assert workspace.tree() == before


@pytest.mark.parametrize(
    "option",
    [
        "--older-than=", "--since= ", "--larger-than=", "--newest=0", "--smallest=00",
        "--workspace=", "--cwd=", "--except=manaul.pdf", "--except=manaul", "--except==메뉴얼.pdf",
    ],
)  # fmt: skip
def test_a_slip_in_a_condition_never_selects_more(workspace, option):
    before = workspace.make({"docs/manual.pdf": "", "docs/매뉴얼.pdf": "", "docs/b.pdf": ""}).tree()
    assert cli("rm", "docs", option).code == 2
    assert workspace.tree() == before


def test_an_exception_need_not_be_among_what_is_selected(workspace):
    workspace.make({"report1.txt": ""}, age_days=9).make({"report2.txt": ""})
    words = ["--older-than", "1w", "--except", "report2.txt", "--except", "absent.txt"]
    assert workspace.sayso("rm", *words).code == 0
    assert workspace.tree() == {"report2.txt": ""}


def test_the_offer_to_look_in_subfolders_works_for_a_glob(workspace):
    workspace.make({"docs/a.pdf": ""})
    assert "(-r --type files)" in workspace.sayso("rm", "*.pdf").findings[0]["suggestion"]
    session = Session(workspace.root)
    found = session.choose(session.preview("ls *.pdf", "builtin"), 1)
    assert [step.command.name for step in found.steps] == ["find"]
    deeper = session.choose(session.preview("rm *.pdf", "builtin"), 1)
    assert deeper.report().data["changes"] == [{"kind": "trash", "path": "/docs/a.pdf"}]


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_dry_run_does_not_pass_for_done(workspace, format):
    assert "Nothing has changed" in cli("mkdir", "a", "--dry-run", "-f", format).stdout


def test_closing_the_window_just_after_a_move_is_told_and_undone(workspace, monkeypatch):
    before = workspace.make({"a.txt": "", "b.txt": "", "out/": ""}).tree()
    rename = os.rename

    def hang_up(path, to):
        rename(path, to)
        sys.exit(129)

    with monkeypatch.context() as patched, pytest.raises(SystemExit):
        patched.setattr(os, "rename", hang_up)
        workspace.sayso("mv", "*.txt", "out")
    assert workspace.sayso("undo").rules == ["plan.interrupted"]
    assert workspace.tree() == before


def test_appending_where_the_locale_is_not_utf8(workspace):
    typed = "추가".encode().decode("ascii", "surrogateescape")
    workspace.make({"a.txt": "메모"}).sayso("write", "a.txt", typed, "--append")
    assert workspace.tree() == {"a.txt": "메모\n추가"}
