import errno
import io
import os
import shutil
import signal
import subprocess
import tarfile
from pathlib import Path

import pytest

from sayso.demo import build
from tests.support import Workspace, set_home

RELEASED = "0c97588"

# A shell starts a background job with Ctrl+C ignored, which the tests' children would inherit.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    """No test sees the real state, home, locale or model settings."""
    for name in list(os.environ):
        if name.startswith(("SAYSO_", "CLOVA_", "LC_", "XDG_", "ONEDRIVE")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path_factory.mktemp("state")))
    set_home(monkeypatch, tmp_path_factory.mktemp("home"))
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    root = tmp_path / "workspace"
    root.mkdir()
    monkeypatch.chdir(root)
    return Workspace(root)


@pytest.fixture
def demo(workspace):
    """The workspace of `sayso demo`."""
    build(workspace.root)
    return workspace


@pytest.fixture
def across_volumes(monkeypatch):
    """A rename into or out of a folder called `usb` fails as it would between volumes."""
    rename = os.rename

    def within_one_volume(path, to):
        if ("usb" in Path(path).parent.parts) != ("usb" in Path(to).parent.parts):
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV), path)
        rename(path, to)

    monkeypatch.setattr(os, "rename", within_one_volume)


@pytest.fixture(scope="session")
def released(tmp_path_factory, pytestconfig):
    """The source and docs of the released version, whose formats are the first."""
    parts = ["src", "docs", "README.md", "AGENTS.md"]
    command = ["git", "-C", pytestconfig.rootpath, "archive", RELEASED, *parts]
    source = subprocess.run(command, capture_output=True) if shutil.which("git") else None
    if not source or source.returncode:
        pytest.skip("needs git and the project's history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(source.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder
