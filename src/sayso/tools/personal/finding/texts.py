"""A file's texts as its reader gives them, each with the headings that may say what it is."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sayso.contract.errors import InputError
from sayso.contract.report import Finding
from sayso.documents.model import Aside, Block, Cell, Picture, ReadOptions, Section, Source, Table
from sayso.documents.model import Verbatim as Line
from sayso.documents.pieces import cell_place, own_text, text_of
from sayso.documents.sheets.address import address
from sayso.tools.office_replace.leftovers.blocks import texts_in
from sayso.tools.personal.finding.labels import Labels, of_heading
from sayso.tools.personal.finding.split_cells import splits_in
from sayso.tools.personal.finding.values import may_hold

_TABLES = (".csv", ".tsv")
_LINE_CELLS = re.compile(r"[|\t]")
_A_VALUE = re.compile(r"\d{3}|@|\d\.\d")
_RESIDENT_HEAD = re.compile(r"\d{3,6}[ -]*")  # a number's cell drops its leading zeros
_RESIDENT_TAIL = re.compile(r"[ -]*[1-8]\d{6} *")


class Text(NamedTuple):
    """One paragraph or cell. With a link or a tracked change it reads in several ways."""

    place: str
    readings: Sequence[str]
    headings: Sequence[str] = ()
    is_split: bool = False  # over several cells, from `place` on


class Headings:
    """What heads each column, as a table's rows go by. A row without values may be a header."""

    def __init__(self) -> None:
        self._above: dict[int, str] = {}

    def of(self, cells: Sequence[str], column: int) -> list[str]:
        """The column's own heading is believed before the cell to the left."""
        if _RESIDENT_TAIL.fullmatch(cells[column]) and (label := self._of_head(cells, column)):
            return [label]
        above, left = self._above.get(column, ""), _left_of(cells, column)
        is_form = of_heading(left).named - {"account"} and not of_heading(above).named - {"account"}
        return [left] if is_form else [above] if of_heading(above).named else [above, left]

    def _of_head(self, cells: Sequence[str], column: int) -> str:
        """The label of a resident number whose first half is in the cell before."""
        head = next((at for at in reversed(range(column)) if cells[at].strip(" -–—－")), 0)
        if not _RESIDENT_HEAD.fullmatch(cells[head]):
            return ""
        labels = _left_of(cells, head), self._above.get(head, "")
        return next((label for label in labels if "rrn" in of_heading(label).named), "")

    def split_values(self, cells: Sequence[str], locate: Callable[[int], str]) -> Iterator[Text]:
        """Figures side by side are common, so they take a label, and one that fits their form."""
        end = 0
        for form, columns, text in splits_in(cells):
            left, above = _left_of(cells, columns[0]), self._above.get(columns[0], "")
            if columns[0] < end or (form == "boxes" and self._of_head(cells, columns[-1])):
                continue
            if form == "boxes":
                said = of_heading(above).certain | (of_heading(above).named & {"rrn", "card"})
                is_boxed = text.isdecimal() and said
                labels = [left] if of_heading(left).named else [above] if is_boxed else []
            elif "account" in of_heading(left).certain:
                labels = [left]
            else:
                labels = [one for one in (left, above) if _fits(form, of_heading(one))]
            if labels or form in ("mobile", "email"):
                end = columns.stop
                yield Text(locate(columns[0]), [text], labels, is_split=True)

    def see(self, cells: Sequence[str]) -> None:
        if any(map(_A_VALUE.search, cells)):
            return
        filled = {column: text for column, text in enumerate(cells) if text}
        named = {column: text for column, text in filled.items() if any(of_heading(text))}
        # A lone title or a record without numbers heads only what has no heading yet.
        is_header = len(filled) > 1 and len(named) > 1
        for column, text in (filled if is_header else named).items():
            old = of_heading(self._above.get(column, ""))
            if not old.named or (of_heading(text).named and (is_header or len(cells) < 3)):
                self._above[column] = text


