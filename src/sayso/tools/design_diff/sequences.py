"""What two sequences have in common, in time that grows with their length and not its square."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from operator import lt
from typing import NamedTuple

_WINDOW = 6_000  # two stretches of this length are aligned exactly, in a few milliseconds
_PHRASE = 24


class Block(NamedTuple):
    """`size` items that are equal, from `old` in the one sequence and `new` in the other."""

    old: int
    new: int
    size: int


def longest_rise(values: Sequence[int]) -> list[int]:
    """The positions of a longest increasing subsequence. Negative values take no part."""
    present = [value for value in values if value >= 0]
    if all(map(lt, present, islice(present, 1, None))):  # nothing has moved, as is usual
        return [at for at, value in enumerate(values) if value >= 0]
    tails: list[int] = []
    ends: list[int] = []
    before = [-1] * len(values)
    highest = last = -1
    for at, value in enumerate(values):
        if value > highest:
            before[at], highest, last = last, value, at
            tails.append(value)
            ends.append(at)
        elif value >= 0:
            length = bisect_left(tails, value)
            tails[length], ends[length] = value, at
            before[at] = ends[length - 1] if length else -1
            highest, last = tails[-1], ends[-1]
    chain = []
    while last >= 0:
        chain.append(last)
        last = before[last]
    return chain[::-1]


def common_blocks(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Block]:
    """Equal stretches, in the order of both."""
    codes: dict[Hashable, int] = {}
    ours, theirs = ([codes.setdefault(item, len(codes)) for item in side] for side in (old, new))
    anchors = []
    if len(ours) * len(theirs) > _WINDOW**2:
        anchors = _anchors(ours, theirs) or [
            block
            for block in _anchors(_phrases(ours), _phrases(theirs))
            if ours[block.old : block.old + block.size]
            == theirs[block.new : block.new + block.size]
        ]
    found = list(anchors)
    for left, right in gaps(anchors, len(ours), len(theirs)):
        found += _windowed(ours, theirs, left, right)
    return sorted(found)


def gaps(blocks: Sequence[Block], old_size: int, new_size: int) -> Iterator[tuple[range, range]]:
    """What lies between the blocks. One side of a gap may be empty."""
    left = right = 0
    for old, new, size in (*blocks, Block(old_size, new_size, 0)):
        if old > left or new > right:
            yield range(left, old), range(right, new)
        left, right = old + size, new + size


def _phrases(items: list[int]) -> list[int]:
    """A hash of the items from each position on, which is unique where single items are not."""
    return list(map(hash, zip(*(islice(items, at, None) for at in range(_PHRASE)), strict=False)))


def _anchors(old: list[int], new: list[int]) -> list[Block]:
    """Items that occur once on each side. A few would mislead, as they may be those that moved."""
    ours, theirs = Counter(old), Counter(new)
    where = {item: at for at, item in enumerate(old) if ours[item] == 1 == theirs[item]}
    partners = [where.get(item, -1) for item in new]
    chain = longest_rise(partners)
    if len(chain) * 20 < min(len(old), len(new)):
        return []
    starts = [
        at
        for at, new_at in enumerate(chain)
        if not at or (chain[at - 1], partners[chain[at - 1]]) != (new_at - 1, partners[new_at] - 1)
    ]
    return [
        Block(partners[chain[start]], chain[start], end - start)
        for start, end in zip(starts, [*starts[1:], len(chain)], strict=True)
    ]


def _windowed(old: list[int], new: list[int], left: range, right: range) -> Iterator[Block]:
    """The far half of a window is aligned again with the next, as its end is arbitrary."""
    while left and right:
        is_last = len(left) * len(right) <= _WINDOW**2
        ours, theirs = (left, right) if is_last else (left[:_WINDOW], right[:_WINDOW])
        blocks = _exact(old[ours.start : ours.stop], new[theirs.start : theirs.stop])
        near = [block for block in blocks if is_last or min(block[:2]) < _WINDOW // 2]
        yield from (Block(left.start + a, right.start + b, size) for a, b, size in near)
        if is_last:
            return
        a, b, size = near[-1] if near else (0, 0, 0)
        further = max(0, _WINDOW // 2 - max(a, b) - size)
        left, right = left[a + size + further :], right[b + size + further :]


def _exact(old: list[int], new: list[int]) -> list[Block]:
    """Among repeated items, edit distance keeps a changed one opposite the one that it was."""
    from rapidfuzz.distance import LCSseq, Levenshtein

    blocks = [Block(*found) for found in Levenshtein.editops(old, new).as_matching_blocks()[:-1]]
    for left, right in list(gaps(blocks, len(old), len(new))):
        if left and right:  # it may have passed over equal items, where that cost no more
            inner = LCSseq.editops(old[left.start : left.stop], new[right.start : right.stop])
            blocks += [
                Block(left.start + a, right.start + b, size)
                for a, b, size in inner.as_matching_blocks()[:-1]
            ]
    return sorted(blocks)
