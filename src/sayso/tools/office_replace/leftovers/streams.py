"""Data packed within data: the streams of an OLE file, macros, and zips written as base64."""

import re
import struct
from binascii import a2b_base64
from collections.abc import Iterator
from io import BytesIO

_QUERIES = re.compile(rb"<DataMashup[^>]*>([^<]+)")
_SHAPE = re.compile(rb'gfxdata="([^"]+)')
_MODULE = re.compile(rb"\x01(?=..\x00Attribut)", re.DOTALL)


def streams(data: bytes) -> list[bytes] | None:
    """None if the file is damaged."""
    import olefile

    try:
        with olefile.OleFileIO(BytesIO(data)) as ole:
            stored = [ole.openstream(name).read() for name in ole.listdir()]
        return stored + [code for stream in stored for code in _macros(stream)]
    except (OSError, ValueError, IndexError, OverflowError, struct.error):
        return None


def encoded_zips(markup: bytes) -> Iterator[bytes]:
    """Power Query's queries, and the copy of a shape that Office keeps in its old VML form."""
    markup = markup.replace(b"\0", b"") if b"\0" in markup[:4] else markup
    for found in _QUERIES.finditer(markup):
        data = _from_base64(found[1])  # a version, a length, and the zip
        yield data[8 : 8 + int.from_bytes(data[4:8], "little")]
    for found in _SHAPE.finditer(markup):
        yield _from_base64(re.sub(rb"&#\w+;", b"", found[1]))


def _from_base64(text: bytes) -> bytes:
    try:
        return a2b_base64(text)
    except ValueError:
        return b""


def _macros(stream: bytes) -> Iterator[bytes]:
    """The source code that ends a module's stream, compressed as in MS-OVBA 2.4.1."""
    if found := _MODULE.search(stream):
        chunks, at = [], found.end()
        while at + 2 < len(stream):
            (header,) = struct.unpack_from("<H", stream, at)
            chunk = stream[at + 2 : at + 3 + (header & 0xFFF)]
            chunks.append(_unpacked(chunk) if header & 0x8000 else chunk)
            at += 2 + len(chunk)
        yield b"".join(chunks)


def _unpacked(chunk: bytes) -> bytes:
    out, at = bytearray(), 0
    while at < len(chunk):
        flags, at = chunk[at], at + 1
        for bit in range(8):
            if at >= len(chunk) or len(out) >= 4096:
                return bytes(out)
            if not flags >> bit & 1:
                out.append(chunk[at])
                at += 1
                continue
            (token,) = struct.unpack_from("<H", chunk, at)
            length_bits = 16 - max((len(out) - 1).bit_length(), 4)
            for _ in range((token & ((1 << length_bits) - 1)) + 3):
                out.append(out[-(token >> length_bits) - 1])
            at += 2
    return bytes(out)
