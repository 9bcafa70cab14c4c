"""Sheets, rows and columns that both versions have, and only one of them shows."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.documents.sheets.address import column_letters
from sayso.tools.design_diff.changes import Change
from sayso.tools.design_diff.content import Part, Position

if TYPE_CHECKING:
    from sayso.tools.design_diff.tables.alignment import Alignment


def hiding(place: str, what: str, *, is_hidden: bool) -> Change:
    states = tr("shown", "보임"), tr("hidden", "숨김")
    return Change("hidden_changed", place, what, states[not is_hidden], states[is_hidden])


def hiding_changes(
    old: Part, new: Part, entries: dict[Position, Position], tables: "Iterable[Alignment]"
) -> Iterator[Change]:
    """`entries` says where each cell outside the tables went. A filter hides many rows at once."""
    if old.is_hidden != new.is_hidden:
        yield hiding(new.name, tr("Sheet", "시트"), is_hidden=new.is_hidden)
    if not (old.hidden_rows or new.hidden_rows or old.hidden_columns or new.hidden_columns):
        return
    rows = {(was[0], now[0]) for was, now in entries.items()}
    columns = {(was[1], now[1]) for was, now in entries.items()}
    for table in tables:
        rows.add((table.old.top, table.new.top))
        rows.update((table.old.rows[a], table.new.rows[b]) for a, b in table.rows.pairs)
        columns.update((table.old.columns[a], table.new.columns[b]) for a, b in table.columns.pairs)
    for what, name, pairs, before, after in (
        (tr("Rows", "행"), str, rows, old.hidden_rows, new.hidden_rows),
        (tr("Columns", "열"), column_letters, columns, old.hidden_columns, new.hidden_columns),
    ):
        changed = sorted({b for a, b in pairs if (a in before) != (b in after)})
        for is_hidden in (True, False):
            if names := [name(at + 1) for at in changed if (at in after) == is_hidden]:
                count = f" ({len(names):,})" if len(names) > 10 else ""
                place = f"{new.name}!{names[0]}:{names[0]}"
                yield hiding(place, f"{what} {listed(names, 10)}{count}", is_hidden=is_hidden)
