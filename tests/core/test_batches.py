"""The frame of the commands that make files from files."""

import gc
import os
import tempfile

import pytest

from sayso.commands.framework.step import parse_line
from sayso.session import Session
from tests.office_replace.files import NEW, OLD, paragraphs, word

LINES = {"doc2md": "doc2md in -d out", "replace": f"office-replace in --from {OLD} --to {NEW}"}
each_command = pytest.mark.parametrize("line", LINES.values(), ids=LINES)


@each_command
def test_nothing_is_left_out_unsaid(workspace, line):
    names = ("in/a.docx", "in/Older/b.docx", "in/.draft.docx", "in/download.dat")
    workspace.make(dict.fromkeys(names, word(OLD)) | {"in/empty.docx": "", "in/Blank/": ""})
    ran = workspace.sayso(*line.split())
    said = " ".join(f"{finding['location']} {finding['message']}" for finding in ran.findings)
    assert all(name in said for name in ("in/Older", "in/.draft.docx", "in/empty.docx"))
    assert "Blank" not in said
    assert [file["source"] for file in ran.data["files"]] == ["in/a.docx", "in/download.dat"]


@each_command
def test_a_run_with_a_failure_does_not_read_as_done(workspace, line):
    workspace.make({"in/a.docx": word(OLD), "in/cut.docx": word(OLD)[:200]})
    ran = workspace.sayso(*line.split())
    assert (ran.code, ran.findings[0]["location"]) == (1, "in/cut.docx")
    assert ran.output.splitlines()[-1].startswith("Not finished")


@pytest.mark.parametrize("folder", ["in", "."])
def test_the_copies_can_be_put_in_place(workspace, folder):
    workspace.make({"in/a.txt": OLD, "in/하위 폴더/b.txt": OLD, "in/c.txt": "그대로"})
    session = Session(str(workspace.root))
    plan = session.run(parse_line(f"office-replace {folder} -r --from {OLD} --to {NEW}"))
    [offer] = plan.outcomes[0].result.offers
    assert session.run(parse_line(offer.line)).error is None
    kept = {name: text for name, text in workspace.tree().items() if name.startswith("in/")}
    assert kept == {"in/a.txt": NEW, "in/하위 폴더/b.txt": NEW, "in/c.txt": "그대로"}


@pytest.fixture
def opened(monkeypatch):
    """The names of the Office files that are opened to be worked on."""
    from sayso.documents.package import Package

    names, original = [], Package.__init__

    def noting(self, source, *others):
        names.append(source.name)
        original(self, source, *others)

    monkeypatch.setattr(Package, "__init__", noting)
    return names


@each_command
def test_the_work_of_a_preview_is_not_done_again(workspace, line, opened, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(waiting := tmp_path / "temp"))
    waiting.mkdir()
    session = Session(str(workspace.make({"in/a.docx": word(OLD)}).root))
    plan = session.preview(parse_line(f"mkdir first && {line}"))
    assert opened
    opened.clear()
    assert (session.confirm(plan.id).outcome, opened) == ("ran", [])
    assert len(workspace.tree()) == 3
    gc.collect()
    assert not list(waiting.iterdir())


def test_a_file_that_changed_is_worked_on_again(workspace):
    session, steps = Session(str(workspace.root)), parse_line(LINES["replace"])
    workspace.make({"in/a.docx": word(f"{OLD} 1")})
    session.preview(steps)
    then = os.stat("in/a.docx")
    workspace.make({"in/a.docx": word(f"{OLD} 2")})
    os.utime("in/a.docx", ns=(then.st_atime_ns, then.st_mtime_ns))
    session.run(steps)
    assert paragraphs(workspace.tree()["in_replaced/a.docx"]) == [f"{NEW} 2"]
