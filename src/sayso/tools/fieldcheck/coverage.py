"""What was checked, and what was not."""

from collections.abc import Iterator

from sayso.contract.language import Text, counted, tr
from sayso.contract.report import Finding, Summary
from sayso.documents.choices import listed
from sayso.documents.sheets.address import address
from sayso.documents.tables import DataTable
from sayso.documents.tables.model import NumberedRow
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.engine import Checked, Outcome

ASIDES = {
    "total": Text("Rows read as totals", "합계로 읽은 행"),
    "heading": Text("Rows passed over as headings", "소제목으로 보고 건너뛴 행"),
    "header": Text("Rows passed over as the header again", "머리글이 반복되어 건너뛴 행"),
    "units": Text("Rows passed over as units", "단위로 보고 건너뛴 행"),
    "struck": Text("Rows passed over as struck out", "취소선이 있어 건너뛴 행"),
    "balance": Text("Rows passed over as carried balances", "이월로 보고 건너뛴 행"),
    "carried": Text("Rows passed over as the sum so far", "앞 행들의 합으로 보고 건너뛴 행"),
    "note": Text("Rows passed over as notes or other tables", "메모나 다른 표로 보고 건너뛴 행"),
}


def label(table: DataTable, outcome: Outcome) -> str:
    """Its name, and its first cell if the name does not tell it from the others."""
    others = [*(one.columns.table for one in outcome.checked), *(o.table for o in outcome.left_out)]
    if sum(other.name == table.name for other in others) > 1:
        return address(table.header_row, table.first_column, table.name)
    return table.name


def skipped_rows(columns: Columns, outcome: Outcome) -> int:
    """How many rows from the header on hold something other than a record."""
    return len(columns.asides) + len(_rows_beneath(columns, outcome))


def _rows_beneath(columns: Columns, outcome: Outcome) -> list[NumberedRow]:
    """What follows the table, up to the next one that was checked."""
    table, asides = columns.table, {aside.row for aside in columns.asides}
    tops = [
        other.header_row
        for other in (one.columns.table for one in outcome.checked)
        if other.name == table.name and other.header_row > columns.last_row
    ]
    stop = min((top for top in tops if top > table.header_row), default=float("inf"))
    return [(row, cells) for row, cells in table.below if row < stop and row not in asides]


def gaps(outcome: Outcome) -> Iterator[Finding]:
    """Warnings that a clean result may not mean clean data."""
    tables = [one.columns for one in outcome.checked]
    if not any(columns.records for columns in tables):
        yield Finding(
            "table.empty",
            "warning",
            tr("The table has no rows under its header.", "머리글 아래에 데이터 행이 없습니다."),
            tables[0].location(tables[0].table.header_row, 0),
            suggestion=tr("Check that it is the right file.", "맞는 파일인지 확인하세요."),
        )
    warned: set[tuple[str, int]] = set()
    for columns in tables:
        if full := [n for n, cells in _rows_beneath(columns, outcome) if sum(map(bool, cells)) > 1]:
            warned.update((columns.table.name, row) for row in full)
            yield _rows_apart(columns.table, full[0], full[-1])
    for table, lacks, is_near in outcome.left_out:
        if is_near and (table.name, table.header_row) not in warned:
            name, names = label(table, outcome), listed(lacks)
            yield Finding(
                "table.unchecked",
                "warning",
                tr(
                    f"{name} was not checked, as it has no column, or several, called: {names}",
                    f"{name} 표는 검사하지 않았습니다. 없거나 겹치는 열: {names}",
                ),
                table.location(table.header_row, 0),
                suggestion=tr(
                    "If the rules are for it too, name its columns as they do.",
                    "이 표도 검사하려면 열 이름을 규칙과 같게 맞추세요.",
                ),
            )


def _rows_apart(table: DataTable, first: int, last: int) -> Finding:
    return Finding(
        "table.unchecked",
        "warning",
        tr(
            f"Rows {first}-{last} look like another table, and were not checked.",
            f"{first}~{last}행은 다른 표로 보여 검사하지 않았습니다.",
        ),
        table.location(first, 0),
        suggestion=tr(
            "If they belong to this one, remove the gap. Another table needs rules of its own.",
            "같은 표라면 사이의 빈 행을 지우세요. 다른 표라면 규칙이 따로 필요합니다.",
        ),
    )


def account(outcome: Outcome, name: str, summary: Summary) -> Iterator[str]:
    """The lines that a person reads above the findings."""
    tables = [one.columns.table for one in outcome.checked]
    names = listed(filter(None, (_shown_label(table, outcome) for table in tables)))
    what = f"{name} ({names})" if names else name
    records, said = outcome.records, verdict(summary)
    yield tr(
        f"{what}: checked {counted(records, 'row')}; {said}.",
        f"{what}: {records:,}행 검사, {said}",
    )
    for checked, table in zip(outcome.checked, tables, strict=True):
        start = f"{label(table, outcome)}: " if len(tables) > 1 else ""
        yield from (start + line for line in _how_read(checked, outcome))
    if unnamed := listed({n: None for one in outcome.checked for n in one.columns.unnamed()}):
        yield tr(f"Columns that no rule is about: {unnamed}", f"규칙이 없는 열: {unnamed}")
    if lacking := listed(_shown_label(o.table, outcome) for o in outcome.left_out if o.lacks):
        yield tr(
            f"Not checked, for lack of the rules' columns: {lacking}",
            f"규칙의 열이 없어 검사하지 않은 표: {lacking}",
        )
    if others := listed(_shown_label(o.table, outcome) for o in outcome.left_out if not o.lacks):
        yield tr(
            f"Not checked, as the rules are for another table: {others}",
            f"다른 표의 규칙이어서 검사하지 않은 표: {others}",
        )


def _shown_label(table: DataTable, outcome: Outcome) -> str:
    return label(table, outcome) + (tr(" [hidden]", " [숨김]") if table.hidden else "")


def verdict(summary: Summary) -> str:
    errors, warnings, notes = summary.error, summary.warning, summary.info
    if summary == Summary():
        return tr("no problems", "문제 없음")
    counts = tr(
        f"{counted(errors, 'error')}, {counted(warnings, 'warning')}",
        f"오류 {errors:,}건, 경고 {warnings:,}건",
    )
    return counts + tr(f", {counted(notes, 'note')}", f", 참고 {notes:,}건") if notes else counts


def _how_read(checked: Checked, outcome: Outcome) -> Iterator[str]:
    columns = checked.columns
    table = columns.table
    if table.first_row > table.header_row + 1:
        rows = f"{table.header_row}-{table.first_row - 1}"
        yield tr(f"Read as the header: rows {rows}", f"머리글로 읽은 행: {rows}")
    for kind, words in ASIDES.items():
        numbers = [aside.row for aside in columns.asides if aside.kind == kind]
        numbers += [row for row, _ in _rows_beneath(columns, outcome) if kind == "note"]
        if numbers:
            yield f"{words}: {listed(map(str, numbers))}"
    if cells := listed(checked.unchecked_totals):
        yield tr(f"Totals that could not be checked: {cells}", f"검산하지 못한 합계: {cells}")
    for position, spelling in columns.spellings.items():
        example = {"dmy": "31/01/2024", "mdy": "01/31/2024"}.get(spelling.order or "")
        if (position, "date") not in columns.typed:
            example = "1.234,5" if spelling.mark == "," else None
        if example:
            column = table.header[position]
            yield tr(
                f"{column} is read like {example}.", f"{column} 열은 {example} 꼴로 읽었습니다."
            )
