"""A zip's members as they are stored, still compressed, which `zipfile` does not offer.

Unpacking and packing the parts that do not change would be most of the work.
"""

import struct
import zlib
from collections.abc import Container, Iterator, Mapping
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipInfo

from sayso.documents.package import Package
from sayso.documents.refusals import damaged

_LOCAL = struct.Struct("<4s5H3L2H")
_CENTRAL = struct.Struct("<4s6H3L5H2L")
_END = struct.Struct("<4s4H2LH")
_VERSION = 20
_UTF8_NAME = 0x800
_BLOCK_BYTES = 1024**2
_LEVEL = 3


class Stored(NamedTuple):
    name: bytes
    time: int
    date: int
    blocks: Iterator[bytes]  # read them before anything else of the package


def stored(package: Package, info: ZipInfo) -> Stored:
    file = package.archive.fp
    assert file is not None
    file.seek(max(info.header_offset, 0))
    header = file.read(_LOCAL.size)
    if len(header) < _LOCAL.size or not header.startswith(b"PK\3\4"):
        raise damaged(package.source)
    *_, time, date, _, _, _, name_length, extra_length = _LOCAL.unpack(header)
    name = file.read(name_length + extra_length)[:name_length]
    lengths = range(info.compress_size, 0, -_BLOCK_BYTES)
    return Stored(name, time, date, (file.read(min(left, _BLOCK_BYTES)) for left in lengths))


def repack(
    package: Package, changed: Mapping[str, bytes], out: IO[bytes], removed: Container[str] = ()
) -> None:
    """The limits of a `Package` keep the result within those of a plain zip."""
    directory = []
    for info in package.archive.infolist():
        if info.filename in removed:
            continue
        name, time, date, blocks = stored(package, info)
        sizes = (info.CRC, info.compress_size, info.file_size)
        if (data := changed.get(info.filename)) is not None:
            is_deflated = info.compress_type == ZIP_DEFLATED
            packed = zlib.compress(data, _LEVEL, wbits=-15) if is_deflated else data
            sizes, blocks = (zlib.crc32(data), len(packed), len(data)), iter([packed])
        flags = info.flag_bits & _UTF8_NAME
        facts = (_VERSION, flags, info.compress_type, time, date, *sizes, len(name), 0)
        directory.append(_CENTRAL.pack(b"PK\1\2", _VERSION, *facts, 0, 0, 0, 0, out.tell()) + name)
        out.write(_LOCAL.pack(b"PK\3\4", *facts) + name)
        out.writelines(blocks)
    start, listing, count = out.tell(), b"".join(directory), len(directory)
    out.write(listing + _END.pack(b"PK\5\6", 0, 0, count, count, len(listing), start, 0))
