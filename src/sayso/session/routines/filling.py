"""Fills the gaps of a kept command from today's reading of its words. Nothing else may change."""

import os
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from sayso.commands.catalog.routine.file import DATE, FILES, PREVIOUS, THOSE, Job
from sayso.commands.framework.context import Context
from sayso.commands.framework.request import OBJECTS
from sayso.commands.framework.speech import speeches
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.commands.selection.arguments import UNSET, Selection
from sayso.commands.selection.select import select
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.planning.builtin.planner import plan_requests
from sayso.planning.reading import Situation
from sayso.session.routines.idle_steps import NoFiles
from sayso.session.routines.job_kinds import SOURCES
from sayso.session.routines.outputs import Outputs
from sayso.session.routines.patterns import cue
from sayso.session.routines.recording import A_DATE
from sayso.session.routines.replaying import Unanswered, nothing_before, replayed
from sayso.workspace.names import is_within, lineage, split_path


class Filler:
    """For one step of a routine. `context` sees what the steps before it would do."""

    def __init__(self, job: Job, situation: Situation, context: Context, outputs: Outputs) -> None:
        self._outputs = outputs
        self._job, self._situation, self._context = job, situation, context
        self._within = [context.resolve(folder, follow=True) for folder in job.within]
        self._fresh: list[Step] = []

    def steps(self) -> list[Step]:
        job, situation = self._job, self._situation
        if not job.commands:
            return replayed(job, situation)
        if job.uses(THOSE) and not situation.last_paths:
            raise nothing_before()
        if job.said and job.uses(FILES, THOSE, DATE):
            if not job.uses(THOSE):
                situation = structs.replace(situation, last_paths=[], last_sources=[], recent=[])
            focus = self._within[0] if len(self._within) == 1 else ""
            situation = structs.replace(situation, focus=focus)
            try:
                self._fresh = replayed(job, situation)
            except Unanswered as asked:
                if self._found_none(asked, situation):
                    raise _no_files() from asked
                raise
        kept = [step for line in job.commands for step in parse_line(line)]
        return [filled for step in kept for filled in self._filled(step)]

    def _found_none(self, asked: Unanswered, situation: Situation) -> bool:
        """Whether the step's one sort of file was sought, and none is where it works."""
        question = asked.question
        if not (self._within and len(self._job.commands) == 1 and asked.requests):
            return False
        request = asked.requests[question.about]
        if question.role == "to":  # its words may fit only what the last run has put there
            meant = plan_requests([request.without("to").as_verb("rm")], situation).chosen
            return bool(meant) and self._are_all_elsewhere(meant)
        is_a_list = len(request.all(question.role)) > 1 or cue("listing").search(request.text)
        offered = [path for choice in question.choices for path in choice.paths]
        return question.role in OBJECTS and not is_a_list and self._are_all_elsewhere(offered)

    def _filled(self, kept: Step) -> Iterator[Step]:
        """A command that takes one file at a time gets a step for each."""
        alike = [step for step in self._fresh if step.command is kept.command]
        takes_each = kept.values.get("path") in (FILES, THOSE)
        if takes_each and not self._job.said and kept.values["path"] == THOSE:
            for name in map(self._context.label, self._situation.last_paths):
                yield make_step(kept.command.name, **kept.values | {"path": name})
            return
        if not alike:
            yield self._with_gaps_filled(kept, None)
        for fresh in alike if takes_each else alike[:1]:
            self._fresh.remove(fresh)
            yield self._with_gaps_filled(kept, fresh)

    def _with_gaps_filled(self, kept: Step, fresh: Step | None) -> Step:
        values = {name: self._value(kept, name, fresh) for name in kept.values}
        return make_step(kept.command.name, **values)

    def _value(self, step: Step, name: str, fresh: Step | None) -> Any:
        kept = step.values[name]
        items = kept if isinstance(kept, list) else [kept]
        if name in SOURCES and items in ([FILES], [THOSE]):
            names = [*map(self._context.label, self._files(step, name, items[0], fresh))]
            return names if isinstance(kept, list) else names[0]
        if kept == PREVIOUS:
            if not self._situation.recent:
                raise nothing_before()
            return self._situation.recent[-1]
        if not (gaps := str(kept).count(DATE)):
            return kept
        dates = [found[0] for found in A_DATE.finditer(str(fresh and fresh.values.get(name)))]
        if len(dates) != gaps:
            raise _another_job()
        for at, item in enumerate(items := [*items]):
            while DATE in item:
                items[at] = item = item.replace(DATE, dates.pop(0), 1)
        return items if isinstance(kept, list) else items[0]

    def _files(self, kept: Step, name: str, gap: str, fresh: Step | None) -> list[str]:
        if gap == THOSE and not self._job.said:
            return self._situation.last_paths
        if not (fresh and (named := fresh.values.get(name))):
            raise _another_job()
        paths = self._picked(kept, fresh) or [
            *map(self._context.resolve, named if isinstance(named, list) else [named])
        ]
        paths = [*dict.fromkeys(map(self._outputs.todays, paths))]
        if gap == FILES and len(self._job.commands) == 1 and self._are_all_elsewhere(paths):
            raise _no_files()
        earlier = {*self._situation.last_paths, *self._situation.last_sources}
        for path in paths:
            if earlier.isdisjoint(lineage(path)) if gap == THOSE else not self._is_in_place(path):
                label = self._context.label(path)
                raise Refused(
                    tr(
                        f"Today its words also fit {label}, which is not where it works.",
                        f"저장할 때와 다른 곳의 파일이 걸립니다: {label}.",
                    )
                )
        return paths

    def _are_all_elsewhere(self, paths: list[str]) -> bool:
        """As those that the last run moved away are. A folder above may still hold some."""
        holds_a_place = any(is_within(place, path) for path in paths for place in self._within)
        return not (holds_a_place or any(map(self._is_in_place, paths)))

    def _is_in_place(self, path: str) -> bool:
        """Files that came from one folder still do. Those from several may be anywhere between."""
        if len(self._within) == 1:
            return self._within[0] in (path, split_path(path)[0])
        return not self._within or is_within(path, os.path.commonpath(self._within))

    def _picked(self, kept: Step, fresh: Step) -> list[str]:
        """The files, if today the words come to conditions that the kept command lacks."""
        selection = fresh.arguments
        if not (isinstance(selection, Selection) and isinstance(kept.arguments, Selection)):
            return []
        applied = {name: UNSET[name] for name in kept.arguments.filters if name != "dated"}
        if not {*selection.filters} - applied.keys() - {"dated"}:
            return []
        speech = next(s for s in speeches().values() if s.command == fresh.command.name)
        found = select(
            structs.replace(selection, **applied),
            self._context,
            look_inside=speech.takes == "place",
            recursive=speech.deep,
        )
        if not found:
            raise _no_files()
        return [entry.path for entry in found]


def _no_files() -> NoFiles:
    return NoFiles(tr("No file fits that.", "조건에 맞는 파일이 없습니다."))


def _another_job() -> Refused:
    return Refused(
        tr(
            "Today its words do not come to the job that was kept.",
            "오늘은 이 말이 저장할 때와 다른 작업으로 읽힙니다.",
        )
    )
