"""A table's rows as polars frames, a batch at a time, so that memory stays flat."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextvars import copy_context
from itertools import dropwhile, islice
from math import ceil

import polars as pl

from sayso.documents.tables.delimited import text_lines
from sayso.documents.tables.model import ColumnarRows, DataTable, Delimited, NumberedRow
from sayso.documents.tables.stray_quotes import check_cell_lines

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
    if isinstance(rows, ColumnarRows):
        yield from rows.frame.iter_slices(_batch_rows(names)) if rows.frame.height else [rows.frame]
        return
    if table.delimited and not table.delimited.spaced and table.delimited.separator.isascii():
        stopped_at = yield from _parsed_by_polars(table, table.delimited, names)
        if stopped_at is None:
            return
        rows = dropwhile(lambda row: row[0] < stopped_at, rows)
    yield from _from_rows(rows, names)


def _part_rows(names: list[str]) -> int:
    return max(_FEWEST_ROWS, _PART_CELLS // len(names))


def _batch_rows(names: list[str]) -> int:
    return _part_rows(names) * ceil(_BATCH_CELLS / (_part_rows(names) * len(names)))


def _from_rows(rows: Iterable[NumberedRow], names: list[str]) -> Iterator[pl.DataFrame]:
    size, waiting = _part_rows(names), iter(rows)
    parts = []
    while True:
        parts.append(_turned(list(islice(waiting, size)), names))
        has_ended = parts[-1].height < size
        if has_ended or len(parts) * size >= _batch_rows(names):
            yield pl.concat(parts, rechunk=True).with_columns(pl.exclude(ROW).replace("", None))
            parts = []
        if has_ended:
            return


def _turned(rows: list[NumberedRow], names: list[str]) -> pl.DataFrame:
    width, lines = len(names) - 1, [cells for _, cells in rows]
    columns = list(islice(zip(*lines, strict=False), width)) or [()] * width
    extra = ["" if len(cells) == width else max(cells[width:], key=len) for cells in lines]
    numbers = pl.Series(ROW, [number for number, _ in rows], pl.UInt32)
    return pl.DataFrame([numbers, *map(text_series, names, [*columns, extra])])


def text_series(name: str, texts: Sequence[str | None]) -> pl.Series:
    try:
        return pl.Series(name, texts, pl.String)
    except UnicodeEncodeError:  # an escape in JSON or XML may give half of a character
        return text_series(name, [t and t.encode(errors="replace").decode() for t in texts])


def _parsed_by_polars(
    table: DataTable, file: Delimited, names: list[str]
) -> Generator[pl.DataFrame, None, int | None]:
    """Polars takes only strict CSV. Returns the row from which it could not go on, if any."""
    header = (file.separator.join(names) + "\n").encode()
    number = 1 - file.first_line
    for chunk, outline in _chunks(file, header):
        if not _is_strict(chunk, outline):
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
        numbers = pl.int_range(number, number + frame.height, eager=True).cast(pl.UInt32)
        frame = frame.select(numbers.alias(ROW), pl.all().replace("", None))
        above = max(0, table.first_row - number)
        frame = without_empty_rows(frame.slice(above))
        if not _note_doubts(table, file, frame, outline, range(number, number + len(numbers))):
            return number
        number += len(numbers)
        yield frame
    return None


def _note_doubts(
    table: DataTable, file: Delimited, frame: pl.DataFrame, outline: bytes, rows: range
) -> bool:
    """Polars pads a short row, so cells are counted in `outline`. False where they cannot be."""
    width, separator = len(table.header), file.separator.encode()
    unquoted = b"".join(outline.replace(b'""', b"").split(b'"')[::2]).partition(b"\n")[2]
    short: dict[int, int] = {}
    if unquoted != (separator * (width - 1) + b"\n") * len(rows):
        marks = pl.Series([unquoted.decode()]).str.split("\n")[0].str.len_bytes()
        if len(marks) - 1 != len(rows):
            return False
        cells = (marks + 1).gather(frame[ROW] - rows.start)
        is_short = cells < width
        # A quote that is part of a value, as in 5", would have hidden separators from the count.
        if _rows_with(frame.filter(is_short), '"').height:
            return False
        short = dict(zip(frame[ROW].filter(is_short), cells.filter(is_short), strict=True))
    table.doubts.short.update(short)
    if outline.count(b"\n") > len(rows) + 1:
        broken = _rows_with(frame, "\n")
        for row, *texts in (_rows_with(broken, file.separator) if width > 1 else broken).rows():
            shown = [text or "" for text in texts[: short.get(row, width)]]
            check_cell_lines(file, row, shown, table.doubts)
    return True


def _rows_with(frame: pl.DataFrame, text: str) -> pl.DataFrame:
    return frame.filter(pl.any_horizontal(pl.exclude(ROW).str.contains(text, literal=True)))


def without_empty_rows(frame: pl.DataFrame) -> pl.DataFrame:
    empty = frame["0"].str.contains(r"^\s*$").fill_null(True)
    if not empty.any():
        return frame
    doubtful = frame.filter(empty)
    filled = pl.any_horizontal(pl.exclude(ROW).str.contains(r"\S").fill_null(False))
    return frame.filter(~pl.col(ROW).is_in(doubtful.filter(~filled)[ROW].implode()))


def _chunks(file: Delimited, header: bytes) -> Iterator[tuple[bytes, bytes]]:
    """`header` and whole rows in UTF-8, and their outline: the separators, quotes and line ends."""
    rest = bytes(set(range(256)) - set(f'{file.separator}"\n'.encode()))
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
            parts, outline = [header, block], [header.translate(None, rest)]
            outline.append(block.translate(None, rest))
            quotes = outline[-1].count(b'"')
            for line in islice(lines, _LINES_IN_A_CELL):
                parts.append(line)
                outline.append(line.translate(None, rest))
                if (quotes := quotes + line.count(b'"')) % 2 == 0:
                    break
            if not parts[-1].endswith(b"\n"):
                outline.append(b"\n")
            yield b"".join(parts), b"".join(outline)


def _taken(lines: Iterator[str], size: int) -> str:
    parts = []
    while size > 0 and (part := "".join(islice(lines, 1_000))):
        parts.append(part)
        size -= len(part)
    return "".join(parts)


def _is_strict(chunk: bytes, outline: bytes) -> bool:
    """Without an open quote, or anything that `records` reads otherwise than polars would."""
    has_lone_return = b"\r" in chunk and re.search(rb"\r[^\n]", chunk)
    has_formula = b"=" in chunk and re.search(rb'=(?<![\w=/+]=)(?:T\()?"', chunk)
    has_filler = b"\0" in chunk or chunk.endswith(b"\x1a")
    return not (outline.count(b'"') % 2 or has_lone_return or has_formula or has_filler)
