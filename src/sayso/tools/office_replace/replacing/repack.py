"""Writes a zip again with some members changed. The others are copied still compressed.

`zipfile` cannot do that, and compressing pictures again would be most of the work.
"""

import struct
import zlib
from collections.abc import Mapping
from typing import IO
from zipfile import ZIP_DEFLATED

from sayso.documents.package import Package
from sayso.documents.refusals import damaged

_LOCAL = struct.Struct("<4s5H3L2H")
_CENTRAL = struct.Struct("<4s6H3L5H2L")
_END = struct.Struct("<4s4H2LH")
_VERSION = 20
_UTF8_NAME = 0x800
_BLOCK_BYTES = 1024**2
_LEVEL = 3


def repack(
    package: Package, source: IO[bytes], changed: Mapping[str, bytes], out: IO[bytes]
) -> None:
    """`source` holds the bytes of `package`, whose limits keep the result within plain zip's."""
    directory = []
    for info in package.archive.infolist():
        source.seek(max(info.header_offset, 0))
        header = source.read(_LOCAL.size)
        if len(header) < _LOCAL.size or not header.startswith(b"PK\3\4"):
            raise damaged(package.source)
        *_, time, date, _, _, _, name_length, extra_length = _LOCAL.unpack(header)
        name = source.read(name_length + extra_length)[:name_length]
        sizes, packed = (info.CRC, info.compress_size, info.file_size), None
        if (data := changed.get(info.filename)) is not None:
            deflated = info.compress_type == ZIP_DEFLATED
            packed = zlib.compress(data, _LEVEL, wbits=-15) if deflated else data
            sizes = (zlib.crc32(data), len(packed), len(data))
        flags = info.flag_bits & _UTF8_NAME
        facts = (_VERSION, flags, info.compress_type, time, date, *sizes, len(name), 0)
        directory.append(_CENTRAL.pack(b"PK\1\2", _VERSION, *facts, 0, 0, 0, 0, out.tell()) + name)
        out.write(_LOCAL.pack(b"PK\3\4", *facts) + name)
        if packed is None:
            for left in range(info.compress_size, 0, -_BLOCK_BYTES):
                out.write(source.read(min(left, _BLOCK_BYTES)))
        else:
            out.write(packed)
    start, listing, count = out.tell(), b"".join(directory), len(directory)
    out.write(listing + _END.pack(b"PK\5\6", 0, 0, count, count, len(listing), start, 0))
