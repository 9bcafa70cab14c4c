"""The cell references inside a formula."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sayso.documents.sheets.address import column_letters, column_number

_PIECE = re.compile(
    r"""
    "[^"]*" | \[[^\]]*\]
    | (?P<sheet>'(?:[^']|'')+'!|(?<![\w.])[\w.]+!)? (?<![\w.$])
      (?P<span>\$?[A-Z]{1,3}\$?\d{1,7}(?::\$?[A-Z]{1,3}\$?\d{1,7})?
        | \$?[A-Z]{1,3}:\$?[A-Z]{1,3} | \$?\d{1,7}:\$?\d{1,7}) (?![\w.(!])
    """,
    re.VERBOSE,
)
_END = re.compile(r"(\$?)([A-Z]*)(\$?)(\d*)")


class Reference(NamedTuple):
    """A cell, or one end of a range. `row` is 0 for a whole column, and `column` for a row."""

    sheet: str
    row: int
    column: int
    fixed_row: bool
    fixed_column: bool

    def __str__(self) -> str:
        column = column_letters(self.column) if self.column > 0 else ""
        row = str(self.row) if self.row > 0 else ""
        ends = ((column, self.fixed_column), (row, self.fixed_row))
        return "".join(f"${text}" if text and is_fixed else text for text, is_fixed in ends)


def _rewritten(formula: str, write: Callable[[str, list[Reference]], str]) -> str:
    """`write` is given each range's sheet prefix and its ends. Quoted text stays as it is."""

    def piece(found: re.Match[str]) -> str:
        if not found["span"]:
            return found[0]
        prefix = found["sheet"] or ""
        sheet = prefix[:-1].strip("'").replace("''", "'")
        return write(prefix, [_reference(sheet, end) for end in found["span"].split(":")])

    return _PIECE.sub(piece, formula)


def _reference(sheet: str, text: str) -> Reference:
    first, letters, second, digits = _END.findall(text)[0]
    column = column_number(letters) if letters else 0
    return Reference(
        sheet, int(digits or 0), column, bool(second if letters else first), bool(first)
    )


def copied(formula: str, down: int, right: int) -> str:
    """What `formula` becomes when it is filled into another cell."""

    def moved(at: Reference) -> str:
        row = at.row + (down if at.row and not at.fixed_row else 0)
        column = at.column + (right if at.column and not at.fixed_column else 0)
        return str(at._replace(row=row, column=column))

    return _rewritten(formula, lambda prefix, ends: prefix + ":".join(map(moved, ends)))


def taken_apart(formula: str) -> tuple[str, list[Reference]]:
    """The formula with a mark in place of each reference, and the references."""
    references: list[Reference] = []

    def mark(_: str, ends: list[Reference]) -> str:
        references.extend(ends)
        return "\0" * len(ends)

    return _rewritten(formula, mark), references
