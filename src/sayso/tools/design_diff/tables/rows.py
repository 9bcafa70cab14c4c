"""Which old row each new one was: by key, and else by what is in it."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from operator import eq

import polars as pl
from msgspec import Struct

from sayso.tools.design_diff.content import Records
from sayso.tools.design_diff.matching import NONE, Matching, text_likeness
from sayso.tools.design_diff.sequences import longest_rise
from sayso.tools.design_diff.spelling import rough
from sayso.tools.design_diff.tables.keys import ColumnPair, Key

_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.5, 0.7


class _Row(Struct, dict=True):
    key: tuple[str, ...]
    written: list[str]
    number: tuple[str, ...]

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """Seldom needed under a strict key, which tells most rows apart by itself."""
        return tuple(map(rough, self.written))


class _ColumnMatching(Matching):
    """Of rows that are all different. Polars does what takes a pass over every one of them."""

    def __init__(self, old: pl.Series, new: pl.Series) -> None:
        positions = old.to_frame("hash").with_row_index("old")
        joined = new.to_frame("hash").join(positions, "hash", "left", maintain_order="left")
        self.column = joined["old"]
        super().__init__(self.column.cast(pl.Int64).fill_null(NONE).to_list(), len(old))

    @cached_property
    def added(self) -> list[int]:
        return self.column.is_null().arg_true().to_list()

    @cached_property
    def removed(self) -> list[int]:
        free = pl.ones(self.old_size, pl.Boolean, eager=True)
        return free.scatter(self.column.drop_nulls(), False).arg_true().to_list()

    @cached_property
    def steady(self) -> list[int]:
        if self.column.drop_nulls().is_sorted():
            return self.column.is_not_null().arg_true().to_list()
        return longest_rise(self.partners)


def pairs_of(rows: Matching) -> pl.DataFrame:
    """The columns `old` and `new`, with a position in each table."""
    if isinstance(rows, _ColumnMatching):
        return rows.column.to_frame().with_row_index("new").drop_nulls()
    partners = pl.Series("old", rows.partners, pl.Int64)
    return partners.to_frame().with_row_index("new").filter(pl.col("old") != NONE)


def match_rows(
    old: Records,
    new: Records,
    columns: Sequence[ColumnPair],
    key: Key,
    running: Sequence[ColumnPair],
) -> Matching:
    def both(pairs: Sequence[ColumnPair]) -> tuple[pl.Series, pl.Series]:
        return old.hashes([a for a, _ in pairs]), new.hashes([b for _, b in pairs])

    telling = key.columns or columns
    ours, theirs = both(telling)
    if not (old.repeats([a for a, _ in telling]) or new.repeats([b for _, b in telling])):
        rows: Matching = _ColumnMatching(ours, theirs)
    else:
        if key.columns:  # rows that share a key are told apart by the rest of them
            shared = pl.concat(side.filter(side.is_duplicated()) for side in (ours, theirs))
            ours, theirs = (
                whole.zip_with(side.is_in(shared.implode()), side)
                for side, whole in zip((ours, theirs), both(columns), strict=True)
            )
        rows = Matching.of_equals(ours.to_list(), theirs.to_list())
    if not (rows.removed and rows.added):
        return rows

    def described(table: Records, side: int, positions: list[int]) -> list[_Row]:
        keyed, compared, counted = (
            [pair[side] for pair in pairs] for pairs in (key.columns, columns, running)
        )
        return [
            _Row(
                tuple([rough(cells[at]) for at in keyed]),
                [cells[at] for at in compared],
                tuple([cells[at] for at in counted]),
            )
            for cells in table.take(positions)
        ]

    return rows.with_similar(
        described(old, 0, rows.removed),
        described(new, 1, rows.added),
        lambda row: [row.key] if key.strict and any(row.key) else _traits(row),
        lambda a, b, in_place: _score(a, b, in_place, key.strict),
    )


def _traits(row: _Row) -> list[Hashable]:
    return [row.key, *(cell for cell in enumerate(row.cells) if cell[1])]


def _score(old: _Row, new: _Row, in_place: bool, strict: bool) -> float:
    same_key = old.key == new.key and any(old.key)
    if strict and old.key != new.key and any(old.key) and any(new.key):
        return 0
    equal, size = sum(map(eq, old.cells, new.cells)), len(old.cells)
    if "" in old.cells and "" in new.cells:
        empty = sum(not (a or b) for a, b in zip(old.cells, new.cells, strict=True))
        equal, size = equal - empty, size - empty
    if same_key:
        return 1 + equal / max(size, 1)
    if in_place and old.number and old.number == new.number:
        equal, size = equal + 1, size + 1
    likeness = equal / size if size else in_place
    if likeness >= (_ALIKE_IN_PLACE if in_place else _ALIKE_ELSEWHERE):
        return likeness
    if not (in_place and size == 1):
        return 0
    return _ALIKE_IN_PLACE * (text_likeness("".join(old.cells), "".join(new.cells)) >= 0.6)
