"""What is unticked: items, and things inside the folders that are items."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.session.editing.items import Item
from sayso.workspace.changes import Staged, Trash
from sayso.workspace.names import is_within, lineage, split_path
from sayso.workspace.view import View


class Ticks:
    """`items` are those of the plan with everything ticked. Paths are real."""

    def __init__(self, items: list[Item], off: Iterable[str] = ()) -> None:
        self.items = items
        self.off = set(off)
        self._by_key = {item.key: item for item in items}

    def holder(self, path: str) -> Item | None:
        """The item that is a folder with `path` inside it."""
        above = (self._by_key.get(folder) for folder in lineage(split_path(path)[0]))
        return next((item for item in above if item and item.splits), None)

    def set(self, path: str, is_on: bool, view: View) -> None:
        """`path` is an item, something in one, or a folder that items leave or arrive in."""
        keys = self._meant(path, view)
        inner = {one for one in self.off - self._by_key.keys() if not keys.isdisjoint(lineage(one))}
        self.off -= inner
        if not is_on:
            self.off |= {key for key in keys if key in self._by_key or not self._is_off(key)}
            return
        self.off -= keys
        for key in keys - self._by_key.keys():
            self._open_down_to(key, view)

    def left_out(self, view: View) -> Iterator[Item]:
        """Each unticked thing, with the change that it would have had."""
        yield from (item for item in self.items if item.key in self.off)
        for path in self.off - self._by_key.keys():
            if (holder := self.holder(path)) and (entry := view.entry(path)):
                change = structs.replace(holder.staged.change, path=path)
                if not isinstance(change, Trash):
                    to = holder.staged.destination + path[len(holder.key) :]
                    change = structs.replace(change, to=to)
                is_folder = entry.kind == "folder"
                staged = Staged(change, is_folder, *view.measure(entry))
                yield Item(path, holder.step, staged, "picked", is_folder)

    def _is_off(self, path: str) -> bool:
        return not self.off.isdisjoint(lineage(path))

    def _meant(self, path: str, view: View) -> frozenset[str]:
        if path in self._by_key or (self.holder(path) and view.entry(path)):
            return frozenset({path})
        keys = frozenset(
            item.key
            for item in self.items
            if is_within(item.key, path) or is_within(item.staged.destination, path)
        )
        if keys:
            return keys
        for item in self.items:  # the new place of something inside a folder that moves
            if item.splits and is_within(path, to := item.staged.destination):
                return frozenset({item.key + path[len(to) :]})
        raise cannot_leave_out(view.bounds.show(path))

    def _open_down_to(self, path: str, view: View) -> None:
        """Each unticked folder above `path` gives way to the other things in it."""
        way = list(lineage(path))
        for folder in reversed(way[1:]):
            if folder in self.off:
                self.off.remove(folder)
                self.off |= {entry.path for entry in view.children(folder, hidden=True)}
        self.off.discard(path)


def cannot_leave_out(name: str) -> Refused:
    return Refused(
        tr(f"This cannot be left out on its own: {name}", f"이것만 따로 뺄 수는 없습니다: {name}"),
        tr("Say in words what should change.", "바꿀 점을 말로 적어 주세요."),
        rule_id="edit.refused",
    )
