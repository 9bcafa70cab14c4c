"""Which lines of a table's body make one row, where no rule says so."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from sayso.documents.pdf.tables.drawing_order import drawn_rows
from sayso.documents.pdf.tables.phrases import Phrase, TextRow

Record = list[TextRow]

_OPEN_ENDS = (",", "-", "/", "&", " and", " or", " of", " the", " to", " for", " in", " 및")
_OVERLAP = -0.15  # ems; a cell that is centred beside two lines lies half in each
_LEADING = 0.55  # the most that is usual between the lines of one cell
_BLANK_LINE = 0.8


def records_of(rows: Sequence[TextRow], parted: Sequence[bool]) -> list[Record]:
    """`parted` says of each row whether a rule lies above it. Phrases must know their columns."""
    spacing = _Spacing(rows)
    runs = [run for run in drawn_rows(rows) if not any(parted[run[1] : run.stop])]
    wrapped = {at for run in runs for at in run[1:]}
    starts = {run.start for run in runs if any(rows[at].phrases[0].first == 0 for at in run)}
    records: list[Record] = []
    bands: list[int] = []
    for at, row in enumerate(rows):
        following = rows[at + 1] if at + 1 < len(rows) else None
        is_open = at and not parted[at] and not (at in starts and _is_whole(records[-1]))
        if at in wrapped or (is_open and spacing.continues(records[-1], row, following)):
            records[-1].append(row)
        else:
            records.append([row])
            bands.append(bands[-1] + parted[at] if bands else 0)
    if not bands or bands[-1] < 2 or sum(map(_is_whole, records)) > 1.5 * (bands[-1] + 1):
        return records
    ruled: list[Record] = []  # nearly every row has a rule of its own, so the rest are wraps
    for _, band in groupby(zip(bands, records, strict=True), lambda pair: pair[0]):
        for at, (_, record) in enumerate(band):
            if at and not _stands_alone(ruled[-1], record):
                ruled[-1] += record
            else:
                ruled.append(record)
    return ruled


def _is_whole(record: Record) -> bool:
    cells = _last_phrases(record)
    return 0 in cells and len(cells) > 1


def _stands_alone(above: Record, record: Record) -> bool:
    cells, first = _last_phrases(above), record[0].phrases[0]
    if len(record) == len(record[0].phrases) == 1 and first.first:
        return False
    if any(_is_next_figure(cells, phrase) for row in record for phrase in row.phrases):
        return True
    is_sub_row = first.first and len(record[0].phrases) > 1 and first.text[0].isupper()
    if is_sub_row and first.first in cells and not _reads_on(cells[first.first], first):
        return True
    return first.first == 0 and 0 in cells and cells[0].is_bold != first.is_bold


def _last_phrases(record: Record) -> dict[int, Phrase]:
    return {
        column: phrase
        for row in record
        for phrase in row.phrases
        for column in range(phrase.first, phrase.last + 1)
    }


def _is_next_figure(cells: dict[int, Phrase], phrase: Phrase) -> bool:
    return phrase.is_figure and phrase.first in cells and cells[phrase.first].is_figure


def _gap(above: TextRow, row: TextRow) -> float:
    return (row.top - above.bottom) / row.size


class _Spacing:
    """How wide a table's columns are, and how far apart its rows."""

    def __init__(self, rows: Sequence[TextRow]) -> None:
        self._widths: dict[int, float] = {}
        for phrase in (p for row in rows for p in row.phrases if p.first == p.last):
            self._widths[phrase.first] = max(phrase.width, self._widths.get(phrase.first, 0))
        gaps = [(_gap(above, row), row) for above, row in pairwise(rows)]
        gaps = [(gap, row) for gap, row in gaps if gap > _OVERLAP]
        self._least = min((gap for gap, _ in gaps), default=0)
        full = [(gap, row.phrases) for gap, row in gaps if row.phrases[1:]]
        starts = [gap for gap, row in full if row[0].first == 0 and not row[0].text[0].islower()]
        self._usual = median(starts) if starts else -math.inf

    def continues(self, record: Record, row: TextRow, following: TextRow | None) -> bool:
        cells, gap = _last_phrases(record), _gap(record[-1], row)
        if any(_is_next_figure(cells, phrase) for phrase in row.phrases):
            return False
        if gap < _OVERLAP:
            return True
        if gap > min(_BLANK_LINE, self._least + 0.3):
            return False
        pairs = [(cells[p.first], p) for p in row.phrases if p.first in cells]
        if any(a.is_bold != b.is_bold or a.first < a.last or b.first < b.last for a, b in pairs):
            return False
        is_label_only = list(cells) == [0]
        if not pairs:
            return is_label_only and not cells[0].is_bold
        has_figures = any(p.is_figure and p.first not in cells for p in row.phrases)
        if gap < min(self._usual - 0.2, _LEADING) and not (is_label_only and cells[0].is_bold):
            return True
        if has_figures and any(cell.is_figure and cell.first for cell in cells.values()):
            return False
        if row.phrases[0].first:
            return all(self._is_full(*pair) or _reads_on(*pair) for pair in pairs)
        return self._label_wraps(record, row, following, pairs)

    def _label_wraps(
        self,
        record: Record,
        row: TextRow,
        following: TextRow | None,
        pairs: list[tuple[Phrase, Phrase]],
    ) -> bool:
        (above, label), start = pairs[0], record[0].phrases[0]
        if above.first or label.first or above.text.endswith(":"):
            return False
        after = following.phrases if following else []
        is_start = len(row.phrases) == 1 and label.text[0].isupper()
        if is_start and _is_whole(record) and after[1:] and after[0].text[0].islower():
            return False  # the first line of the next label
        is_full = self._is_full(above, label)
        if _reads_on(above, label) and not start.text[0].islower():
            return is_full or len(pairs) > 1 or above.width > self._widths[0] / 2
        if not is_full:
            return False
        # The second line of a label hangs in, and the next label stands out again.
        hangs = label.left > start.left + 0.3 * row.size
        is_last = following is None or following.left < label.left - 0.3 * row.size
        if len(pairs) > 1:
            return hangs and all(_reads_on(*pair) for pair in pairs[1:])
        is_long = len(above.words) > 2 and above.width > 0.75 * self._widths[0]
        if row.phrases[1:] and is_long and abs(label.left - start.left) < 1:
            return not above.is_bold  # the values stand beside the label's last line
        return (hangs and is_last) or (following is None and len(row.phrases) == 1)

    def _is_full(self, above: Phrase, below: Phrase) -> bool:
        """Whether the first word below had no room above. One word alone shows nothing."""
        needed = above.width + below.words[0].width + 0.3 * below.height
        return len(above.words) > 1 and needed > self._widths[above.first]


def _reads_on(above: Phrase, below: Phrase) -> bool:
    is_lower = below.text[0].islower() and (len(above.words) > 1 or not above.text[0].islower())
    is_open = above.text.endswith(_OPEN_ENDS) and any(map(str.isalpha, above.text))
    return is_lower or is_open or below.text[0] in "(&"
