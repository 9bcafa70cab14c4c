"""Progress for work that is nearly always over at once, and may be done thousands of times."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import TypeVar

from sayso.contract.language import Text
from sayso.contract.progress import track

Item = TypeVar("Item")

_UNTRACKED = 300


def track_if_long(items: Iterator[Item], label: Text) -> Iterator[Item]:
    def rest() -> Iterator[Item]:
        for item in items:
            yield from track(chain([item], items), str(label))

    return chain(islice(items, _UNTRACKED), rest())
