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


class Drives(Elsewhere):
    """One image at a time is plugged in at the folder `usb`."""

    def format(self, kind):
        self.kind, image = kind, self.root.parent / "drive.img"
        if not shutil.which(f"mkfs.{kind.removesuffix('-fuse')}"):
            pytest.skip(f"needs {kind}")
        with open(image, "wb") as file:
            file.truncate(16 * 1024**2)
        self.run(f"mkfs.{kind.removesuffix('-fuse')}", image)
        (self.root / "usb").mkdir()
        if self.plug(image).code:
            pytest.skip(f"cannot mount {kind}")
        self.run("rmdir", self.root / "usb/lost+found")
        return image

    def plug(self, image):
        return self.run("mount", "-o", "loop", "-t", self.kind, image, self.root / "usb")

    def pull(self, image):
        """Returns what had reached the drive by now, without what was only in memory."""
        cut = shutil.copy(image, image.with_suffix(".cut"))
        assert self.run("umount", self.root / "usb").code == 0
        return cut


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


@pytest.fixture
def drives(workspace, tmp_path):
    """Real volumes, each in an image file, mounted where only this test's programs see them."""
    if not (sys.platform == "linux" and os.getuid() == 0 and os.path.exists("/dev/loop-control")):
        pytest.skip("needs root and loop devices")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "-m", "sh", "-c", "echo && exec cat"], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("needs a mount namespace")
        seen = Workspace(Path(f"/proc/{holder.pid}/root{workspace.root}"))
        made = Drives(["nsenter", "-m", "-t", str(holder.pid)], workspace.root, seen)
        yield made
        made.run("umount", workspace.root / "usb")
