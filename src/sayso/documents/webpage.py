"""HTML that stands in for a document: a page saved as .xls or .doc, or one put inside a DOCX."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from lxml import etree
from msgspec import structs

from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.allowance import Allowance
from sayso.documents.css import StyleSheet
from sayso.documents.looks import Look
from sayso.documents.losses import left_out
from sayso.documents.marks import has_marks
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
from sayso.documents.pieces import walk
from sayso.documents.rows import WIDEST_SPAN, table_of
from sayso.documents.spans import placed
from sayso.documents.symbols.private import PrivateCharacters
from sayso.documents.text import decode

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
    blocks = page_blocks(read_whole(source), source)
    losses = drop_hidden(blocks, source) if options.skip_hidden else []
    yield Document("html", PrivateCharacters(source, options, losses).replaced(blocks), losses)


def drop_hidden(blocks: list[Block], source: Source, place: str = "") -> list[Finding]:
    """Changes `blocks` in place. Gives the loss to report, if there was anything to drop."""
    dropped = _drop_hidden_pictures(blocks)
    for _, item in walk(blocks):
        if isinstance(item, Table):
            rows = list(item.rows)
            item.rows = [row for row in rows if not row.hidden]
            dropped |= any(row.hidden for row in rows)
            for cell in (cell for row in item.rows for cell in row.cells if isinstance(cell, Cell)):
                dropped |= _drop_hidden_pictures(cell.blocks)
        elif isinstance(item, Paragraph):
            dropped |= any(run.kind == "hidden" for run in item.runs)
            item.runs = [run for run in item.runs if run.kind != "hidden"]
    return [left_out("hidden", source, place)] if dropped else []


def _drop_hidden_pictures(blocks: list[Block]) -> bool:
    count = len(blocks)
    blocks[:] = (block for block in blocks if not (isinstance(block, Picture) and block.hidden))
    return len(blocks) < count


def page_blocks(data: bytes, source: Source, allowance: Allowance | None = None) -> list[Block]:
    """`data` is HTML, a single-file web page (MHT), or plain text. `allowance` is its package's."""
    decoded = decode(_unwrapped(data))
    if decoded is None:
        raise refusals.damaged(source)
    if allowance:
        allowance.hold_page(decoded.text)
    if not re.search(r"</?[a-zA-Z]+[^<>]*>", decoded.text):
        return [plain(line) for line in decoded.text.splitlines()]
    parser = _parser()
    root = etree.fromstring(_PAGE_END.sub("<p>", decoded.text).encode(), parser)
    limit = etree.ErrorTypes.ERR_RESOURCE_LIMIT
    if any(one.type == limit or "Excessive depth" in one.message for one in parser.error_log):
        raise refusals.too_deep(source)
    if root is None or parser.error_log.filter_from_fatals():
        raise refusals.damaged(source)
    return _Flow(root, StyleSheet(root), Look()).blocks


def fragment_runs(fragment: str) -> list[Run]:
    """A label that is written in HTML, with a line break between its paragraphs."""
    root = etree.fromstring(f"<div>{fragment}".encode(), _parser())
    runs: list[Run] = []
    for _, item in walk(_Flow(root, StyleSheet(root), Look()).blocks):
        if isinstance(item, Paragraph | Code):
            runs += [Run("\n"), *(item.runs if isinstance(item, Paragraph) else [Run(item.text)])]
    return runs[1:]


