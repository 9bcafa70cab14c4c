"""A table's rows as polars frames, a batch at a time, so that memory stays flat."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextvars import copy_context
from itertools import dropwhile, islice

import polars as pl

from sayso.documents.tables.delimited import text_lines
from sayso.documents.tables.model import DataTable, Delimited, NumberedRow

ROW = "row"
EXTRA = "extra"  # a cell that lies beyond the header

_BATCH_BYTES = 8 * 1024**2
_BATCH_CELLS = 1_000_000
_PART_CELLS = 25_000  # rows are turned into columns while they are still in the processor's cache
_FEWEST_ROWS = 500  # of a part, as each of its columns has a cost of its own
_LINES_IN_A_CELL = 1_000


def frames(table: DataTable) -> Iterator[pl.DataFrame]:
    """At least one frame, with `ROW`, the text columns `0`, `1`, … and `EXTRA`. Empty is null."""
    batches = _batches(table)
    yield next(batches)
    if (batch := next(batches, None)) is None:
        return
    from concurrent.futures import ThreadPoolExecutor

    # Polars lets go of the interpreter, so the next batch is parsed while this one is used.
    with ThreadPoolExecutor(1) as reader:
        while batch is not None:
            ahead = reader.submit(copy_context().run, lambda: next(batches, None))
            yield batch
            batch = ahead.result()


def _batches(table: DataTable) -> Iterator[pl.DataFrame]:
    names = [*map(str, range(len(table.header))), EXTRA]
    rows = table.rows
    if table.delimited and not table.delimited.spaced and table.delimited.separator.isascii():
        stopped_at = yield from _parsed_by_polars(table.delimited, names, table.first_row)
        if stopped_at is None:
            return
        rows = dropwhile(lambda row: row[0] < stopped_at, rows)
    yield from _from_rows(rows, names)


def _from_rows(rows: Iterable[NumberedRow], names: list[str]) -> Iterator[pl.DataFrame]:
    size, waiting = max(_FEWEST_ROWS, _PART_CELLS // len(names)), iter(rows)
    parts = []
    while True:
        parts.append(_turned(list(islice(waiting, size)), names))
        has_ended = parts[-1].height < size
        if has_ended or len(parts) * size * len(names) >= _BATCH_CELLS:
            yield pl.concat(parts, rechunk=True).with_columns(pl.exclude(ROW).replace("", None))
            parts = []
        if has_ended:
            return


def _turned(rows: list[NumberedRow], names: list[str]) -> pl.DataFrame:
    width, lines = len(names) - 1, [cells for _, cells in rows]
    columns = list(islice(zip(*lines, strict=False), width)) or [()] * width
    extra = ["" if len(cells) == width else max(cells[width:], key=len) for cells in lines]
    numbers = pl.Series(ROW, [number for number, _ in rows], pl.UInt32)
    return pl.DataFrame([numbers, *map(_series, names, [*columns, extra])])


def _series(name: str, texts: Sequence[str]) -> pl.Series:
    try:
        return pl.Series(name, texts, pl.String)
    except UnicodeEncodeError:  # an escape in JSON or XML may give half of a character
        return _series(name, [text.encode(errors="replace").decode() for text in texts])


def _parsed_by_polars(
    file: Delimited, names: list[str], first_row: int
) -> Generator[pl.DataFrame, None, int | None]:
    """Polars takes only strict CSV. Returns the row from which it could not go on, if any."""
    header = (file.separator.join(names) + "\n").encode()
    number = 1 - file.first_line
    for chunk in _chunks(file, header):
        if chunk is None:
            return number
        try:
            frame = pl.read_csv(
                chunk,
                separator=file.separator,
                schema=dict.fromkeys(names, pl.String),
                missing_columns="insert",
            )
        except pl.exceptions.PolarsError:
            return number
        numbers = pl.int_range(number, number + frame.height, eager=True)
        number += frame.height
        frame = frame.select(numbers.alias(ROW), pl.all().replace("", None))
        frame = frame.slice(max(0, first_row - (number - frame.height)))
        yield _without_empty_rows(frame.cast({ROW: pl.UInt32}))
    return None


def _without_empty_rows(frame: pl.DataFrame) -> pl.DataFrame:
    empty = frame["0"].str.contains(r"^\s*$").fill_null(True)
    if not empty.any():
        return frame
    doubtful = frame.filter(empty)
    filled = pl.any_horizontal(pl.exclude(ROW).str.contains(r"\S").fill_null(False))
    return frame.filter(~pl.col(ROW).is_in(doubtful.filter(~filled)[ROW].implode()))


def _chunks(file: Delimited, header: bytes) -> Iterator[bytes | None]:
    """`header` and whole rows in UTF-8. None where their end cannot be told by counting quotes."""
    with open(file.source.path, "rb") as raw:
        if file.encoding in ("utf-8", "utf-8-sig"):
            raw.seek(3 * (file.encoding == "utf-8-sig"))
            lines: Iterator[bytes] = raw
            blocks = iter(lambda: raw.read(_BATCH_BYTES), b"")
        else:
            text = text_lines(file.source, file.encoding)
            lines = map(str.encode, text)
            blocks = iter(lambda: _taken(text, _BATCH_BYTES // 2).encode(), b"")
        for block in blocks:
            parts, quotes = [header, block], block.count(b'"')
            for line in islice(lines, _LINES_IN_A_CELL):
                parts.append(line)
                if (quotes := quotes + line.count(b'"')) % 2 == 0:
                    break
            chunk = b"".join(parts)
            yield None if quotes % 2 or _has_lone_return(chunk) else chunk


def _taken(lines: Iterator[str], size: int) -> str:
    parts = []
    while size > 0 and (part := "".join(islice(lines, 1_000))):
        parts.append(part)
        size -= len(part)
    return "".join(parts)


def _has_lone_return(chunk: bytes) -> bool:
    """To polars, unlike a spreadsheet, it does not end a row."""
    return b"\r" in chunk and re.search(rb"\r[^\n]", chunk) is not None
