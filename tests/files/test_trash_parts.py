"""A file inside a removed folder is found and restored by itself."""

import pytest

from sayso import Session

FILES = {"box/a.txt": "A", "box/deep/b.txt": "B", "box/deep/c.txt": "C"}


@pytest.fixture
def removed(workspace):
    workspace.make(FILES).sayso("rm", "box")
    return workspace


def numbers(workspace, *text):
    return [entry["number"] for entry in workspace.sayso("trash", "list", *text).data["entries"]]


def test_a_search_and_a_number_look_inside(removed):
    assert numbers(removed) == ["#1"]
    assert numbers(removed, "b.txt") == ["#1/deep/b.txt"]
    assert numbers(removed, "#1/") == ["#1/a.txt", "#1/deep"]


@pytest.mark.parametrize("name", ["b.txt", "box/deep/b.txt", "#1/deep/b.txt"])
def test_one_file_comes_back_and_goes_again_with_undo(removed, name):
    assert removed.sayso("trash", "restore", name).code == 0
    assert removed.tree() == {"box/deep/b.txt": "B"}
    assert [removed.sayso("undo").code for _ in range(2)] == [0, 0]
    assert removed.tree() == FILES


def test_the_rest_can_join_it(removed):
    session = Session(removed.root)
    session.run("trash restore b.txt")
    taken = session.plan("trash restore box")
    session.accept(session.choose(taken, len(taken.offers)))
    assert removed.tree() == FILES


@pytest.mark.parametrize("name", ["#1/../1-box", "#1/a.txt/x", "#2/a.txt"])
def test_a_number_leads_only_to_what_that_folder_holds(removed, name):
    assert removed.sayso("trash", "restore", name).code == 2
