"""Works out a workbook's formulas, each at most once. In doubt, it gives no result."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from sayso.documents.sheets.calculation.functions import (
    OF_NUMBERS,
    OF_VALUES,
    ErrorValue,
    Value,
    number,
    truth,
)
from sayso.documents.sheets.calculation.syntax import Call, Node, Span, Unknown, tree_of
from sayso.documents.sheets.formula import Reference, taken_apart
from sayso.documents.typed import BOOLEAN, ERROR, NUMBER, TEXT, form_of

_MOST_VISITS = 2_000_000  # to cells, as a range in each row costs the square of the rows
_VISITS_FOR_EACH = 100  # formula, beyond those

Rows = Sequence[Sequence[str]]


class Calculator:
    """`rows_of` gives a sheet by its name in lower case, or None.

    Each value in it is typed `NUMBER`, `TEXT`, `BOOLEAN` or `ERROR`. Any other is a formula.
    """

    def __init__(self, rows_of: Callable[[str], Rows | None]) -> None:
        self._rows_of = cache(rows_of)
        self._known: dict[tuple[str, int, int], Value | ErrorValue | type[Unknown]] = {}
        self._visits = _MOST_VISITS

    def result(self, sheet: str, row: int, column: int) -> Value:
        """Of the formula at that place, which counts from 0. None if it is unknown."""
        self._visits += _VISITS_FOR_EACH
        try:
            return self._cell(sheet.lower(), row, column)
        except ErrorValue as error:
            return str(error)
        except (Unknown, RecursionError):
            return None

    def _visit(self, cells: int) -> None:
        if cells > self._visits:
            raise Unknown
        self._visits -= cells

    def _rows(self, sheet: str) -> Rows:
        if (rows := self._rows_of(sheet)) is None:
            raise Unknown
        return rows

    def _cell(self, sheet: str, row: int, column: int) -> Value:
        rows = self._rows(sheet)
        text = rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[row]) else ""
        if (form := form_of(text)) == ERROR:
            raise ErrorValue(text)
        if form in (NUMBER, BOOLEAN):
            return float(text) if form == NUMBER else text == "TRUE"
        if form == TEXT or not text:
            return str(text) if form else None
        if (place := (sheet, row, column)) not in self._known:
            self._visit(1)
            self._known[place] = Unknown  # which is what a circular reference finds
            try:
                self._known[place] = self._worked_out(text[1:], sheet)
            except RecursionError:  # from a nearer start, the chain is short enough
                del self._known[place]
                raise
        known = self._known[place]
        if isinstance(known, ErrorValue):
            raise ErrorValue(*known.args)
        if isinstance(known, type):
            raise Unknown
        return known

    def _worked_out(self, formula: str, sheet: str) -> Value | ErrorValue:
        shape, references = taken_apart(formula)
        try:
            value = self._value(tree_of(shape), references, sheet)
        except ErrorValue as error:
            return error
        except (ArithmeticError, ValueError, TypeError) as error:  # the last: too many arguments
            raise Unknown from error
        if isinstance(value, float) and not math.isfinite(value):
            raise Unknown
        return 0.0 if value is None else value

    def _value(self, node: Node, references: list[Reference], sheet: str) -> Value:
        if isinstance(node, Span):
            if node.first != node.last:
                raise Unknown
            at = references[node.first]
            return self._cell(at.sheet.lower() or sheet, at.row - 1, at.column - 1)
        if not isinstance(node, Call):
            return node
        name, arguments = node

        def value(argument: Node) -> Value:
            return self._value(argument, references, sheet)

        if name == "IF" and len(arguments) in (2, 3):
            return value((*arguments, False)[1 if truth(value(arguments[0])) else 2])
        if name == "IFERROR" and len(arguments) == 2:
            try:
                return value(arguments[0])
            except ErrorValue:
                return value(arguments[1])
        if name in OF_VALUES:
            return OF_VALUES[name](*map(value, arguments))
        if name not in OF_NUMBERS:
            raise Unknown
        numbers: list[float] = []
        for one in arguments:
            if isinstance(one, Span):
                numbers += self._numbers(references[one.first], references[one.last], sheet)
            else:
                numbers.append(number(value(one)))
        return OF_NUMBERS[name](numbers)

    def _numbers(self, first: Reference, last: Reference, sheet: str) -> Iterator[float]:
        rows = self._rows(sheet := first.sheet.lower() or sheet)
        columns = sorted((first.column, last.column))
        for row in _between(sorted((first.row, last.row)), len(rows)):
            within = _between(columns, len(rows[row]))
            self._visit(len(within) + 1)
            for column in within:
                if isinstance(value := self._cell(sheet, row, column), float):
                    yield value


def _between(ends: list[int], size: int) -> range:
    """Ends count from 1. Those of a whole row or column are 0."""
    return range(ends[0] - 1, min(ends[1], size)) if ends[0] else range(size)
