"""Stand-ins for what Wine lacks. On real Windows, streams are the real ones."""

import io
import os

import pytest

from sayso import system
from tests.support import IS_WINE, WINDOWS

collect_ignore_glob = [] if WINDOWS else ["test_*.py"]

STREAM = ":Zone.Identifier"


@pytest.fixture
def streams(monkeypatch):
    """As on NTFS, a stream belongs to its file whatever that is called, and not to a copy."""
    if not IS_WINE:
        return
    kept = {}

    class Written(io.BytesIO):
        def write(self, data):
            kept[self.file] = data

    def opened(path, mode):
        if not path.endswith(STREAM):
            return open(path, mode)
        file = os.stat(path.removesuffix(STREAM)).st_ino
        if mode == "wb":
            stream = Written()
            stream.file = file
            return stream
        if file not in kept:
            raise FileNotFoundError(path)
        return io.BytesIO(kept[file])

    monkeypatch.setattr("sayso.system.windows.open", opened, raising=False)
    monkeypatch.setattr(system, "keeps_origin_marks", lambda folder: True)
