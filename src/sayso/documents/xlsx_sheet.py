"""What a new sheet may hold, for `xlsx_writer` and `xlsx_records`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.sheets.address import address

if TYPE_CHECKING:
    from sayso.documents.sheets.grid import Area
    from sayso.documents.tables.cells import Cells

LONGEST_TEXT = 32_767  # in UTF-16 units. XlsxWriter cuts a longer cell and drops a longer comment


class Records(NamedTuple):
    """A sheet of any length. The first `top` rows of `columns` are its titles and header."""

    columns: "Sequence[Cells]"
    top: int = 1
    merges: "Sequence[Area]" = ()


def too_long(row: int, column: int) -> InputError:
    cell = address(row + 1, column + 1)
    return InputError(
        tr(
            f"{cell} has more than the {LONGEST_TEXT:,} characters that an Excel cell holds.",
            f"{cell}의 글이 Excel 셀의 한도인 {LONGEST_TEXT:,}자를 넘습니다.",
        ),
        tr(
            "Shorten that text, or take the report with -f csv instead of a workbook.",
            "그 글을 줄이거나, XLSX 대신 -f csv로 결과를 받으세요.",
        ),
        rule_id="input.too_large",
    )
