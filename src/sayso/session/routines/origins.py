"""Keeps the `Origin` of the plan under discussion, through its answers, amendments and edits."""

import os

from msgspec import structs

from sayso.commands.framework.step import Step
from sayso.planning.reading import Choice, Reading
from sayso.session.conversation import Conversation, Origin
from sayso.session.routines.recording import points_back
from sayso.workspace.bounds import Bounds


def after_line(talk: Conversation, line: str, reading: Reading) -> Origin:
    topic, words = talk.topic, " ".join((reading.said or line).split())
    answers_a_model = topic.status == "asked" and reading.planner in ("clova", "openai")
    if not (reading.is_amended or answers_a_model):
        origin = Origin(
            said=[("say", words)] if reading.planner != "exact" else [],
            can_be_replayed=reading.planner == "builtin",
            after=talk.results_of,
            points_back=any(map(points_back, reading.requests[:1])),
        )
    elif reading.schedule:  # the plan that waits, from now on
        return structs.replace(topic.origin, schedule=reading.schedule, name=reading.name)
    else:
        origin = _followed_up(talk, words, reading)
    origin.schedule = reading.schedule or origin.schedule
    origin.name = reading.name or origin.name
    origin.planned = [step.line for step in reading.steps]
    return origin


def _followed_up(talk: Conversation, words: str, reading: Reading) -> Origin:
    topic = talk.topic
    narrows = reading.chosen and {*reading.chosen} <= {*topic.chosen}
    key = "next" if topic.status == "ran" else "only" if narrows else "and"
    before = topic.origin.said or [("say", " && ".join(topic.lines or talk.recent[-1:])[:200])]
    # After a change, "it" is what that change made, which the words alone cannot bring back.
    takes_its_result = key == "next" and any(map(points_back, reading.requests))
    # Words cannot repeat what was changed by hand in between.
    is_edited = topic.lines != topic.origin.planned and topic.status == "waiting"
    return structs.replace(
        topic.origin,
        said=[*before, (key, words)],
        can_be_replayed=topic.origin.can_be_replayed
        and reading.planner == "builtin"
        and not (takes_its_result and not topic.origin.points_back)
        and not (is_edited and narrows and not topic.origin.schedule),
    )


def after_choice(talk: Conversation, choice: Choice, steps: list[Step], bounds: Bounds) -> Origin:
    """For an answer that settles a phrase, and so gives `steps`."""
    topic = talk.topic
    pick = pick_of(choice, topic.asked.choices, bounds)
    planned = [step.line for step in steps]
    return structs.replace(topic.origin, picks=[*topic.origin.picks, pick], planned=planned)


def pick_of(choice: Choice, choices: list[Choice], bounds: Bounds) -> str:
    """An answer in terms that hold for other files too: `anyway`, `all`, a file or a folder."""
    if not choice.paths:
        return "anyway"
    if len(choice.paths) > 1 and all({*other.paths} <= {*choice.paths} for other in choices):
        return "all"
    return bounds.show(os.path.commonpath(choice.paths))


def after_edit(talk: Conversation, steps: list[Step]) -> Origin:
    """Ticks and offers change a plan's arguments. Steps that do something else start anew."""
    origin = talk.topic.origin
    commands = {line.partition(" ")[0] for line in origin.planned}
    is_the_same_job = talk.topic.status != "ran" and all(step.name in commands for step in steps)
    return origin if is_the_same_job else Origin()
