"""Columns of records to a CSV file that Excel opens as it is meant."""

from collections.abc import Sequence
from typing import IO

import polars as pl

from sayso.contract.render_tables import inert
from sayso.documents.tables.cells import Cells


def write_csv(columns: Sequence[Cells], out: IO[bytes]) -> None:
    """UTF-8 with its mark, and values as they are stored. Text never starts like a formula."""
    frame = pl.DataFrame({str(at): _inert(cells.texts) for at, cells in enumerate(columns)})
    out.write("\ufeff".encode())
    for part in frame.iter_slices():
        out.write(part.write_csv(include_header=False, line_terminator="\r\n").encode())


def _inert(texts: pl.Series) -> pl.Series:
    risky = texts.str.contains(r"^\s*[=+\-@]").arg_true()
    if risky.is_empty():
        return texts
    return texts.clone().scatter(risky, [inert(text) for text in texts.gather(risky)])
