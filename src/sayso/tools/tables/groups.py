"""Records in groups, with each group's count, sums and means in exact decimals."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

import polars as pl

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.cells import Cells
from sayso.documents.tables.model import fold
from sayso.tools.fieldcheck.conversion import NUMBER
from sayso.tools.fieldcheck.texts import tidied
from sayso.tools.tables.cell_types import are_days
from sayso.tools.tables.durations import duration_cells, read_seconds
from sayso.tools.tables.stack import NoColumn, Stack
from sayso.tools.tables.sums import amounts, as_cells, sum_form

Period = Literal["", "day", "month", "quarter", "year"]

_FILE, _SHEET = ("file", "파일"), ("sheet", "시트")
_MOST_COMPARED = 10_000


def key_column(stack: Stack, typed: str) -> Cells:
    """A column to group by. `file` and `sheet` are where a record is from, unless they are one."""
    try:
        cells = stack.cells(stack.name(typed))
    except NoColumn:
        if fold(typed) not in (*_FILE, *_SHEET):
            raise
        sheets = stack.of_each_part([part.table.name for part in stack.parts])
        cells = stack.origins()[0] if fold(typed) in _FILE else Cells.of_texts("", sheets)
        return cells._replace(name=typed)
    return cells._replace(texts=tidied(cells.texts))


def key_columns(stack: Stack, by: Sequence[str], per: Period) -> list[Cells]:
    """With `per`, dates become periods: those among `by`, or else the table's first."""
    keys = list({cells.name: cells for cells in (key_column(stack, one) for one in by)}.values())
    if not per:
        return keys
    dated = [name for name in stack.names if stack.kind(name) == "date"]
    if not dated:
        raise UsageError(
            tr("There is no column of dates.", "날짜가 든 열이 없습니다."),
            tr("Its columns: ", "있는 열: ") + listed(stack.names),
            rule_id="column.missing",
        )
    if not any(cells.name in dated for cells in keys):
        keys.insert(0, stack.cells(dated[0]))
    return [_periods(cells, per) if cells.name in dated else cells for cells in keys]


def _periods(cells: Cells, per: Period) -> Cells:
    days = cells.texts.set(~are_days(cells), None)
    if per == "quarter":
        quarter = (days.str.slice(5, 2).cast(pl.Int32) + 2) // 3
        return Cells.of_texts(cells.name, days.str.head(4) + "-Q" + quarter.cast(pl.String))
    return Cells.of_texts(cells.name, days.str.head({"day": 10, "month": 7, "year": 4}[per]))


def positions(keys: Sequence[Cells], rows: pl.Series) -> pl.Series:
    """The rows of each group, in the order of the keys, and blanks last."""
    if not keys:
        return rows.implode()
    frame = {f"text{at}": cells.texts for at, cells in enumerate(keys)}
    frame |= {f"number{at}": amounts(cells) for at, cells in enumerate(keys)}
    order = [f"{side}{at}" for at in range(len(keys)) for side in ("number", "text")]
    texts, numbers = order[1::2], order[::2]
    table = pl.DataFrame(frame).with_row_index("row")[rows]
    groups = table.group_by(texts).agg("row", *map(pl.first, numbers))
    return groups.sort(order, nulls_last=True)["row"]


def summed(
    stack: Stack,
    keys: Sequence[Cells],
    groups: pl.Series,
    sums: Sequence[str],
    means: Sequence[str],
) -> list[Cells]:
    """A row for each of `groups`. Where none of a group's cells is a number, it has no sum."""
    members = (
        groups.rename("row").to_frame().with_row_index("group").explode("row", empty_as_null=True)
    )
    columns = [cells.take(groups.list.first()) for cells in keys]
    columns.append(as_cells(stack.free_name(tr("Count", "건수")), groups.list.len()))

    def added(name: str) -> tuple[pl.Series, pl.Series]:
        read = read_seconds if stack.kind(name) == "duration" else amounts
        values = members.with_columns(value=read(stack.cells(name)).gather(members["row"]))
        found = values.group_by("group", maintain_order=True).agg(
            sum=pl.sum("value"), count=pl.count("value")
        )
        total = pl.when((pl.col("count") > 0) | (groups.list.len() == 0)).then("sum")
        return found.select(total).to_series(), found["count"]

    for name in sums:
        totals, _ = added(name)
        if stack.kind(name) == "duration":
            columns.append(duration_cells(name, totals))
        else:
            columns.append(as_cells(name, totals, sum_form(stack.cells(name), totals)))
    for name in means:
        totals, counts = added(name)
        title = stack.free_name(tr(f"Average {name}", f"{name} 평균"))
        if stack.kind(name) == "duration":
            unit = 1 if (totals % 60 != 0).any() else 60  # whole minutes have a mean of them
            in_units = (totals / counts / unit).fill_nan(None).round(mode="half_away_from_zero")
            columns.append(duration_cells(title, in_units.cast(pl.Int64) * unit))
            continue
        form = sum_form(stack.cells(name), totals)
        step = Decimal(10) ** -max(2, len(form.partition(".")[2]))
        pairs = zip(totals, counts, strict=True)
        values = [(t / n).quantize(step, ROUND_HALF_UP) if n else None for t, n in pairs]
        found = pl.Series(values, dtype=NUMBER)
        columns.append(as_cells(title, found, sum_form(stack.cells(name), found)))
    return columns


def near_twins(keys: Sequence[Cells]) -> Iterator[Finding]:
    """`영업1팀` and `영업 1팀` are two groups, which is seldom meant."""
    for cells in keys:
        spellings: dict[str, list[str]] = {}
        for text in cells.texts.drop_nulls().unique(maintain_order=True).head(_MOST_COMPARED):
            spellings.setdefault(fold(text), []).append(text)
        for texts in (texts for texts in spellings.values() if texts[1:]):
            yield Finding(
                "group.alike",
                "warning",
                tr(
                    f"Kept apart, though only spaces or capitals differ: {listed(texts)}",
                    f"띄어쓰기나 대소문자만 다르지만 따로 묶었습니다: {listed(texts)}",
                ),
                field=cells.name,
                suggestion=tr("If they are one, spell them alike.", "같은 것이면 표기를 맞추세요."),
            )
