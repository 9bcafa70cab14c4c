"""Reads a line that is about routines, before any planner: a name is the user's own word."""

import re
import time
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from sayso.commands.catalog.routine import months
from sayso.commands.catalog.routine.saving import jobs_done
from sayso.commands.catalog.routine.store import find_file, key_of, name_of, new_path, routine_files
from sayso.commands.framework.context import Context
from sayso.commands.framework.rehearsal import view_for
from sayso.commands.framework.speech import speeches
from sayso.commands.framework.step import make_step, parse_line
from sayso.contract.errors import Refused, SaysoError
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.index import names_around, squashed
from sayso.planning.builtin.quantities import count_in
from sayso.planning.reading import Question, Reading, Situation
from sayso.session.conversation import Topic
from sayso.session.routines.month_question import saving_reading
from sayso.session.routines.patterns import KNOWN, caught, cue, pattern
from sayso.session.routines.times import Scheduled, scheduled
from sayso.workspace.names import nfc

ASKS_NAME = "routine name"  # the role of the question

_SITTING_SECONDS = 3_600  # a longer pause ends "everything I just did"
_QUOTES = "\"'“”‘’`"
_MOST_WORDS_IN_A_NAME = 4
_COUNTS = {"both": 2, "둘": 2, "셋": 3, "넷": 4}


def read_routine_line(
    line: str, situation: Situation, topic: Topic, read_job: Callable[[str], Reading]
) -> Reading | None:
    """None leaves the line to the planner. `read_job` plans words that are to be scheduled."""
    line = " ".join(nfc(line).split()).rstrip(" .!?~^")
    reader = _Reader(situation, topic)
    if reading := reader.about_a_routine(line):
        return reading
    if said := scheduled(line, situation):
        return reader.on_a_schedule(said, read_job)
    return reader.answer(line) or reader.saving(line)


def _command(name: str, /, **values: Any) -> Reading:
    return Reading("exact", [make_step(f"routine {name}", **values)])


