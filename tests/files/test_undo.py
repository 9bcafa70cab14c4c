"""undo, redo, history and the trash."""

import pytest

from sayso.session import Session
from tests.support import cli


def test_an_edit_goes_back_with_its_moved_file(workspace):
    workspace.make({"a.txt": "1"}).sayso("mv", "a.txt", "b.txt")
    ran = workspace.make({"b.txt": "edited"}).sayso("undo")
    assert (ran.code, ran.rules, workspace.tree()) == (0, ["undo.edited"], {"a.txt": "edited"})


@pytest.mark.parametrize(
    ("line", "since", "forced"),
    [
        ("write b text", {"b": "edited"}, {"a": "1"}),
        ("mv a b", {"a": "new"}, {"a": "new", "a (2)": "1"}),
        ("rm a", {"a": "new"}, {"a": "new", "a (2)": "1"}),
        ("mv a new/", {"new/mine": "2"}, {"a": "1", "new/mine": "2"}),
    ],
)
def test_undo_refuses_to_destroy_later_work(workspace, line, since, forced):
    workspace.make({"a": "1"}).sayso(*line.split())
    edited = workspace.make(since).tree()
    assert (workspace.sayso("undo").rules, workspace.tree()) == (["undo.refused"], edited)
    assert (workspace.sayso("undo", "--force").rules, workspace.tree()) == (["undo.forced"], forced)


def test_a_forced_undo_keeps_the_edit_in_the_trash(workspace):
    workspace.sayso("write", "b", "text")
    workspace.make({"b": "edited"}).sayso("undo", "--force")
    workspace.sayso("trash", "restore", "b")
    assert workspace.tree() == {"b": "edited"}


def test_a_chosen_plan_keeps_its_number(workspace):
    for name in "ab":
        workspace.sayso("write", name, name)
    for command, left in [("undo", {"b"}), ("redo", {"a", "b"}), ("undo", {"b"})]:
        assert workspace.sayso(command, 1).code == 0
        assert set(workspace.tree()) == left
    plans = workspace.sayso("history").data["plans"]
    assert [plan["id"] for plan in plans if plan["undoable"]] == [2]


def test_undo_in_a_chain(workspace):
    for name in "ab":
        workspace.sayso("write", name, name)
    assert workspace.ask("undo && undo && write c c").code == 0
    assert set(workspace.tree()) == {"c"}
    workspace.sayso("redo")
    assert set(workspace.tree()) == {"a", "c"}
    assert workspace.ask("write d d && undo").code == 2
    assert set(workspace.tree()) == {"a", "c", "d"}


def test_undo_is_about_this_folder(workspace):
    workspace.make({"x/a": "1", "y/b": "2"})
    cli("--cwd", "x", "rm", "a")
    cli("--cwd", "y", "rm", "b")
    assert cli("--cwd", "x", "undo").code == 0
    assert cli("--cwd", "x", "undo").code == 2
    assert workspace.tree() == {"x/a": "1", "y/": ""}


def test_a_name_that_was_removed_from_two_folders_is_asked_about(workspace):
    workspace.make({"a.txt": "1", "x/a.txt": "2"}).sayso("rm", "a.txt", "x/a.txt")
    ran = workspace.sayso("trash", "restore", "a.txt")
    assert (ran.code, ran.rules, workspace.tree()) == (2, ["trash.ambiguous"], {"x/": ""})
    assert ran.findings[0]["message"].endswith("#2 x/a.txt, #1 a.txt")
    workspace.sayso("trash", "restore", "2")
    assert workspace.tree() == {"x/a.txt": "2"}


@pytest.mark.parametrize(("typed", "back"), [("#1", "a.txt"), ("/1", "1")])
def test_a_trash_number_that_is_also_a_name_is_refused(workspace, typed, back):
    for name in ("a.txt", "1"):
        workspace.make({name: ""}).sayso("rm", name)
    ran = workspace.sayso("trash", "restore", "1")
    assert (ran.rules, workspace.tree()) == (["trash.ambiguous"], {})
    assert typed in ran.findings[0]["suggestion"]
    workspace.sayso("trash", "restore", typed)
    assert workspace.tree() == {back: ""}


