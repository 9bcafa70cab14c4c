"""`undo --only`, what a refused undo says, and finding things in the trash."""

import random

import pytest

from sayso.session import Session
from tests.files.disks import contents
from tests.files.test_properties import random_plan, random_tree

FILES = {"a.txt": "A", "b.txt": "B", "box/c.txt": "C", "box/d.txt": "D"}


def take(offer, session):
    assert "--" not in offer.label
    return session.run(offer.line)


@pytest.mark.parametrize(
    ("line", "name", "back", "left"),
    [
        ("mv a.txt b.txt new/", "a.txt", "a.txt", "new/b.txt"),
        ("rm a.txt b.txt", "A.TXT", "a.txt", None),
        ("rename *.txt --prefix p_", "a.txt", "a.txt", "p_b.txt"),
        ("rename *.txt --prefix p_", "p_a.txt", "a.txt", "p_b.txt"),
        ("rm box", "c.txt", "box/c.txt", None),
        ("mv box old", "box/c.txt", "box/c.txt", "old/d.txt"),
        ("mv a.txt b.txt box && mv box old", "a.txt", "a.txt", "old/b.txt"),
        ("mv a.txt e.txt && rm e.txt b.txt", "a.*", "a.txt", None),
        ("rm box/c.txt && mv box old", "c.txt", "box/c.txt", "old/d.txt"),
    ],
)
def test_one_file_comes_back_and_the_rest_later(workspace, line, name, back, left):
    session = Session(workspace.make(FILES).root)
    assert session.run(line).error is None
    changed = workspace.tree()
    ran = session.run(f"undo --only {name}")
    assert ran.outcomes[0].result.subjects == [str(workspace.root / back)]
    now = workspace.tree()
    assert now.keys() - changed.keys() == {back} and now[back] == FILES[back]
    assert left is None or left in now
    workspace.make({back: "edited"})
    assert session.run("undo").error is None
    assert workspace.tree() == FILES | {back: "edited"}
    assert session.run("undo").error.rule_id == "undo.nothing"


def test_the_rest_leaves_alone_what_is_back_already(workspace):
    workspace.make(FILES).sayso("rm", "a.txt", "b.txt", "box")
    workspace.sayso("undo", "--only", "a.txt", "--only", "box")
    (workspace.root / "a.txt").unlink()
    assert [change["to"] for change in workspace.sayso("undo").data["changes"]] == ["/b.txt"]


def test_a_part_can_be_redone_and_so_can_the_whole(workspace):
    workspace.make(FILES).sayso("mv", "*.txt", "box")
    moved = workspace.tree()
    for words, tree in [
        ("undo --only a.txt", None),
        ("redo", moved),
        ("undo --only b.txt", None),
        ("undo", FILES),
        ("redo", moved),
        ("undo --only a.txt", None),
        ("undo --only b.txt", FILES),
    ]:
        assert workspace.sayso(*words.split()).code == 0, words
        assert tree in (None, workspace.tree()), words
    assert workspace.sayso("undo").rules == ["undo.nothing"]


def test_what_a_file_replaced_comes_back_with_it(workspace):
    workspace.make({"in/a": "new", "in/b": "new", "out/a": "old", "out/b": "old"})
    workspace.sayso("cp", "in/*", "out", "--on-conflict", "replace")
    assert workspace.sayso("undo", "--only", "a").code == 0
    assert workspace.tree() == {"in/a": "new", "in/b": "new", "out/a": "old", "out/b": "new"}


def test_a_name_that_is_unclear_changes_nothing(workspace):
    session = Session(workspace.make({"x/a": "1", "y/a": "2", "b": "3", "c": "4"}).root)
    session.run("rm b c")
    session.run("rm x/a y/a")
    twice = session.run("undo --only a").error
    assert [offer.values for offer in twice.offers] == [{"only": ["x/a"]}, {"only": ["y/a"]}]
    assert session.run('undo --only ""').error and session.run("undo --only x/a && undo").error
    assert session.run("undo").error is None


def test_a_file_of_an_earlier_plan_is_offered(workspace):
    session = Session(workspace.make(FILES).root)
    session.run("rm a.txt b.txt")
    session.run("rm box")
    take(session.run("undo --only a.txt").error.offers[0], session)
    assert workspace.tree() == {"a.txt": "A"}


@pytest.mark.parametrize("seed", range(25))
def test_any_part_then_the_rest_restores_the_start(workspace, seed):
    chance, session = random.Random(seed), Session(workspace.root)
    random_tree(chance, workspace)
    start = contents(workspace.root)
    plan, _ = random_plan(chance, session, start)
    changes = session.confirm(plan.id).report().data["changes"]
    for path in chance.choices([*start, *(change["path"] for change in changes)], k=3):
        assert workspace.sayso("undo", "--only", path).code in (0, 2)
    assert set(workspace.sayso("undo").rules) <= {"undo.nothing", "undo.edited"}
    assert contents(workspace.root) == start


def test_undoing_a_removal_after_one_file_was_restored(workspace):
    session = Session(workspace.make(FILES).root)
    session.run("rm a.txt b.txt")
    session.run("trash restore a.txt")
    error = session.run("undo 1").error
    assert "restored from the trash already: /a.txt" in error.message
    assert [offer.values for offer in error.offers] == [{"force": True}]
    assert session.run("undo 1 --force").error is None
    assert workspace.tree() == FILES


def test_undoing_the_first_of_several_renames(workspace):
    session = Session(workspace.make({"a": "A"}).root)
    for line in ("mv a b", "mv b c", "mkdir other", "mv c d"):
        session.run(line)
    error = session.run("undo 1").error
    assert "has since become /c" in error.message
    assert take(error.offers[0], session).error is None
    assert workspace.tree() == {"a": "A", "other/": ""}


def test_the_trash_is_searched_by_part_of_a_name_and_keeps_its_numbers(workspace):
    workspace.make({"3월 보고서.txt": "1", "todo.txt": "2", "my todo.txt": "3"}).sayso("rm", "*")
    assert workspace.sayso("trash", "list", "DO.txt").data["total"] == 2
    assert "No name" in workspace.sayso("trash", "list", "budget").output
    [found] = workspace.sayso("trash", "list", "보고").data["entries"]
    ran = Session(workspace.root).run(f"trash restore {found['id']}")
    assert ran.outcomes[0].result.subjects == [str(workspace.root / "3월 보고서.txt")]
    assert workspace.tree() == {"3월 보고서.txt": "1"}


def test_a_number_from_the_list_of_all_folders_is_enough(workspace):
    workspace.make({"x/a": "1", "y/": ""})
    Session(None, cwd="x").run("rm a")
    elsewhere = Session(None, cwd="y")
    [found] = elsewhere.run("trash list --all").outcomes[0].result.data["entries"]
    assert elsewhere.run(f"trash restore {found['id']}").error is None
    assert workspace.tree() == {"x/a": "1", "y/": ""}


def test_a_star_restores_everything(workspace):
    workspace.make({"a.txt": "first"}).sayso("rm", "a.txt")
    workspace.make(FILES | {".hidden": "H"}).sayso("rm", "a.txt", ".hidden", "box/c.txt")
    workspace.sayso("rm", "box")
    assert workspace.sayso("trash", "restore", "*").code == 0
    assert workspace.tree() == FILES | {".hidden": "H", "a (2).txt": "first"}
    assert workspace.sayso("trash").data["total"] == 0
