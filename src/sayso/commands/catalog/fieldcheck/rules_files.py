"""Which rules file goes with a table, and where a table's draft goes."""

import os
import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from sayso.commands.framework.context import Context
from sayso.commands.framework.words import quote
from sayso.contract.errors import Conflict, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.documents.model import Source
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, folded, legal_name, split_path

if TYPE_CHECKING:
    from sayso.tools.fieldcheck.schema import RulesFile, Target

_SHARED_NAMES = ("rules.yaml", "rules.yml")


def finder(rules: Entry, context: Context) -> Callable[[str], Source]:
    """Paths in a rules file start from its folder, and are confined like any other."""
    folder = context.label(split_path(rules.path)[0])

    def find(path: str) -> Source:
        typed = posixpath.join(folder, path.replace("\\", "/")).removeprefix("./")
        return context.source(context.existing(path if os.path.isabs(path) else typed))

    return find


def described(target: "Target") -> str:
    return f"{target.file} ({target.table})" if target.table else target.file


class RulesFiles:
    """The rules files of `data`, or of its `table` if one is chosen."""

    def __init__(self, data: Entry, table: str, context: Context) -> None:
        self._data, self._table, self._context = data, table, context

    def load(self, typed: str) -> tuple[Entry, "RulesFile"] | None:
        """The file that is named. Or else the nearest one that is not for another table."""
        if typed:
            entry = self._context.existing(typed)
            return entry, self._read(entry)
        for entry in self._beside():
            book = self._read(entry)
            if not book.made_for or self.is_target(book.made_for, entry.path):
                return entry, book
        return None

    def draft(self, path: str) -> str:
        """The text of a draft that is to be kept at `path`."""
        from sayso.documents.tables import read_table
        from sayso.tools.fieldcheck.draft import draft

        table = read_table(self._context.source(self._data), self._table)
        return draft(table, self._data.name, self._target(path))

    def offers_without_rules(self) -> list[Offer]:
        """To keep the draft, or to borrow the rules of another table."""
        offers = [Offer(tr("Keep these rules", "이 규칙을 저장해 두기"), self.line("init"))]
        for entry in self._beside():
            if target := self._other_target(entry):
                name = described(target)
                label = tr(f"Check it by the rules for {name}", f"{name}의 규칙으로 검사하기")
                offers.append(Offer(label, values={"rules": self._context.label(entry.path)}))
        return offers

    def is_target(self, target: "Target", rules: str) -> bool:
        """Whether the rules at the path `rules` are for this file, and for no other table in it."""
        path = os.path.join(split_path(rules)[0], target.file.replace("\\", "/"))
        is_other_table = (
            self._table and target.table and folded(self._table) != folded(target.table)
        )
        return folded(os.path.normpath(path)) == folded(self._data.path) and not is_other_table

    def draft_path(self, typed: str) -> str:
        """Where a draft goes. It never takes the place of one for another table."""
        context = self._context
        if typed:
            path = context.resolve(typed, follow=True)
            if (old := context.view.occupant(path)) and (other := self._other_target(old)):
                raise self._taken(old, other)
            return path
        for entry in self._beside():
            if not self._other_target(entry):
                return entry.path
        is_taken = any(self._occupant(name) for name in (*_SHARED_NAMES, *self._own_names()))
        path = self.own_path() if is_taken else self._path(_SHARED_NAMES[0])
        return self.draft_path(context.label(path))

    def _target(self, rules: str) -> "Target":
        """What a draft at the path `rules` says that it is for."""
        from sayso.tools.fieldcheck.schema import Target

        file = self._data.path
        with suppress(ValueError):  # on another drive
            file = os.path.relpath(file, split_path(rules)[0])
        return Target(file=file.replace(os.sep, "/"), table=self._table)

    def own_path(self) -> str:
        return self._path(self._own_names()[0])

    def line(self, command: str, **options: str) -> str:
        """`fieldcheck COMMAND` on this table."""
        data = self._context.label(self._data.path)
        words = ["fieldcheck", command, quote(f"./{data}" if data.startswith("-") else data)]
        given = {**options, "table": self._table}.items()
        return " ".join([*words, *(f"--{key}={quote(value)}" for key, value in given if value)])

    def draft_offer(self, *, apart: bool = False) -> Offer:
        """With `apart`, the draft goes into a file of this table's own."""
        output = self._context.label(self.own_path()) if apart else ""
        label = tr("Draft rules from this table", "이 표를 보고 규칙 초안 만들기")
        return Offer(label, self.line("init", output=output))

    def _own_names(self) -> list[str]:
        name = self._data.name
        of_table = [f"{name}.{legal_name(self._table)}.rules.yaml"] if self._table else []
        return [*of_table, f"{name}.rules.yaml"]

    def _path(self, name: str) -> str:
        return child(split_path(self._data.path)[0], name)

    def _occupant(self, name: str) -> Entry | None:
        return self._context.view.occupant(self._path(name))

    def _beside(self) -> Iterator[Entry]:
        for found in filter(None, map(self._occupant, [*self._own_names(), *_SHARED_NAMES])):
            yield self._context.existing(self._context.label(found.path))

    def _read(self, entry: Entry) -> "RulesFile":
        from sayso.tools.fieldcheck.rulebook import load_rules

        return load_rules(self._context.source(entry))

    def _other_target(self, entry: Entry) -> "Target | None":
        """What the rules are for, if that is not just this table."""
        try:
            target = (
                None if self._context.view.is_folder(entry.path) else self._read(entry).made_for
            )
        except UsageError:  # no draft as it was written, so it is never replaced
            return None
        is_same = target and folded(target.table) == folded(self._table)
        return None if target and is_same and self.is_target(target, entry.path) else target

    def _taken(self, old: Entry, other: "Target") -> Conflict:
        label, target = self._context.label(old.path), described(other)
        return Conflict(
            tr(
                f"{label} holds the rules for {target}.", f"{label}에는 {target}의 규칙이 있습니다."
            ),
            tr("Choose another name.", "다른 이름을 쓰세요."),
            location=label,
            offers=[] if old.path == self.own_path() else [self.draft_offer()],
        )
