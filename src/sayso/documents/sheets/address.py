"""Cell addresses as a spreadsheet shows them. Rows and columns count from 1."""

import re
from functools import cache

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384

_ADDRESS = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,7})")


@cache
def column_letters(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (column_letters(rest) if rest else "") + chr(ord("A") + last)


@cache
def column_number(letters: str) -> int:
    before = column_number(letters[:-1]) if len(letters) > 1 else 0
    return before * 26 + ord(letters[-1].upper()) - ord("A") + 1


def address(row: int, column: int, sheet: str = "") -> str:
    """`H7`, or `주문!H7`."""
    return f"{sheet}{'!' if sheet else ''}{column_letters(column)}{row}"


def parse_address(text: str) -> tuple[int, int]:
    """The row and column of `H7`. Raises ValueError for anything else."""
    found = _ADDRESS.fullmatch(text)
    if not found or not int(found[2]):
        raise ValueError(f"not a cell address: {text}")
    return int(found[2]), column_number(found[1])