class Reader:
    """Its other attributes are complete once `texts` has been read to the end."""

    def __init__(self, source: Source, format: str) -> None:
        self.losses: list[Finding] = []
        self.pictures = 0
        self.has_text = False
        self.remarks: list[str] = []  # the places of authors, comments, notes and tracked changes
        self._source, self._format = source, format
        self._lines = Headings()

    def texts(self) -> Iterator[Text]:
        """Only those that may hold a value."""
        if self._format in ("xlsx", "xls"):
            return self._workbook()
        is_table = self._format == "text" and self._source.name.lower().endswith((*_TABLES, ".xls"))
        return self._delimited() if is_table else self._document()

    def _workbook(self) -> Iterator[Text]:
        """The values that cells hold, of which their formats may show less."""
        from sayso.documents.sheets.workbook import open_workbook

        self.has_text = True
        with open_workbook(self._source, calculate=False) as book:
            for sheet in book.sheets:
                yield Text("sheet name", [sheet.name])
                rows = ((index, cells) for index, cells, _ in sheet.lines("typed"))
                yield from _cells(rows, partial(_on_sheet, sheet.name))
                yield from self._blocks(sheet.surroundings(self.losses), sheet.name)
            self.pictures += len(book.loose_pictures(self.losses))
            yield from self._properties(book.properties())

    def _delimited(self) -> Iterator[Text]:
        from sayso.documents.tables.delimited import records, sniff

        try:
            found = list(_cells(enumerate(records(sniff(self._source))), partial(_on_sheet, "")))
        except InputError:  # such as a stray quote, which does not keep its lines from being read
            return self._document()
        return iter(found)

    def _document(self) -> Iterator[Text]:
        from sayso.documents.read import open_document

        with open_document(self._source, ReadOptions("show", ocr=False)) as document:
            yield from self._blocks(document.blocks, "")
            yield from self._properties(document.properties)
            self.losses += document.losses

    def _properties(self, properties: dict[str, str]) -> Iterator[Text]:
        if properties.get("author"):
            self.remarks.append("properties")
        if self._format not in ("docx", "xlsx", "pptx", "hwpx"):  # whose packages are searched
            yield from (Text("properties", [text]) for text in properties.values())

    def _blocks(
        self,
        blocks: Iterable[Block],
        around: str,
        headings: Sequence[str] = (),
        fixed: bool = False,
    ) -> Iterator[Text]:
        """With `fixed`, `around` is the place of all of them."""
        previous = ""
        for block in blocks:
            place = around if fixed else block.place or around
            if isinstance(block, Table):
                yield from self._table(block, place)
                continue
            own = own_text(block)
            self._note(block, own, place)
            if isinstance(block, Line) and _LINE_CELLS.search(own):
                cells = _row(_LINE_CELLS.split(own), self._lines, str)
                yield from (cell._replace(place=place) for cell in cells)
                continue
            readings = [one for ways in texts_in(block, is_pdf=False) for one in sorted(ways)]
            if any(map(may_hold, readings)):
                # A label may have the line before its value to itself.
                is_alone = not re.search("[가-힣]{2}|[A-Za-z]{3}", own)
                yield Text(place, readings, [*headings, previous] if is_alone else headings)
            previous = own or previous
            if isinstance(block, Section):
                around = place
            elif isinstance(block, Aside):
                is_notes = block.kind == "notes"
                inner = f"{place}, notes" if is_notes else place
                yield from self._blocks(block.blocks, inner, headings, fixed or is_notes)

    def _note(self, block: Block, own: str, place: str) -> None:
        self.pictures += isinstance(block, Picture)
        self.has_text |= bool(own) and not isinstance(block, Picture | Section)
        is_remark = isinstance(block, Aside) and block.kind in ("comment", "notes")
        runs = getattr(block, "runs", ())
        if is_remark or any(run.kind in ("inserted", "deleted") for run in runs):
            self.remarks.append(place)

    def _table(self, table: Table, place: str) -> Iterator[Text]:
        headings, self.has_text = Headings(), True
        for index, row in enumerate(table.rows):
            cells = [_cell_text(cell) for cell in row.cells]
            for column, cell in enumerate(row.cells):
                here = cell_place(place, index, column)
                if isinstance(cell, Cell):
                    yield from self._blocks(cell.blocks, here, headings.of(cells, column), True)
                elif may_hold(cell):
                    yield Text(here, [cell], headings.of(cells, column))
            yield from headings.split_values(cells, partial(cell_place, place, index))
            headings.see(cells)


def _left_of(cells: Sequence[str], column: int) -> str:
    return next(filter(None, reversed(cells[:column])), "")


def _fits(form: str, label: Labels) -> bool:
    """`Mobile | 120 | 340 | 1500` are sales."""
    return form in (label.certain if form == "phone" else label.named)


def _cell_text(cell: str | Cell) -> str:
    """A table within it is left unread, as its rows can be read only once."""
    if isinstance(cell, str):
        return cell
    return text_of(block for block in cell.blocks if not isinstance(block, Table | Aside))


def _on_sheet(sheet: str, row: int, column: int) -> str:
    return address(row + 1, column + 1, sheet)


def _cells(
    rows: Iterable[tuple[int, Sequence[str]]], locate: Callable[[int, int], str]
) -> Iterator[Text]:
    headings = Headings()
    for index, cells in rows:
        yield from _row(cells, headings, partial(locate, index))


def _row(cells: Sequence[str], headings: Headings, locate: Callable[[int], str]) -> Iterator[Text]:
    if may_hold("\0".join(cells)):
        for column, cell in enumerate(cells):
            if may_hold(cell):
                yield Text(locate(column), [cell.strip()], headings.of(cells, column))
    yield from headings.split_values(cells, locate)
    headings.see(cells)
