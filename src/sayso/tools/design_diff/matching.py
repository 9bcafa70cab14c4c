"""Which old item each new one was. Sheets, tables, columns, rows and paragraphs all go by this."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, compress
from typing import TypeVar

from sayso.tools.design_diff.sequences import common_blocks, longest_rise

Item = TypeVar("Item")
Traits = Callable[[Item], Iterable[Hashable]]
# How alike two items are, or 0 if they are not one. It is told whether they are in the same place.
Score = Callable[[Item, Item, bool], float]

NONE = -1
_TRAITS_TRIED = 3
_NEIGHBOURS = 2


class Matching:
    """`partners[new position]` is the old position, or NONE for an item that was added."""

    def __init__(self, partners: list[int], old_size: int) -> None:
        self.partners, self.old_size = partners, old_size

    @classmethod
    def of_equals(cls, old: Sequence[Hashable], new: Sequence[Hashable]) -> "Matching":
        """Equal items: in order where that can be, and else wherever they are."""
        if old == new:
            return cls(list(range(len(new))), len(old))
        partners = [NONE] * len(new)
        for start, new_start, size in common_blocks(old, new):
            partners[new_start : new_start + size] = range(start, start + size)
        steady = cls(partners, len(old))
        waiting: dict[Hashable, list[int]] = {}
        for at in reversed(steady.removed):
            waiting.setdefault(old[at], []).append(at)
        return steady.joined(
            (waiting[new[at]].pop(), at) for at in steady.added if waiting.get(new[at])
        )

    @cached_property
    def added(self) -> list[int]:
        return [at for at, partner in enumerate(self.partners) if partner == NONE]

    @cached_property
    def removed(self) -> list[int]:
        return _without(self.old_size, self.partners)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return [(old, new) for new, old in enumerate(self.partners) if old != NONE]

    @cached_property
    def successors(self) -> dict[int, int]:
        """By old position, the new one."""
        return dict(self.pairs)

    @cached_property
    def steady(self) -> list[int]:
        """The new positions of as many items as can be said not to have moved."""
        return longest_rise(self.partners)

    @cached_property
    def moved(self) -> list[int]:
        if len(self.steady) + len(self.added) == len(self.partners):
            return []
        return _without(len(self.partners), chain(self.steady, self.added))

    def _gap_of_old(self, old: int) -> int:
        return bisect_left(self.steady, old, key=self.partners.__getitem__)

    def left_at(self, old: int) -> int:
        """The new position before which a removed item stood."""
        gap = self._gap_of_old(old)
        return self.steady[gap - 1] + 1 if gap else 0

    def steps(self) -> Iterator[tuple[int, int]]:
        """Every item of both, as they would stand side by side."""
        gone = [(self.left_at(old), old) for old in reversed(self.removed)]
        for new, old in enumerate(self.partners):
            while gone and gone[-1][0] <= new:
                yield gone.pop()[1], NONE
            yield old, new
        yield from ((old, NONE) for _, old in reversed(gone))

    def joined(self, pairs: Iterable[tuple[int, int]]) -> "Matching":
        partners = self.partners.copy()
        for old, new in pairs:
            partners[new] = old
        return self if partners == self.partners else Matching(partners, self.old_size)

    def with_similar(
        self,
        removed: Sequence[Item],
        added: Sequence[Item],
        traits: Traits[Item],
        score: Score[Item],
    ) -> "Matching":
        """Pair what is left, best first. The items are those at `self.removed` and `self.added`.

        Each is tried with a few only: its neighbours, and those that share its rarest traits.
        """
        if not (removed and added):
            return self
        taken: dict[int, int] = {}
        given = set()
        for *_, other, at in sorted(self._offers(removed, added, traits, score)):
            if other not in taken and at not in given:
                taken[other] = at
                given.add(at)
        if not taken:
            return self
        moved = set(self._joined_left(taken.items()).moved)
        # A pair that crosses others was not in place after all, and must hold without that.
        return self._joined_left(
            (other, at)
            for other, at in taken.items()
            if self.added[at] not in moved or score(removed[other], added[at], False)
        )

    def _joined_left(self, pairs: Iterable[tuple[int, int]]) -> "Matching":
        return self.joined((self.removed[other], self.added[at]) for other, at in pairs)

    def _offers(
        self,
        removed: Sequence[Item],
        added: Sequence[Item],
        traits: Traits[Item],
        score: Score[Item],
    ) -> Iterator[tuple[float, bool, int, int, int]]:
        """Possible pairs, which sort best first, and end in their positions among those left."""
        holders: dict[Hashable, list[int]] = {}
        for at, item in enumerate(removed):
            for trait in set(traits(item)):
                holders.setdefault(trait, []).append(at)
        old_gaps = [self._gap_of_old(old) for old in self.removed]
        new_gaps = [bisect_left(self.steady, new) for new in self.added]
        for at, (item, gap) in enumerate(zip(added, new_gaps, strict=True)):
            first, end = bisect_left(old_gaps, gap), bisect_left(old_gaps, gap + 1)
            opposite = first + at - bisect_left(new_gaps, gap)
            shared = sorted(filter(None, map(holders.get, traits(item))), key=len)
            tried: set[int] = set()
            for group in (range(first, end), *shared[:_TRAITS_TRIED]):
                middle = bisect_left(group, opposite)
                tried.update(group[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS + 1])
            for other in tried:
                is_near = old_gaps[other] == gap
                if likeness := score(removed[other], item, is_near):
                    yield -likeness, not is_near, abs(other - opposite), other, at


def _without(size: int, taken: Iterable[int]) -> list[int]:
    free = [True] * (size + 1)  # the last one takes NONE
    for at in taken:
        free[at] = False
    return list(compress(range(size), free))


def match(
    old: Sequence[Item],
    new: Sequence[Item],
    identity: Callable[[Item], Hashable],
    traits: Traits[Item],
    score: Score[Item],
) -> Matching:
    equal = Matching.of_equals([*map(identity, old)], [*map(identity, new)])
    removed, added = [old[at] for at in equal.removed], [new[at] for at in equal.added]
    return equal.with_similar(removed, added, traits, score)


def overlap(ours: frozenset[Hashable], theirs: frozenset[Hashable]) -> float:
    """How much of the smaller set is in the other, a little less where their sizes differ."""
    shared = len(ours & theirs)
    return shared and 0.8 * shared / min(len(ours), len(theirs)) + 0.2 * shared / len(ours | theirs)


def text_likeness(old: str, new: str) -> float:
    from rapidfuzz.distance import Indel

    longest = 4_000  # of each end; the measure takes the square of the length
    ends = (text[:longest] + text[longest:][-longest:] for text in (old, new))
    return float(Indel.normalized_similarity(*ends))
