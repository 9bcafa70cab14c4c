"""Which planner reads a request."""

from sayso.planning.reading import PlannerChoice, Reading, Situation


def read_request(
    request: str, situation: Situation, planner: PlannerChoice | None, *, model_first: bool = False
) -> Reading:
    from sayso.planning.builtin import read_builtin

    return read_builtin(request, situation)
