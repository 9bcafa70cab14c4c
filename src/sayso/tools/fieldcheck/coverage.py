"""What was checked, and what was not."""

from collections.abc import Iterator

from sayso.contract.language import counted, tr
from sayso.contract.report import Finding, Summary
from sayso.documents.choices import listed
from sayso.tools.fieldcheck.columns import Columns


def skipped_rows(columns: Columns) -> list[int]:
    """The rows from the header on that hold something other than a record."""
    table = columns.table
    return [*columns.asides, *(number for number, _ in table.below)]


def gaps(columns: Columns) -> Iterator[Finding]:
    """Warnings that a clean result may not mean clean data."""
    table = columns.table
    if not columns.records:
        yield Finding(
            "table.empty",
            "warning",
            tr("The table has no rows under its header.", "머리글 아래에 데이터 행이 없습니다."),
            table.location(table.header_row, 0),
            suggestion=tr(
                "Check the file, or choose with --table.", "파일을 확인하거나 --table로 고르세요."
            ),
        )
    full = [n for n, cells in table.below if sum(map(bool, cells)) > 1]
    if full:
        yield Finding(
            "table.unchecked",
            "warning",
            tr(
                f"Rows {full[0]}-{full[-1]} look like another table, and were not checked.",
                f"{full[0]}~{full[-1]}행은 다른 표로 보여 검사하지 않았습니다.",
            ),
            table.location(full[0], 0),
            suggestion=tr(
                "If they belong to this one, remove the gap. Else choose them with --table NUMBER.",
                "같은 표라면 사이의 빈 행을 지우고, 다른 표라면 --table 번호로 고르세요.",
            ),
        )


def account(columns: Columns, name: str, summary: Summary) -> Iterator[str]:
    """The lines that a person reads above the findings."""
    table, records = columns.table, columns.records
    what = f"{name} ({table.name})" if table.name else name
    errors, warnings = summary.error, summary.warning
    verdict = tr("no problems", "문제 없음")
    if summary != Summary():
        verdict = tr(
            f"{counted(errors, 'error')}, {counted(warnings, 'warning')}",
            f"오류 {errors:,}건, 경고 {warnings:,}건",
        )
    yield tr(
        f"{what}: checked {counted(records, 'row')}; {verdict}.",
        f"{what}: {records:,}행 검사, {verdict}",
    )
    if table.first_row > table.header_row + 1:
        rows = f"{table.header_row}-{table.first_row - 1}"
        yield tr(f"Read as the header: rows {rows}", f"머리글로 읽은 행: {rows}")
    if skipped := listed(map(str, skipped_rows(columns))):
        yield tr(
            f"Rows passed over as totals, notes or other tables: {skipped}",
            f"합계, 메모, 다른 표로 보고 건너뛴 행: {skipped}",
        )
    for position, (mark, order) in columns.spellings.items():
        example = {"dmy": "31/01/2024", "mdy": "01/31/2024"}.get(order or "")
        if (position, "date") not in columns.typed:
            example = "1.234,5" if mark == "," else None
        if example:
            column = table.header[position]
            yield tr(
                f"{column} is read like {example}.", f"{column} 열은 {example} 꼴로 읽었습니다."
            )
