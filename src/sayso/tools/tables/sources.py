"""The account of a stack: what each table gave, and which columns were taken as one."""

from collections.abc import Iterator
from decimal import Decimal

import polars as pl

from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.documents.tables.asides import AsideRow, totals_in
from sayso.documents.tables.cells import Cells
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.row_words import is_figure, is_mean
from sayso.tools.tables.own_sheets import SOURCES
from sayso.tools.tables.parts import Part
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import amounts, as_cells, sum_form, summable

_FINEST = 6  # decimals that count, as a workbook's sums have stray ones


def account(stack: Stack) -> list[Cells]:
    """A row for each table, and one for all: records, sums, and how its own total compares."""
    labels = [*(part.label for part in stack.parts), tr("All", "전체")]
    heights = [*(part.records.height for part in stack.parts), stack.height]
    columns = [
        Cells.of_texts(stack.free_name(str(SOURCES.columns[0])), labels),
        as_cells(stack.free_name(str(SOURCES.columns[1])), pl.Series(heights)),
    ]
    own_sums: list[dict[int, Decimal]] = [{} for _ in stack.parts]
    for name in summable(stack):
        values = amounts(stack.cells(name))
        pieces = (values.slice(*span) for span in zip(stack.starts, heights[:-1], strict=False))
        sums = pl.Series(
            [one.sum() if one.count() else None for one in (*pieces, values)], dtype=values.dtype
        )
        for number, at in stack.places[name].items():
            own_sums[number][at] = sums[number] or Decimal(0)
        columns.append(as_cells(name, sums, sum_form(stack.cells(name), sums)))
    title = stack.free_name(tr("Its own total", "자체 합계"))
    return [*columns, Cells.of_texts(title, [*map(_verdict, stack.parts, own_sums), None])]


def _verdict(part: Part, sums: dict[int, Decimal]) -> str:
    """`sums` are those of its records, by the position of their column."""
    if part.has_wrong_total:
        return tr("differs", "다름")
    if part.unchecked_totals:
        return tr("not checked", "검산 못 함")
    totals = [one for one in part.asides if one.kind == "total" and any(map(is_figure, one.cells))]
    if not totals:
        return tr("none", "없음")
    totals = [total for total in totals if not is_mean(total.cells)]
    covered = [_is_covered(part, totals, at, sums[at]) for at in sums if totals_in(totals, at)]
    return tr("agrees", "맞음") if any(covered) or not covered else tr("partial", "일부 행만 맞음")


def _is_covered(part: Part, totals: list[AsideRow], column: int, amount: Decimal) -> bool:
    """Whether one total, or the subtotals together, come to the sum of all the records."""
    spelling = part.spellings[column]
    before = part.records[ROW].search_sorted(
        pl.Series([one.row for one in totals], dtype=pl.UInt32)
    )
    runs: dict[int, list[Decimal]] = {}  # the totals that follow one another
    for total, place in zip(totals, before, strict=True):
        if readings := spelling.numbers(total.cells[column]):
            runs.setdefault(place, []).append(Decimal(readings[0]))
    choices = [[figure] for run in runs.values() for figure in run]
    choices += [[run[end] for run in runs.values()] for end in (0, -1)]
    opening = part.openings.get_column(str(column), default=pl.Series()).drop_nulls()
    brought = sum(Decimal(one) for text in opening for one in spelling.numbers(text)[:1])
    return any(
        2 * abs(sum(figures) - whole) <= sum(map(_last_place, figures))
        for figures in choices
        for whole in (amount, amount + brought)
    )


def _last_place(figure: Decimal) -> Decimal:
    return Decimal(10) ** max(int(figure.as_tuple().exponent), -_FINEST)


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
