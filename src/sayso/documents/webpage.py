"""HTML that stands in for a document: a page saved as .xls or .doc, or one put inside a DOCX."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree
from msgspec import structs

from sayso.documents import refusals
from sayso.documents.allowance import Allowance
from sayso.documents.model import (
    Block,
    Cell,
    Code,
    Document,
    Paragraph,
    Picture,
    ReadOptions,
    Row,
    Run,
    Source,
    Table,
    plain,
)
from sayso.documents.package import Element, integer, read_whole
from sayso.documents.rows import WIDEST_SPAN, table_of
from sayso.documents.spans import placed
from sayso.documents.text import decode

_LOOKS: dict[str, dict[str, object]] = {
    "b": {"bold": True}, "strong": {"bold": True}, "i": {"italic": True}, "em": {"italic": True},
    "s": {"struck": True}, "del": {"struck": True},
    "sup": {"script": "sup"}, "sub": {"script": "sub"},
}  # fmt: skip
_BLOCK = re.compile(
    "p|div|li|[oud]l|d[dt]|h[1-6r]|pre|blockquote|center|address|section|article|aside|nav|main"
    "|header|footer|(?:fig)?caption|figure|form|fieldset|legend|option|details|summary|table"
)
_UNSEEN = ("title", "script", "style", "xml")
_TABLE_PARTS = ("tr", "td", "th")
# Browsers read on after these, and the parser does not.
_PAGE_END = re.compile(r"</(?:html|body)\s*>", re.IGNORECASE)


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    yield Document("html", page_blocks(read_whole(source), source))


def page_blocks(data: bytes, source: Source, allowance: Allowance | None = None) -> list[Block]:
    """`data` is HTML, a single-file web page (MHT), or plain text. `allowance` is its package's."""
    decoded = decode(_unwrapped(data))
    if decoded is None:
        raise refusals.damaged(source)
    if allowance:
        allowance.hold_page(decoded.text)
    if not re.search(r"</?[a-zA-Z]+[^<>]*>", decoded.text):
        return [plain(line) for line in decoded.text.splitlines()]
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(_PAGE_END.sub("<p>", decoded.text).encode(), parser)
    if parser.error_log.filter_types([etree.ErrorTypes.ERR_RESOURCE_LIMIT]):
        raise refusals.too_deep(source)
    if root is None or parser.error_log.filter_from_fatals():
        raise refusals.damaged(source)
    return _Flow(root).blocks


def _unwrapped(data: bytes) -> bytes:
    if not re.match(rb"(?is)[^<]{0,1000}MIME-Version:", data):
        return data
    import email

    parts = email.message_from_bytes(data.lstrip()).walk()
    pages = (
        part.get_payload(decode=True) for part in parts if part.get_content_subtype() == "html"
    )
    return b"".join(page for page in pages if isinstance(page, bytes))


class _Flow:
    """The blocks inside one element."""

    def __init__(self, element: Element) -> None:
        self.blocks: list[Block] = []
        self._open = Paragraph([])
        self._open_pres = 0
        self._add_inside(element, Run(""), -1)
        self._close()

    def _add_inside(self, element: Element, look: Run, depth: int) -> None:
        self._add_text(element.text, look)
        number = integer(element.get("start"), 1)
        for child in element:
            if _BLOCK.fullmatch(str(child.tag)):
                self._close()
            if child.tag == "li":
                self._open.marker = f"{number}." if element.tag == "ol" else "-"
                self._open.depth, number = depth, number + 1
            self._add(child, look, depth)
            self._add_text(child.tail, look)

    def _add(self, element: Element, look: Run, depth: int) -> None:
        tag = str(element.tag)
        if tag == "table":
            rows: list[list[Element]] = []
            self._gather_cells(element, rows, None, look)
            self._close()
            self.blocks.append(_table(rows))
        elif tag == "input" and element.get("type", "text").lower() == "text":
            self._add_text(element.get("value"), look)
        elif tag == "br":
            self._open.runs.append(Run("\n"))
        elif tag == "img":
            self.blocks.append(Picture(element.get("src", ""), None, element.get("alt", "")))
        elif tag not in _UNSEEN:
            if re.fullmatch("h[1-6]", tag):
                self._open.heading = int(tag[1])
            look = structs.replace(look, link=element.get("href", look.link), **_LOOKS.get(tag, {}))
            self._open_pres += tag == "pre"
            self._add_inside(element, look, depth + (tag in ("ul", "ol")))
            if _BLOCK.fullmatch(tag):
                self._close()
                self._open = Paragraph([])
            self._open_pres -= tag == "pre"

    def _gather_cells(
        self, parent: Element, rows: list[list[Element]], row: list[Element] | None, look: Run
    ) -> None:
        """Whatever is in no cell comes before its table, as in a browser."""
        self._add_text(parent.text, look)
        for child in parent:
            if child.tag in ("td", "th"):
                if row is None:
                    rows.append(row := [])
                row.append(child)
            elif child.tag == "tr":
                rows.append([])
                self._gather_cells(child, rows, rows[-1], look)
                row = None
            elif child.tag != "table" and next(child.iter(*_TABLE_PARTS), None) is not None:
                self._gather_cells(child, rows, row, look)
            else:
                self._close()
                self._add(child, look, -1)
            self._add_text(child.tail, look)

    def _add_text(self, text: str | None, look: Run) -> None:
        if text and self._open_pres:
            self._open.runs.append(structs.replace(look, text=re.sub(r"\r\n?", "\n", text)))
        elif text and (self._open.runs or text.strip()):
            self._open.runs.append(structs.replace(look, text=re.sub(r"\s+", " ", text)))

    def _close(self) -> None:
        if self._open.runs:
            self.blocks += _preformatted(self._open) if self._open_pres else [self._open]
            self._open = Paragraph([])


def _preformatted(paragraph: Paragraph) -> list[Block]:
    """A code block, unless that would lose a link, a list number or a heading."""
    if paragraph.marker or paragraph.heading or any(run.link for run in paragraph.runs):
        return [paragraph]
    return [Code(paragraph.text.strip("\n"))] if paragraph.text.strip() else []


def _table(elements: list[list[Element]]) -> Table:
    rows = []
    for line in placed(map(_cell, row) for row in elements):
        cells: list[str | Cell] = []
        for _, column, cell in line:
            cells += [*[""] * (column - len(cells)), cell, *[""] * (cell.columns - 1)]
        rows.append(Row(cells))
    return table_of(rows)


def _cell(cell: Element) -> Cell:
    columns = min(max(integer(cell.get("colspan")), 1), WIDEST_SPAN)
    return Cell(_Flow(cell).blocks, columns, max(integer(cell.get("rowspan")), 1))
