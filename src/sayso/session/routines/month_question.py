"""Before a routine is kept: shall a month in its names change with the calendar?"""

from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.planning.reading import Choice, Question, Reading, Situation
from sayso.session.answers import kind_of_reply
from sayso.session.conversation import Topic
from sayso.session.routines.patterns import cue

ASKS_MONTH = "routine month"  # the role of the question


def month_answer(topic: Topic, line: str) -> int | None:
    """The number of the choice that `line` picks, if the question is what a month becomes."""
    if topic.status != "asked" or topic.role != ASKS_MONTH or len(line.split()) > 6:
        return None
    for rule in ("fixed", "last", "this"):
        if cue(f"month_{rule}").search(line):
            return next(n for n, c in enumerate(topic.choices, 1) if f"--month {rule}" in c.line)
    return 1 if kind_of_reply(line) == "yes" or cue("month_varies").search(line) else None


def saving_reading(step: Step, situation: Situation) -> Reading:
    """If the steps name a month, it is asked first what that becomes."""
    with view_for(situation.bounds, "api") as view:
        [outcome] = rehearse([step], view, situation.cwd, "api")
    if not (offers := outcome.result.offers):
        return Reading("exact", [step])
    ways = [(offer.label, offer.values) for offer in offers]
    ways.append((tr("Leave it as it is", "그대로 두기"), {"month": "fixed"}))
    choices = [Choice(label, [make_step("routine save", **step.values | v)]) for label, v in ways]
    named = next(one.message for one in outcome.result.findings if one.rule_id == "routine.month")
    text = named + tr(" Shall it change with the month?", " 달이 바뀌면 함께 바꿀까요?")
    return Reading("exact", question=Question(text, choices, role=ASKS_MONTH))
