"""The two parts of a workbook that grow without bound, a sheet and its strings, in pieces.

A tree costs several microseconds and a kilobyte for each cell. So a piece that is written the
plain way, as nearly every program writes it, is read with a pattern, and any other with lxml.
"""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

from sayso.documents.package import Element, Package, is_true, name_of, parse_xml
from sayso.documents.refusals import damaged, too_large
from sayso.documents.sheets.cell_text import RichText, cell_text, in_cell_font
from sayso.documents.sheets.xlsx_fonts import decoded, string_parts
from sayso.documents.symbols.private import has_private

_PIECE_CHARS = 1 << 18
_LONGEST_ITEM_CHARS = 1 << 26
_ROOT = re.compile(r"""<(\w+:)?(\w+)(?:"[^"]*"|'[^']*'|[^>"'])*>""")
_STRING = re.compile(
    r'<si><t(?:>| xml:space="preserve">)([^<]*+)</t><(?:/si>|phoneticPr[^>]*/></si>)'
)
_CELL = re.compile(
    r'<c r="([A-Z]{1,3}+)[0-9]++"([^>]*+)>(|<f[^>]*/>|<f[^>]*+>[^<]*+</f>)'
    r'(?:(?:<v>|<is><t>|<is><t xml:space="preserve">)([^<]*+)(?:</v></c>|</t></is></c>)'
    r"|</c>|<v ?/></c>|(?<=/>)(?=<c |</row>))"
)
# What may lie between two cells. Its groups are those of the last row that it starts.
_GAP = re.compile(r'(?:</row>|<row r="([0-9]{1,7})"([^>]*+)>|\s++)+')
_HIDDEN = re.compile(r' hidden="[1t]')


class RawCells(NamedTuple):
    """The cells of a piece, part by part, as an object for each would cost more than the rest."""

    rows: list[tuple[int, int, bool]]  # its first cell, its number (or 0), whether it is hidden
    letters: list[str]  # of the column
    kinds: list[str]  # the other attributes, as written
    formulas: list[str]  # the `<f>` element, as written
    values: Sequence[str | None]  # as written, but for a `RichText`

    def spans(self) -> Iterator[tuple[slice, int, bool]]:
        """`rows`, each with the range of its cells."""
        stops = [*(row[0] for row in self.rows[1:]), len(self.values)]
        for (start, number, hidden), stop in zip(self.rows, stops, strict=False):
            yield slice(start, stop), number, hidden