def _parser() -> etree.HTMLParser:
    return etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)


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

    def __init__(self, element: Element, styles: StyleSheet, look: Look) -> None:
        self._styles, self._link = styles, ""
        self.blocks: list[Block] = []
        self._open = Paragraph([])
        self._open_pres = 0
        self._add_inside(element, look, -1)
        self._close()

    def _add_inside(self, element: Element, look: Look, depth: int) -> None:
        self._add_text(element.text, look)
        number = integer(element.get("start"), 1)
        for child in element:
            if _BLOCK.fullmatch(str(child.tag)):
                self._close()
            if child.tag == "li":
                number = integer(child.get("value"), number)
                self._open.marker = f"{number}." if element.tag == "ol" else "-"
                self._open.depth, number = depth, number + 1
            self._add(child, look, depth)
            self._add_text(child.tail, look)

    def _add(self, element: Element, look: Look, depth: int) -> None:
        tag = str(element.tag)
        if tag == "table":
            rows: list[list[Element]] = []
            look = self._styles.look(element, look)
            self._gather_cells(element, rows, None, look)
            self._close()
            self.blocks.append(self._table(rows, look))
        elif tag == "input" and element.get("type", "text").lower() == "text":
            self._add_text(element.get("value"), self._styles.look(element, look))
        elif tag == "br":
            self._open.runs.append(Run("\n"))
        elif tag == "img":
            hidden = self._styles.look(element, look).kind == "hidden"
            name, alt = element.get("src", ""), element.get("alt", "")
            self.blocks.append(Picture(name, None, alt, hidden=hidden))
        elif tag not in _UNSEEN:
            if re.fullmatch("h[1-6]", tag):
                self._open.heading = int(tag[1])
            look, outer_link = self._styles.look(element, look), self._link
            self._link = element.get("href", outer_link)
            self._open_pres += tag == "pre"
            self._add_inside(element, look, depth + (tag in ("ul", "ol")))
            if _BLOCK.fullmatch(tag):
                self._close()
                self._open = Paragraph([])
            self._open_pres -= tag == "pre"
            self._link = outer_link

    def _table(self, elements: list[list[Element]], look: Look) -> Table:
        looks = [self._row_look(row, look) for row in elements]
        # A hidden row is marked once, and not in each of its cells.
        inside = [structs.replace(own, kind=look.kind) for own in looks]
        read = (
            [self._cell(cell, own) for cell in row]
            for row, own in zip(elements, inside, strict=True)
        )
        rows = []
        for line, own in zip(placed(read), looks, strict=True):
            cells: list[str | Cell] = []
            for _, column, cell in line:
                cells += [*[""] * (column - len(cells)), cell, *[""] * (cell.columns - 1)]
            rows.append(Row(cells, hidden=own.kind != look.kind))
        return table_of(rows)

    def _row_look(self, cells: list[Element], look: Look) -> Look:
        """That of the row, within that of its `tbody` or whatever else groups it."""
        holders = cells[0].iterancestors() if cells else ()
        for holder in reversed(list(takewhile(lambda one: one.tag != "table", holders))):
            look = self._styles.look(holder, look)
        return look

    def _cell(self, cell: Element, look: Look) -> Cell:
        columns = min(max(integer(cell.get("colspan")), 1), WIDEST_SPAN)
        inside = _Flow(cell, self._styles, self._styles.look(cell, look))
        return Cell(inside.blocks, columns, max(integer(cell.get("rowspan")), 1))

    def _gather_cells(
        self, parent: Element, rows: list[list[Element]], row: list[Element] | None, look: Look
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
                self._gather_cells(child, rows, rows[-1], self._styles.look(child, look))
                row = None
            elif child.tag != "table" and next(child.iter(*_TABLE_PARTS), None) is not None:
                self._gather_cells(child, rows, row, self._styles.look(child, look))
            else:
                self._close()
                self._add(child, look, -1)
            self._add_text(child.tail, look)

    def _add_text(self, text: str | None, look: Look) -> None:
        if text and self._open_pres:
            self._open.runs.append(look.run(re.sub(r"\r\n?", "\n", text), self._link))
        elif text and (self._open.runs or text.strip()):
            self._open.runs.append(look.run(re.sub(r"\s+", " ", text), self._link))

    def _close(self) -> None:
        if self._open.runs:
            self.blocks += _preformatted(self._open) if self._open_pres else [self._open]
            self._open = Paragraph([])


def _preformatted(paragraph: Paragraph) -> list[Block]:
    """A code block, unless that would lose a link, a mark, a list number or a heading."""
    says_more = has_marks(paragraph.runs) or any(run.link for run in paragraph.runs)
    if paragraph.marker or paragraph.heading or says_more:
        return [paragraph]
    return [Code(paragraph.text.strip("\n"))] if paragraph.text.strip() else []
