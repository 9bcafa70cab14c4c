"""Two stray quotes in a column make one cell, valid as CSV, of all the rows between them."""

import re
from collections.abc import Sequence

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.sheets.address import address
from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.tables.model import Delimited, Doubts

_LINES_STUDIED = 50


def check_cell_lines(file: Delimited, row: int, cells: Sequence[str], doubts: Doubts) -> None:
    """Refuse a cell whose lines are plainly rows. One whose lines only might be is a doubt."""
    # Prose has a space after its commas.
    is_spaced = file.spaced or any(cell.startswith(" ") for cell in cells)
    separator = re.compile(re.escape(file.separator) + ("" if is_spaced else "(?! )"))
    width = len(cells)
    for column, cell in enumerate(cells):
        if "\n" not in cell and "\r" not in cell:
            continue
        first, *later = map(separator.split, re.split(r"\r\n?|\n", cell))
        first, later[-1] = [*cells[:column], *first], [*later[-1], *cells[column + 1 :]]
        filled = [line for line in later if any(line)][:_LINES_STUDIED]
        full = [line for line in filled if len(line) == width]
        if 2 * len(full) < len(filled) or len(full) < (1 if len(first) == width else 2):
            continue
        alike = sum(_has_like_values(first, line, column) for line in full)
        if len(first) == width and alike * (width - 1) > 1:
            raise _swallowed(file, row, column, len(later))
        doubts.swallowing[row] = column


def _has_like_values(row: Sequence[str], other: Sequence[str], but: int) -> bool:
    """Whether the two have their numbers, dates and codes in the same columns."""
    pairs = enumerate(zip(row, other, strict=False))
    kinds = [(is_value(a), is_value(b)) for at, (a, b) in pairs if at != but and a and b]
    return (True, True) in kinds and all(a == b for a, b in kinds)


def _swallowed(file: Delimited, row: int, column: int, lines: int) -> InputError:
    cell, last = address(row, column + 1), row + lines
    return InputError(
        tr(
            f'A stray quote (") in {cell} makes one cell of rows {row}-{last}.',
            f'{cell}의 큰따옴표(") 때문에 {row}~{last}행이 한 칸으로 읽힙니다.',
        ),
        tr(
            "Remove the quote in a text editor. If those lines are one value, save it as XLSX.",
            "메모장에서 그 따옴표를 지우세요. 정말 한 칸의 내용이라면 엑셀 파일로 저장하세요.",
        ),
        location=file.source.name,
        rule_id="input.damaged",
    )
