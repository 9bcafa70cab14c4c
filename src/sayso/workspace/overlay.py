"""The real tree with pending changes laid over it. Nothing here writes or judges."""

import errno
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import takewhile

from sayso import system
from sayso.workspace.entry import Entry, kind_of, listed_entry
from sayso.workspace.names import LONGEST_NAME, child, folded, lineage, nfc, split_path

_MISSES_BEFORE_LISTING = 200


class _Node:
    """An entry, and the names beneath it that were looked up or changed. None: not there."""

    __slots__ = ("children", "entry", "ignores_case", "listing", "misses", "spellings")

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.children: dict[str, _Node | None] = {}
        self.ignores_case: bool | None = None
        self.misses = 0  # names that were looked for on disk in vain
        self.listing: set[str] | None = None  # what is on disk, once there were many of those
        self.spellings: dict[str, list[str]] | None = None

    def spelled_like(self, name: str) -> list[str]:
        """The stored names that count as `name`. There are several only for twins."""
        assert self.spellings is not None
        return self.spellings.setdefault(folded(name) if self.ignores_case else nfc(name), [])

    def clone(self) -> "_Node":
        top = _Node(self.entry)
        waiting = [(self, top)]
        while waiting:
            node, twin = waiting.pop()
            for name, inner in node.children.items():
                twin.children[name] = copied = inner and _Node(inner.entry)
                if inner and copied:
                    waiting.append((inner, copied))
        return top


class Overlay:
    def __init__(self) -> None:
        self.altered: set[str] = set()  # the real folders whose listing would change
        self._roots: dict[str, _Node] = {}
        self._folders: dict[str, _Node] = {}
        self._vacant = ""  # placing one file asks about its new path several times

    def entry(self, path: str) -> Entry | None:
        node = self._node(path)
        if node is None:
            return None
        if node.entry.path != path:
            node.entry = node.entry.at(path, split_path(path)[1])
        return node.entry

    def children(self, path: str, named: Callable[[str], bool] | None = None) -> list[Entry]:
        """Files that are not `named` may be left out, which spares making their entries."""
        folder = self._folder(path)
        if folder is None:
            return []
        prefix, known, origin = child(path, ""), folder.children, folder.entry.origin
        entries = [node.entry.at(prefix + name, name) for name, node in known.items() if node]
        if origin is None:
            return entries
        _check_reach(origin)
        with os.scandir(system.reachable(origin)) as listing:
            real: Iterable[os.DirEntry[str]] = listing
            if named:
                real = [f for f in listing if named(f.name) or f.is_dir(follow_symlinks=False)]
            source = child(origin, "")
            return entries + [
                listed_entry(
                    at := prefix + found.name, at if origin == path else source + found.name, found
                )
                for found in real
                if found.name not in known
            ]

    def occupant(self, path: str) -> Entry | None:
        if path == self._vacant:
            return None
        folder, name = split_path(path)
        if stored := name and self.stored_name(folder, name):
            return self.entry(child(folder, stored))
        self._vacant = path
        return None

    def stored_name(self, path: str, name: str) -> str | None:
        """The name in the folder `path` that counts as `name`, spelled as it is stored."""
        folder = self._folder(path)
        if folder is None:
            return None
        if folder.ignores_case is None:
            folder.ignores_case = system.IGNORES_CASE or self._ignores_case(path)
        if not folder.ignores_case:
            if self._child(folder, name):
                return name
            if name.isascii():
                return None
        if folder.spellings is None:
            try:
                entries = self.children(path)
            except OSError:  # a folder that may be passed through but not listed
                return name if self._child(folder, name) else None
            folder.spellings = {}
            for entry in entries:
                folder.spelled_like(entry.name).append(entry.name)
        stored = folder.spelled_like(name)
        return name if name in stored else min(stored, default=None)

    def _ignores_case(self, path: str) -> bool:
        """A USB drive may, on any system. A folder that cannot show it is like the one above."""
        for place in lineage(path):
            folder = self._folder(place)
            assert folder is not None
            if folder.ignores_case is not None:
                return folder.ignores_case
            if folder.entry.origin == place:
                shown = _shows_ignoring_case(place)
                if shown is not None or os.path.ismount(place):
                    return bool(shown)
        return False

    def create(self, entry: Entry) -> None:
        self._set(entry.path, _Node(entry))

    def copy(self, path: str, to: str) -> None:
        node = self._node(path)
        self._set(to, node and node.clone())

    def move(self, path: str, to: str | None) -> None:
        node = self._node(path)
        self._set(path, None)
        if node and node.entry.kind == "folder":
            self._folders.clear()
        if to is not None:
            self._set(to, node)

    def _set(self, path: str, node: _Node | None) -> None:
        above, name = split_path(path)
        folder = self._folder(above)
        assert folder is not None
        folder.children[name], self._vacant = node, ""
        if folder.entry.origin is not None:
            self.altered.add(folder.entry.origin)
        if folder.spellings is not None:
            stored = folder.spelled_like(name)
            stored[:] = [other for other in stored if other != name] + ([name] if node else [])

    def _node(self, path: str) -> _Node | None:
        above, name = split_path(path)
        if not name:
            return self._roots.setdefault(path, _Node(Entry(path, path, "folder", path)))
        folder = self._folder(above)
        return folder and self._child(folder, name)

    def _folder(self, path: str) -> _Node | None:
        node = self._folders.get(path)
        if node is None:
            # From the top down, as recursion would not reach the bottom of a deep tree.
            for place in reversed([*takewhile(lambda p: p not in self._folders, lineage(path))]):
                node = self._node(place)
                if node is None or node.entry.kind != "folder":
                    return None
                self._folders[place] = node
        return node

    def _child(self, folder: _Node, name: str) -> _Node | None:
        if name in folder.children or folder.entry.origin is None:
            return folder.children.get(name)
        if folder.listing is not None and name not in folder.listing:
            return None
        origin = child(folder.entry.origin, name)
        try:
            status = os.lstat(system.reachable(origin))
        except FileNotFoundError:
            folder.children[name] = None
            folder.misses += 1
            if folder.misses == _MISSES_BEFORE_LISTING and folder.ignores_case is False:
                with suppress(OSError):
                    folder.listing = set(os.listdir(folder.entry.origin))
            return None
        except (OSError, ValueError):
            return None
        node = folder.children[name] = _Node(Entry(origin, name, kind_of(status), origin, status))
        return node


def _check_reach(folder: str) -> None:
    """A folder can still be listed when the paths in it are too long to be looked at."""
    stored = os.fsencode(folder)
    left = system.LONGEST_PATH - len(stored)
    if left <= LONGEST_NAME and any(len(name) >= left for name in os.listdir(stored)):
        raise OSError(errno.ENAMETOOLONG, os.strerror(errno.ENAMETOOLONG), folder)


def _shows_ignoring_case(folder: str) -> bool | None:
    """Whether a name in `folder` is also found in the other case. None if no name has letters."""
    stored = os.fsencode(folder)
    try:
        with os.scandir(stored) as listing:
            other = next((f.name.swapcase() for f in listing if f.name.swapcase() != f.name), None)
        if other is None:
            return None
        return os.path.lexists(os.path.join(stored, other)) and other not in os.listdir(stored)
    except OSError:
        return None
