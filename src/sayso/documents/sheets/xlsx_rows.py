"""From the pieces of an XLSX sheet to its rows. What is out of order raises ValueError."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count, pairwise, starmap
from operator import lt
from typing import NamedTuple

from sayso.documents.sheets.address import MAX_COLUMNS, MAX_ROWS, address, column_number
from sayso.documents.sheets.formula import copied
from sayso.documents.sheets.row_pattern import RowPattern, Slot, Split
from sayso.documents.sheets.scan import Pieces, RawCells, escaped, raw_cells, unescaped
from sayso.documents.sheets.sheet import Formulas, Line, trimmed
from sayso.documents.sheets.xlsx_values import Converters

_SHARED = re.compile(r' si="(\d+)"')
_TYPE = re.compile(r"""\st\s*=\s*["']\w*["']""")
_NEWER_FUNCTION = re.compile(r"_xl(?:fn|ws|pm)\.")
_FITTING_FOR_EACH_OTHER = 10  # with fewer rows that fit the pattern, another is learned

# What the formula in a row and a column gives, or None where that is unknown.
Results = Callable[[int, int], float | str | bool | None]


class ColumnPiece(NamedTuple):
    """The rows that fit a pattern, as the values of its slots, and the others as lines."""

    slots: Sequence[Slot]
    split: Split
    lines: list[Line]


class RowReader:
    """For one pass over a sheet."""

    def __init__(
        self,
        pieces: Pieces,
        converters: Converters,
        unset: tuple[str, ...],
        formulas: Formulas | None,
        results: Results | None = None,
    ) -> None:
        self.pieces, self._results = pieces, results
        self.uncalculated: list[str] = []
        self._converters, self._unset, self._formulas = converters, unset, formulas
        self._masters: dict[str, tuple[str, int, int]] = {}
        self._last = 0

    def lines(self) -> Iterator[Line]:
        for piece in self.pieces:
            yield from self._lines(piece)

    def columns(self) -> Iterator[ColumnPiece]:
        pattern, next_lesson = None, 0
        for number, piece in enumerate(self.pieces):
            if pattern is None:
                # Ever more seldom, as in some sheets no pattern fits.
                pattern, next_lesson = RowPattern(piece, self._unset), 2 * number
            split, lines, start = pattern.split(piece), list[Line](), 0
            for at in compress(count(), split.others):
                self._pass(split.numbers[start:at])
                lines += self._lines(split.others[at])
                start = at
            self._pass(split.numbers[start:])
            yield ColumnPiece(pattern.slots, split, lines)
            if number >= next_lesson and len(split.numbers) < _FITTING_FOR_EACH_OTHER * len(lines):
                pattern = None

    def _pass(self, numbers: list[int]) -> None:
        if not all(starmap(lt, pairwise([self._last, *numbers, MAX_ROWS + 1]))):
            raise ValueError("rows are out of order")
        self._last = numbers[-1] if numbers else self._last

    def _lines(self, piece: str) -> Iterator[Line]:
        raw, converters = raw_cells(piece, self.pieces), self._converters
        pairs = zip(raw.kinds, raw.values, strict=True)
        texts = [converters[kind](value) if value else "" for kind, value in pairs]
        has_formula = any(raw.formulas)
        numbers, spans = list[int](), list(raw.spans())
        for _, number, _ in spans:
            numbers.append(number or (numbers[-1] if numbers else self._last) + 1)
        self._pass(numbers)
        for number, (span, _, hidden) in zip(numbers, spans, strict=True):
            cells = texts[span]
            end = cells and raw.letters[span.stop - 1]
            if cells and not (end and column_number(end) == len(cells)):
                cells = _spread(cells, _columns(raw.letters[span]))
            if has_formula:
                self._take_formulas(number - 1, raw, span, cells)
            if trimmed(cells):
                yield number - 1, cells, hidden

    def _take_formulas(self, row: int, raw: RawCells, span: slice, cells: list[str]) -> None:
        """A filled-down formula is stored once, in its master: the first cell that has it."""
        masters, formulas = self._masters, self._formulas
        placed = enumerate(_columns(raw.letters[span]), span.start)
        for at, column in compress(placed, raw.formulas[span]):
            element = raw.formulas[at]
            uncalculated = (raw.values[at] or "") in self._unset and '"str"' not in raw.kinds[at]
            if not (uncalculated or "ref=" in element or formulas is not None):
                continue
            tag, _, written = element.removesuffix("</f>").partition(">")
            text, shared = _NEWER_FUNCTION.sub("", unescaped(written)), _SHARED.search(tag)
            if shared and text:
                masters[shared[1]] = text, row, column
            elif shared and shared[1] in masters:
                text, top, left = masters[shared[1]]
                text = copied(text, row - top, column - left)
            if text and uncalculated:
                if (result := self._result(row, column, raw.kinds[at])) is None:
                    self.uncalculated.append(address(row + 1, column + 1))
                cells[column] = f"={text}" if result is None else result
            if text and formulas is not None:
                formulas[row, column] = f"={text}"

    def _result(self, row: int, column: int, attributes: str) -> str | None:
        """As the cell would read if it had been saved with its result."""
        result = self._results(row, column) if self._results else None
        if result is None:
            return None
        if result == "":
            return ""
        if isinstance(result, str):
            kind, value = "str", escaped(result)
        elif isinstance(result, bool):
            kind, value = "b", str(int(result))
        else:
            kind, value = "n", repr(result + 0.0)  # not -0
        return self._converters[f'{_TYPE.sub("", attributes)} t="{kind}"'](value)


def _columns(letters: list[str]) -> list[int]:
    """A cell that gives no address follows the one before it."""
    column = 0
    return [(column := column_number(given) if given else column + 1) - 1 for given in letters]


def _spread(texts: list[str], columns: list[int]) -> list[str]:
    cells = [""] * min(max(columns) + 1, MAX_COLUMNS)
    for column, text in zip(columns, texts, strict=True):
        cells[column] = text
    return cells
