"""A sheet's rows and a workbook's strings a batch at a time: as one tree they take gigabytes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_BATCH_BYTES = 256 * 1024
_ITEMS = {b"worksheet": b"row", b"sst": b"si"}
_ROOT = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?![^>]*encoding\s*=\s*["'](?!(?i:utf-8)))(?:<\?xml[^>]*>)?\s*"""
    rb"""<(?P<prefix>(?:\w+:)?)(?P<name>worksheet|sst)(?:\s+[\w:]+=(?:"[^"]*"|'[^']*'))*+\s*>"""
)
_STRING = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SEAM = b"<!---->"


class Batch(NamedTuple):
    """A stretch of a part, with the tags that make it a document of its own."""

    own: bytes
    opening: bytes = b""
    closing: bytes = b""
    strings_before: int = 0

    @property
    def xml(self) -> bytes:
        return self.opening + self.own + self.closing

    @property
    def is_rows(self) -> bool:
        return self.opening.endswith(b"<sheetData>" + _SEAM) and bool(self.closing)

    def own_of(self, xml: bytes) -> bytes:
        """What stands for `own` in the edited `xml`."""
        xml = xml.partition(_SEAM)[2] if self.opening else xml
        return xml.rpartition(_SEAM)[0] if self.closing else xml


def batches(data: bytes) -> Iterator[Batch]:
    """Their `own` bytes add up to `data`. Any other part is one batch."""
    root = _ROOT.match(data)
    if root is None:
        yield Batch(data)
        return
    prefix, name = root["prefix"], root["name"]
    opening, closing, start = root[0], b"</%s%s>" % (prefix, name), root.end()
    if name == b"worksheet":
        rows = b"<%ssheetData>" % prefix
        opening, closing = opening + rows, b"</" + rows[1:] + closing
        start = data.find(rows) + len(rows) if rows in data else len(data)
    item_end = b"</%s%s>" % (prefix, _ITEMS[name])
    last = data.rfind(item_end, start)
    if last < 0:
        yield Batch(data)
        return
    opening, closing, strings = opening + _SEAM, _SEAM + closing, 0
    yield Batch(data[:start], closing=closing)
    while start < last:
        end = data.find(item_end, min(start + _BATCH_BYTES, last)) + len(item_end)
        yield Batch(data[start:end], opening, closing, strings)
        if name == b"sst":
            strings += len(_STRING.findall(data, start, end))
        start = end
    yield Batch(data[start:], opening, strings_before=strings)
