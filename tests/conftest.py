import os
import signal

import pytest

from sayso.demo import build
from tests.support import Workspace, set_home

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
