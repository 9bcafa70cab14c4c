"""The text of an XLS workbook that xlrd passes over, read from its records ([MS-XLS] 2.4)."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from sayso.documents.model import Aside, Block, plain
from sayso.documents.sheets.print_margins import Margin, margin_asides

_BOF, _EOF, _CONTINUE, _BOUND_SHEET = 0x809, 0x0A, 0x3C, 0x85
_HEADER, _FOOTER, _OBJECT, _TEXT_OBJECT, _CHART_TEXT = 0x14, 0x15, 0x5D, 0x1B6, 0x100D
_CHART_STREAM = 0x20
_PICTURE, _NOTE = 0x08, 0x19  # kinds of object
_PICTURE_FORMULA = b"\x09\x00"  # the part of a picture object that makes it an embedded file


class Entry(NamedTuple):
    name: str
    hidden: bool
    has_cells: bool
    offset: int


class Drawn(NamedTuple):
    blocks: list[Block]
    pictures: int
    embedded: int


def is_biff8(stream: bytes) -> bool:
    """Excel 97 and later. Older files keep their text in a code page, in other layouts."""
    return stream[4:6] == b"\x00\x06"


def _records(stream: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    """One sheet's records, or the workbook's own, with those of the charts inside."""
    depth = 0
    while True:
        kind, size = struct.unpack_from("<HH", stream, position)
        position += 4 + size
        depth += (kind == _BOF) - (kind == _EOF)
        if not depth:
            return
        yield kind, stream[position - size : position]


def _characters(data: bytes, count: int) -> str:
    """A flag says whether the characters that follow it take one byte or two."""
    if data[0] & 1:
        return data[1 : 1 + 2 * count].decode("utf-16-le", "replace")
    return data[1 : 1 + count].decode("latin-1")


def entries(stream: bytes) -> list[Entry]:
    """Every sheet, chart sheets too."""
    return [
        Entry(_characters(data[7:], data[6]), bool(data[4] & 3), data[5] == 0, _number(data, 0, 4))
        for kind, data in _records(stream, 0)
        if kind == _BOUND_SHEET
    ]


def _number(data: bytes, offset: int, size: int = 2) -> int:
    return int.from_bytes(data[offset : offset + size], "little")


def drawn(stream: bytes, sheet: Entry) -> Drawn:
    blocks: list[Block] = []
    margins: list[Margin] = []
    chart: list[Block] = []
    pictures = embedded = last_object = 0
    records = _records(stream, sheet.offset)
    for kind, data in records:
        if kind == _BOF and _number(data, 2) == _CHART_STREAM:
            chart = []
            blocks.append(Aside("chart", chart, place=sheet.name))
        elif kind == _CHART_TEXT:
            chart.append(plain(_characters(data[3:], data[2])))
        elif kind in (_HEADER, _FOOTER) and len(data) > 3:
            text = _characters(data[2:], _number(data, 0))
            margins.append(("header" if kind == _HEADER else "footer", text))
        elif kind == _OBJECT:
            last_object = _number(data, 4)
            pictures += last_object == _PICTURE
            embedded += last_object == _PICTURE and _PICTURE_FORMULA in data[22:36]
        elif kind == _TEXT_OBJECT and last_object != _NOTE:
            text = _continued(records, _number(data, 10))
            blocks.append(Aside("textbox", [*map(plain, text.splitlines())], place=sheet.name))
    return Drawn([*blocks, *margin_asides(margins, sheet.name)], pictures, embedded)


def _continued(records: Iterator[tuple[int, bytes]], count: int) -> str:
    text = ""
    while len(text.encode("utf-16-le")) < 2 * count:
        kind, data = next(records, (0, b""))
        if kind != _CONTINUE:
            break
        text += _characters(data, count)
    return text
