"""Pairs records that are alike but for their dates, which may be some days apart."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import polars as pl

Dated = tuple[int, int]  # a record's day and its row
MayPair = Callable[[int, int], bool]  # takes a row of each table


class NearPairs(NamedTuple):
    rows: pl.DataFrame  # `row` of the first table and `row_right` of the second
    doubtful: list[int]  # rows of the first whose pair a record that is left over would fit too


def any_pair(own: int, other: int) -> bool:
    return True


def pair_near(
    first: pl.DataFrame, second: pl.DataFrame, days: int, may_pair: MayPair = any_pair
) -> NearPairs:
    """Each frame has `row`, `day`, and the columns that must be equal."""
    equal = [name for name in first.columns if name not in ("row", "day")]
    own, other = (
        frame.drop_nulls().sort("day", "row").group_by(equal or pl.lit(0)).agg("day", "row")
        for frame in (first, second)
    )
    groups = own.join(other, on=own.columns[:-2]).select("day", "row", "day_right", "row_right")
    is_single = (pl.col("row").list.len() == 1) & (pl.col("row_right").list.len() == 1)
    singles = groups.filter(is_single).select(pl.all().list.first())
    singles = singles.filter((pl.col("day") - pl.col("day_right")).abs() <= days)
    if may_pair is not any_pair:
        singles = allowed(singles, may_pair)
    pairs: list[tuple[int, int]] = []
    doubtful: list[int] = []
    for own_days, own_rows, other_days, other_rows in groups.filter(~is_single).iter_rows():
        left = list(zip(own_days, own_rows, strict=True))
        right = list(zip(other_days, other_rows, strict=True))
        found = _in_order(left, right, days)
        if not (found and all(may_pair(one[1], its[1]) for one, its in found)):
            found = list(_nearest_first(left, right, days, may_pair))
        pairs += [(one[1], its[1]) for one, its in found]
        doubtful += _doubtful(left, right, found, days, may_pair)
    more = pl.DataFrame(pairs, {"row": pl.Int64, "row_right": pl.Int64}, orient="row")
    return NearPairs(pl.concat([singles.select("row", "row_right"), more]), doubtful)


def allowed(pairs: pl.DataFrame, may_pair: MayPair) -> pl.DataFrame:
    flags = map(may_pair, pairs["row"], pairs["row_right"])
    return pairs.filter(pl.Series(list(flags), dtype=pl.Boolean))


def _in_order(left: list[Dated], right: list[Dated], days: int) -> list[tuple[Dated, Dated]]:
    """If that pairs them all, as with a daily charge that is always booked two days late."""
    pairs = list(zip(left, right, strict=False))
    fits = len(left) == len(right) and all(abs(one[0] - its[0]) <= days for one, its in pairs)
    return pairs if fits else []


def _nearest_first(
    left: list[Dated], right: list[Dated], days: int, may_pair: MayPair
) -> Iterator[tuple[Dated, Dated]]:
    waiting: dict[int, deque[Dated]] = defaultdict(deque)
    for record in right:
        waiting[record[0]].append(record)
    widest = max(left[-1][0] - right[0][0], right[-1][0] - left[0][0])
    for gap in range(min(days, widest) + 1):
        unpaired = []
        for record in left:
            those = (
                its for day in (record[0] + gap, record[0] - gap) for its in waiting.get(day, ())
            )
            if its := next((its for its in those if may_pair(record[1], its[1])), None):
                waiting[its[0]].remove(its)
                yield record, its
            else:
                unpaired.append(record)
        left = unpaired


def _doubtful(
    left: list[Dated],
    right: list[Dated],
    pairs: list[tuple[Dated, Dated]],
    days: int,
    may_pair: MayPair,
) -> Iterator[int]:
    """A pair of one day is in no doubt."""
    own_spare = _by_day(set(left) - {one for one, _ in pairs})
    other_spare = _by_day(set(right) - {its for _, its in pairs})

    def near(spare: dict[int, list[int]], day: int) -> Iterator[int]:
        return (row for its, rows in spare.items() if abs(its - day) <= days for row in rows)

    for (day, row), (its_day, its_row) in pairs:
        if day != its_day and (
            any(may_pair(spare, its_row) for spare in near(own_spare, its_day))
            or any(may_pair(row, spare) for spare in near(other_spare, day))
        ):
            yield row


def _by_day(records: set[Dated]) -> dict[int, list[int]]:
    rows = defaultdict(list)
    for day, row in records:
        rows[day].append(row)
    return rows
