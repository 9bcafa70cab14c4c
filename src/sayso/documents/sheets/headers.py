"""Which rows of a block of cells are its header, and what they call the columns."""

from functools import lru_cache
from itertools import compress

from sayso.documents.sheets.cell_kinds import are_periods, is_form_label, is_value, labelled
from sayso.documents.sheets.grid import Area, Grid

_SAMPLE_ROWS = 30
_MOST_HEADER_ROWS = 4
_MOST_FORM_ROWS = 40


class Cells:
    """A grid, and the questions about its rows that finding tables asks."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.merges = {
            (area.rows.start, area.columns.start): area
            for area in grid.merges
            if grid.text(area.rows.start, area.columns.start)
        }
        # Asked again about the same table at each gap in it.
        self._value_columns = lru_cache(16)(self._vote)
        self._header = lru_cache(16)(self._find_header)

    def filled(self, row: int, columns: range) -> dict[int, str]:
        rows = self.grid.rows
        cells = rows[row][columns.start : columns.stop] if row < len(rows) else ()
        return dict(compress(zip(columns, cells, strict=False), cells))

    def span(self, row: int, column: int) -> Area:
        return self.merges.get((row, column)) or Area(
            range(row, row + 1), range(column, column + 1)
        )

    def is_names(self, row: int, columns: range) -> bool:
        """Whether the row could name columns."""
        texts = list(self.filled(row, columns).values())
        values = [text.strip() for text in texts if is_value(text)]
        return bool(texts) and (not values or are_periods(values))

    def value_columns(self, rows: range, columns: range) -> frozenset[int]:
        """The columns that hold mostly numbers, dates or codes."""
        return self._value_columns(rows[:_SAMPLE_ROWS], columns)

    def _vote(self, rows: range, columns: range) -> frozenset[int]:
        votes: dict[int, int] = {}
        for row in rows:
            for column, text in self.filled(row, columns).items():
                votes[column] = votes.get(column, 0) + (1 if is_value(text) else -1)
        return frozenset(column for column, vote in votes.items() if vote > 0)

    def heads(self, row: int, body: range, columns: range) -> bool:
        """Whether the row has names where `body` has values, which only a header does."""
        named = self.filled(row, columns).keys()
        return self.is_names(row, columns) and bool(named & self.value_columns(body, columns))

    def is_form(self, rows: range, columns: range) -> bool:
        """Whether the rows are labels, each with its value to the right."""
        if len(rows) > _MOST_FORM_ROWS:
            return False
        lines = [list(labelled(self.filled(row, columns))) for row in rows]
        labels = [label for line in lines for label, _, _ in line]
        values = [value for line in lines for _, _, value in line]
        if not any(values) or any(map(is_value, labels)) or 2 * labels.count("") > len(lines):
            return False
        # The first row proves little: a column may be called `작성자` too.
        telling = [label for line in lines[len(lines) > 1 :] for label, _, _ in line]
        if 3 * sum(map(is_form_label, telling)) >= len(telling) > 0:
            return not any(map(is_form_label, values)) and any(value for *_, value in lines[0])
        return max(map(len, lines)) == 1 and any(is_value(value) for *_, value in lines[0])

    def header(self, rows: range, columns: range) -> range:
        """The header of a block. What stands above it is not of the table; it may be empty."""
        return self._header(rows[: 2 * _SAMPLE_ROWS], columns)

    def _find_header(self, rows: range, columns: range) -> range:
        sample = rows[:_SAMPLE_ROWS]
        counts = [len(self.filled(row, columns)) for row in sample]
        widest = max(counts)
        top = next(
            (
                row
                for row, count in zip(sample, counts, strict=True)
                if count >= min(widest, 2)
                and (2 * count > widest or self._is_short_header(row, rows, columns))
                and not self._is_preamble(row, rows, columns)
            ),
            rows.start,
        )
        if top > rows.start and self._groups(top - 1, rows, columns):
            top -= 1
        if self._is_data(top, range(top + 1, rows.stop), columns):
            return range(top, top)
        bottom = top
        while bottom - top < _MOST_HEADER_ROWS - 1 and self._groups(bottom, rows, columns, top):
            bottom += 1
        return range(top, bottom + 1)

    def _is_short_header(self, row: int, rows: range, columns: range) -> bool:
        """It names groups of columns, or only some of the columns of the data right below it."""
        below = range(row + 1, rows.stop)
        return self._groups(row, rows, columns) or (
            self.heads(row, below, columns) and self._is_data(row + 1, below[1:], columns)
        )

    def _is_preamble(self, row: int, rows: range, columns: range) -> bool:
        """`작성자 | 홍길동` with no empty row between it and the header."""
        texts = list(self.filled(row, columns).values())
        below = range(row + 1, rows.stop)
        if len(texts) % 2 or any(map(is_value, texts[::2])) or any(map(is_form_label, texts[1::2])):
            return False
        is_known = all(map(is_form_label, texts[::2]))
        return (is_known or any(map(is_value, texts))) and any(
            self.is_names(later, columns)
            and len(self.filled(later, columns)) > len(texts) - is_known
            and (is_known or self.heads(later, range(later + 1, rows.stop), columns))
            for later in below[:8]
        )

    def _is_data(self, row: int, body: range, columns: range) -> bool:
        if self.is_names(row, columns):
            return False
        filled = self.filled(row, columns)
        typed = self.value_columns(body, columns) & filled.keys()
        return all(is_value(filled[column]) for column in typed) and bool(typed or not body)

    def _groups(self, row: int, rows: range, columns: range, top: int | None = None) -> bool:
        """Whether the row names groups of the columns that the next row names."""
        upper, lower = self.filled(row, columns), self.filled(row + 1, columns)
        if row + 2 > rows.stop or len(lower) < 2 or not self.is_names(row + 1, columns):
            return False
        for column in upper:
            span = self.span(row, column).columns
            under = sum(at in span for at in lower)
            if under > 1:  # a merge over all of them, or from the corner, is a title
                return len(upper) > 1 or column > columns.start or top not in (None, row)
        if any(self.span(row, column).rows.stop > row + 1 for column in upper):
            return True
        # Saved as CSV, a merge leaves its name and then blanks.
        names = list(lower.values())
        return (
            len(upper) > 1
            and self.is_names(row, columns)
            and any(at in lower and at + 1 in lower and at + 1 not in upper for at in upper)
            and (len(set(names)) < len(names) or min(upper) < min(lower))
            and self.heads(row + 1, range(row + 2, rows.stop), columns)
        )

    def column_names(self, header: range, columns: range) -> list[str]:
        levels: list[list[str]] = [[] for _ in columns]
        for row in header:
            filled, group, reach = self.filled(row, columns), "", 0
            for column, names in zip(columns, levels, strict=True):
                if column in filled:
                    group, merge = " ".join(filled[column].split()), self.merges.get((row, column))
                    reach = merge.columns.stop if merge else columns.stop
                    names.append(group)
                elif column < reach and self._named_below(row, column, header):
                    names.append(group)
                else:
                    reach = 0
        return [" ".join(filter(None, dict.fromkeys(names))) for names in levels]

    def _named_below(self, row: int, column: int, header: range) -> bool:
        return any(self.grid.text(lower, column) for lower in header if lower > row)
