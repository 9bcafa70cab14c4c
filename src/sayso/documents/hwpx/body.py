"""OWPML sections as blocks. An element that is not named here gives whatever text it holds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.hwpx.controls import INLINE_TEXT, description, link_address, parameter
from sayso.documents.hwpx.equation import latex
from sayso.documents.hwpx.flow import Flow
from sayso.documents.hwpx.styles import Numbering, Styles, text_look
from sayso.documents.losses import embedded_loss, left_out, loss
from sayso.documents.model import (
    Aside,
    AsideKind,
    Block,
    Cell,
    Paragraph,
    Picture,
    ReadOptions,
    Run,
    RunKind,
    Source,
    plain,
)
from sayso.documents.package import Element, integer, name_of
from sayso.documents.pieces import marked_text_of
from sayso.documents.spans import spanned_table
from sayso.documents.symbols.private import PrivateCharacters

_NO_TEXT = {"", "linesegarray", "parameters", "indexmark", "metaTag", "renderingInfo"}
_OBJECTS = {"tbl", "pic", "ole", "video", "chart", "textart"}
_ASIDES: dict[str, AsideKind] = {
    "header": "header", "footer": "footer", "drawText": "textbox", "caption": "caption",
    "hiddenComment": "comment", "memo": "comment", "masterPage": "other",
}  # fmt: skip
_STORED_TWICE = {"header", "footer", "masterPage", "memo"}
_NOTES: dict[str, AsideKind] = {"footNote": "footnote", "endNote": "endnote"}
_CHANGES: dict[str, RunKind] = {
    "insertBegin": "inserted", "insertEnd": "inserted",
    "deleteBegin": "deleted", "deleteEnd": "deleted",
}  # fmt: skip
_PLAIN = text_look()


class Body:
    """`pictures` and `chart` find what an element refers to by its id."""

    def __init__(
        self,
        source: Source,
        options: ReadOptions,
        styles: Styles,
        pictures: Mapping[str, Picture],
        chart: Callable[[str], Element | None],
    ) -> None:
        self.losses: list[Finding] = []
        self._source, self._options, self._styles = source, options, styles
        self._pictures, self._chart = pictures, chart
        self._numbering = Numbering(styles)
        self._paragraphs = self._tables = self._notes = self._open_tables = 0
        self._changes: set[RunKind] = set()  # tracked changes that have begun and not ended
        self._links: list[str] = []  # one for each open field
        self._asides: set[tuple[str, str]] = set()

    def read(self, sections: Iterable[Element]) -> Iterator[Block]:
        private = PrivateCharacters(self._source, self._options, self.losses)
        return private.replaced(self._sections(sections))

    def _sections(self, sections: Iterable[Element]) -> Iterator[Block]:
        for section in sections:
            settings = next(section.iter("{*}secPr"), section)
            self._numbering.outline = settings.get("outlineShapeIDRef", self._numbering.outline)
            for child in [section] if name_of(section) in _ASIDES else section:
                self._paragraphs += name_of(child) == "p"
                yield from self._blocks([child], f"paragraph {self._paragraphs}")
            self._changes.clear()
            self._links.clear()

    def _blocks(self, elements: Iterable[Element], place: str) -> list[Block]:
        blocks = []
        for element in elements:
            flow = Flow(place, partial(self._start, element, place))
            if name_of(element) == "p":
                self._inside(element, flow)
            elif len(element) or element.text:
                self._element(element, flow)
            else:
                continue
            blocks += flow.finish()
        return blocks

    def _start(self, element: Element, place: str) -> Paragraph:
        paragraph = Paragraph([], place, self._styles.heading_level(element.get("styleIDRef", "")))
        if head := self._styles.heads.get(element.get("paraPrIDRef", "")):
            paragraph.marker, paragraph.depth = self._numbering.next_marker(head), head.level
            if head.kind == "OUTLINE" and not self._open_tables:
                paragraph.heading = head.level + 1
        return paragraph

    def _inside(self, element: Element, flow: Flow) -> None:
        is_text = name_of(element) == "t"  # elsewhere, white space only lays out the XML
        if (text := element.text) and (is_text or text.strip()):
            self._write(text, flow)
        for child in element:
            self._element(child, flow)
            if (text := child.tail) and (is_text or text.strip()):
                self._write(text, flow)

    def _element(self, element: Element, flow: Flow) -> None:
        name = name_of(element)
        if name == "run":
            flow.look = self._styles.looks.get(element.get("charPrIDRef", ""), _PLAIN)
            self._inside(element, flow)
        elif name in _NO_TEXT:
            pass
        elif name in INLINE_TEXT:
            self._write(INLINE_TEXT[name](element), flow)
        elif name in _CHANGES:
            (self._changes.add if "Begin" in name else self._changes.discard)(_CHANGES[name])
        elif name == "fieldBegin":
            self._field(element, flow)
        elif name == "fieldEnd":
            del self._links[-1:]
        elif name == "switch":  # the same object for newer programs, then for older ones
            for case in element[:1]:
                self._inside(case, flow)
        elif name in _OBJECTS or name in _NOTES or name in ("equation", "shapeComment"):
            if self._is_wanted(flow):
                self._anchored(name, element, flow)
        elif name in _ASIDES:
            flow.floating += self._aside(element, flow.place)
        elif name == "p":
            flow.floating += self._blocks([element], flow.place)
        else:
            self._inside(element, flow)

    def _is_wanted(self, flow: Flow) -> bool:
        if self._options.unwanted_change not in self._changes:
            return True
        if not flow.lost_text:
            flow.lost_text = True
            self.losses.append(left_out("tracked_change", self._source, flow.place))
        return False

    def _write(self, text: str, flow: Flow) -> None:
        if not text or not self._is_wanted(flow):
            return
        run = flow.write(text, self._links[-1] if self._links else "")
        if self._changes and self._options.track_changes == "show":
            run.kind = "deleted" if "deleted" in self._changes else "inserted"

    def _field(self, field: Element, flow: Flow) -> None:
        if field.find("{*}subList") is not None:  # a memo
            flow.floating += self._aside(field, flow.place, parameter(field, "Author"))
        self._links.append(link_address(field))

    def _aside(self, element: Element, place: str, label: str = "") -> list[Block]:
        name = name_of(element)
        if name == "hiddenComment" and self._options.skip_hidden:
            self.losses.append(left_out("hidden", self._source, place))
            return []
        aside = Aside(_ASIDES.get(name, "comment"), self._blocks(element, place), label, place)
        key = aside.kind, marked_text_of(aside.blocks)
        if not aside.blocks or (name in _STORED_TWICE and key[1] and key in self._asides):
            return []
        self._asides.add(key)
        return [aside]

    def _anchored(self, name: str, element: Element, flow: Flow) -> None:
        place = flow.place
        if name in _NOTES:
            self._notes += 1
            label = str(self._notes)
            flow.runs.append(Run(label, kind="note"))
            flow.floating.append(Aside(_NOTES[name], self._blocks(element, place), label, place))
        elif name == "shapeComment":
            if (shape := element.getparent()) is not None and (text := description(shape)):
                flow.floating.append(Aside("other", [plain(text)], place=place))
        elif name == "equation":
            flow.runs.append(Run(latex(element.findtext("{*}script", "")), kind="math"))
            flow.floating += self._blocks(element.iterchildren("{*}caption"), place)
        elif element.find("{*}pos[@treatAsChar='1']") is not None:
            flow.interrupt(partial(self._captioned, element, place))
        else:
            flow.floating += self._captioned(element, place)

    def _captioned(self, element: Element, place: str) -> list[Block]:
        is_picture = name_of(element) == "pic"
        read_by_object = {"tr", "shapeComment"} if is_picture else {"tr"}
        rest = [child for child in element if name_of(child) not in read_by_object]
        above = [child for child in rest if child.get("side") in ("TOP", "LEFT")]
        below = [child for child in rest if child not in above]
        return (
            self._blocks(above, place) + self._object(element, place) + self._blocks(below, place)
        )

    def _object(self, element: Element, place: str) -> list[Block]:
        name = name_of(element)
        if name == "tbl":
            return self._table(element, place)
        if name == "textart":
            return [
                Aside("textbox", [plain(element.get("text", "").replace("␍␊", "\n"))], "", place)
            ]
        if name == "pic":
            key = next(element.iter("{*}img"), element).get("binaryItemIDRef", "")
            if picture := self._pictures.get(key):
                return [replace(picture, alt=description(element), place=place)]
            message = tr("A picture is missing from the file.", "그림이 파일에 들어 있지 않습니다.")
            self.losses.append(loss("picture", self._source, place, message))
            return [plain(text, place)] if (text := description(element)) else []
        if (key := element.get("chartIDRef", "")) and (root := self._chart(key)) is not None:
            from sayso.documents.drawing.chart import chart

            return [replace(chart(root, with_data=True), place=place)]
        self.losses.append(embedded_loss(self._source, place, name.upper()))
        return []

    def _table(self, table: Element, place: str) -> list[Block]:
        rows = [list(row.iterchildren("{*}*")) for row in table.iterchildren("{*}tr")]
        if sum(map(len, rows)) <= 1:  # a frame around text, as titles and notices have
            return [block for row in rows for cell in row for block in self._blocks(cell, place)]
        self._tables += not self._open_tables
        own_place = f"table {self._tables}"
        self._open_tables += 1
        cells = [
            self._cell(cell, row, column, own_place)
            for row, elements in enumerate(rows)
            for column, cell in enumerate(elements)
        ]
        self._open_tables -= 1
        return [spanned_table(cells, self._source, own_place)]

    def _cell(self, cell: Element, row: int, column: int, place: str) -> tuple[int, int, Cell]:
        parts = {name_of(child): child for child in cell}
        address, span = parts.get("cellAddr", cell), parts.get("cellSpan", cell)
        columns, rows = integer(span.get("colSpan"), 1), integer(span.get("rowSpan"), 1)
        return (
            integer(address.get("rowAddr"), row),
            integer(address.get("colAddr"), column),
            Cell(self._blocks(cell, place), columns, rows),
        )
