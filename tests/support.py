"""Build a folder from a dict, run sayso on it as users do, and read the whole folder back."""

import contextlib
import ctypes
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from sayso.frontends.cli.dispatch import dispatch

SAYSO = [sys.executable, "-P", "-m", "sayso"]
WINDOWS = os.name == "nt"
IS_WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
KILL = signal.SIGTERM if WINDOWS else signal.SIGKILL  # on Windows it cannot be caught either
_KNOWN_FOLDERS = {
    "DESKTOPDIRECTORY": "Desktop", "DOWNLOADS": "Downloads", "PERSONAL": "Documents",
    "MYPICTURES": "Pictures", "LOCAL_APPDATA": "AppData/Local", "APPDATA": "AppData/Roaming",
}  # fmt: skip


def _makes_links():
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(OSError):
        os.symlink(folder, link := os.path.join(folder, "link"))
        return os.path.islink(link)
    return False


MAKES_LINKS = _makes_links()
needs_links = pytest.mark.skipif(not MAKES_LINKS, reason="Wine makes no symbolic links")
needs_births = pytest.mark.skipif(IS_WINE, reason="Wine gives the last change as the time of birth")
unix_only = pytest.mark.skipif(WINDOWS, reason="cannot happen on Windows")


@dataclass
class Ran:
    code: int
    stdout: str
    stderr: str

    @property
    def report(self):
        return json.loads(self.stdout)

    @property
    def data(self):
        return self.report["data"]

    @property
    def output(self):
        return self.data["output"]

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def rules(self):
        return [finding["rule_id"] for finding in self.findings]


def set_home(monkeypatch, folder):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    # Windows keeps these in its registry, and platformdirs lets a variable stand in.
    for name, inner in _KNOWN_FOLDERS.items():
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name}", str(folder / inner))


def cli(*words):
    """The command line, in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = dispatch([str(word) for word in words])
    return Ran(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def process(*words, **options):
    """The command line, as a process of its own."""
    command = [*SAYSO, *map(str, words)]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, **options)
    return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in parts.items():
            archive.writestr(name, contents)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    """The bytes of a python-docx, python-pptx or openpyxl document."""
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@dataclass
class Workspace:
    root: Path

    def make(self, files, age_days=0):
        """`files` maps paths to text or bytes. A path that ends in a slash is a folder."""
        for name, contents in files.items():
            path = self.root / name
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
            if age_days:
                then = time.time() - age_days * 86_400
                os.utime(path, (then, then))
        return self

    def tree(self):
        """The inverse of `make`: every file, and every empty folder. Other bytes stay bytes."""
        found = {}
        for path in sorted(self.root.rglob("*")):
            name = path.relative_to(self.root).as_posix()
            if path.is_symlink():
                found[name] = f"-> {os.readlink(path)}"
            elif path.is_file():
                found[name] = path.read_bytes()
                with contextlib.suppress(UnicodeDecodeError):
                    found[name] = found[name].decode()
            elif not any(path.iterdir()):
                found[name + "/"] = ""
        return found

    def sayso(self, *words):
        """A command, confined to this workspace, with its JSON report."""
        return cli("--workspace", self.root, "-f", "json", *words)

    def ask(self, request, *words):
        return self.sayso("ask", request, "--yes", *words)
