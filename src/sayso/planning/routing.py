"""Which planner reads a request."""

from sayso.contract.language import tr
from sayso.planning.reading import PlannerChoice, Reading, Situation


def read_request(
    request: str, situation: Situation, planner: PlannerChoice | None, *, model_first: bool = False
) -> Reading:
    from sayso.planning.builtin.planner import read_builtin

    return read_builtin(request, situation)


def planner_note(
    situation: Situation, planner: PlannerChoice | None, *, model_first: bool = False
) -> str:
    """What a person should know of who answers, on starting or on entering `clova` mode."""
    if not model_first:
        return ""
    return tr(
        "No model is configured, so the built-in planner is answering, offline.",
        "설정된 모델이 없어 내장 플래너가 오프라인으로 답합니다.",
    )
