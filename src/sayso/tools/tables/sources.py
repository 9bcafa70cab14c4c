"""The account of a stack: what each table gave, and which columns were taken as one."""

from collections.abc import Iterator

import polars as pl

from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.documents.tables.cells import Cells
from sayso.tools.tables.own_sheets import SOURCES
from sayso.tools.tables.parts import Part
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import amounts, as_cells, sum_form, summable


def account(stack: Stack) -> list[Cells]:
    """A row for each table, and one for all: records, sums, and how its own total compares."""
    labels = [*(part.label for part in stack.parts), tr("All", "전체")]
    heights = [*(part.records.height for part in stack.parts), stack.height]
    columns = [
        Cells.of_texts(stack.free_name(str(SOURCES.columns[0])), labels),
        as_cells(stack.free_name(str(SOURCES.columns[1])), pl.Series(heights)),
    ]
    for name in summable(stack):
        values = amounts(stack.cells(name))
        pieces = (values.slice(*span) for span in zip(stack.starts, heights[:-1], strict=False))
        sums = pl.Series(
            [one.sum() if one.count() else None for one in (*pieces, values)], dtype=values.dtype
        )
        columns.append(as_cells(name, sums, sum_form(stack.cells(name), sums)))
    title = stack.free_name(tr("Its own total", "자체 합계"))
    return [*columns, Cells.of_texts(title, [*map(_verdict, stack.parts), None])]


def _verdict(part: Part) -> str:
    if part.has_wrong_total:
        return tr("differs", "다름")
    if part.unchecked_totals:
        return tr("not checked", "검산 못 함")
    has_total = any(aside.kind == "total" for aside in part.asides)
    return tr("agrees", "맞음") if has_total else tr("none", "없음")


def matched_columns(stack: Stack) -> Iterator[str]:
    """Sentences on the columns that were spelled in several ways, or that only some tables have."""
    respelled, rare = [], []
    for name, places in stack.places.items():
        spellings = {stack.parts[number].table.header[at]: 0 for number, at in places.items()}
        if others := [text for text in spellings if text and text != name]:
            respelled.append(f"{name} ← {listed(others, 6)}")
        if len(places) < len(stack.parts):
            rare.append(f"{name} ({len(places):,}/{len(stack.parts):,})")
    if respelled:
        yield tr("Taken as one column: ", "같은 열로 맞춤: ") + "; ".join(respelled)
    if rare:
        yield tr("Only in some tables: ", "일부 표에만 있는 열: ") + listed(rare)
