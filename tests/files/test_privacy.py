"""Outputs are no more readable than their sources, and sayso keeps no text that it need not."""

import os
import signal
import stat
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

from sayso.session import Session
from tests.doc2md.files import docx, paragraph
from tests.files.test_volumes import AT, KILL
from tests.support import SAYSO, zipped

pytestmark = pytest.mark.skipif(os.name == "nt", reason="is about Unix permissions")

SECRET = "Quokka"
LETTER = docx(paragraph(SECRET))


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize(("given", "made"), [(0o600, 0o600), (0o640, 0o640), (0o444, 0o644)])
@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("doc2md pay.docx open.docx", "pay.md"),
        (f"office-replace pay.docx open.docx --from {SECRET} --to x -o out", "out/pay.docx"),
        ("zip open.docx pay.docx --to all.zip", "all.zip"),
        ("unzip pay.zip", "pay/a.txt"),
        ("fieldcheck init pay.csv -o rules.yaml", "rules.yaml"),
        (f'save "grep {SECRET} pay.docx" -o found.csv', "found.csv"),
        ("cp pay.docx new.docx && zip new.docx", "new.zip"),
    ],
)
def test_an_output_is_no_more_readable_than_its_sources(workspace, line, output, given, made):
    private = {"pay.docx": LETTER, "pay.zip": zipped({"a.txt": "A"}), "pay.csv": "id\n1\n2\n"}
    workspace.make(private | {"open.docx": LETTER})
    for name in private:
        os.chmod(name, given)
    assert Session().run(line).error is None
    assert mode(output) == made


def test_each_output_follows_its_own_source_also_when_made_again(workspace):
    workspace.make({"a.docx": LETTER, "b.docx": LETTER}).sayso("doc2md", "a.docx", "b.docx")
    os.chmod("a.docx", 0o600)
    workspace.sayso("doc2md", "a.docx", "b.docx", "--front-matter")
    Session().run("zip a.docx b.docx --each && write note.txt hello")
    made = [mode(name) for name in ("a.md", "b.md", "a.zip", "b.zip", "note.txt")]
    assert made == [0o600, 0o644, 0o600, 0o644, 0o644]


def test_what_leaves_a_closed_folder_stays_closed(workspace):
    workspace.make({"mine/a.docx": LETTER})
    os.chmod("mine", 0o700)
    Session().run("zip mine && doc2md mine/a.docx")
    assert (mode("mine.zip"), mode("mine/a.md")) == (0o600, 0o644)


def test_a_script_comes_out_of_a_zip_ready_to_run(workspace):
    workspace.make({"go.sh": "x"})
    os.chmod("go.sh", 0o755)
    subprocess.run([sys.executable, "-m", "zipfile", "-c", "kit.zip", "go.sh"], check=True)
    workspace.sayso("unzip", "kit.zip")
    assert mode("kit/go.sh") == 0o755


def test_a_state_folder_that_was_open_is_closed(workspace):
    state = Path(os.environ["SAYSO_HOME"])
    state.chmod(0o755)
    workspace.sayso("write", "a.txt", SECRET, "--dry-run")
    assert (mode(state), mode(state / "journal.db")) == (0o700, 0o600)


@pytest.mark.parametrize("ending", ["cancel", "confirm", "expiry"])
def test_the_text_of_a_preview_does_not_stay(workspace, monkeypatch, ending):
    session, journal = Session(), Path(os.environ["SAYSO_HOME"], "journal.db")
    shown = session.preview(f"write a.txt {SECRET * 2_000}")
    assert SECRET.encode() in journal.read_bytes()
    if ending == "expiry":
        later = time.time() + 8 * 86_400
        monkeypatch.setattr(time, "time", lambda: later)
        session.run("pwd")
    else:
        session.cancel(shown) if ending == "cancel" else session.confirm(shown.id)
    assert SECRET.encode() not in journal.read_bytes()


def members(group):
    """The processes of a group that have not ended."""
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = status.read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                found.append(status)
    return found


@pytest.mark.skipif(
    sys.platform != "linux" or os.cpu_count() == 1, reason="needs /proc, and workers"
)
def test_a_killed_conversion_leaves_no_worker_and_no_text(workspace, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    long = docx(paragraph(SECRET) * 3_000)
    workspace.make({f"{n}.docx": long for n in range(200)})
    with subprocess.Popen([*SAYSO, "doc2md", ".", "-d", "out"], start_new_session=True) as child:
        while len(members(child.pid)) < 3 or not any(temporary.glob("*/*")):
            assert child.poll() is None
            time.sleep(0.01)
        child.send_signal(signal.SIGSTOP)
        workspace.sayso("pwd")
        [scratch] = temporary.iterdir()  # it is still in use
        assert mode(scratch) == 0o700
        child.kill()
    try:
        patience = iter(range(3_000))
        while members(child.pid) and next(patience, None) is not None:
            time.sleep(0.01)
        assert not members(child.pid)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
    workspace.sayso("pwd")
    assert list(temporary.iterdir()) == []


def test_a_temporary_file_that_is_held_goes_at_the_next_run(workspace, tmp_path, monkeypatch):
    def held(path):
        raise PermissionError(path)

    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with monkeypatch.context() as patch:
        patch.setattr("sayso.workspace.scratch.discard", held)
        assert workspace.ask(f"write a.txt {SECRET} && cat a.txt").code == 0
    assert any(temporary.iterdir())
    workspace.sayso("pwd")
    assert list(temporary.iterdir()) == []


def test_the_temporary_files_of_a_killed_run_go_at_the_next(workspace, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    line = f"write a.txt {SECRET} && cat a.txt"
    subprocess.run([sys.executable, "-c", AT, "os.remove */sayso-*/0 *", KILL, "ask", line])
    assert [path.read_text() for path in temporary.glob("*/*")] == [SECRET]
    workspace.sayso("pwd")
    assert list(temporary.iterdir()) == []
