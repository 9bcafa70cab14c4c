"""The two parts of a workbook that grow without bound, a sheet and its strings, in pieces.

A tree costs several microseconds and a kilobyte for each cell. So a piece that is written the
plain way, as nearly every program writes it, is read with a pattern, and any other with lxml.
"""

import io
import re
from collections.abc import Iterator

from sayso.documents.package import Element, Package, name_of, parse_xml
from sayso.documents.refusals import damaged, too_large

# Column letters, the other attributes as written, the `<f>` element as written, and the value.
RawCell = tuple[str, str, str, str]

_PIECE_CHARS = 1 << 18
_LONGEST_ITEM_CHARS = 1 << 27
_ROOT = re.compile(r"""<(\w+:)?(\w+)(?:"[^"]*"|'[^']*'|[^>"'])*>""")
_STRING = re.compile(r'<si><t(?: xml:space="preserve")?>([^<]*+)</t>(?:<phoneticPr[^>]*/>)?</si>')
_CELL = re.compile(
    r'<c r="([A-Z]{1,3}+)\d++"([^>/]*+)(?:/>|>(|<f[^>]*/>|<f[^>]*+>[^<]*+</f>)'
    r'(?:<(?:v|is><t(?: xml:space="preserve")?)>([^<]*+)</(?:v|t></is)>|<v ?/>|)</c>)'
)
_ROW = re.compile(r' r="(\d{1,7})"([^>]*+)>')
_HIDDEN = re.compile(r' hidden="[1t]')
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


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
        item_end, holder_end = f"</{prefix}{self._item}>", f"</{prefix}{self._holder}>"
        while start and not start[0].endswith("/>"):
            last = pending.find(holder_end)
            found = pending.rfind(item_end)
            cut = last if last >= 0 else found + len(item_end) if found >= 0 else 0
            piece, pending = pending[:cut], pending[cut:]
            yield piece.replace(f"<{prefix}", "<").replace(f"</{prefix}", "</") if prefix else piece
            if last >= 0:
                break
            if not (more := self._more(text, pending)):
                raise damaged(self._package.source)
            pending += more
        while more := self._more(text, pending):
            pending += more
        self.rest = parse_xml((head + pending).encode())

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
        found = _STRING.findall(piece)
        if len(found) != piece.count("<si") or "<!" in piece:
            strings += map(rich_text, pieces.elements(piece))
        else:
            with package.reading():
                strings += map(unescaped, found) if "&" in piece or "_x" in piece else found
    return strings


def raw_rows(pieces: Pieces) -> Iterator[tuple[int, bool, bool, list[RawCell]]]:
    """Each row's number (or 0), whether it is hidden, whether it may hold formulas, its cells."""
    for piece in pieces:
        rows = piece.split("<row")[1:]
        heads = list(map(_ROW.match, rows))
        cells = list(map(_CELL.findall, rows))
        if all(heads) and sum(map(len, cells)) == piece.count("<c") and "<!" not in piece:
            any_hidden, any_formula = "hidden=" in piece, "<f" in piece
            for head, found in zip(filter(None, heads), cells, strict=True):
                hidden = any_hidden and bool(_HIDDEN.search(head[2]))
                yield int(head[1]), hidden, any_formula, found
        else:
            for row in pieces.elements(piece):
                found = list(map(_raw_cell, row.iterchildren("{*}c")))
                yield int(row.get("r", "0")), is_on(row.get("hidden")), True, found


def _raw_cell(cell: Element) -> RawCell:
    formula = value = ""
    for child in cell.iterchildren("{*}f", "{*}v", "{*}is"):
        if name_of(child) == "f":
            shared = f' ref="" si="{child.get("si")}"' if child.get("t") == "shared" else ""
            formula = f"<f{shared}>{_escaped(child.text or '')}</f>"
        elif name_of(child) == "v":
            value = value or _escaped(child.text or "")
        else:
            value = _escaped(rich_text(child)).replace("_x", "_x005F_x")
    attributes = f' s="{cell.get("s", "0")}" t="{cell.get("t", "n")}"'
    return cell.get("r", "").rstrip("0123456789"), attributes, formula, value


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescaped(written: str) -> str:
    return decoded(
        parse_xml(f"<t>{written}</t>".encode()).text or "" if "&" in written else written
    )


def decoded(text: str) -> str:
    """Excel writes a character that XML forbids as `_x000D_`."""
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\r\n", "\n")


def rich_text(item: Element) -> str:
    """The text of a string or a comment, without the reading aids above Japanese words."""
    texts = (t for t in item.iter("{*}t") if next(t.iterancestors("{*}rPh"), None) is None)
    return decoded("".join(t.text or "" for t in texts))


def is_on(flag: str | None) -> bool:
    return flag in ("1", "true")
