"""The table as a workbook, with each bad cell coloured and commented."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.sheets.address import MAX_COLUMNS, MAX_ROWS
from sayso.documents.tables import DataTable
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.values import read_dates
from sayso.documents.xlsx_writer import Marked, Value, xlsx_bytes
from sayso.tools.fieldcheck.engine import Outcome
from sayso.tools.fieldcheck.tally import Failure

Line = Sequence[Value | Marked]

MAX_CELLS = 5_000_000
MAX_COMMENTS = 10_000  # Excel crawls with more. The other bad cells are only coloured.

_COLORS = {"error": "#FFC7CE", "warning": "#FFEB9C", "info": "#DDEBF7"}
_EXACT_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?")
_DIGITS_OF_A_SPREADSHEET = 15


def check_size(outcome: Outcome) -> None:
    columns = outcome.columns
    width = len(columns.table.header)
    if columns.records * width > MAX_CELLS or columns.last_row >= MAX_ROWS or width > MAX_COLUMNS:
        raise InputError(
            tr(
                f"--annotate takes a table of up to {MAX_CELLS:,} cells that fits on a sheet.",
                f"--annotate는 시트 하나에 들어가는 {MAX_CELLS:,}칸 이하의 표만 받습니다.",
            ),
            tr(
                "List the findings with -f csv --max-findings 0.",
                "-f csv --max-findings 0으로 목록을 받으세요.",
            ),
            rule_id="input.too_large",
        )


def annotated(table: DataTable, outcome: Outcome) -> bytes:
    """`table` is the checked one, read afresh. Each cell keeps the address that findings give."""
    failures: dict[tuple[int, int], list[Failure]] = defaultdict(list)
    for failure in outcome.tally.first(0):
        if failure.check.columns is outcome.columns:
            failures[failure.hit[ROW], failure.check.position].append(failure)
    commented = set(list(failures)[:MAX_COMMENTS])
    kinds = dict(outcome.columns.typed.keys())

    def cell(row: int, position: int, text: str) -> Value | Marked:
        value = _value(text, kinds.get(position))
        if not (found := failures.get((row, position))):
            return value
        color = next(
            c for s, c in _COLORS.items() if any(f.check.rule.severity == s for f in found)
        )
        findings = [failure.finding() for failure in found if (row, position) in commented]
        return Marked(value, color, "\n\n".join(f"{f.message}\n→ {f.suggestion}" for f in findings))

    margin: list[Value | Marked] = [None] * (table.first_column - 1)
    # A JSON file has no row for its names, so its records move down by one.
    shift = bool(table.counted_in)
    lines = chain(
        table.above,
        [(table.header_row, margin + [Marked(name, bold=True) for name in table.header])],
        (
            (row + shift, margin + [cell(row, at, text) for at, text in enumerate(cells)])
            for row, cells in chain(table.rows, table.below)
        ),
    )
    name = re.sub(r"[\[\]:*?/\\']", " ", table.name)[:31].strip() or "Sheet1"
    return xlsx_bytes({name: _in_place(lines)})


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