class Pieces:
    """A part's repeated elements, a few hundred at a time. `rest` is the part without them."""

    def __init__(self, package: Package, part: str, holder: str, item: str) -> None:
        self._package, self._part, self._holder, self._item = package, part, holder, item
        self._root = self._end = ""
        self.rest: Element

    def __iter__(self) -> Iterator[str]:
        with self._package.reading(), self._package.open(self._part) as stream:
            buffered = io.BufferedReader(stream)  # type: ignore[type-var]
            wide = buffered.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
            yield from self._split(io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig"))

    def _split(self, text: io.TextIOWrapper) -> Iterator[str]:
        pending = text.read(_PIECE_CHARS)
        root = _ROOT.search(pending)
        if not root:
            raise damaged(self._package.source)
        prefix = root[1] or ""
        self._root, self._end = root[0], f"</{prefix}{root[2]}>"
        opening = re.compile(rf"<{prefix}{self._holder}(?:\s[^>]*)?>")
        while not (start := opening.search(pending)) and (more := self._more(text, pending)):
            pending += more
        head = pending[root.start() : start.end() if start else None]
        pending = pending[start.end() :] if start else ""
        item_start, holder_end = f"<{prefix}{self._item}", f"</{prefix}{self._holder}>"
        allowance, again = self._package.allowance, self._part in self._package.streamed
        while start and not start[0].endswith("/>"):
            last = pending.find(holder_end) if self._holder in pending else -1  # the faster search
            cut = last if last >= 0 else max(pending.rfind(item_start), 0)
            piece, pending = allowance.stream(pending[:cut], again=again), pending[cut:]
            yield piece.replace(f"<{prefix}", "<").replace(f"</{prefix}", "</") if prefix else piece
            if last >= 0:
                break
            if not (more := self._more(text, pending)):
                raise damaged(self._package.source)
            pending += more
        while more := self._more(text, pending):
            pending += more
        rest = (head + pending).encode()
        self.rest = parse_xml(rest if again else allowance.hold(rest))
        self._package.streamed.add(self._part)

    def _more(self, text: io.TextIOWrapper, pending: str) -> str:
        if len(pending) > _LONGEST_ITEM_CHARS:
            raise too_large(self._package.source)
        return text.read(max(_PIECE_CHARS, len(pending)))

    def elements(self, piece: str) -> Iterator[Element]:
        with self._package.reading():
            tree = parse_xml(f"{self._root}{piece}{self._end}".encode())
        return tree.iter(f"{{*}}{self._item}")


def shared_strings(package: Package, part: str) -> list[str]:
    strings: list[str] = []
    pieces = Pieces(package, part, "sst", "si")
    for piece in pieces:
        parts = _STRING.split(piece)
        found = parts[1::2]
        if "<" in "".join(parts[::2]):
            strings += (cell_text(string_parts(item)) for item in pieces.elements(piece))
        else:
            with package.reading():
                found = [*map(unescaped, found)] if _may_be_escaped(piece) else found
            strings += map(in_cell_font, found) if has_private("".join(found)) else found
    return strings


def raw_cells(piece: str, pieces: Pieces) -> RawCells:
    """Of whole rows from one of `pieces`."""
    parts = _CELL.split(piece)
    gaps = parts[::5]
    found = [(at, _GAP.fullmatch(gaps[at])) for at in compress(count(), gaps)]
    if not all(gap for _, gap in found):
        return _from_elements(pieces.elements(piece))
    rows = [
        (at, int(gap[1]), "hidden=" in gap[2] and bool(_HIDDEN.search(gap[2])))
        for at, gap in found
        if gap and gap[1]
    ]
    return RawCells(rows, parts[1::5], parts[2::5], parts[3::5], parts[4::5])


def _from_elements(elements: Iterator[Element]) -> RawCells:
    rows, cells = [], list[tuple[str, ...]]()
    for row in elements:
        rows.append((len(cells), int(row.get("r", "0")), is_true(row.get("hidden"))))
        cells += map(_raw_cell, row.iterchildren("{*}c"))
    return RawCells(rows, *([cell[part] for cell in cells] for part in range(4)))


def _raw_cell(cell: Element) -> tuple[str, str, str, str]:
    formula = value = ""
    for child in cell.iterchildren("{*}f", "{*}v", "{*}is"):
        if name_of(child) == "f":
            shared = f' ref="" si="{child.get("si")}"' if child.get("t") == "shared" else ""
            formula = f"<f{shared}>{_xml_escaped(child.text or '')}</f>"
        elif name_of(child) == "v":
            value = value or _xml_escaped(child.text or "")
        else:
            value = cell_text(string_parts(child))
            if not isinstance(value, RichText):
                value = escaped(value)
    attributes = f' s="{cell.get("s", "0")}" t="{cell.get("t", "n")}"'
    return cell.get("r", "").rstrip("0123456789"), attributes, formula, value


def _xml_escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escaped(text: str) -> str:
    """As one of `RawCells.values`. `unescaped` is its inverse."""
    return _xml_escaped(text).replace("_x", "_x005F_x")


def inline_text(value: str) -> str:
    """One of `RawCells.values` that is text."""
    if isinstance(value, RichText):
        return value
    if _may_be_escaped(value):
        value = unescaped(value)
    return value if value.isprintable() else in_cell_font(value)


def _may_be_escaped(written: str) -> bool:
    return "&" in written or ("_" in written and "_x" in written)  # one letter is found far faster


def unescaped(written: str) -> str:
    return decoded(
        parse_xml(f"<t>{written}</t>".encode()).text or "" if "&" in written else written
    )
