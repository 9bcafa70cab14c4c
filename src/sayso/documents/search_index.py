"""What searches remember of documents: a record for each, in a file of its own.

A record's key is a hash of the document's bytes, of its name and of the code that read it. So no
record is ever stale: what has changed has another key. The key is stored nowhere, and the record
is encrypted and signed with it, so it tells nothing to someone who does not have the document.
One that is damaged, or half written by another process, counts as missing: there are no locks.
"""

import hashlib
import hmac
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

import msgspec

from sayso.contract.language import current_language
from sayso.contract.report import Finding
from sayso.contract.state import private_folder, state_folder
from sayso.documents import signature
from sayso.documents.model import Source
from sayso.workspace import names

MOST_BYTES = 256 * 1024**2

_FOLDER = "search-index"
_LARGEST_DOCUMENT = 64 * 1024**2  # a larger one is mostly pictures: hashing it is the slow part
_DISK_BLOCK = 4096
_TAG_BYTES = 32


class Record(msgspec.Struct, array_like=True):
    """`gap` says, in `language`, what could not be searched."""

    signature: bytes
    gap: Finding | None
    language: str


class Slot:
    """Where the record of one document is, or would be. Raises `OSError` if that is unreadable."""

    def __init__(self, folder: str, source: Source) -> None:
        self._source, self._changed = source, os.stat(source.path).st_mtime_ns
        self._key = _key_of(source)
        self._path = os.path.join(folder, hashlib.sha256(self._key).hexdigest()[:32])

    def read(self) -> Record | None:
        try:
            with open(self._path, "rb") as file:
                data = file.read(min(os.fstat(file.fileno()).st_size, 2 * signature.MOST_BYTES))
        except OSError:
            return None
        tag = data[:_TAG_BYTES]
        packed = self._masked(data[_TAG_BYTES:], tag)
        if not hmac.compare_digest(tag, self._tag(packed)):
            return None
        with suppress(OSError):
            os.utime(self._path)  # those unused for longest go first
        record = msgspec.msgpack.decode(packed, type=Record)
        return None if record.gap and record.language != current_language() else record

    def write(self, text: signature.Signature, gap: Finding | None) -> None:
        """Does nothing if the document changed while it was read, or there is no way to write."""
        with suppress(OSError, UnicodeError, MemoryError):
            is_same = os.stat(self._source.path).st_mtime_ns == self._changed
            if not (is_same and _key_of(self._source) == self._key):
                return
            if not os.path.isdir(folder := os.path.dirname(self._path)):
                private_folder(os.path.dirname(folder))
                private_folder(folder)
            with open(self._path, "wb", opener=_for_owner) as file:
                packed = msgspec.msgpack.encode(Record(text.to_bytes(), gap, current_language()))
                tag = self._tag(packed)
                file.write(tag + self._masked(packed, tag))

    def _tag(self, packed: bytes) -> bytes:
        return hmac.digest(self._key, packed, "sha256")

    def _masked(self, data: bytes, tag: bytes) -> bytes:
        """Its own inverse. With the tag for a nonce, two records never share a stream."""
        stream = hashlib.shake_256(self._key + tag).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


class Index:
    def __init__(self) -> None:
        self._folder = os.path.join(state_folder(), _FOLDER)

    def slot(self, source: Source) -> Slot | None:
        """None for a document that is not indexed. If it cannot be read, its reader says why."""
        with suppress(OSError):
            if os.path.getsize(source.path) <= _LARGEST_DOCUMENT:
                return Slot(self._folder, source)
        return None

    @contextmanager
    def kept_small(self) -> Iterator[None]:
        """Around a search. If that adds records, the index is then cut back to `MOST_BYTES`."""
        before = self._names()
        try:
            yield
        finally:
            if self._names() - before:
                self._trim()

    def _names(self) -> set[str]:
        try:
            return set(os.listdir(self._folder))
        except OSError:
            return set()

    def _trim(self) -> None:
        records = []
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                with suppress(OSError):  # another process may be trimming too
                    status = entry.stat(follow_symlinks=False)
                    records.append((status.st_mtime_ns, status.st_size, entry.path))
        room = MOST_BYTES
        for _, size, path in sorted(records, reverse=True):
            room -= (size // _DISK_BLOCK + 1) * _DISK_BLOCK
            if room < 0:
                with suppress(OSError):
                    os.unlink(path)


def _for_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _key_of(source: Source) -> bytes:
    """The name counts, as it says how the file is read, and findings repeat it."""
    digest = hashlib.sha256(_reader_version() + ascii(source.name).encode())
    with open(source.path, "rb", buffering=0) as file:
        while block := file.read(64 * 1024):
            digest.update(block)
    return digest.digest()


@cache
def _reader_version() -> bytes:
    """A hash of the readers' code, and of the versions of Python and of every library."""
    has_ocr = shutil.which("tesseract") is not None  # the advice for a scanned page depends on it
    digest = hashlib.sha256(ascii((sys.version, has_ocr, _libraries())).encode())
    modules = [names.__file__]
    for folder, folders, files in os.walk(os.path.dirname(__file__)):
        folders[:] = [name for name in folders if name != "__pycache__"]
        modules += [os.path.join(folder, name) for name in files]
    for path in sorted(modules):
        with open(path, "rb") as file:
            digest.update(file.read())
    return digest.digest()


def _libraries() -> list[str]:
    """Such as `lxml-6.2.0.dist-info`. importlib.metadata takes a hundred times as long."""
    found: set[str] = set()
    for folder in sys.path:
        with suppress(OSError):
            found.update(name for name in os.listdir(folder) if name.endswith(".dist-info"))
    return sorted(found)
