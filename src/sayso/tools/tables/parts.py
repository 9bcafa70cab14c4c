"""One table of one file: its records, without the rows that are none, and its own totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter

import polars as pl
from msgspec import structs

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.model import Source
from sayso.documents.sheets.address import parse_address
from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.tables import DataTable, read_tables
from sayso.documents.tables.asides import AsideRow, record_frames, totals_in
from sayso.documents.tables.cells import Cells, forms_of
from sayso.documents.tables.frames import EXTRA, ROW
from sayso.documents.tables.model import fold
from sayso.documents.tables.values import DecimalMark
from sayso.tools.fieldcheck.check import ACTUAL, Check
from sayso.tools.fieldcheck.columns import Columns, as_typed
from sayso.tools.fieldcheck.conversion import Spelling
from sayso.tools.fieldcheck.coverage import ASIDES
from sayso.tools.fieldcheck.decimal_marks import Mark, decimal_marks
from sayso.tools.fieldcheck.derived_rows import DerivedRows
from sayso.tools.fieldcheck.row_shapes import add_doubts, long_rows
from sayso.tools.fieldcheck.tally import Tally
from sayso.tools.fieldcheck.totals import Totals
from sayso.tools.fieldcheck.unnamed_totals import Suspect, suspects, told
from sayso.tools.tables.cell_types import has_minus_last, typed_sample
from sayso.tools.tables.durations import ends_in_their_sum

MAX_CELLS = 60_000_000  # of all the tables of one command

_MOST_LISTED = 20
_WRONG_TOTAL = "table.total"


class Part:
    """Only the header is known until `read`."""

    def __init__(self, source: Source, table: DataTable) -> None:
        self.source, self.table = source, table
        self.asides: list[AsideRow] = []
        self.findings: list[Finding] = []
        self.unchecked_totals: list[str] = []
        self.has_wrong_total = False
        self.marks: list[Mark] = []  # of each column's texts
        self.records = pl.DataFrame()  # `ROW`, and the text of each column under its position
        self.openings = pl.DataFrame()  # like `records`: the balances carried in or out
        self._forms: pl.DataFrame | None = None

    @property
    def label(self) -> str:
        return self.source.at(self.table.name)

    @property
    def has_types(self) -> bool:
        """Whether its file tells text from numbers, as a workbook does."""
        return self._forms is not None

    def location(self, row: int, column: int) -> str:
        return self.source.at(self.table.location(row, column))

    def cells(self, column: int) -> Cells:
        name, texts = self.table.header[column], self.records[str(column)]
        if self._forms is None:
            return Cells.of_texts(name, texts)
        return Cells(name, texts, self._forms[str(column)])

    def uncalculated(self, column: int) -> pl.Series:
        """The positions of the records that have there a formula whose result is unknown."""
        rows = self._uncalculated.get(self.table.first_column + column, [])
        return self.records[ROW].is_in(rows).arg_true()

    @cached_property
    def _uncalculated(self) -> dict[int, list[int]]:
        rows: dict[int, list[int]] = {}
        for row, column in map(parse_address, self.table.uncalculated):
            rows.setdefault(column, []).append(row)
        return rows

    def fingerprints(self) -> list[int]:
        """A number for each record, which is the same for records that read the same."""
        return self.records.drop(ROW).hash_rows().to_list()

    @cached_property
    def has_header(self) -> bool:
        """False where the first row looks like the others: a date or an amount among words."""
        values = [name for name in self.table.header if is_value(name) and not _is_period(name)]
        return not values or len(values) > 2 or len(values) == len(self.table.header) - 1 > 1

    def read(self, decimal: DecimalMark | None) -> None:
        table = self.table
        forms = None if table.separator or table.counted_in else _forms(table)
        frames = []
        for frame, asides in record_frames(table):
            frames.append(frame)
            self.asides += asides
            check_size(sum(one.height for one in frames) * len(table.header), self.source.name)
        table.rows = ()
        self.records = pl.concat(frames)
        self._keep_forms(forms)
        self.marks = [mark.or_as_said(decimal) for mark in self._marks()]
        rows, spellings = self.records, self.spellings
        derived = DerivedRows(rows, table.header, spellings)
        self._set_aside(derived.carried)
        found = self._unnamed_totals(derived, spellings)
        if all(one.verdict == "record" for one in found) and ends_in_their_sum(self.records):
            row, *cells, _ = self.records.row(-1)
            self._set_aside([AsideRow(row, "total", [(text or "").strip() for text in cells])])
        if self.records is not rows:
            self._keep_forms(forms)
        if derived.openings:
            self.openings = rows.filter(pl.col(ROW).is_in(derived.openings))
        self.findings += [*self._checked(), *self._passed_over(), *told(found, self.location)]
        self.findings += derived.findings(self.asides, self.location)

    def _unnamed_totals(self, derived: DerivedRows, spellings: list[Spelling]) -> list[Suspect]:
        """Sets aside the total rows that their arithmetic gives away."""

        def search() -> list[Suspect]:
            return list(suspects(self.records, self.asides, self.table.header, spellings))

        def take(found: list[Suspect]) -> list[Suspect]:
            self._set_aside([one.row for one in found if one.verdict != "record"])
            return found

        found = take(search())
        if subtotals := take(derived.subtotals(self.asides)):
            # Only without its subtotals do the records add up to a grand total.
            found = [one for one in found if one.verdict != "record"] + subtotals + take(search())
        return sorted(found)

    def _set_aside(self, rows: list[AsideRow]) -> None:
        if rows:
            self.asides = sorted([*self.asides, *rows])
            self.records = self.records.filter(~pl.col(ROW).is_in([one.row for one in rows]))

    def _keep_forms(self, forms: pl.DataFrame | None) -> None:
        if forms is not None:
            is_whole = forms.height == self.records.height
            self._forms = forms if is_whole else forms[forms[ROW].search_sorted(self.records[ROW])]

    def _marks(self) -> list[Mark]:
        samples = []
        for at in range(len(self.table.header)):
            sample = typed_sample(cells := self.cells(at))
            totals = [] if cells.forms.count() else totals_in(self.asides, at)
            samples.append(sample + totals)
        return decimal_marks(samples, semicolons=self.table.separator == ";")

    @property
    def spellings(self) -> list[Spelling]:
        """A workbook's own numbers have a point, whatever its texts have."""
        marks = enumerate(mark for mark, _ in self.marks)
        return [
            Spelling(
                "." if mark != "." and self.cells(at).forms.count() else mark,
                minus_last=has_minus_last(self.records[str(at)]),
            )
            for at, mark in marks
        ]

    def _checked(self) -> list[Finding]:
        """fieldcheck's checks that need no rules: the totals, and rows of the wrong length."""
        records, asides, doubts = self.records, self.asides, self.table.doubts
        has_totals = any(aside.kind == "total" for aside in asides)
        has_long_rows = records[EXTRA].null_count() < records.height
        if not (has_totals or has_long_rows or doubts.short or doubts.swallowing or doubts.headers):
            return []
        columns = Columns(self.table, self.source.name, records=records)
        tally, totals = Tally(_MOST_LISTED), Totals(columns)
        columns.asides = asides
        columns.spellings = dict(enumerate(self.spellings))
        columns.records, columns.last_row = records.height, max(records[ROW].tail(1), default=0)
        if has_long_rows:
            tally.add(check := long_rows(columns), _picked(records, check))
        totals.see(records)
        totals.check(tally)
        add_doubts(columns, tally)
        self.unchecked_totals = totals.unchecked
        found = [failure.finding() for failure in tally.first(0)]
        self.has_wrong_total = any(one.rule_id == _WRONG_TOTAL for one in found)
        return found

    def _passed_over(self) -> Iterator[Finding]:
        """Totals and a repeated header are expected. Other rows that hold something are named."""
        for kind in ("struck", "heading", "units"):
            if rows := [aside for aside in self.asides if aside.kind == kind]:
                said = (f"{one.row} ({next(filter(None, one.cells), '')[:20]})" for one in rows)
                message = f"{ASIDES[kind]}: {listed(said, 8)}"
                yield Finding("table.rows_skipped", "info", message, self.location(rows[0].row, 0))


