"""What of a result is saved, and its bytes in each type of file."""

from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from sayso.commands.framework.declaration import Result
from sayso.contract.blocks import Cell, Column, Dated, Differences, Message, Table, cell_text
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.places import place_in_words
from sayso.contract.render import SEVERITIES, finding_text, unlisted_text, unsaid
from sayso.contract.render_tables import Grid, csv_text, html_page
from sayso.contract.report import Finding, Summary
from sayso.contract.screen import printable

_MOST_ROWS = 1_048_575  # of an Excel sheet, under its header
_PLACE, _FIELD = Text("Place", "위치"), Text("Field", "항목")
_NOTES = Text("Notes", "참고")


class Contents(NamedTuple):
    tables: list[Table]
    remarks: list[str]  # what the result says around its tables
    caveats: list[Finding]  # such as a file that could not be searched
    summary: Summary  # of the caveats, which may be capped
    page: Callable[[], str] | None


def contents_of(result: Result, *, is_check: bool) -> Contents | None:
    """None if there is no table. What a check has to show is its findings, even if none."""
    tables = [block for block in result.blocks if isinstance(block, Table)]
    saved = [item for b in result.blocks if isinstance(b, Differences) for item in b.findings]
    tables += [block.table() for block in result.blocks if isinstance(block, Differences)]
    if is_check and not tables:
        tables, saved = [_findings(result.findings)], result.findings
    if not tables:
        return None
    in_tables = set(map(id, saved))
    caveats = [finding for finding in result.findings if id(finding) not in in_tables]
    whole, taken = result.summary or Summary.of(result.findings), Summary.of(saved)
    summary = whole + Summary(-taken.error, -taken.warning, -taken.info)
    remarks = [block.text for block in result.shown if isinstance(block, Message)]
    return Contents([*map(_with_places_in_words, tables)], remarks, caveats, summary, result.html)


def _with_places_in_words(table: Table) -> Table:
    if not (places := {at for at, column in enumerate(table.columns) if column.kind == "place"}):
        return table
    rows = [
        [
            place_in_words(str(cell)) if cell and at in places else cell
            for at, cell in enumerate(row)
        ]
        for row in table.rows
    ]
    return Table(table.title, table.columns, rows)


def _findings(findings: list[Finding]) -> Table:
    titles = [Text("Severity", "심각도"), _PLACE, _FIELD, Text("Problem", "내용")]
    titles += [Text("Expected", "기대"), Text("Found", "실제"), Text("Suggestion", "제안")]
    rows = [
        (
            str(SEVERITIES[f.severity]),
            place_in_words(f.location),
            f.field,
            f.message,
            f.expected,
            f.actual,
            f.suggestion,
        )
        for f in findings
    ]
    return Table(Text("Findings", "검사 결과"), [Column(title) for title in titles], rows)


def file_bytes(contents: Contents, file_type: str, heading: str) -> bytes:
    if file_type == "xlsx":
        return _workbook(contents)
    if file_type == "csv":
        if len(contents.tables) > 1:
            raise _unfit(
                tr("A CSV file holds one table.", "CSV에는 표가 하나만 들어갑니다."), "xlsx"
            )
        return csv_text(_grid(contents.tables[0], bare_numbers=True)).encode()
    if contents.page:
        return contents.page().encode()
    grids = [_grid(table, bare_numbers=False) for table in contents.tables]
    return html_page(printable(heading), "\n".join(_notes(contents)), grids).encode()


def _notes(contents: Contents) -> list[str]:
    """A file is passed on, so it says itself what was not looked at."""
    said = "\n".join(contents.remarks)
    caveats = [finding_text(finding) for finding in unsaid(contents.caveats, said)]
    notes = [*contents.remarks, *caveats, unlisted_text(contents.summary, contents.caveats)]
    return [printable(note) for note in notes if note]


def _header(table: Table, *, bare_numbers: bool) -> list[str]:
    unit = tr(" (bytes)", " (바이트)") if bare_numbers else ""
    return [f"{c.title}{unit}" if c.kind == "size" else str(c.title) for c in table.columns]


def _grid(table: Table, *, bare_numbers: bool) -> Grid:
    def text(cell: Cell, column: Column) -> str:
        is_bare = bare_numbers and isinstance(cell, int | Decimal)
        return str(cell) if is_bare else cell_text(cell, column)

    rows = [[printable(cell) for cell in map(text, row, table.columns)] for row in table.rows]
    return Grid(str(table.title), _header(table, bare_numbers=bare_numbers), rows)


def _workbook(contents: Contents) -> bytes:
    from sayso.documents.xlsx_writer import xlsx_bytes

    sheets: dict[str, list[Sequence[Cell | date]]] = {}
    for table in contents.tables:
        if len(table.rows) > _MOST_ROWS:
            raise _unfit(
                tr("It has more rows than Excel holds.", "Excel의 행 한도를 넘습니다."), "csv"
            )
        rows = [[*map(_stored, row)] for row in table.rows]
        sheets[str(table.title)] = [[*_header(table, bare_numbers=True)], *rows]
    if notes := _notes(contents):
        sheets[str(_NOTES)] = [[str(_NOTES)], *([note] for note in notes)]
    return xlsx_bytes(sheets, headed=True)


def _stored(cell: Cell) -> Cell | date:
    if isinstance(cell, Dated):
        return cell.value
    return printable(cell) if isinstance(cell, str) else cell


def _unfit(message: str, other_type: str) -> UsageError:
    instead = tr(f"Save it as .{other_type}", f".{other_type} 파일로 저장")
    offer = Offer(instead, values={"output": "", "as": other_type})
    return UsageError(message, instead, offers=[offer])
