"""A plan as a routine would keep it: its commands, with a gap for whatever its words worked out.

The commands have every amendment, answer and tick in them. Only files and dates are left open.
"""

import os
import re
import time
from contextlib import suppress
from typing import Any

from sayso.commands.catalog.routine.file import (
    DATE,
    FILES,
    PREVIOUS,
    THOSE,
    Job,
    Routine,
    routine_text,
)
from sayso.commands.common.recent_plans import RecentPlan, recent_plans
from sayso.commands.framework.request import OBJECTS, Request
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.contract.errors import SaysoError
from sayso.contract.language import Text
from sayso.session.conversation import Conversation, Origin, Topic
from sayso.session.routines.job_kinds import LOOKS, SOURCES
from sayso.workspace.bounds import Bounds
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, split_extension, split_path

A_DATE = re.compile(r"(?<!\d)20\d\d([-.]?)(?:0[1-9]|1[0-2])\1(?:[0-2]\d|3[01])(?!\d)")

_NAMES_ONLY = ("omit", "except")
_LONGEST = 100_000  # characters
_HOLDS_TEXT = Text(
    "sayso does not remember text that was written into a file",
    "파일에 적은 글은 기억하지 않습니다",
)
_ODD_NAMES = Text(
    "it names too many files, or one with a line break",
    "파일이 너무 많거나 이름에 줄바꿈이 있습니다",
)


def recorded(
    steps: list[Step], topic: Topic, talk: Conversation, bounds: Bounds, cwd: str
) -> RecentPlan:
    """To be called before the steps run, while their files are still where they name them."""
    origin, lines = topic.origin, [step.line for step in steps]
    plan = RecentPlan(id=os.urandom(6).hex(), time=time.time(), title="")
    plan.only_looks = all(step.name in LOOKS for step in steps)
    if any(step.name == "write" and step.outline != step.line for step in steps):
        plan.title, plan.obstacle = " && ".join(step.outline for step in steps), _HOLDS_TEXT
        return plan
    if origin.routine_text and lines == origin.planned:
        plan.title, plan.text = origin.routine, origin.routine_text
        return plan
    job = Job(commands=lines, folder=bounds.show(cwd) if bounds.root else "/")
    if origin.said or origin.routine:
        maker = _Generaliser(origin, topic.requests, talk, bounds, cwd)
        job.commands = _once_for_all_files([*map(maker.step, steps)])
        job.said, plan.is_frozen = origin.said, maker.is_frozen
        if job.uses(FILES, THOSE, DATE):
            job.picks, job.within = origin.picks, sorted(map(bounds.show, maker.within))
        plan.after = origin.after if job.uses(THOSE, PREVIOUS) else ""
    plan.title, plan.text = job.title[:200], routine_text(Routine(jobs=[job]))
    if len(plan.text) > _LONGEST or "\n" in "".join([*lines, job.title]):
        plan.text, plan.obstacle = "", _ODD_NAMES
    return plan


def _once_for_all_files(steps: list[Step]) -> list[str]:
    """A command that takes one file at a time stands once for however many there will be."""
    return [
        step.line
        for step, before in zip(steps, [None, *steps], strict=False)
        if step != before or step.values.get("path") not in (FILES, THOSE)
    ]


def points_back(request: Request) -> bool:
    """Whether it may be about the results before it: it says "those", or names nothing."""
    has_it = any(not phrase.paths for phrase in request.all("it"))
    return has_it or not request.all(*OBJECTS, "in")


