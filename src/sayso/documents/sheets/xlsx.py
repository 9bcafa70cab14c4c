"""XLSX and XLSM workbooks."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import compress

from lxml import etree

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import layout_loss
from sayso.documents.model import Block, Source
from sayso.documents.package import Element, Package, is_true, reference
from sayso.documents.refusals import damaged
from sayso.documents.sheets.address import MAX_COLUMNS, MAX_ROWS, address, column_number
from sayso.documents.sheets.formats.cell_format import View
from sayso.documents.sheets.formats.dates import DAYS_TO_1904
from sayso.documents.sheets.formula import copied
from sayso.documents.sheets.grid import Area
from sayso.documents.sheets.scan import Pieces, RawCells, raw_cells, unescaped
from sayso.documents.sheets.sheet import Formulas, Line, Outline, Sheet, Workbook, trimmed
from sayso.documents.sheets.xlsx_fonts import decoded
from sayso.documents.sheets.xlsx_values import Converters, Values

_SHARED = re.compile(r' si="(\d+)"')
_NEWER_FUNCTION = re.compile(r"_xl(?:fn|ws|pm)\.")


@contextmanager
def open_xlsx(source: Source) -> Iterator[Workbook]:
    with Package(source) as package:
        main = package.main_part()
        book, related = package.xml(main), package.relationships(main)

        def flag(element: str, name: str) -> bool:
            return any(is_true(item.get(name)) for item in book.iterfind(f"{{*}}{element}"))

        offset = DAYS_TO_1904 if flag("workbookPr", "date1904") else 0
        values = Values(package, {item.kind: item.target for item in related.values()}, offset)
        # A program that cannot calculate stores 0 and asks Excel to do it on opening.
        unset = ("", "0") if flag("calcPr", "fullCalcOnLoad") else ("",)
        entries = [
            (related[reference(item)].target, item)
            for item in book.iterfind("{*}sheets/{*}sheet")
            if reference(item) in related
        ]
        if not entries or len({part.lower() for part, _ in entries}) < len(entries):
            raise damaged(source)
        sheets = [XlsxSheet(package, part, item, values, unset) for part, item in entries]
        macros = bool(package.related(main, "vbaProject"))
        yield Workbook("xlsx", sheets, macros, package.properties)


class XlsxSheet(Sheet):
    def __init__(
        self, package: Package, part: str, entry: Element, values: Values, unset: tuple[str, ...]
    ) -> None:
        hidden = entry.get("state", "visible") != "visible"
        super().__init__(package.source, decoded(entry.get("name", "")), hidden)
        self._package, self._part, self._values, self._unset = package, part, values, unset
        self._rest: Element | None = None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """An address, an index or a number that is none means that the file is damaged."""
        try:
            yield
        except (ValueError, IndexError, etree.XMLSyntaxError) as error:
            raise damaged(self.source) from error

    def lines(self, view: View, formulas: Formulas | None = None) -> Iterator[Line]:
        pieces = Pieces(self._package, self._part, "sheetData", "row")
        converters = Converters(self._values, view)
        masters: dict[str, tuple[str, int, int]] = {}
        self.uncalculated = []
        last = 0
        with self._reading():
            for raw in raw_cells(pieces):
                pairs = zip(raw.kinds, raw.values, strict=True)
                texts = [converters[kind](value) if value else "" for kind, value in pairs]
                has_formula = any(raw.formulas)
                for span, number, hidden in raw.spans():
                    previous, last = last, number or last + 1
                    if not previous < last <= MAX_ROWS:
                        raise damaged(self.source)
                    cells = texts[span]
                    end = cells and raw.letters[span.stop - 1]
                    if cells and not (end and column_number(end) == len(cells)):
                        cells = _spread(cells, _columns(raw.letters[span]))
                    if has_formula:
                        self._take_formulas(last - 1, raw, span, cells, masters, formulas)
                    if trimmed(cells):
                        yield last - 1, cells, hidden
        self._rest = pieces.rest

    def _take_formulas(
        self,
        row: int,
        raw: RawCells,
        span: slice,
        cells: list[str],
        masters: dict[str, tuple[str, int, int]],
        formulas: Formulas | None,
    ) -> None:
        """A filled-down formula is stored once, in its master: the first cell that has it."""
        placed = enumerate(_columns(raw.letters[span]), span.start)
        for at, column in compress(placed, raw.formulas[span]):
            element = raw.formulas[at]
            uncalculated = (raw.values[at] or "") in self._unset and '"str"' not in raw.kinds[at]
            if not (uncalculated or "ref=" in element or formulas is not None):
                continue
            tag, _, written = element.removesuffix("</f>").partition(">")
            text, shared = _NEWER_FUNCTION.sub("", unescaped(written)), _SHARED.search(tag)
            if shared and text:
                masters[shared[1]] = text, row, column
            elif shared and shared[1] in masters:
                text, top, left = masters[shared[1]]
                text = copied(text, row - top, column - left)
            if text and uncalculated:
                cells[column] = f"={text}"
                self.uncalculated.append(address(row + 1, column + 1))
            if text and formulas is not None:
                formulas[row, column] = f"={text}"

    def _without_cells(self) -> Element:
        if self._rest is None:
            pieces = Pieces(self._package, self._part, "sheetData", "row")
            for _ in pieces:
                pass
            self._rest = pieces.rest
        return self._rest

    def outline(self) -> Outline:
        sheet, related = self._without_cells(), self._package.relationships(self._part)
        with self._reading():
            merges = [Area.parse(item.get("ref", "")) for item in sheet.iter("{*}mergeCell")]
            hidden = {
                (int(item.get("min", "1")) - 1, min(int(item.get("max", "0")), MAX_COLUMNS))
                for item in sheet.iterfind("{*}cols/{*}col")
                if is_true(item.get("hidden")) or item.get("width") == "0"
            }
            links = [
                (Area.parse(item.get("ref", "")), related[reference(item)].target)
                for item in sheet.iterfind("{*}hyperlinks/{*}hyperlink")
                if reference(item) in related
            ]
        return Outline(merges, frozenset().union(*(range(*span) for span in hidden)), links)

    def surroundings(self, losses: list[Finding]) -> Iterable[Block]:
        from sayso.documents.sheets.xlsx_surroundings import surroundings

        with self._reading():
            sheet = self._without_cells()
            losses += self._struck_by_rule(sheet)
            return list(surroundings(self._package, self._part, sheet, self.name, losses))

    def _struck_by_rule(self, sheet: Element) -> Iterator[Finding]:
        """Whether a conditional format applies is not stored: Excel works it out on opening."""
        areas = [
            rules.get("sqref") or rules.findtext("{*}sqref", "")
            for rules in sheet.iter("{*}conditionalFormatting")
            if any(map(self._values.strikes, rules.iter("{*}cfRule")))
        ]
        if areas:
            cells = ", ".join(areas)[:200]
            message = tr(
                f"A conditional format may strike out cells, which is not shown: {cells}",
                f"조건부 서식으로 그어지는 취소선은 표시하지 못했습니다: {cells}",
            )
            yield layout_loss(self.source, self.name, message)


def _columns(letters: list[str]) -> list[int]:
    """A cell that gives no address follows the one before it."""
    column = 0
    return [(column := column_number(given) if given else column + 1) - 1 for given in letters]


def _spread(texts: list[str], columns: list[int]) -> list[str]:
    cells = [""] * min(max(columns) + 1, MAX_COLUMNS)
    for column, text in zip(columns, texts, strict=True):
        cells[column] = text
    return cells
