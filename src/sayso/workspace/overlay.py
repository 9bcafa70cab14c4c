"""The real tree with pending changes laid over it. Nothing here writes or judges."""

import os
from collections.abc import Callable, Iterable

from sayso.workspace.entry import Entry, kind_of, listed_entry
from sayso.workspace.names import IGNORES_CASE, child, identity, split_path


class _Node:
    """An entry, and the names beneath it that were looked up or changed. None: not there."""

    __slots__ = ("children", "entry", "spellings")

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.children: dict[str, _Node | None] = {}
        self.spellings: dict[str, str] | None = None

    def clone(self) -> "_Node":
        twin = _Node(self.entry)
        twin.children = {name: node and node.clone() for name, node in self.children.items()}
        return twin


class Overlay:
    def __init__(self) -> None:
        self.altered: set[str] = set()  # the real folders whose listing would change
        self._roots: dict[str, _Node] = {}
        self._folders: dict[str, _Node] = {}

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
        with os.scandir(origin) as listing:
            real: Iterable[os.DirEntry[str]] = listing
            if named:
                real = [f for f in listing if named(f.name) or f.is_dir(follow_symlinks=False)]
            return entries + [
                listed_entry(found.path if origin == path else prefix + found.name, found)
                for found in real
                if found.name not in known
            ]

    def stored_name(self, path: str, name: str) -> str | None:
        """The name in the folder `path` that counts as `name`, spelled as it is stored."""
        folder = self._folder(path)
        if folder is None:
            return None
        if not IGNORES_CASE:
            if self._child(folder, name):
                return name
            if name.isascii():
                return None
        if folder.spellings is None:
            try:
                folder.spellings = {identity(e.name): e.name for e in self.children(path)}
            except OSError:  # a folder that may be passed through but not listed
                return name if self._child(folder, name) else None
        return folder.spellings.get(identity(name))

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
        folder.children[name] = node
        if folder.entry.origin is not None:
            self.altered.add(folder.entry.origin)
        if folder.spellings is not None:
            if node:
                folder.spellings[identity(name)] = name
            elif folder.spellings.get(identity(name)) == name:
                del folder.spellings[identity(name)]

    def _node(self, path: str) -> _Node | None:
        above, name = split_path(path)
        if not name:
            return self._roots.setdefault(path, _Node(Entry(path, path, "folder", path)))
        folder = self._folder(above)
        return folder and self._child(folder, name)

    def _folder(self, path: str) -> _Node | None:
        node = self._folders.get(path)
        if node is None:
            node = self._node(path)
            if node is None or node.entry.kind != "folder":
                return None
            self._folders[path] = node
        return node

    def _child(self, folder: _Node, name: str) -> _Node | None:
        if name in folder.children or folder.entry.origin is None:
            return folder.children.get(name)
        origin = child(folder.entry.origin, name)
        try:
            status = os.lstat(origin)
        except FileNotFoundError:
            folder.children[name] = None
            return None
        except (OSError, ValueError):
            return None
        node = folder.children[name] = _Node(Entry(origin, name, kind_of(status), origin, status))
        return node
