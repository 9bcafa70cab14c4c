"""XLSX and XLSM workbooks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from lxml import etree

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import layout_loss
from sayso.documents.model import Block, Source
from sayso.documents.package import Element, Package, is_true, reference
from sayso.documents.refusals import damaged
from sayso.documents.sheets.address import MAX_COLUMNS
from sayso.documents.sheets.calculation.calculator import Calculator
from sayso.documents.sheets.formats.cell_format import View
from sayso.documents.sheets.formats.dates import DAYS_TO_1904
from sayso.documents.sheets.grid import Area
from sayso.documents.sheets.scan import Pieces
from sayso.documents.sheets.sheet import Formulas, Line, Outline, Sheet, Workbook
from sayso.documents.sheets.xlsx_fonts import decoded
from sayso.documents.sheets.xlsx_rows import ColumnPiece, Results, RowReader
from sayso.documents.sheets.xlsx_values import Converters, Values

_LONG_BYTES = 1024**2  # from here on, reading by columns pays for learning a pattern


@contextmanager
def open_xlsx(source: Source, *, calculate: bool) -> Iterator[Workbook]:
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
        # Where cells are rounded to what they show, results would be others.
        rounds = any(not is_true(one.get("fullPrecision", "1")) for one in book.iter("{*}calcPr"))
        if calculate and not rounds:
            _calculate(sheets)
        macros = bool(package.related(main, "vbaProject"))
        yield Workbook("xlsx", sheets, macros, package.properties)


def _calculate(sheets: list["XlsxSheet"]) -> None:
    """A sheet is read for this only once a formula with no result needs it."""
    named = {sheet.name.lower(): sheet for sheet in sheets}
    calculator = Calculator(lambda name: named[name].operands() if name in named else None)
    for sheet in sheets:
        sheet.results = partial(calculator.result, sheet.name)


class XlsxSheet(Sheet):
    def __init__(
        self, package: Package, part: str, entry: Element, values: Values, unset: tuple[str, ...]
    ) -> None:
        hidden = entry.get("state", "visible") != "visible"
        super().__init__(package.source, decoded(entry.get("name", "")), hidden)
        self._package, self._part, self.values, self._unset = package, part, values, unset
        self._rest: Element | None = None
        self.results: Results | None = None

    @contextmanager
    def reading(self) -> Iterator[None]:
        """An address, an index or a number that is none means that the file is damaged."""
        try:
            yield
        except (ValueError, IndexError, etree.XMLSyntaxError) as error:
            raise damaged(self.source) from error

    def lines(self, view: View, formulas: Formulas | None = None) -> Iterator[Line]:
        with self._rows(view, formulas) as rows:
            yield from rows.lines()

    def columns(self) -> Iterator[ColumnPiece]:
        """The `stored` view of a long sheet, with most of its values still to be converted."""
        with self._rows("stored", None) as rows:
            yield from rows.columns()

    @contextmanager
    def _rows(self, view: View, formulas: Formulas | None) -> Iterator[RowReader]:
        pieces = self._pieces()
        converters = Converters(partial(self.values.converter, view=view))
        rows = RowReader(pieces, converters, self._unset, formulas, self.results)
        self.uncalculated = rows.uncalculated
        with self.reading():
            yield rows
        self._rest = pieces.rest

    def operands(self) -> Sequence[Sequence[str]] | None:
        """The rows as the `Calculator` takes them, unless they are damaged or too many to hold."""
        rows = RowReader(self._pieces(), Converters(self.values.operand), self._unset, None)
        with suppress(InputError), self.reading():
            return self._held(rows.lines())[0]
        return None

    def _pieces(self) -> Pieces:
        return Pieces(self._package, self._part, "sheetData", "row")

    @property
    def is_long(self) -> bool:
        return self._package.size(self._part) > _LONG_BYTES

    def _without_cells(self) -> Element:
        if self._rest is None:
            for _ in (pieces := self._pieces()):
                pass
            self._rest = pieces.rest
        return self._rest

    def outline(self) -> Outline:
        sheet, related = self._without_cells(), self._package.relationships(self._part)
        with self.reading():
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

        with self.reading():
            sheet = self._without_cells()
            losses += self._struck_by_rule(sheet)
            return list(surroundings(self._package, self._part, sheet, self.name, losses))

    def _struck_by_rule(self, sheet: Element) -> Iterator[Finding]:
        """Whether a conditional format applies is not stored: Excel works it out on opening."""
        areas = [
            rules.get("sqref") or rules.findtext("{*}sqref", "")
            for rules in sheet.iter("{*}conditionalFormatting")
            if any(map(self.values.strikes, rules.iter("{*}cfRule")))
        ]
        if areas:
            cells = ", ".join(areas)[:200]
            message = tr(
                f"A conditional format may strike out cells, which is not shown: {cells}",
                f"조건부 서식으로 그어지는 취소선은 표시하지 못했습니다: {cells}",
            )
            yield layout_loss(self.source, self.name, message)
