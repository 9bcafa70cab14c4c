"""The names in a workspace, kept between requests and refreshed folder by folder."""

import math
import os
import re
import threading
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from sayso.contract.errors import SaysoError
from sayso.contract.language import Text
from sayso.planning.builtin.sounds import skeleton
from sayso.workspace.bounds import Bounds
from sayso.workspace.names import child, folded
from sayso.workspace.pacing import track_if_long
from sayso.workspace.view import View

WALK_SECONDS = 1.0
_QUICK_TO_SEARCH = 50_000  # characters
_SPACING = re.compile(r"[^\w\0./]+|_")
_UNSEARCHED = frozenset({"node_modules", "__pycache__", "site-packages"})
# A folder's time may be too coarse to show a change made just after it was listed.
_SETTLED_NANOSECONDS = 2_000_000_000


def squashed(text: str) -> str:
    """Folded, and without the spaces and signs that people leave out of a name."""
    return _SPACING.sub("", folded(text))


class _Listing(NamedTuple):
    modified: int | None
    names: list[str]
    folders: list[str]


class Names:
    """Every name found, `squashed`, in one string that is quick to search."""

    def __init__(self, listings: dict[str, _Listing], complete: bool) -> None:
        self.complete = complete
        self.listings = listings
        self._folders = list(listings)
        blocks = ["\0".join(["", *listing.names]) for listing in listings.values()]
        self._spaced = folded("/".join(blocks))
        blocks = _SPACING.sub("", self._spaced).split("/")
        self._starts = [0, *accumulate(map(len, blocks))]
        self._text = "".join(blocks) + "\0"

    def containing(self, part: str) -> Iterator[str]:
        """The paths whose squashed name contains `part`."""
        if len(self._text) > _QUICK_TO_SEARCH and part.isalpha() and part not in self.vocabulary:
            return
        block, counted_to, position = -1, 0, 0
        found = self._text.find(part)
        while found >= 0:
            found += part.startswith("\0")
            if (now := bisect_right(self._starts, found) - 1) != block:
                block, counted_to, position = now, self._starts[now], -1
            position += self._text.count("\0", counted_to, found)
            counted_to = found
            folder = self._folders[block]
            yield child(folder, self.listings[folder].names[position])
            found = self._text.find(part, self._text.index("\0", found))

    def called(self, name: str) -> Iterator[str]:
        """The paths that have this very name, in any case."""
        near = self.containing(f"\0{squashed(name)}\0")
        return (path for path in near if folded(os.path.basename(path)) == folded(name))

    def beneath(self, folder: str) -> Iterator[str]:
        if listing := self.listings.get(folder):
            yield from (child(folder, name) for name in listing.names)
            for inner in listing.folders:
                yield from self.beneath(inner)

    @cached_property
    def whole(self) -> set[str]:
        """Each squashed name, with and without its extension."""
        names = set(self._text.split("\0"))
        return names | {name.rpartition(".")[0] for name in names}

    @cached_property
    def vocabulary(self) -> str:
        """Each run of letters once. Names repeat their words, so this is far shorter than they."""
        return " ".join(set(re.findall(r"[a-z]+|[^\W\d_a-z]+", self._spaced)))

    @cached_property
    def words(self) -> list[str]:
        return re.findall(r"[a-z]{3,}|[가-힣]{2,}", self.vocabulary)

    @cached_property
    def words_by_sound(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for word in self.words:
            # 호텔 is also Hotels, and Junho is in 박준호.
            stem = word.removesuffix("s") if word.isascii() else word[1:] * (len(word) == 3)
            for form in filter(None, {word, stem}):
                groups.setdefault(skeleton(form), []).append(form)
        return groups


class _Index:
    def __init__(self) -> None:
        self._names = Names({}, complete=False)
        self._lock = threading.Lock()

    def refreshed(self, bounds: Bounds, starts: list[str], seconds: float) -> Names:
        with self._lock:
            old, listings = self._names.listings, {}
            view, waiting = View(bounds, guarded=True), deque(starts)
            deadline = time.monotonic() + seconds
            for _ in track_if_long(count(), Text("Looking", "찾는 중")):
                if not waiting or time.monotonic() > deadline:
                    break
                folder = waiting.popleft()
                if folder not in listings:
                    listings[folder] = _listed(view, folder, old.get(folder))
                    waiting += listings[folder].folders
            if listings.keys() == old.keys() and all(
                listing.names == old[folder].names for folder, listing in listings.items()
            ):
                old.update(listings)
                self._names.complete = not waiting
            else:
                self._names = Names(listings, complete=not waiting)
            return self._names


def _listed(view: View, folder: str, known: _Listing | None) -> _Listing:
    try:
        modified = os.stat(folder).st_mtime_ns
        if known and known.modified == modified:
            return known
        entries = view.children(folder)
    except (OSError, SaysoError):
        return _Listing(None, [], [])
    folders = [
        entry.path
        for entry in entries
        if entry.kind == "folder"
        and entry.name not in _UNSEARCHED
        and entry.path not in view.bounds.unwalked
    ]
    folders += view.bounds.inner_cloud_drives() if folder == view.bounds.home else []
    settled = time.time_ns() - modified > _SETTLED_NANOSECONDS
    return _Listing(modified if settled else None, [entry.name for entry in entries], folders)


@lru_cache(maxsize=4)
def _index_of(top: str) -> _Index:
    return _Index()


def names_around(bounds: Bounds, cwd: str, *, all_of_them: bool = False) -> Names:
    """Nearest first, for a second. If that is not enough, the result is not `complete`."""
    top = bounds.root or cwd
    return _index_of(top).refreshed(bounds, [cwd, top], math.inf if all_of_them else WALK_SECONDS)
