"""Tries a selection out: which files would it pick, and where should it look?"""

from dataclasses import dataclass

from msgspec import convert

from sayso.commands.framework.context import Context
from sayso.commands.framework.request import Request
from sayso.commands.framework.speech import Speech, Unclear, Values
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select
from sayso.contract.errors import Missing
from sayso.contract.language import tr
from sayso.planning.builtin.grounding import Scope
from sayso.workspace.entry import Entry

_KEYS = set(Selection.__struct_encode_fields__)


@dataclass(frozen=True)
class Picker:
    """For one request: the `places` that it names, and the `filters` that its conditions give."""

    request: Request
    speech: Speech
    scope: Scope
    places: list[str]
    filters: Values

    @property
    def is_deep(self) -> bool:
        return bool(self.filters.get("recursive", self.speech.deep))

    def entries(self, values: Values, *, deep: bool = False) -> list[Entry]:
        selection = convert({key: values[key] for key in values.keys() & _KEYS}, Selection)
        context = Context(self.scope.paths.view, self.scope.cwd, "planner", "")
        inside, deep = self.speech.takes == "place", deep or self.speech.deep
        try:
            return select(selection, context, look_inside=inside, recursive=deep, folders=inside)
        except Missing:
            return []

    def paths(self, values: Values, *, deep: bool = False) -> list[str]:
        return [entry.path for entry in self.entries(values, deep=deep)]

    def only(self, paths: list[str]) -> Values:
        if not paths:
            raise Unclear(tr("No file fits that.", "조건에 맞는 파일이 없습니다."), "file")
        return {"paths": self.scope.labels(list(dict.fromkeys(paths)))}

    def in_place(self, values: Values) -> Values:
        """`values` in the folder that was said, that is in focus, or that one is in."""
        scope = self.scope
        if self.places:
            return self.only(self.places) | values

        def fits(folder: str) -> bool:
            return bool(self.entries(self.only([folder]) | values | self.filters))

        if scope.focus not in ("", scope.cwd) and fits(scope.focus):
            is_on_screen = scope.last_command in ("ls", "find", "tree", "du")
            if self.speech.changes and not is_on_screen and fits(scope.cwd):
                question = tr("In which folder?", "어느 폴더에서요?")
                raise Unclear(question, "in", None, [[scope.focus], [scope.cwd]])
            return self.only([scope.focus]) | values
        # Someone who looks for a thing and does not say where may have lost it.
        is_lost = self.speech.verb == "find" and scope.cwd != scope.top and self.is_deep
        return self.only([scope.top if is_lost and not fits(scope.cwd) else scope.cwd]) | values
