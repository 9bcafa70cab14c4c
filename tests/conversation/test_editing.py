"""A plan corrected by hand, and one that goes on after a stop."""

import pytest

from sayso import Session
from sayso.contract.errors import Cancelled, SaysoError
from sayso.contract.progress import watched_by
from sayso.session.editing import Edit, Editor
from sayso.session.resuming import stop_text
from sayso.workspace import disk

FILES = {
    "in/a.pdf": "aaaa",
    "in/b.pdf": "bbb",
    "in/c.txt": "cc",
    "in/sub/d.pdf": "d",
    "in/sub/e.txt": "e",
    "out/": "",
}


@pytest.fixture
def session(workspace):
    return Session(workspace.make(FILES).root, door="terminal")


def editing(session, line):
    return Editor(session, session.preview(line))


def off(*paths):
    return Edit(ticks=[(path, False) for path in paths])


def changes(plan):
    return [
        " ".join([c["kind"], c["path"], *filter(None, [c.get("to")])])
        for c in plan.report().data["changes"]
    ]


@pytest.mark.parametrize(
    ("line", "unticked", "left"),
    [
        ("mv in out --kind pdf", "/in/a.pdf", ["move /in/b.pdf /out/b.pdf"]),
        ("rm in --largest 2", "/in/a.pdf", ["trash /in/b.pdf"]),
        ("rm in/sub in/a.pdf", "/in/a.pdf", ["trash /in/sub"]),
        ("rm in/sub", "/in/sub/e.txt", ["trash /in/sub/d.pdf"]),
        ("rm in -r --kind txt", "/in/sub", ["trash /in/c.txt"]),
        ("mv in/a.pdf in/b.pdf new", "/in/a.pdf", ["mkdir /new", "move /in/b.pdf /new/b.pdf"]),
        ("mv in/sub out", "/in/sub/d.pdf", ["mkdir /out/sub", "move /in/sub/e.txt /out/sub/e.txt"]),
        (
            "organize in --by extension",
            "/in/pdf",
            ["mkdir /in/txt", "move /in/c.txt /in/txt/c.txt"],
        ),
        ("mkdir x y z", "/y", ["mkdir /x", "mkdir /z"]),
        ("mkdir x && mv in/a.pdf x && rm in/c.txt", "/in/a.pdf", ["trash /in/c.txt"]),
        ("write n.txt hello && rm in/c.txt", "/n.txt", ["trash /in/c.txt"]),
        ("cd in && rm *.pdf", "/in/b.pdf", ["trash /in/a.pdf"]),
        ("doc2md in/c.txt in/sub/e.txt -d out", "/in/c.txt", ["write /out/e.md"]),
        (
            "mv in/*.pdf out && cp out/a.pdf out/b.pdf in/sub",
            "/in/a.pdf",
            ["move /in/b.pdf /out/b.pdf", "copy /out/b.pdf /in/sub/b.pdf"],
        ),
    ],
)
def test_unticking_leaves_a_part_of_the_plan_and_can_be_taken_back(session, line, unticked, left):
    editor = editing(session, line)
    first = editor.plan
    assert changes(editor.apply(off(unticked))) == left
    assert editor.unticked
    assert changes(editor.apply(Edit(ticks=[(unticked, True)]))) == changes(first)
    assert session.confirm(first.id).outcome == "refused"


def test_one_file_of_an_unticked_folder_is_ticked_again(session, workspace):
    editor = editing(session, "rm in")
    assert not editor.apply(off("/")).id
    assert session.ask("yes").outcome == "refused"
    session.accept(editor.apply(Edit(ticks=[("/in/sub/d.pdf", True)])))
    assert FILES.keys() - workspace.tree().keys() == {"in/sub/d.pdf"}


