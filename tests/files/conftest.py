import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support import SAYSO, Ran, Workspace


def _has_namespaces():
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        return False
    return subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode == 0


@dataclass
class Elsewhere:
    """Runs programs under `prefix`. `seen` is the workspace as they see it."""

    prefix: list
    root: Path
    seen: Workspace

    def run(self, *command):
        done = subprocess.run([*self.prefix, *map(str, command)], capture_output=True, text=True)
        return Ran(done.returncode, done.stdout, done.stderr)

    def sayso(self, *words):
        return self.run(*SAYSO, "--workspace", self.root, "-f", "json", *words)

    def python(self, module, *words):
        return self.run(sys.executable, "-m", module, *words)


@pytest.fixture
def with_usb(workspace, pytestconfig):
    """A workspace whose folder `usb` is a real filesystem of 1 MB, in a private namespace."""
    if not _has_namespaces():
        pytest.skip("needs user namespaces")
    workspace.make({"usb/": ""})
    mount = "mount -t tmpfs -o size=1m usb usb && echo mounted && exec cat"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "-rm", "sh", "-c", mount], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("cannot mount a filesystem")
        enter = ["nsenter", "--preserve-credentials", "-U", "-m", "-t", str(holder.pid)]
        enter += ["env", "-C", str(pytestconfig.rootpath)]
        yield Elsewhere(
            enter, workspace.root, Workspace(Path(f"/proc/{holder.pid}/root{workspace.root}"))
        )


@pytest.fixture
def unprivileged(workspace):
    """Permissions apply, even where the tests run as root."""
    is_root = hasattr(os, "getuid") and os.getuid() == 0
    if os.name == "nt" or (is_root and not _has_namespaces()):
        pytest.skip("needs permissions that apply")
    return Elsewhere(["unshare", "-U"] * is_root, workspace.root, workspace)
