"""The records that HWP 5 streams are made of."""

import struct
from collections.abc import Iterator
from enum import IntEnum

from msgspec import Struct

_MAX_LEVEL = 120  # a table in a cell takes two
_MAX_RECORDS = 3_000_000  # an empty one takes 4 bytes in the file, and over 100 in memory
_LONG = 0xFFF


class Tag(IntEnum):
    ID_MAPPINGS = 17
    BIN_DATA = 18
    FACE_NAME = 19
    CHAR_SHAPE = 21
    NUMBERING = 23
    BULLET = 24
    PARA_SHAPE = 25
    STYLE = 26
    PARA_HEADER = 66
    PARA_TEXT = 67
    PARA_CHAR_SHAPE = 68
    PARA_RANGE_TAG = 70
    CTRL_HEADER = 71
    LIST_HEADER = 72
    SHAPE = 76
    TABLE = 77
    OLE = 84
    PICTURE = 85
    EQUATION = 88
    TEXT_ART = 90
    FORM_OBJECT = 91
    MEMO_LIST = 93
    VIDEO = 98


class Record(Struct, gc=False):
    """Older versions write shorter records, so what lies past the end reads as zero or empty."""

    tag: int
    data: bytes
    children: "list[Record]"

    def number(self, offset: int, size: int = 2) -> int:
        return int.from_bytes(self.data[offset : offset + size], "little")

    def string(self, offset: int) -> str:
        """Text that follows its length in UTF-16 units."""
        return self.data[offset + 2 : self.after_string(offset)].decode("utf-16-le", "replace")

    def after_string(self, offset: int) -> int:
        return offset + 2 + 2 * self.number(offset)

    def joined(self, tag: Tag) -> bytes:
        return b"".join([child.data for child in self.children if child.tag == tag])

    def walk(self) -> "Iterator[Record]":
        for child in self.children:
            yield child
            yield from child.walk()


def parse_records(stream: bytes) -> Record:
    """The root of the tree. Raises `struct.error` if malformed, `MemoryError` if too large."""
    path = [(-1, Record(0, b"", []))]
    position = 0
    for _ in range(_MAX_RECORDS):
        if position == len(stream):
            return path[0][1]
        (header,) = struct.unpack_from("<I", stream, position)
        position += 4
        level, size = header >> 10 & 0x3FF, header >> 20
        if size == _LONG:
            (size,) = struct.unpack_from("<I", stream, position)
            position += 4
        record = Record(header & 0x3FF, stream[position : position + size], [])
        position += size
        if position > len(stream) or level > _MAX_LEVEL:
            raise struct.error("a record is cut short or nested too deeply")
        while path[-1][0] >= level:
            path.pop()
        path[-1][1].children.append(record)
        path.append((level, record))
    raise MemoryError
