"""How much one file may unpack to, counted before any of it is parsed.

Bytes alone say little: `<p/>` takes four of them, packs to next to nothing, and costs over a
hundred in a tree. So XML is counted in marks: two for an element, and one for an attribute.
"""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from sayso.documents.model import Source
from sayso.documents.refusals import too_large, too_much_markup

MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_RATIO = 500  # real XML packs to about a fiftieth at best
MAX_MARKS = 6_000_000  # about 6,000 pages of Word; one takes up to 250 bytes of memory
MAX_MARKS_PER_BYTE = 10  # of the file on disk; real ones have fewer than 2
_RATIO_FROM_BYTES = 100 * 1024**2
_DENSITY_FROM_MARKS = 1_000_000
_TEXT_BYTES_PER_MARK = 20
MAX_XML_BYTES = MAX_MARKS * _TEXT_BYTES_PER_MARK
_LEAST_BYTES_PER_MARK = 2
_MARKS_PER_BLOCK = 3  # in HTML, where `<p>` alone or a line end starts a paragraph
_NOT_MARKS = bytes(set(range(256)) - set(b"<="))
_PLAIN_START = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?![^>]{0,200}encoding\s*=\s*["'](?!utf-8|utf-16))\s*"""
    rb"(?:<\?[^>]{0,200}>\s*|<!--[^>]*>\s*)*+<[a-z]",
    re.IGNORECASE,
)


def _marks_in(data: bytes) -> int:
    """A long text counts by its length. A DTD or another encoding may hide marks from a count."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    if not _PLAIN_START.match(data):
        return max(_counted(data), len(data) // _LEAST_BYTES_PER_MARK)
    return _counted(data)


def _counted(data: bytes) -> int:
    marks = len(data.translate(None, _NOT_MARKS)) + data.count(b"/>")
    return max(marks, len(data) // _TEXT_BYTES_PER_MARK)


class Allowance:
    """Shared by all that is packed in the file. A part that is read twice counts twice."""

    def __init__(self, source: Source) -> None:
        size = os.path.getsize(source.path)
        self._source = source
        self._bytes = min(MAX_UNPACKED_BYTES, max(_RATIO_FROM_BYTES, MAX_RATIO * size))
        self._marks = max(_DENSITY_FROM_MARKS, MAX_MARKS_PER_BYTE * size)
        self._held = 0
        self._harmless_bytes = self._marks  # a byte is at most one mark

    def unpack(self, size: int) -> None:
        self._bytes -= size
        self._harmless_bytes -= size
        if self._bytes < 0:
            raise too_large(self._source)

    def hold(self, data: bytes) -> bytes:
        """XML whose tree, or what is made of it, may stay until the file is closed."""
        self._hold(_marks_in(data))
        return data

    def hold_page(self, text: str) -> None:
        """HTML or plain text."""
        blocks = max(map(text.count, "<\r\n"))
        self._hold(max(_counted(text.encode()), _MARKS_PER_BLOCK * blocks))

    def visit(self, data: bytes) -> bytes:
        """XML whose tree goes before the next is made."""
        marks = _marks_in(data)
        self._spend(marks, marks <= MAX_MARKS)
        return data

    def stream(self, piece: str, *, again: bool) -> str:
        """Some rows or strings of a workbook, which a reader may go through `again`."""
        if self._harmless_bytes >= 0 and len(piece) <= _DENSITY_FROM_MARKS:
            return piece  # no count could pass a limit
        marks = _counted(piece.encode())
        self._spend(0 if again else marks, marks <= _DENSITY_FROM_MARKS)
        return piece

    def _hold(self, marks: int) -> None:
        self._held += marks
        self._spend(marks, self._held <= MAX_MARKS)

    def _spend(self, marks: int, fits: bool) -> None:
        self._marks -= marks
        if self._marks < 0 or not fits:
            raise too_much_markup(self._source)
