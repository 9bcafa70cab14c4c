"""The streams of an OLE file, with the source code of macros unpacked (MS-OVBA 2.4.1)."""

import re
import struct
from collections.abc import Iterator
from io import BytesIO

OLE = b"\xd0\xcf\x11\xe0"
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


def _macros(stream: bytes) -> Iterator[bytes]:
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