def parts_of(source: Source, sheets: Sequence[str] = (), wanted: Iterable[str] = ()) -> list[Part]:
    """Each table of the file, or of those of its `sheets`, unread."""
    names = {fold(sheet) for sheet in sheets}
    tables: list[DataTable] = []
    for table in read_tables(source, "", wanted, "kept"):
        is_chosen = not names or fold(table.name) in names
        if is_chosen and any(table.header) and not any(map(table.is_within, tables)):
            tables.append(structs.replace(table, hidden=False) if names else table)
    return [Part(source, table) for table in tables]


def no_table() -> InputError:
    return InputError(
        tr("There is no table in it.", "표가 들어 있지 않습니다."),
        tr("Check that it is the right file.", "맞는 파일인지 확인하세요."),
        rule_id="input.no_table",
    )


def check_size(cells: int, location: str = "") -> None:
    if cells > MAX_CELLS:
        raise InputError(
            tr(
                f"The tables have more than {MAX_CELLS:,} cells.",
                f"표의 칸이 {MAX_CELLS:,}개를 넘습니다.",
            ),
            tr("Take fewer or smaller files at a time.", "파일을 나누어 처리하세요."),
            location=location,
            rule_id="input.too_large",
        )


def _picked(records: pl.DataFrame, check: Check) -> pl.DataFrame:
    cell = as_typed(check.position).alias(ACTUAL)
    return records.filter(check.picks).select(ROW, cell, **check.details)


def _is_period(name: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d|\d\d?|[A-Za-z].*", name))


def _forms(table: DataTable) -> pl.DataFrame:
    """The number formats, which polars would drop, of every row that is not empty."""
    table.rows = rows = list(table.rows)
    lines = [cells for _, cells in rows]
    forms = {str(at): forms_of([*map(itemgetter(at), lines)]) for at in range(len(table.header))}
    return pl.DataFrame({ROW: pl.Series([row for row, _ in rows], dtype=pl.UInt32), **forms})
