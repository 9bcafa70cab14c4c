"""HWP 5, the binary format of 한글: streams of records in an OLE compound file."""

import io
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import olefile
from lxml import etree

from sayso.documents.allowance import Allowance
from sayso.documents.hwp.owpml import sections
from sayso.documents.hwp.records import Record, Tag, parse_records
from sayso.documents.hwp.styles import read_styles
from sayso.documents.hwpx.body import Body
from sayso.documents.model import Document, Picture, ReadOptions, Source
from sayso.documents.package import MAX_TREE_BYTES, Element, parse_xml
from sayso.documents.refusals import damaged, too_large

_COMPRESSED, _TRACKS_CHANGES = 1, 1 << 14
_MAX_RECORD_BYTES = 128 * 1024**2  # of one section; 1,000 pages of tables take about 30 MB
_CHART = "OOXMLChartContents"


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with olefile.OleFileIO(source.path) as ole:
        file = _File(ole, source)
        info = file.records("DocInfo")
        items = (record for record in info.walk() if record.tag == Tag.BIN_DATA)
        stored = {str(key): file.stored(item) for key, item in enumerate(items, 1)}
        allowance = Allowance(source)
        body = Body(
            source,
            options,
            read_styles(info),
            stored,
            lambda key: _chart(stored.get(key), allowance),
        )
        yield Document("hwp", body.read(file.sections(info)), body.losses)


class _File:
    def __init__(self, ole: "olefile.OleFileIO[str]", source: Source) -> None:
        self._ole, self._source = ole, source
        self._flags = int.from_bytes(self._stream("FileHeader", False)[36:40], "little")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, zlib.error, struct.error) as error:
            raise damaged(self._source) from error

    def _stream(self, name: str, is_compressed: bool, limit: int = MAX_TREE_BYTES) -> bytes:
        with self._reading():
            data: bytes = self._ole.openstream(name).read()
            if not is_compressed:
                return data
            inflater = zlib.decompressobj(-zlib.MAX_WBITS)
            data = inflater.decompress(data, limit)
        if not inflater.eof:
            raise (too_large if len(data) == limit else damaged)(self._source)
        return data

    def records(self, name: str) -> Record:
        with self._reading():
            is_compressed = bool(self._flags & _COMPRESSED)
            return parse_records(self._stream(name, is_compressed, _MAX_RECORD_BYTES))

    def sections(self, info: Record) -> list[Element]:
        """With changes tracked, their marks are in ViewText, and BodyText is a copy without."""
        has_marks = self._flags & _TRACKS_CHANGES and self._ole.exists("ViewText/Section0")
        folder = "ViewText" if has_marks else "BodyText"
        stored = sum(path[0] == folder for path in self._ole.listdir())
        declared = info.children[0].number(0) if info.children else 0
        names = (f"{folder}/Section{number}" for number in range(max(stored, declared, 1)))
        with self._reading():
            return sections(map(self.records, names))

    def stored(self, item: Record) -> Picture:
        """A picture or an object's storage, or the path of a linked one."""
        bits = item.number(0)
        if bits & 15 == 0:
            return Picture(item.string(2), None)
        name = f"BinData/BIN{item.number(2):04X}.{item.string(4) or 'OLE'}"
        is_compressed = {1: True, 2: False}.get(bits >> 4 & 3, bool(self._flags & _COMPRESSED))
        is_there = self._ole.exists(name)
        return Picture(name, partial(self._stream, name, is_compressed) if is_there else None)


def _chart(storage: Picture | None, allowance: Allowance) -> Element | None:
    """An object's storage is its length and a compound file. Since 한글 2018 a chart has XML."""
    if storage is None or storage.read is None:
        return None
    try:
        with olefile.OleFileIO(io.BytesIO(storage.read()[4:])) as ole:
            return parse_xml(allowance.hold(ole.openstream(_CHART).read()))
    except (OSError, ValueError, struct.error, etree.XMLSyntaxError):
        return None
