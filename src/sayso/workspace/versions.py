"""Which of two versions is the older, by what their names say or else by when they were saved."""

from collections.abc import Sequence
from functools import cmp_to_key
from itertools import pairwise
from pathlib import PurePath
from typing import Literal, NamedTuple

from sayso.workspace.entry import Entry
from sayso.workspace.version_marks import Marks, marks_of

_ONE_SITTING = 60  # seconds; files that were copied or unpacked together differ by less
_HALF_A_YEAR = {"month": 6, "quarter": 2, "half": 0, "week": 26}


class Order(NamedTuple):
    old: Entry
    new: Entry
    told_by: Literal["name", "modified"]


def in_order(one: Entry, other: Entry) -> Order | None:
    """None where it cannot be told: the names contradict themselves, or nothing tells them apart.

    The names of the two count first, then those of the folders in which their paths differ.
    """
    for names in zip(_names(one), _names(other), strict=False):
        if (later := _later(*map(marks_of, names))) is None:
            return None
        if later:
            return Order(one, other, "name") if later > 0 else Order(other, one, "name")
    gap = other.modified - one.modified
    if abs(gap) < _ONE_SITTING:
        return None
    return Order(one, other, "modified") if gap > 0 else Order(other, one, "modified")


def oldest_first(entries: Sequence[Entry]) -> list[Entry] | None:
    """None unless each can be told to be older than the next."""

    def compare(one: Entry, other: Entry) -> int:
        order = in_order(one, other)
        return 0 if order is None else -1 if order.old is one else 1

    ordered = sorted(entries, key=cmp_to_key(compare))
    return ordered if all(compare(*pair) < 0 for pair in pairwise(ordered)) else None


def _names(entry: Entry) -> list[str]:
    return list(reversed(PurePath(entry.path).parts))


def _later(one: Marks, other: Marks) -> int | None:
    """1 if `other` is the later, -1 if `one` is, 0 if the names do not say, None if they clash."""
    is_numbered = bool(one.number and other.number)
    votes = {_sign(one.number, other.number) if is_numbered else 0, _by_period(one, other)} - {0}
    if votes:
        return votes.pop() if len(votes) == 1 else None
    if bool(one.number) != bool(other.number):
        numbered, plain = (one, other) if one.number else (other, one)
        # `v2` follows a name without a number, but may come before or after `final`.
        is_later = plain.stage < (0,) or (numbered.number >= (1, 1) and plain.stage[0] == 0)
        return _sign(one.number, other.number) if is_later else 0
    if by_stage := _sign(one.stage, other.stage):
        return by_stage
    is_counted = one.counter and other.counter and one.counter[0] == other.counter[0]
    return _sign(one.counter, other.counter) if is_counted else 0


def _by_period(one: Marks, other: Marks) -> int:
    for (unit, ours), (same, theirs) in zip(one.period, other.period, strict=False):
        if unit != same:
            return 0
        if ours != theirs:
            # Without a year, January may well follow December.
            is_far = unit == one.period[0][0] and abs(ours - theirs) > _HALF_A_YEAR.get(unit, 9999)
            return 0 if is_far else _sign((ours,), (theirs,))
    return 0


def _sign(one: tuple[object, ...], other: tuple[object, ...]) -> int:
    return (other > one) - (other < one)
