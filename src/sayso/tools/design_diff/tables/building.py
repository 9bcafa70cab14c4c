"""Tables from the places that hold them."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

import polars as pl

from sayso.documents.tables.frames import EXTRA, ROW, frames
from sayso.documents.tables.model import DataTable
from sayso.documents.typed import Typed
from sayso.tools.design_diff.content import Locator, Records

NumberedRows = Sequence[tuple[int, Sequence[str]]]


def from_rows(
    names: list[str], rows: NumberedRows, top: int, left: int, locate: Locator
) -> Records:
    """`rows` are numbered from 0, and their cells start at the column `left`."""
    filled = [(number, cells) for number, cells in rows if any(map(str.strip, cells))]
    columns = list(zip_longest(*(cells for _, cells in filled), fillvalue=""))
    series = [
        pl.Series(str(at), texts or [""] * len(filled), pl.String)
        for at, (_, texts) in enumerate(zip_longest(names, columns))
    ]
    cells = pl.DataFrame(series).select(pl.all().replace("", None))
    records = _records(names, cells, [number for number, _ in filled], top, left, locate)
    records.forms = _forms(columns, left)
    return records


def _forms(columns: Iterable[Sequence[str]], left: int) -> dict[int, pl.Series]:
    found = {}
    for at, texts in enumerate(columns, left):
        forms = {made: made.form for made in set(map(type, texts)) if issubclass(made, Typed)}
        if forms:
            found[at] = pl.Series([*map(forms.get, map(type, texts))], dtype=pl.String)
    return found


def from_table(table: DataTable, locate: Locator) -> Records | None:
    """None where a row runs on past the header, as frames keep only one cell of that."""
    forms = {}
    if table.counted_in:  # JSON, which is held whole anyway
        table.rows = rows_read = list(table.rows)
        forms = _forms(zip(*(cells for _, cells in rows_read), strict=False), 0)
    frame = pl.concat(frames(table), rechunk=False)
    if frame[EXTRA].count():
        return None
    numbers = frame[ROW] - 1
    is_unbroken = len(numbers) and numbers[-1] - numbers[0] + 1 == len(numbers)
    rows = range(numbers[0], numbers[-1] + 1) if is_unbroken else numbers.to_list()
    cells = frame[:, 1:-1]  # `drop` would copy the batches into one
    top, left = table.header_row - 1, table.first_column - 1
    records = _records(table.header, cells, rows, top, left, locate)
    records.forms = forms
    return records


def _records(
    names: list[str], cells: pl.DataFrame, rows: Sequence[int], top: int, left: int, locate: Locator
) -> Records:
    """A column with neither a name nor a value is a spacer."""
    names = [*names, *[""] * (cells.width - len(names))]
    kept = [at for at, name in enumerate(names) if name or cells.to_series(at).count()] or [0]
    return Records(
        names=[names[at] for at in kept],
        cells=cells[:, kept],
        rows=rows,
        columns=[left + at for at in kept],
        top=top,
        locate=locate,
    )
