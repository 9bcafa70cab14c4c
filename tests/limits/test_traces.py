"""What a run must not leave or do: a connection, text in the log, a temporary file."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.doc2md.files import docx, paragraph
from tests.models.standin import StandIn, call
from tests.readers.test_pdf import pdf
from tests.support import SAYSO, process

SECRET = "Quokka"
# As sitecustomize, this also runs in the processes that sayso starts.
WATCHER = """
import os, sys

def watch(event, arguments):
    if event in ("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"):
        os.write(2, f"NETWORK {event}".encode())

sys.addaudithook(watch)
"""
LETTER = docx(paragraph(f"{SECRET} 계약"))
FILES = {
    "a.docx": LETTER,
    "cut.docx": LETTER[:200],
    "a.pdf": pdf([(72, 720, SECRET), lambda page: page.linkURL("http://127.0.0.1/", (0, 0, 9, 9))]),
    "a.csv": f"id,name\n1,{SECRET}\n2,b\n",
    "b.csv": f"id,name\n1,{SECRET}s\n2,b\n",
    "rules.yaml": f"{SECRET}: [",
    "a.ejs": f"throw new Error('{SECRET}')",
}
RUNS = [
    (0, "ask", f"{SECRET} 들어간 문서 찾아줘"),
    (2, "ask", f"tell me a joke about a {SECRET}"),
    (0, "write", "note.txt", SECRET),
    (0, "grep", SECRET),
    (0, "cat", "a.pdf"),
    (0, "doc2md", "a.docx", "-d", "out"),
    (1, "doc2md", "a.docx", "cut.docx", "-d", "out"),
    (0, "fieldcheck", "init", "a.csv", "-o", "draft.yaml"),
    (2, "fieldcheck", "validate", "a.csv", "-r", "rules.yaml"),
    (0, "design-diff", "a.csv", "b.csv"),
    (0, "office-replace", "a.docx", "--from", SECRET, "--to", f"{SECRET}s"),
    (0, "office-replace", "a.docx", "--from", SECRET, "--to", "x", "--dry-run"),
    (2, "office-replace", "a.docx", "--regex", "--from", f"({SECRET}", "--to", "x"),
    (2, "exec", "a.ejs"),
    (0, "doctor"),
]


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The temporary folder of the processes that a test starts. Their sockets show on stderr."""
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)  # sayso must set it itself
    return tmp_path / "temporary"


@pytest.mark.parametrize("run", RUNS, ids=lambda run: f"{run[1]}-{run[0]}")
def test_a_run_leaves_no_trace(workspace, temporary, run):
    code, *words = run
    workspace.make(FILES)
    ran = process(*words, "--log-level", "debug", "-f", "json")
    assert ran.code == code, ran.stdout
    assert "NETWORK" not in ran.stderr
    logs = [path.read_text("utf-8") for path in Path(os.environ["SAYSO_HOME"]).glob("*.log")]
    assert SECRET not in "".join([ran.stderr, *logs])
    # A library's own code is not audited, but its telemetry would keep a queue in the home folder.
    assert [*temporary.iterdir(), *Path(os.environ["HOME"]).iterdir()] == []


def test_a_configured_model_is_reached_and_the_request_is_not_logged(workspace, temporary):
    with StandIn() as model:
        model.will(call("pwd"))
        settings = os.environ | model.clova_settings() | {"SAYSO_PLANNER": "clova"}
        ran = process("ask", f"where am I, {SECRET}", "--log-level", "debug", env=settings)
    assert ran.code == 0, ran.stderr
    assert "NETWORK" in ran.stderr
    assert "<text 18 chars>" in ran.stderr
    assert SECRET not in ran.stderr


@pytest.mark.skipif(
    sys.platform == "win32", reason="Windows has no such signals; see tests/windows"
)
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(
    "words", [["doc2md", ".", "-d", "out"], ["office-replace", ".", "--from", "a", "--to", "b"]]
)
def test_a_stopped_run_removes_its_temporary_files(workspace, temporary, words, name):
    """As by Ctrl+C, by `kill`, and by closing the window."""
    number, long = signal.Signals[name], docx(paragraph("a") * 3_000)
    before = workspace.make({f"{n}.docx": long for n in range(100)}).tree()
    with subprocess.Popen(
        [*SAYSO, *words],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a test runner may ignore it
    ) as child:
        while len(list(temporary.glob("*/*"))) < 4:
            assert child.poll() is None
            time.sleep(0.005)
        os.killpg(child.pid, number)
        assert b"Traceback" not in child.communicate(timeout=60)[1]
    assert child.returncode == 128 + number
    assert list(temporary.iterdir()) == []
    assert workspace.tree() == before
