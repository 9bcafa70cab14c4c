"""The changes as one table, for a customer's workbook or a pull request."""

from collections.abc import Sequence

from sayso.contract.blocks import Cell, Column, Table
from sayso.contract.language import Text, tr
from sayso.contract.render_tables import markdown_table, markdown_text
from sayso.contract.screen import printable
from sayso.tools.design_diff.changes import Change
from sayso.tools.design_diff.wording import kind_in_words, shown_values

_NUMBER = Column(Text("No", "번호"), "count")
_TITLES = (
    Text("Breaking", "호환성"),
    Text("Change", "구분"),
    Text("File", "파일"),
    Text("Place", "위치"),
    Text("Item", "항목"),
    Text("Before", "변경 전"),
    Text("After", "변경 후"),
    Text("What to do", "조치"),
)
_IF_FILLED = (0, 2, 7)  # the columns that are left out where no change has anything for them
_LONGEST_IN_A_CELL, _LONGEST_IN_MARKDOWN = 10_000, 300


def change_list(changes: Sequence[Change], longest: int = _LONGEST_IN_A_CELL) -> Table:
    rows = [_row(change, longest) for change in changes]
    kept = [at for at in range(len(_TITLES)) if at not in _IF_FILLED or any(r[at] for r in rows)]
    numbered: list[list[Cell]] = [
        [number, *(row[at] for at in kept)] for number, row in enumerate(rows, 1)
    ]
    columns = [_NUMBER, *(Column(_TITLES[at]) for at in kept)]
    return Table(Text("Differences", "달라진 곳"), columns, numbered)


def _row(change: Change, longest: int) -> tuple[str, ...]:
    is_named_by_its_value = change.field in (change.old, change.new)
    subject = "" if change.kind.startswith(("table_", "column_")) else change.subject
    names = (change.table, subject, "" if is_named_by_its_value else change.field)
    return (
        tr("Breaking", "깨짐") if change.advice else "",
        kind_in_words(change),
        change.file,
        change.place,
        " › ".join(dict.fromkeys(filter(None, names))),
        *shown_values(change, longest),
        change.advice,
    )


def markdown(title: str, headline: str, changes: Sequence[Change], remarks: Sequence[str]) -> str:
    def text(cell: Cell) -> str:
        return printable(str(cell))

    table = change_list(changes, _LONGEST_IN_MARKDOWN)
    header = [str(column.title) for column in table.columns]
    parts = [
        f"### {markdown_text(text(title))}",
        f"**{headline}**",
        markdown_table(header, [[*map(text, row)] for row in table.rows]) if changes else "",
        "\n".join(f"- {markdown_text(text(remark))}" for remark in remarks),
    ]
    return "\n\n".join(filter(None, parts))
