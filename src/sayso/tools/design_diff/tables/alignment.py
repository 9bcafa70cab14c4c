"""Two versions of a table, with their columns and rows paired."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import polars as pl

from sayso.tools.design_diff.content import Position, Records
from sayso.tools.design_diff.matching import Matching
from sayso.tools.design_diff.tables import columns
from sayso.tools.design_diff.tables.keys import (
    Key,
    inferred_key,
    named_key,
    profile_key,
    running_numbers,
)
from sayso.tools.design_diff.tables.rows import match_rows, pairs_of

_COLUMNS_TRIED = 3


class Alignment:
    def __init__(self, old: Records, new: Records, key_names: Sequence[str]) -> None:
        self.old, self.new = old, new
        self.columns = columns.by_name(old, new)
        self._choose_key(key_names)
        unsettled = not self.key.strict or (key_names and not self.has_named_key)
        if unsettled and self.columns.added and self.columns.removed:  # the key may be renamed
            self.columns = columns.by_values(self.columns, old, new)
            self._choose_key(key_names)
        compared = [pair for pair in self.columns.pairs if pair not in self.running]
        self.rows: Matching = match_rows(old, new, compared, self.key, self.running)
        self.columns = columns.by_cells(self.columns, old, new, self.paired_rows)

    def _choose_key(self, names: Sequence[str]) -> None:
        old, new, pairs = self.old, self.new, self.columns.pairs
        given = named_key(old, new, pairs, names)
        self.has_named_key = given is not None
        given = given or profile_key(old, new, pairs)
        counters = running_numbers(old, new, pairs) if len(pairs) > 1 else []
        self.running = [pair for pair in counters if not given or pair not in given.columns]
        self.key: Key = given or inferred_key(old, new, [p for p in pairs if p not in counters])

    @cached_property
    def paired_rows(self) -> pl.DataFrame:
        return pairs_of(self.rows)

    def repeated_keys(self) -> dict[str, str]:
        """Each key that several rows of one version share, with a place in the new version."""
        found: dict[str, str] = {}
        for table, side in ((self.new, 1), (self.old, 0)) if self.key.columns else ():
            keyed = [pair[side] for pair in self.key.columns]
            if not table.repeats(keyed):
                continue
            later = table.hashes(keyed).is_first_distinct().not_().arg_true().to_list()
            for row, cells in zip(later, table.take(later), strict=True):
                if key := " / ".join(filter(None, (cells[at] for at in keyed))):
                    found.setdefault(
                        key, table.place(row, keyed[0]) if side else self.new.header_place()
                    )
        return found

    def distinct_key(self) -> list[str]:
        """The names of the key and of one more column, if those tell all rows apart."""
        others = (p for p in self.columns.pairs if p not in (*self.key.columns, *self.running))
        for extra in islice(others, _COLUMNS_TRIED):
            ours, theirs = zip(*self.key.columns, extra, strict=True)
            if not (self.old.repeats(ours) or self.new.repeats(theirs)):
                return [self.new.names[at] for at in theirs]
        return []

    def follow(self, position: Position) -> Position | None:
        """Where a cell of the old table is now. The row of a whole column is -1."""
        old, new = self.old, self.new
        row, column = position
        at = bisect_left(old.columns, column)
        if at not in self.columns.successors or old.columns[at] != column:
            return None
        column = new.columns[self.columns.successors[at]]
        if row in (-1, old.top):
            return (new.top if row >= 0 else row), column
        at = bisect_left(old.rows, row)
        if row < old.top or at == len(old.rows) or not new.rows:
            return None
        now = self.rows.successors.get(at, min(self.rows.left_at(at), len(new.rows) - 1))
        return new.rows[now], column
