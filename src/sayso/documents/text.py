"""Bytes to text."""

import re
from typing import NamedTuple

ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp932", "cp1252",
)  # fmt: skip
# ASCII reads the same in all of them, and a page of it would outvote one Korean name.
_ASCII_RUN = re.compile(rb"[\x01-\x7f]{12,}")


class Decoded(NamedTuple):
    text: str
    encoding: str


def encoding_of(data: bytes) -> str | None:
    """The codec that `data` was saved with, or None when it is not text."""
    import chardet

    sample = _ASCII_RUN.sub(b"  ", data, count=2_000) + b"  "
    encoding = chardet.detect(
        sample, max_bytes=20_000, include_encodings=ENCODINGS, compat_names=False
    )["encoding"]
    return "utf-8" if encoding == "ascii" else encoding


def in_its_byte_order(encoding: str, data: bytes) -> str:
    """Python's `utf-16` writes this machine's order, and a mark, whatever `data` has."""
    if encoding != "utf-16":
        return encoding
    return "utf-16-be" if data.startswith(b"\xfe\xff") else "utf-16-le"


def decode(data: bytes) -> Decoded | None:
    encoding = encoding_of(data)
    return Decoded(data.decode(encoding, "replace"), encoding) if encoding else None
