"""The checked tables as a workbook, with each bad cell coloured and commented."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.documents.sheets.address import MAX_COLUMNS, MAX_ROWS
from sayso.documents.tables import DataTable
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.values import read_dates
from sayso.documents.xlsx_writer import Marked, Value, xlsx_bytes
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.engine import Outcome
from sayso.tools.fieldcheck.tally import Failure

Line = Sequence[Value | Marked]
Cell = tuple[int, int, int]
BadCells = dict[Cell, list[Failure]]

MAX_CELLS = 5_000_000
MAX_COMMENTS = 10_000  # Excel crawls with more. The other bad cells are only coloured.

_COLORS = {"error": "#FFC7CE", "warning": "#FFEB9C", "info": "#DDEBF7"}
_EXACT_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?")
_DIGITS_OF_A_SPREADSHEET = 15


def fits(outcome: Outcome) -> bool:
    tables = [one.columns for one in outcome.checked]
    return sum(one.records * len(one.table.header) for one in tables) <= MAX_CELLS and all(
        one.last_row < MAX_ROWS and len(one.table.header) <= MAX_COLUMNS for one in tables
    )


def check_size(outcome: Outcome) -> None:
    if not fits(outcome):
        raise InputError(
            tr(
                f"A marked workbook takes up to {MAX_CELLS:,} cells, in tables that fit a sheet.",
                f"틀린 칸 표시는 시트에 들어가는 {MAX_CELLS:,}칸 이하의 표에만 할 수 있습니다.",
            ),
            tr(
                "List the findings with -f csv --max-findings 0.",
                "-f csv --max-findings 0으로 목록을 받으세요.",
            ),
            rule_id="input.too_large",
            offers=[list_all()],
        )


def list_all() -> Offer:
    label = tr("List every finding", "지적 사항 모두 보기")
    return Offer(label, values={"annotate": "", "max_findings": 0})


def bad_cells(outcome: Outcome) -> BadCells:
    """The failures that were kept, by their table's number, row and column."""
    cells: BadCells = defaultdict(list)
    checked = {one.columns for one in outcome.checked}
    for failure in outcome.tally.first(0):
        if (check := failure.check).columns in checked:
            cells[check.columns.number, failure.hit[ROW], check.position].append(failure)
    return cells


def annotated(tables: Iterable[DataTable], outcome: Outcome) -> bytes:
    """`tables` are the checked ones, read afresh. Each cell keeps the address of its findings."""
    failures = bad_cells(outcome)
    commented = set(list(failures)[:MAX_COMMENTS])
    sheets: dict[str, dict[int, Line]] = defaultdict(dict)
    for table, checked in zip(tables, outcome.checked, strict=True):
        rows, left = sheets[table.name], table.first_column - 1
        for number, texts in table.above:
            rows.setdefault(number, texts)
        for number, cells in _lines(table, checked.columns, failures, commented):
            old = rows.get(number, ())
            margin = [*old[:left], *[None] * (left - len(old))]
            rows[number] = [*margin, *cells, *old[left + len(cells) :]]
    named: dict[str, Iterable[Line]] = {}
    for name, rows in sheets.items():
        title = re.sub(r"[\[\]:*?/\\']", " ", name)[:31].strip() or "Sheet1"
        if title.lower() in map(str.lower, named):
            title = f"{title[:24]} ({len(named) + 1})"
        named[title] = _in_place(sorted(rows.items()))
    return xlsx_bytes(named)


def _lines(
    table: DataTable, columns: Columns, failures: BadCells, commented: set[Cell]
) -> Iterator[tuple[int, Line]]:
    kinds = dict(columns.typed.keys())

    def cell(row: int, position: int, text: str) -> Value | Marked:
        value = _value(text, kinds.get(position))
        if not (found := failures.get(place := (columns.number, row, position))):
            return value
        color = next(
            c for s, c in _COLORS.items() if any(f.check.rule.severity == s for f in found)
        )
        findings = [failure.finding() for failure in found if place in commented]
        return Marked(value, color, "\n\n".join(f"{f.message}\n→ {f.suggestion}" for f in findings))

    yield table.header_row, [Marked(name, bold=True) for name in table.header]
    # A JSON file has no row for its names, so its records move down by one.
    shift = bool(table.counted_in)
    for row, cells in chain(table.rows, table.below):
        yield row + shift, [cell(row, at, text) for at, text in enumerate(cells)]


def _value(text: str, kind: str | None) -> Value:
    """A number or a date only where a spreadsheet would show the very same value."""
    if kind == "date" and re.fullmatch(r"(?:19|[2-9]\d)\d\d-\d\d-\d\d", text) and read_dates(text):
        return date.fromisoformat(text)
    is_number = kind in ("number", "integer") and _EXACT_NUMBER.fullmatch(text)
    return Decimal(text) if is_number and len(text) <= _DIGITS_OF_A_SPREADSHEET else text


def _in_place(lines: Iterable[tuple[int, Line]]) -> Iterator[Line]:
    last = 0
    for number, cells in lines:
        yield from [()] * (number - last - 1)
        yield cells
        last = number
