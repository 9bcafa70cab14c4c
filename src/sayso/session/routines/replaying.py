"""Says a step's words again, with its answers and amendments, to learn today's files and dates."""

from functools import partial

from msgspec import structs

from sayso.commands.catalog.routine.file import Job
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.request import Request
from sayso.commands.framework.step import Step, check_request
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.planning.builtin.planner import plan_requests, read_builtin
from sayso.planning.reading import Question, Reading, Situation
from sayso.session.conversation import KeptChoice, Topic
from sayso.session.follow_ups import meanings
from sayso.session.routines.idle_steps import NoFiles
from sayso.session.routines.origins import pick_of
from sayso.session.routines.recording import points_back


class NoResults(NoFiles):
    """The step takes the results of the one before it, which has none."""


class Unanswered(Refused):
    """Today the words come to a question, which a routine cannot ask."""

    def __init__(self, question: Question, requests: list[Request]) -> None:
        choices = ", ".join(choice.label for choice in question.choices[:3])
        super().__init__(f"{question.text} ({choices})" if choices else question.text)
        self.question, self.requests = question, requests


def replayed(job: Job, situation: Situation) -> list[Step]:
    """Only the built-in planner reads them. What it would have to ask is raised instead."""
    reading = Reading("builtin")
    for key, words in job.said:
        check_request(words)
        before, topic = reading, _topic(reading, key, situation)
        reading = read_builtin(words, structs.replace(situation, follow=partial(meanings, topic)))
        if key == "say" and not situation.last_paths and _says_those(reading, job):
            raise nothing_before()
        is_amended = reading.is_amended
        reading = _answered(reading, job, situation)
        is_wider = key == "only" and before.chosen and not {*reading.chosen} <= {*before.chosen}
        if key != "say" and not reading.error and (is_wider or not is_amended):
            if before.question:
                raise Unanswered(before.question, before.requests)
            raise Refused(
                tr(
                    f'"{words}" no longer fits what was said before it.',
                    f'"{words}": 앞의 말에 그때처럼 이어지지 않습니다.',
                )
            )
    if reading.question:
        raise Unanswered(reading.question, reading.requests)
    if reading.error:
        raise reading.error
    return reading.steps


def nothing_before() -> NoResults:
    return NoResults(
        tr(
            "It works on the results of the step before it, and there are none.",
            "앞 단계의 결과를 받아서 하는 일인데, 그 결과가 없습니다.",
        )
    )


def _says_those(reading: Reading, job: Job) -> bool:
    """With nothing to point at, "those PDFs" would be all of them."""
    first = reading.requests[:1]
    return not job.commands and any(points_back(one) and one.all("it") for one in first)


def _topic(reading: Reading, key: str, situation: Situation) -> Topic:
    topic = Topic(status="waiting", requests=reading.requests, chosen=reading.chosen)
    if asked := reading.question:
        topic.status, topic.about = "asked", asked.about
        topic.role, topic.phrase = asked.role, asked.phrase
        topic.choices = [*map(KeptChoice.of, asked.choices)]
    elif key == "next":
        topic.status = "ran"
        if reading.steps and not any(step.may_change_files for step in reading.steps):
            with view_for(situation.bounds, "planner") as view:
                steps = [*situation.earlier, *reading.steps]
                topic.chosen = rehearse(steps, view, situation.cwd, "planner")[-1].result.subjects
    return topic


def _answered(reading: Reading, job: Job, situation: Situation) -> Reading:
    """Each answer is given again, where just one choice is like it."""
    for _ in job.picks:
        choices = reading.question.choices if reading.question else []
        alike = [c for c in choices if pick_of(c, choices, situation.bounds) in job.picks]
        if len(alike) != 1 or not alike[0].requests:
            break
        reading = plan_requests(alike[0].requests, situation)
    return reading
