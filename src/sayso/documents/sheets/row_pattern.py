"""One pattern for a whole row of a long sheet, learned from the rows above it.

Records are written alike, so splitting a piece by it gives whole columns at once, with no step of
Python for a cell. A row that is written otherwise is left to the reader of single cells.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sayso.documents.sheets.address import MAX_COLUMNS, column_number

_CELL = re.compile(
    r'<c r="([A-Z]{1,3})[0-9]+"((?: [st]="\w{1,9}")*)>(<f[^>]*/>|<f[^>]*>[^<]*</f>)?'
    r'(<v>|<is><t>|<is><t xml:space="preserve">)'
)
# The first of some filled-down formulas has a `ref`, and must be read for the sake of the others.
_FORMULA = r"<f(?![^>]*ref=)(?:[^>]*/>|[^>]*+>[^<]*+</f>)"
_RARE = 100  # a way to write a cell is left out if fewer than one row in this many has it
_MOST_SLOTS = 500


class Slot(NamedTuple):
    """One way in which the cells of a column are written."""

    letters: str
    kind: str  # the attributes, as in `RawCells`
    has_formula: bool
    opening: str  # the tags before the value


class Split(NamedTuple):
    numbers: list[int]  # of the rows that fit
    values: list[Sequence[str | None]]  # for each slot, in each of those rows
    others: list[str]  # what is before each of those rows, and after the last


class RowPattern:
    def __init__(self, sample: str, unset: Sequence[str]) -> None:
        """`unset` are the values that stand for the result of a formula that has none."""
        counts = Counter(
            Slot(letters, kind, bool(formula), opening)
            for letters, kind, formula, opening in _CELL.findall(sample)
        )
        rows = sample.count("<row")
        self.slots: list[Slot] = []
        columns = defaultdict(list)
        for slot, count in counts.most_common(_MOST_SLOTS):
            if count * _RARE >= rows and (column := column_number(slot.letters)) <= MAX_COLUMNS:
                columns[column].append(slot)
        cells = []
        for _, slots in sorted(columns.items()):
            self.slots += slots
            filled = "|".join(_filled(slot, unset) for slot in slots)
            cells.append(f'(?><c r="{slots[0].letters}[0-9]++"(?:{filled}|[^>]*/>)|)')
        self._row = re.compile(f'<row r="([1-9][0-9]{{0,6}})"[^>]*+(?<!/)>{"".join(cells)}</row>')

    def split(self, piece: str) -> Split:
        # A comment may hold what looks like a row.
        parts = [piece] if "!" in piece and "<!" in piece else self._row.split(piece)
        step = self._row.groups + 1
        values: list[Sequence[str | None]] = [parts[at::step] for at in range(2, step)]
        return Split([*map(int, parts[1::step])], values, parts[::step])


def _filled(slot: Slot, unset: Sequence[str]) -> str:
    closing = "</v></c>" if slot.opening == "<v>" else "</t></is></c>"
    if not slot.has_formula:
        return f"{slot.kind}>{slot.opening}([^<]++){closing}"
    is_set = "" if '"str"' in slot.kind else f"(?!(?:{'|'.join(unset)})<)"
    return f"{slot.kind}>{_FORMULA}{slot.opening}{is_set}([^<]*+){closing}"
