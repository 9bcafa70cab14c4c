"""A story is one flow of paragraphs and tables: the body, a header, the footnotes.

Loops that run for each paragraph take `element[:]`, which costs lxml less than an iterator.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Protocol

from sayso.documents.docx.numbering import Numbering
from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.docx.reading import Reading
from sayso.documents.docx.runs import CHANGES, Field, Line
from sayso.documents.drawing import Drawing
from sayso.documents.model import Aside, Block, Cell, Paragraph, Row, Run, Table
from sayso.documents.package import Element, integer, name_of, reference
from sayso.documents.rows import WIDEST_SPAN, cell_of, merge_down, table_of

_INLINE = ("r", "t", "oMath", "oMathPara", "hyperlink")


class OtherParts(Protocol):
    """The content that a story only refers to."""

    def comment(self, comment_id: str, place: str) -> list[Block]: ...
    def imported(self, part: str, place: str) -> Iterator[Block]: ...


class Story(Drawing):
    def __init__(self, reading: Reading, part: str, file: OtherParts) -> None:
        super().__init__(reading.package, part, reading.losses)
        self.fields: list[Field] = []
        self._reading, self._file = reading, file
        self._numbering = Numbering(reading.numbering, reading.styles, reading.unknown_numerals)
        self._paragraphs, self._tables = count(1), count(1)

    def comment(self, comment_id: str, place: str) -> list[Block]:
        return self._file.comment(comment_id, place)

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
                yield from self._paragraph(element[:], here, carried)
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
                yield from self._file.imported(part, place)
        elif name == "AlternateContent":
            yield from next(filter(None, (list(self.flow(form, place)) for form in element)), [])
        elif name in _INLINE or (element.text or "").strip():
            yield from self._paragraph([element], place, [])
        elif not self._reading.drops(CHANGES.get(name, "text"), element, place):
            yield from self.flow(element, place)

    def _paragraph(self, parts: Iterable[Element], place: str, carried: list[Run]) -> list[Block]:
        line, own, style = Line(self._reading, self, place), {}, ""
        mark = None  # the properties of the paragraph's own end
        for part in parts:
            if (name := name_of(part)) != "pPr":
                line.add(part, name)
                continue
            own = settings(part)
            mark = own.get("rPr")
            if "pPrChange" in own and self._reading.options.track_changes == "reject":
                own = settings(child(own["pPrChange"], "pPr"))
            style = attribute(own.get("pStyle"))
            line.look = self._reading.styles.look(style)
        line.finish()
        if mark is not None and self._is_dropped(settings(mark), (), place):
            carried += line.runs
            return line.anchored
        heading, marker, depth = 0, "", 0
        if own:
            layout = self._reading.styles.layout(style).changed_by(own)
            heading, (marker, depth) = (
                layout.heading,
                self._numbering.next_item(layout, style, place),
            )
        runs = line.runs
        if carried:
            runs, carried[:] = carried + runs, []
        # A number with no text still says something, as in the first column of a table.
        if not runs and marker in ("", "-"):
            return line.anchored
        return [Paragraph(runs, place, heading, marker, depth), *line.anchored]

    def _is_dropped(self, own: dict[str, Element], whole: Iterable[Element], place: str) -> bool:
        return not CHANGES.keys().isdisjoint(own) and any(
            self._reading.drops(CHANGES[name], whole, place) for name in own if name in CHANGES
        )

    def _word_table(self, table: Element, place: str) -> Table:
        rows: list[Row] = []
        header_rows = 0
        for row in _within(table, "tr"):
            own = settings(child(row, "trPr"))
            if self._is_dropped(own, row, place):
                continue
            if len(rows) == header_rows and is_on(own.get("tblHeader")):
                header_rows += 1
            cells: list[str | Cell] = [""] * _span(own.get("gridBefore"), 0)
            for cell in [row] if name_of(row) == "p" else _within(row, "tc"):
                cells += self._word_cells(cell, len(cells), rows, place)
            rows.append(Row(cells))
        # Some programs mark every row to repeat on each page.
        return table_of(rows, place, header_rows if 1 < header_rows < len(rows) else 0)

    def _word_cells(
        self, cell: Element, column: int, above: list[Row], place: str
    ) -> list[str | Cell]:
        """A cell, and an empty one for each further column that it covers."""
        parts = cell[:] if name_of(cell) == "tc" else [cell]
        own = settings(parts.pop(0)) if parts and name_of(parts[0]) == "tcPr" else {}
        if not own:
            return [cell_of(list(self.flow(parts, place)))]
        if self._is_dropped(own, cell, place):
            return [""]
        columns = _span(own.get("gridSpan"), 1)
        inside = list(self.flow(parts, place))
        if "vMerge" in own and attribute(own["vMerge"]) != "restart":
            merge_down(above, column)
            # Word does not show the numbers of covered paragraphs.
            inside = [block for block in inside if not isinstance(block, Paragraph) or block.runs]
        return [Cell(inside, columns) if inside else "", *[""] * (columns - 1)]


def _within(parent: Element, wanted: str) -> Iterator[Element]:
    """The rows or cells in whatever wraps them. A stray paragraph stands for one."""
    for inner in parent[:]:
        name = name_of(inner)
        if name in (wanted, "p"):
            yield inner
        elif not name.endswith(("Pr", "Fallback")):
            yield from _within(inner, wanted)


def _span(setting: Element | None, least: int) -> int:
    return least if setting is None else min(max(integer(attribute(setting)), least), WIDEST_SPAN)