class _Reader:
    def __init__(self, situation: Situation, topic: Topic) -> None:
        self._situation, self._topic = situation, topic
        with view_for(situation.bounds, "planner") as view:
            context = Context(view, situation.cwd, "planner", "")
            self._scope = context.scope
            try:
                self._known = {key_of(name): name for name in map(name_of, routine_files(context))}
            except (SaysoError, OSError):
                self._known = {}

    def about_a_routine(self, line: str) -> Reading | None:
        """To list them, or to do something with one that exists."""
        topic, says_routine = self._topic, bool(cue("routine").search(line))
        is_an_answer = topic.role == ASKS_NAME or (topic.role and key_of(line) in self._known)
        if topic.status == "asked" and is_an_answer:
            return None
        if says_routine and pattern("line", "list").fullmatch(line) and not self._is_a_file(line):
            return _command("list")
        for name, rest in self._named_in(line):
            if not says_routine and _is_a_verb(name):
                continue
            for rule in ("append", "unschedule", "skip", "remove", "rename", "show", "run"):
                # "월말마감 지워줘" is about the folder of that name, if there is one.
                is_a_file = (
                    rule in ("remove", "rename", "show")
                    and not says_routine
                    and self._is_a_file(name)
                )
                if not is_a_file and (
                    found := pattern("line", rule, is_known=True).fullmatch(rest)
                ):
                    return self._do(rule, name, found)
            if reading := _for_a_month(name, rest) or self._rescheduled(name, rest):
                return reading
        return self._missing(line) if says_routine else None

    def _named_in(self, line: str) -> Iterator[tuple[str, str]]:
        """Each routine that `line` names, the longest first, and the line with a mark for it."""
        for key in sorted(filter(None, self._known), key=len, reverse=True):
            spelled = re.compile(r"[\s_-]*".join(map(re.escape, key)), re.IGNORECASE)
            if key in key_of(line) and KNOWN not in line and spelled.search(line):
                yield self._known[key], spelled.sub(KNOWN, line, count=1)

    def _do(self, rule: str, name: str, found: re.Match[str]) -> Reading:
        if rule == "append":
            return self._save(name=name, append=True, last=self._count(found))
        if rule == "rename":
            return self._rename(name, (caught(found, "new") or "").strip(_QUOTES))
        if rule == "unschedule":
            return _command("schedule", name=name, when="never")
        return _command(rule, name=name)

    def _rescheduled(self, name: str, line: str) -> Reading | None:
        found = pattern("line", "reschedule", is_known=True).fullmatch(line)
        said = found and scheduled(f"{caught(found, 'when')} {KNOWN}", self._situation)
        if not said or said.job != KNOWN:
            return None
        return _command("schedule", name=name, when=said.when.written)

    def _rename(self, name: str, new: str) -> Reading:
        """The planner would take `.routine` for a part of the name, and drop it."""
        bounds, cwd = self._situation.bounds, self._situation.cwd
        with view_for(bounds, "planner") as view:
            context = Context(view, cwd, "planner", "")
            paths = [context.label(find_file(name, context).path)]
            to = context.label(new_path(new, context))
        return Reading("exact", [make_step("mv", paths=paths, to=to)])

    def _missing(self, line: str) -> Reading | None:
        """A routine that does not exist is reported so, and no file is taken in its place."""
        if pattern("line", "save_unnamed").fullmatch(line):
            return None
        for rule in ("remove", "show", "run"):
            found = pattern("line", rule).fullmatch(line)
            name = (found and caught(found, "name")) or ""
            before, _, after = line.partition(name) if name else ("", "", "")
            # "루틴 폴더 만들어줘" has the word before what could be a name.
            is_called_so = cue("routine").match(after.lstrip()) or "routine " in before.lower()
            if is_called_so and self._may_be_a_name(name, line):
                return _command("show" if rule == "remove" else rule, name=name.strip(_QUOTES))
        return None

    def _may_be_a_name(self, name: str, line: str) -> bool:
        is_saving = pattern("line", "save").fullmatch(line) or lexicon.within("job", name)
        is_file = cue("not_a_name").search(name) or self._is_a_file(
            f"{name} routine", f"{name}루틴"
        )
        return len(name.split()) <= 2 and not (is_saving or is_file or _has_a_verb(name))

    def _is_a_file(self, *spellings: str) -> bool:
        whole = names_around(self._situation.bounds, self._situation.cwd).whole
        return any(squashed(one) in whole - {"routines"} for one in spellings)

    def saving(self, line: str) -> Reading | None:
        if not cue("may_save").search(line):
            return None
        if found := pattern("line", "save_unnamed").fullmatch(line):
            return self._save(last=self._count(found))
        if (found := pattern("line", "save").fullmatch(line)) and (
            name := self._name_to_save(found)
        ):
            return self._save(name=name, last=self._count(found))
        return None

    def _name_to_save(self, found: re.Match[str]) -> str:
        name = (caught(found, "name") or "").strip(_QUOTES)
        says_routine = cue("routine").search(found.string.replace(name, "", 1))
        return name if says_routine or self._is_for_a_routine(name, found) else ""

    def _is_for_a_routine(self, name: str, found: re.Match[str]) -> bool:
        """Without the word, "save that as X" is about a file unless nothing else can be meant."""
        words = [name, *name.split()[-1:]]
        if cue("not_a_name").search(name) or any(map(lexicon.kind_of, words)):
            return False
        if caught(found, "vague") is None:
            return len(name.split()) <= _MOST_WORDS_IN_A_NAME
        recent = self._situation.recent if self._topic.status == "ran" else []
        has_changed = recent and parse_line(recent[-1])[0].may_change_files
        is_made = re.search("make|turn|만들어", found.string, re.IGNORECASE)
        is_a_file = any(map(self._is_a_file, name.split()))
        return bool(has_changed and len(name.split()) <= 2 and not (is_made or is_a_file))

    def _count(self, found: re.Match[str]) -> int:
        if said := caught(found, "count"):
            return _COUNTS.get(said.lower()) or count_in(f"{said.lower()} 개") or 1
        if not caught(found, "all") and not re.search(r"(?:these|those) \w+s\b", found.string):
            return 1
        count, later = 0, time.time()
        is_of_today = re.search("오늘|today", found.string)
        for plan in reversed(jobs_done(self._scope)):
            is_earlier = later - plan.time > _SITTING_SECONDS or plan.time < self._situation.since
            if date.fromtimestamp(plan.time) != date.today() if is_of_today else is_earlier:
                break
            count, later = count + 1, plan.time
        return max(count, 1)

    def _save(self, **values: Any) -> Reading:
        if self._topic.status == "waiting" and not self._topic.lines[0].startswith("routine "):
            message = tr(
                "Only a plan that has run can be kept.",
                "실행한 작업만 루틴으로 저장할 수 있습니다.",
            )
            return Reading("builtin", error=Refused(message, " ", rule_id="request.chat"))
        step = make_step("routine save", **{"name": "?"} | values)
        if "name" in values or not jobs_done(self._scope):
            return saving_reading(step, self._situation)
        text = tr("What shall the routine be called?", "루틴 이름을 무엇으로 할까요?")
        return Reading("exact", [step], question=Question(text, role=ASKS_NAME))

    def answer(self, line: str) -> Reading | None:
        if self._topic.status != "asked" or self._topic.role != ASKS_NAME:
            return None
        found = cue("only_name").match(line)
        name = ((found and caught(found, "name")) or "").strip(_QUOTES)
        is_a_job = len(name.split()) > _MOST_WORDS_IN_A_NAME or re.search("줘$|세요$", name)
        if is_a_job or not name:
            return None
        values = parse_line(self._topic.lines[0])[0].values | {"name": name}
        return saving_reading(make_step("routine save", **values), self._situation)

    def on_a_schedule(self, said: Scheduled, read_job: Callable[[str], Reading]) -> Reading | None:
        when, job, name = said.when.written, said.job, ""
        if given := cue("name_given").search(job):
            job, name = job[: given.start()], (caught(given, "name") or "").strip(_QUOTES)
        bare = cue("reminder").sub("", job).strip()
        for known, rest in self._named_in(bare):
            if pattern("line", "run", is_known=True).fullmatch(rest):
                return _command("schedule", name=known, when=when)
        if (found := pattern("line", "save").fullmatch(job)) and (
            called := self._name_to_save(found)
        ):
            return self._save(name=called, last=self._count(found), when=when)
        if found := cue("this_job").fullmatch(bare):
            return self._the_job_at_hand(when, name, found)
        reading = read_job(job)
        is_a_search = any(request.verb in ("find", "grep") for request in reading.requests[-1:])
        if is_a_search and not said.is_plainly_a_time:
            return None  # the words may be what is looked for
        reading.schedule, reading.said, reading.name = when, job, name
        return reading

    def _the_job_at_hand(self, when: str, name: str, found: re.Match[str]) -> Reading:
        """The plan that waits, the routine that was just kept, or else the last plan."""
        topic, recent = self._topic, self._situation.recent
        if topic.status == "waiting" and topic.origin.routine:
            return _command("schedule", name=topic.origin.routine, when=when)
        if topic.status == "waiting" and not topic.lines[0].startswith("routine "):
            steps = parse_line(" && ".join(topic.lines))
            return Reading(
                topic.planner, steps, requests=topic.requests, chosen=topic.chosen,
                is_amended=True, schedule=when, name=name,
            )  # fmt: skip
        if topic.status == "waiting" and topic.lines[0].startswith("routine save"):
            return _command("save", **parse_line(topic.lines[0])[0].values | {"when": when})
        if recent and recent[-1].startswith(("routine save", "routine show", "routine schedule")):
            return _command("schedule", name=parse_line(recent[-1])[0].values["name"], when=when)
        return self._save(when=when, last=self._count(found), **{"name": name} if name else {})


def _for_a_month(name: str, line: str) -> Reading | None:
    if not (said := cue("for_month").search(line)):
        return None
    words = caught(said, "month") or ""
    rule = next((r for r in ("last", "this") if cue(f"month_{r}").search(words)), words)
    month, rest = months.month_named(rule, date.today()), line[: said.start()] + line[said.end() :]
    if month is None or not pattern("line", "run", is_known=True).fullmatch(rest):
        return None
    return _command("run", name=name, month=months.spelled(month))


def _is_a_verb(name: str) -> bool:
    """A file that was received must not take over a line such as "undo" or "되돌려"."""
    takeover = (speeches()[verb].words for verb in ("undo", "redo", "help", "history"))
    return any(re.match(words, name.lower()) for words in takeover)


def _has_a_verb(name: str) -> bool:
    verbs = filter(None, (speech.own_words for speech in speeches().values()))
    return len(name.split()) > 1 and any(re.match(words, name.lower()) for words in verbs)
