"""A story is one flow of paragraphs and tables: the body, a header, the footnotes."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from sayso.documents.docx.numbering import Numbering
from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.docx.runs import CHANGES, Field, Line
from sayso.documents.drawing import Drawing
from sayso.documents.model import Aside, Block, Cell, Paragraph, Row, Run, Table, table_of
from sayso.documents.package import Element, integer, name_of, reference

if TYPE_CHECKING:
    from sayso.documents.docx.file import WordFile

_WIDEST_SPAN = 256
_INLINE = ("r", "t", "oMath", "oMathPara", "hyperlink")


class Story(Drawing):
    def __init__(self, file: "WordFile", part: str) -> None:
        super().__init__(file.package, part, file.losses)
        self.file = file
        self.fields: list[Field] = []
        self._numbering = Numbering(file.numbering, file.styles)
        self._paragraphs, self._tables = count(1), count(1)

    def text_box(self, body: Element, place: str) -> list[Block]:
        if name_of(body) != "txbxContent":
            return super().text_box(body, place)
        inside = list(self.flow(body, place))
        return [Aside("textbox", inside, place=place)] if inside else []

    def flow(self, elements: Iterable[Element], place: str = "") -> Iterator[Block]:
        """Without a `place`, paragraphs and tables are numbered to give them one."""
        carried: list[Run] = []  # from a paragraph whose mark is a dropped change
        for element in elements:
            name = name_of(element)
            if name == "p":
                here = place or f"paragraph {next(self._paragraphs)}"
                yield from self._paragraph(element, here, carried)
                continue
            if carried and len(element):
                yield Paragraph(carried[:], place)
                carried.clear()
            if name == "tbl":
                yield self._word_table(element, place or f"table {next(self._tables)}")
            elif not name.endswith("Pr"):
                yield from self._other(element, name, place)
        if carried:
            yield Paragraph(carried, place)

    def _other(self, element: Element, name: str, place: str) -> Iterator[Block]:
        if name == "altChunk":
            if part := self.target(reference(element), place):
                yield from self.file.imported(part, place)
        elif name == "AlternateContent":
            yield from next(filter(None, (list(self.flow(form, place)) for form in element)), [])
        elif name in _INLINE or (element.text or "").strip():
            yield from self._paragraph([element], place, [])
        elif not self.file.drops(CHANGES.get(name, "text"), element, place):
            yield from self.flow(element, place)

    def _paragraph(self, parts: Iterable[Element], place: str, carried: list[Run]) -> list[Block]:
        line, own, style = Line(self, place), {}, ""
        mark: Iterable[Element] = ()
        for part in parts:
            if name_of(part) != "pPr":
                line.add(part)
                continue
            own = settings(part)
            mark = own.get("rPr", ())
            if "pPrChange" in own and self.file.options.track_changes == "reject":
                own = settings(child(own["pPrChange"], "pPr"))
            style = attribute(own.get("pStyle"))
            line.look = self.file.styles.look(style)
        if self._is_dropped(mark, (), place):
            carried += line.runs
            return line.anchored
        layout = self.file.styles.layout(style).changed_by(own)
        marker, depth = self._numbering.next_item(layout, style)
        runs = carried + line.runs
        carried.clear()
        # A number with no text still says something, as in the first column of a table.
        if not runs and marker in ("", "-"):
            return line.anchored
        return [Paragraph(runs, place, layout.heading, marker, depth), *line.anchored]

    def _is_dropped(
        self, properties: Iterable[Element], whole: Iterable[Element], place: str
    ) -> bool:
        changes = (CHANGES[name] for name in map(name_of, properties) if name in CHANGES)
        return any(self.file.drops(change, whole, place) for change in changes)

    def _word_table(self, table: Element, place: str) -> Table:
        rows: list[Row] = []
        header_rows = 0
        for row in _within(table, "tr"):
            own = settings(child(row, "trPr"))
            if self._is_dropped(own.values(), row, place):
                continue
            if len(rows) == header_rows and is_on(own.get("tblHeader")):
                header_rows += 1
            cells: list[str | Cell] = [""] * _span(own.get("gridBefore"), 0)
            for cell in _within(row, "tc"):
                cells += self._word_cells(cell, len(cells), rows, place)
            rows.append(Row(cells))
        # Some programs mark every row to repeat on each page.
        return table_of(rows, place, header_rows if 0 < header_rows < len(rows) else 1)

    def _word_cells(
        self, cell: Element, column: int, above: list[Row], place: str
    ) -> list[str | Cell]:
        """A cell, and an empty one for each further column that it covers."""
        own = settings(child(cell, "tcPr"))
        if self._is_dropped(own.values(), cell, place):
            return [""]
        columns = _span(own.get("gridSpan"), 1)
        inside = list(self.flow(cell if name_of(cell) == "tc" else [cell], place))
        if "vMerge" in own and attribute(own["vMerge"]) != "restart":
            _merge_down(above, column)
            # Word does not show the numbers of covered paragraphs.
            inside = [block for block in inside if not isinstance(block, Paragraph) or block.runs]
        return [Cell(inside, columns) if inside else "", *[""] * (columns - 1)]


def _within(element: Element, name: str) -> Iterator[Element]:
    """The rows or cells in whatever wraps them. A stray paragraph stands for one."""
    if name_of(element) in (name, "p"):
        yield element
        return
    for inner in element[:1] if name_of(element) == "AlternateContent" else element:
        if not name_of(inner).endswith(("Pr", "Grid")):
            yield from _within(inner, name)


def _span(setting: Element | None, least: int) -> int:
    return least if setting is None else min(max(integer(attribute(setting)), least), _WIDEST_SPAN)


def _merge_down(above: list[Row], column: int) -> None:
    for distance, row in enumerate(reversed(above[-_WIDEST_SPAN:]), 1):
        if column < len(row.cells) and isinstance(top := row.cells[column], Cell):
            top.rows += top.rows == distance
            return
