"""CSV and its kin, as spreadsheets and other programs really write them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.model import Source
from sayso.documents.sheets.address import MAX_COLUMNS
from sayso.documents.tables.model import Delimited, Doubts
from sayso.documents.tables.stray_quotes import check_cell_lines
from sayso.documents.text import file_encoding

if TYPE_CHECKING:
    from _csv import Reader

MAX_CELL_CHARACTERS = 16 * 1024**2
_SAMPLE_ROWS = 200
_SEPARATORS = "\t;,|"  # of two that fit equally well, the first is less likely to be mere text
_END = "\uffff"  # not a character of any text
_TEXT_FORMULA = re.compile(r'=(T\()?"((?:[^"]|"")*)"(?(1)\))')


def text_encoding(source: Source) -> str:
    return file_encoding(source.path) or "utf-8"


def text_lines(source: Source, encoding: str) -> Iterator[str]:
    try:
        with open(source.path, encoding=encoding, newline="") as file:
            yield from file
    except UnicodeError as error:
        raise InputError(
            tr(
                f"The file starts as {encoding} text, but part of it is not.",
                f"{encoding} 텍스트로 시작하지만 일부는 그 인코딩이 아닙니다.",
            ),
            tr(
                "It may be cut short, or joined from several files. Save it anew as UTF-8.",
                "중간에 잘렸거나 여러 파일을 합친 것일 수 있습니다. UTF-8로 다시 저장하세요.",
            ),
            location=source.name,
            rule_id="input.encoding",
        ) from error


def sniff(source: Source) -> Delimited:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    encoding = text_encoding(source)
    sample = "".join(islice(text_lines(source, encoding), _SAMPLE_ROWS))[:MAX_CELL_CHARACTERS]
    # Excel obeys such a line, and does not show it as a row.
    stated = re.match(r'"?sep=([^\r\n"])"?[,;]*[\r\n]', sample, re.IGNORECASE)
    separator = stated[1] if stated else max(_SEPARATORS, key=lambda mark: _fit(sample, mark))
    is_always_spaced = 0 < sample.count(separator) == sample.count(f"{separator} ")
    is_spaced = is_always_spaced or f'{separator} "' in sample
    return Delimited(source, encoding, separator, int(bool(stated)), is_spaced)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many rows `separator` cuts into the same number of cells, and into how many."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in rows if row)
    best = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
    if 4 * best[0] <= widths.total():  # one column, with the mark in a few of its values
        return 0, separator == ","
    return best


def _unwrapped(cell: str) -> str:
    """`04524` from `="04524"`, which is how exports make a spreadsheet keep the zero."""
    found = _TEXT_FORMULA.fullmatch(cell.strip()) if "=" in cell else None
    return found[2].replace('""', '"') if found else cell


def records(file: Delimited, doubts: Doubts | None = None) -> Iterator[list[str]]:
    """Every row, the empty ones too. A quote that would swallow the next rows is an error."""
    line = ""

    def lines() -> Iterator[str]:
        nonlocal line
        for line in islice(text_lines(file.source, file.encoding), file.first_line, None):
            # Databases pad with NUL, and DOS ends a file with Ctrl+Z. Neither is a value.
            line = line.replace("\0", "").removesuffix("\x1a")
            yield line

    def cells_of(text: Iterator[str], *, strict: bool) -> "Reader":
        return csv.reader(
            text, delimiter=file.separator, skipinitialspace=file.spaced, strict=strict
        )

    reader = cells_of(lines(), strict=True)
    count = lines_done = 0
    while True:
        try:
            for cells in reader:
                count, lines_done, start = count + 1, reader.line_num, lines_done + 1
                if lines_done > start:
                    check_cell_lines(file, count, cells, doubts or Doubts())
                yield [*map(_unwrapped, cells)] if "=" in line or lines_done > start else cells
            return
        except csv.Error as error:
            if reader.line_num > lines_done + 1 or len(line) > MAX_CELL_CHARACTERS:
                raise _open_quote(file.source, count + 1) from error
        # Text after a closing quote, as in `"Deluxe" set`, which Excel lets pass.
        cells = next(cells_of(iter([line, _END]), strict=False))
        if cells[-1].endswith(_END):
            raise _open_quote(file.source, count + 1)
        count, lines_done = count + 1, reader.line_num
        yield [*map(_unwrapped, cells)]


def too_wide(source: Source) -> InputError:
    return InputError(
        tr(
            f"The table has more than {MAX_COLUMNS:,} columns.",
            f"열이 {MAX_COLUMNS:,}개를 넘습니다.",
        ),
        tr("Put each record in a row of its own.", "레코드마다 행을 따로 두세요."),
        location=source.name,
        rule_id="input.too_large",
    )


def _open_quote(source: Source, row: int) -> InputError:
    return InputError(
        tr(
            f'A cell in row {row} opens a quote (") that is not closed, or is too long.',
            f'{row}행에 닫히지 않은 큰따옴표(")가 있거나 칸이 너무 깁니다.',
        ),
        tr(
            "Close or remove the quote. If that is the last row, the file may be cut short.",
            "따옴표를 닫거나 지우세요. 마지막 행이라면 파일이 중간에 잘린 것일 수 있습니다.",
        ),
        location=source.name,
        rule_id="input.damaged",
    )