def test_history_names_each_reversal_of_a_chain(workspace):
    for name in "ab":
        workspace.sayso("mkdir", name)
    workspace.ask("undo 2 && undo 1")
    titles = [plan["title"] for plan in workspace.sayso("history").data["plans"]]
    assert titles == ["undo (mkdir a)", "undo (mkdir b)", "mkdir b", "mkdir a"]


def test_list_and_restore(workspace):
    start = workspace.make({"x/a.txt": "123", "x/y/b.txt": "45", "c.txt": "6"}).tree()
    workspace.sayso("rm", "x/a.txt", "c.txt")
    workspace.sayso("rm", "x")
    listed = workspace.sayso("trash")
    sizes = {entry["path"]: entry["size"] for entry in listed.data["entries"]}
    assert sizes == {"/x": 2, "/x/a.txt": 3, "/c.txt": 1}
    assert "not the system's" in listed.output and " x/\n" in listed.output
    assert workspace.sayso("trash", "restore", "a.tx").findings[0]["suggestion"].count("a.txt")
    assert workspace.sayso("trash", "restore", "*.txt", listed.data["entries"][0]["id"]).code == 0
    assert (workspace.tree(), workspace.sayso("trash").data["total"]) == (start, 0)
    assert [workspace.sayso("undo").code for _ in range(3)] == [0, 0, 0]
    assert workspace.tree() == start


def test_restoring_brings_the_latest_and_overwrites_nothing(workspace):
    for text in ("first", "second"):
        workspace.make({"a.txt": text}).sayso("rm", "a.txt")
    workspace.make({"a.txt": "now"})
    assert workspace.sayso("trash", "restore", "a.txt").rules == ["path.exists"]
    workspace.sayso("trash", "restore", "a.txt", "--on-conflict", "keep-both")
    assert workspace.tree() == {"a.txt": "now", "a (2).txt": "second"}


def test_emptying_needs_a_say_so_and_stays_in_its_workspace(workspace):
    workspace.make({"x/a": "1", "y/b": "2"}).sayso("rm", "x/a", "y/b")
    assert workspace.sayso("trash", "empty").rules == ["trash.unconfirmed"]
    assert workspace.sayso("trash", "empty", "--yes", "--dry-run").code == 0
    assert Session(door="mcp").run("trash empty --yes").error.rule_id == "command.not_offered"
    assert workspace.sayso("trash").data["total"] == 2
    assert cli("--workspace", "x", "trash", "empty", "--yes", "--all").code == 0
    assert workspace.sayso("undo").rules == ["undo.refused"]
    assert workspace.sayso("undo", "--force").code == 0
    assert workspace.tree() == {"x/": "", "y/b": "2"}


def test_emptying_deletes_only_what_was_shown(workspace):
    terminal = Session(door="terminal")
    workspace.make({"a": "1", "b": "2"}).sayso("rm", "a")
    shown = terminal.preview("trash empty")
    assert shown.needs_consent
    assert "cannot be undone" in shown.outcomes[0].result.effect.warning
    workspace.sayso("rm", "b")
    assert terminal.confirm(shown.id).error.rule_id == "plan.stale"
    assert terminal.accept(terminal.preview("trash empty")).outcome == "ran"
    assert workspace.sayso("trash").data["total"] == 0


def test_a_plan_that_is_gone_for_good_can_be_passed_over(workspace):
    workspace.make({"a": "1"}).sayso("mkdir", "earlier")
    workspace.sayso("rm", "a")
    workspace.sayso("trash", "empty", "--yes")
    assert [workspace.sayso("undo", "--force").code for _ in range(2)] == [0, 0]
    assert workspace.tree() == {}


@pytest.mark.parametrize("since", [{"x/a": "edited"}, {"x/new": ""}])
def test_a_plan_whose_files_changed_is_stale(workspace, since):
    shown = workspace.make({"x/a": "1"}).sayso("rm", "x", "--dry-run")
    edited = workspace.make(since).tree()
    assert workspace.sayso("confirm", shown.data["planId"]).rules == ["plan.stale"]
    assert workspace.tree() == edited