class _Generaliser:
    """Leaves open only what the words gave and nobody changed by hand afterwards."""

    def __init__(
        self, origin: Origin, requests: list[Request], talk: Conversation, bounds: Bounds, cwd: str
    ) -> None:
        self.is_frozen = False
        self.within: set[str] = set()
        self._origin, self._bounds, self._cwd = origin, bounds, cwd
        self._requests, self._talk = requests, talk
        self._words = " ".join(words for _, words in origin.said)
        self._planned: list[Step] = []
        with suppress(SaysoError):
            if origin.can_be_replayed and origin.planned:
                self._planned = parse_line(" && ".join(origin.planned))

    def step(self, step: Step) -> Step:
        alike = (one for one in self._planned if one.command is step.command)
        planned = next(alike, None)
        if planned:
            self._planned.remove(planned)
        given = planned.values if planned else {}
        if given.keys() - step.values.keys():  # a condition was taken away, which the words have
            given.pop("paths", None)
        values = {
            name: self._value(step, name, value, value == given.get(name))
            for name, value in step.values.items()
        }
        if step.name == "cd":
            self._cwd = self._real(values.get("path", "."))
        return make_step(step.command.name, **values)

    def _value(self, step: Step, name: str, value: Any, is_as_said: bool) -> Any:
        if name in SOURCES and step.name not in ("mkdir", "cd", "write"):
            gap = self._gap(step, value if isinstance(value, list) else [value], is_as_said)
            return value if not gap else [gap] if isinstance(value, list) else gap
        if name == "line" and is_as_said and self._talk.recent[-1:] == [value]:
            if self._origin.after:
                return PREVIOUS
            self.is_frozen = True
        if name in _NAMES_ONLY:
            return value
        if isinstance(value, list):
            return [self._undated(one, is_as_said) for one in value]
        return self._undated(value, is_as_said)

    def _undated(self, value: object, is_as_said: bool) -> object:
        dates = [found[0] for found in A_DATE.finditer(value)] if isinstance(value, str) else []
        if all(one in self._words for one in dates):
            return value
        self.is_frozen |= not is_as_said
        return A_DATE.sub(DATE, str(value)) if is_as_said else value

    def _gap(self, step: Step, names: list[str], is_as_said: bool) -> str:
        """What stands for `names`, or nothing if the command keeps them."""
        paths = [self._real(name) for name in names]
        if all(map(self._is_spelled_out, names, paths)):
            return ""
        earlier = {*self._talk.results, *self._talk.sources}
        takes_results = self._origin.points_back and earlier.issuperset(paths)
        if len(paths) == 1 and os.path.isdir(paths[0]) and not takes_results:
            self.within.add(paths[0])
            return ""
        is_lost = not self._origin.after if takes_results else self._says_those(earlier, paths)
        if is_lost or not is_as_said:
            self.is_frozen = True
            return ""
        if takes_results:
            return THOSE
        if all(map(self._is_an_output, paths)):
            return ""  # by its name, as its words would also fit the outputs of earlier runs
        are_places = bool(getattr(step.arguments, "filters", None))
        self.within |= {p if are_places and os.path.isdir(p) else split_path(p)[0] for p in paths}
        return FILES

    def _is_an_output(self, path: str) -> bool:
        line = f"\nmakes: {self._bounds.show(path)}\n"
        return any(line in plan.text for plan in recent_plans(self._bounds.root or self._cwd))

    def _says_those(self, earlier: set[str], paths: list[str]) -> bool:
        """For "those, and also the memo": the words alone would not find them again."""
        return self._origin.points_back and not earlier.isdisjoint(paths)

    def _is_spelled_out(self, name: str, path: str) -> bool:
        if is_glob(name) and not os.path.lexists(path):
            return True
        if self._bounds.show(path) in self._origin.picks:
            return True
        whole = folded(split_path(path)[1])
        is_a_sort = any(request.all("all", "top") for request in self._requests)
        spellings = {whole} if is_a_sort else {whole, split_extension(whole)[0]}
        said = (p.plain for request in self._requests for p in request.all("file", "in", "old"))
        return not os.path.isdir(path) and any(
            folded(one).rpartition("/")[2] in spellings for one in said
        )

    def _real(self, name: str) -> str:
        start = (self._bounds.root or "") if name.startswith("/") else self._cwd + os.sep
        return os.path.normpath(start + name)
