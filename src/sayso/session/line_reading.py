"""A line is a typed command, or else plain language that may follow on from the topic."""

from functools import partial

from msgspec import structs

from sayso.commands.framework.doors import Door
from sayso.commands.framework.step import check_request
from sayso.contract.errors import SaysoError
from sayso.contract.language import Text
from sayso.planning.reading import PlannerChoice, Reading, Situation
from sayso.session.conversation import Topic

# In `clova` mode the screen says CLOVA throughout, whoever answers.
_INSTEAD_OF_CLOVA = {
    "exact": Text(
        "Read as a typed command, without CLOVA.",
        "CLOVA를 거치지 않고 입력한 명령어 그대로 읽었습니다.",
    ),
    "builtin": Text(
        "The built-in planner answered, not CLOVA.", "CLOVA가 아니라 내장 플래너가 답했습니다."
    ),
    "openai": Text(
        "The model at SAYSO_LLM_URL was asked.", "SAYSO_LLM_URL에 설정한 모델에 요청했습니다."
    ),
}


def read_line(
    request: str,
    situation: Situation,
    topic: Topic,
    door: Door,
    planner: PlannerChoice | None,
    *,
    model_first: bool,
) -> Reading:
    try:
        reading = _read(request, situation, topic, door, planner, model_first)
    except SaysoError as error:
        reading = Reading("builtin", error=error)
    if model_first and reading.planner != "clova" and not reading.notes:
        reading.notes.append(str(_INSTEAD_OF_CLOVA[reading.planner]))
    return reading


def _read(
    request: str,
    situation: Situation,
    topic: Topic,
    door: Door,
    planner: PlannerChoice | None,
    model_first: bool,
) -> Reading:
    from sayso.planning.exact import read_exactly

    exact = read_exactly(request, situation, door)
    if exact and (exact.final or not exact.error):
        return exact
    if exact and exact.error and exact.error.rule_id.startswith(("config.", "column.")):
        return Reading("exact", exact.steps)  # the mistake is in a file, not in the line
    check_request(request)
    from sayso.planning.routing import read_request
    from sayso.session.follow_ups import meanings
    from sayso.session.routines.lines import read_routine_line

    def read_job(words: str) -> Reading:
        return _read(words, situation, Topic(), door, planner, model_first)

    if about_a_routine := read_routine_line(request, situation, topic, read_job):
        return about_a_routine
    situation = structs.replace(situation, follow=partial(meanings, topic))
    reading = read_request(request, situation, planner, model_first=model_first)
    if exact and exact.error and reading.error and not reading.final:
        # No planner made more of it, so it was a command with a mistake in it.
        return Reading("builtin", exact.steps) if exact.steps else exact
    return reading
