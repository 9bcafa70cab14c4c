"""`--omit` takes exact paths out of a selection, and changes nothing else about it."""

import pytest

from tests.support import unzipped

FILES = {"box/a.txt": "A", "box/deep/b.txt": "B", "box/deep/c.txt": "C", "d.txt": "DD"}


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("rm box --omit box/deep/b.txt", "box/deep/b.txt d.txt"),
        ("rm box d.txt --omit box", "box/a.txt box/deep/b.txt box/deep/c.txt"),
        ("rm . -r --largest 2 --omit d.txt", "box/deep/b.txt box/deep/c.txt d.txt"),
        ("mv box d.txt new --omit box", "box/a.txt box/deep/b.txt box/deep/c.txt new/d.txt"),
        (
            "mv box out/ --omit box/deep/b.txt",
            "box/deep/b.txt d.txt out/box/a.txt out/box/deep/c.txt",
        ),
        ("cp box twin --omit box/deep", " ".join([*FILES, "twin/a.txt"])),
    ],
)
def test_the_rest_is_treated_as_before(workspace, line, left):
    assert workspace.make(FILES).sayso(*line.split()).code == 0
    assert sorted(workspace.tree()) == left.split()
    assert workspace.sayso("undo").code == 0
    assert workspace.tree() == FILES


def test_an_archive_does_not_hold_it(workspace):
    workspace.make(FILES).sayso("zip", "box", "--omit", "box/deep/b.txt")
    packed = unzipped((workspace.root / "box.zip").read_bytes())
    assert "box/deep/c.txt" in packed and "box/deep/b.txt" not in packed


def test_a_misspelt_name_is_refused(workspace):
    assert workspace.make(FILES).sayso("rm", "box", "--omit", "box/aa.txt").code == 2
    assert workspace.tree() == FILES


def test_a_rename_is_called_one(workspace):
    assert workspace.make(FILES).sayso("mv", "d.txt", "e.txt").output == "Renamed d.txt to e.txt."


def test_it_is_not_measured(workspace):
    workspace.make({"in/a.txt": "a", "in/sub/b.txt": "bb", "in/sub/c.txt": "cccc"})
    assert workspace.sayso("du", "in", "--omit", "in/sub/c.txt").data["size"] == 3
