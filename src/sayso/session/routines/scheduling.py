"""A request with a time that comes round is not run. The plan is to keep it as a routine."""

import re

from msgspec import structs

from sayso.commands.catalog.routine.schedule import KOREAN_WEEKDAYS, WEEKDAYS, parse_schedule
from sayso.commands.catalog.routine.store import file_called
from sayso.commands.common.recent_plans import remember
from sayso.commands.framework.context import Context
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.step import make_step
from sayso.contract.errors import Conflict, Missing, Refused
from sayso.contract.language import language_of, tr
from sayso.planning.reading import Reading, Situation
from sayso.session.conversation import Conversation, Origin, Topic
from sayso.session.routines.job_kinds import NO_JOBS
from sayso.session.routines.month_question import saving_reading
from sayso.session.routines.recording import recorded
from sayso.workspace.names import legal_name

_LONGEST_NAME = 40


def kept_for_later(
    reading: Reading, origin: Origin, talk: Conversation, situation: Situation
) -> Reading:
    """The requests stay under discussion, so the next line can still amend them."""
    if unfit := next((step for step in reading.steps if step.name in NO_JOBS), None):
        message = tr(
            f"A routine cannot do this: {unfit.line}", f"루틴으로 할 수 없는 일입니다: {unfit.line}"
        )
        return Reading("builtin", error=Refused(message, " ", rule_id="routine.unfit"))
    with view_for(situation.bounds, "planner") as view:
        context = Context(view, situation.cwd, "planner", "")
        name = origin.name or _unused(_name_for(origin, reading), context)
        error = rehearse(reading.steps, view, situation.cwd, "planner")[-1].error
    # That no file fits today says nothing about Friday.
    if error and not isinstance(error, Missing | Conflict):
        return Reading("builtin", error=error)
    topic = Topic(origin=origin, requests=reading.requests)
    draft = recorded(reading.steps, topic, talk, situation.bounds, situation.cwd)
    remember(context.scope, structs.replace(draft, is_draft=True))
    step = make_step("routine save", name=name, when=origin.schedule, draft=draft.id)
    today = "; ".join(one.explanation for one in reading.steps)
    note = tr(f"Today that would mean: {today}", f"오늘 기준으로는 이런 작업입니다: {today}")
    return structs.replace(
        saving_reading(step, situation),
        requests=reading.requests,
        chosen=reading.chosen,
        is_amended=reading.is_amended,
        notes=[*reading.notes, note],
    )


def _name_for(origin: Origin, reading: Reading) -> str:
    """It starts with its time, so that the same words without one still mean "now"."""
    said = origin.said[0][1] if origin.said else reading.steps[0].line
    words = re.sub(r" ?(?:좀 )?해? ?(?:줘|주세요|줄래)$|^please | please$", "", said)
    when = parse_schedule(origin.schedule)
    korean = language_of(said) == "ko"
    if len(when.weekdays) == 1:
        [day] = when.weekdays
        start = f"{KOREAN_WEEKDAYS[day]}요일" if korean else WEEKDAYS[day].title()
    elif when.day:
        start = "월간" if korean else "Monthly"
    else:
        start = "정기" if korean else "Regular"
    name = " ".join(re.sub(r"[^\w.-]+", " ", f"{start} {words}".replace("'s ", " ")).split())
    if len(name) > _LONGEST_NAME:
        name = re.sub(r"(?: (?:in|to|the|of|by|into|from))* \S*$", "", name[:_LONGEST_NAME])
    return legal_name(name)


def _unused(name: str, context: Context) -> str:
    number, free = 1, name
    while file_called(free, context):
        number += 1
        free = f"{name} {number}"
    return free