def test_a_few_ticked_among_many_are_simply_named(session, workspace):
    workspace.make({f"many/{n}.txt": "" for n in range(60)})
    editor = editing(session, "mv many out/ --kind txt")
    plan = editor.apply(Edit(ticks=[("/many", False), ("/many/7.txt", True)]))
    assert [step.line for step in plan.steps] == ["mv many/7.txt out/"]


def test_conditions_are_flipped_and_removed(session):
    editor = editing(session, "rm in --kind pdf")
    assert [one.label for one in editor.conditions] == ["PDF files", "subfolders: no"]
    assert changes(editor.apply(Edit(flip="1.kind"))) == ["trash /in/c.txt"]
    editor.apply(off("/in/c.txt"))
    assert changes(editor.apply(Edit(flip="1.recursive"))) == ["trash /in/sub/e.txt"]
    # With no condition left it is still the files that go, and never the folder.
    assert changes(editor.apply(Edit(remove="1.except_kind"))) == [
        f"trash /in/{name}" for name in ("a.pdf", "b.pdf", "sub/d.pdf", "sub/e.txt")
    ]


def test_an_edit_that_cannot_work_leaves_the_plan_waiting(session, workspace):
    editor = editing(session, "rm in --kind pdf --newer-than 1d")
    for edit in (Edit(flip="1.newer_than"), off("/out"), Edit(destination=(1, "/out"))):
        with pytest.raises(SaysoError):
            editor.apply(edit)
    session.accept(editor.plan)
    assert FILES.keys() - workspace.tree().keys() == {"in/a.pdf", "in/b.pdf"}


@pytest.mark.parametrize(
    ("line", "now"),
    [
        ("mkdir x && mv in/a.pdf x", ["move /in/a.pdf /out/a.pdf"]),
        ("cp in/a.pdf z.pdf", ["copy /in/a.pdf /out/z.pdf"]),
        ("zip in/sub -o all.zip", ["write /out/all.zip"]),
        ("doc2md in/c.txt", ["write /out/c.md"]),
    ],
)
def test_another_destination(session, line, now):
    assert (
        changes(editing(session, line).apply(Edit(destination=(1 + ("&&" in line), "/out")))) == now
    )


def test_a_name_that_is_taken_there_is_asked_about_and_the_ticks_hold(session, workspace):
    workspace.make({"full/a.pdf": "other", "full/c.txt": "other"})
    editor = editing(session, "mv in out --type files")
    editor.apply(off("/in/c.txt"))
    asked = editor.apply(Edit(destination=(1, "/full")))
    again = Editor(session, session.choose(asked, 1))
    assert changes(again.plan) == ["move /in/a.pdf /full/a (2).pdf", "move /in/b.pdf /full/b.pdf"]
    assert [item.staged.change.path[-5:] for item in again.unticked] == ["c.txt"]


@pytest.mark.parametrize(
    "line",
    [
        "mv in out --kind pdf -r",
        "mv in out -r --largest 3",
        "mv in/a.pdf in/b.pdf in/c.txt out && mkdir later",
        "rename in --type files --prefix old_",
        "rename in --type files --stem scan --number",
        "organize in -r",
    ],
)
def test_continuing_after_a_stop_ends_as_the_whole_plan_would(
    session, workspace, line, monkeypatch
):
    session.run(line)
    wanted = workspace.tree()
    session.undo()
    plan, move, moved, stops = session.preview(line), disk.rename, [], []

    def stop_after_one(*_):
        if moved and not stops:
            stops.append(Cancelled())
            raise stops[0]

    with monkeypatch.context() as patch, watched_by(stop_after_one):
        patch.setattr(disk, "rename", lambda *args: moved.append(move(*args)))
        patch.setattr("sayso.contract.progress._SECONDS_BETWEEN_CALLS", 0)
        stopped = session.accept(plan)
    assert "1 file" in stop_text(stopped)
    assert [offer.label.split()[0].strip(",") for offer in stopped.offers] == ["Undo", "Continue"]
    assert session.accept(session.choose(stopped, 2)).outcome == "ran"
    assert workspace.tree() == wanted
