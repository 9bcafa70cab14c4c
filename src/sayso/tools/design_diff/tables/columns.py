"""Which old column each new one was: by name, and else by what is in it."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

import polars as pl

from sayso.documents.marks import unmarked
from sayso.documents.tables.model import fold
from sayso.tools.design_diff.content import Records
from sayso.tools.design_diff.matching import NONE, Matching, overlap, text_likeness

_SAMPLE = 300


class _Column(NamedTuple):
    name: str
    values: frozenset[Hashable]


def identities(table: Records) -> list[str]:
    return [
        table.column_roles.get(at) or fold(unmarked(name)) for at, name in enumerate(table.names)
    ]


def by_name(old: Records, new: Records) -> Matching:
    """A name that is repeated or missing tells nothing, unless the whole header is the same."""
    ours, theirs = identities(old), identities(new)
    counts = Counter(ours) | Counter(theirs)
    where = {name: at for at, name in enumerate(ours) if name and counts[name] == 1}
    partners = range(len(ours)) if ours == theirs else (where.get(name, NONE) for name in theirs)
    return Matching(list(partners), len(ours))


def by_values(columns: Matching, old: Records, new: Records) -> Matching:
    """Before the rows are paired, only a column of nearly distinct values can be recognised."""

    def described(table: Records, at: int) -> _Column:
        values = table.cells.to_series(at).drop_nulls().unique()
        telling = 2 * len(values) > max(table.cells.height, 2)
        sample = values.sort().head(_SAMPLE) if telling else ()
        return _Column(fold(table.names[at]), frozenset(sample))

    return columns.with_similar(
        [described(old, at) for at in columns.removed],
        [described(new, at) for at in columns.added],
        lambda column: column.values,
        lambda a, b, _: likeness if (likeness := overlap(a.values, b.values)) >= 0.6 else 0,
    )


def by_cells(columns: Matching, old: Records, new: Records, rows: pl.DataFrame) -> Matching:
    """The columns that agree on the paired `rows`."""
    sample = rows.gather_every(rows.height // _SAMPLE + 1)

    def described(table: Records, side: str, at: int) -> _Column:
        cells = enumerate(table.cells.to_series(at).gather(sample[side]))
        return _Column(fold(table.names[at]), frozenset(cell for cell in cells if cell[1]))

    return columns.with_similar(
        [described(old, "old", at) for at in columns.removed],
        [described(new, "new", at) for at in columns.added],
        lambda column: [column.name, *column.values],
        _score,
    )


def _score(old: _Column, new: _Column, in_place: bool) -> float:
    filled = max(len(old.values), len(new.values))
    agreement = len(old.values & new.values) / filled if filled else 0.5 * in_place
    if old.name == new.name and (old.name or in_place):
        return 1 + agreement
    if agreement >= (0.5 if in_place else 0.7):
        return agreement
    is_renamed = in_place and agreement >= 0.25 and text_likeness(old.name, new.name) >= 0.6
    return agreement if is_renamed else 0
