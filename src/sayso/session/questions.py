"""A planned request that would fail is not offered. The user is asked instead."""

from collections.abc import Iterator
from typing import Any

from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.step import Step, make_step
from sayso.contract.errors import Conflict, Missing, SaysoError
from sayso.contract.language import Text, tr
from sayso.planning.reading import Choice, Question
from sayso.session.offers import offers_of
from sayso.session.plan import Plan

WAYS_ROUND_A_TAKEN_NAME: list[tuple[Text, dict[str, Any]]] = [
    (Text("Keep both", "둘 다 남기기"), {"on_conflict": "keep-both"}),
    (Text("Skip those", "겹치는 것은 건너뛰기"), {"on_conflict": "skip"}),
    (
        Text("Replace (the old goes to the trash)", "바꾸기 (이전 것은 휴지통으로)"),
        {"on_conflict": "replace"},
    ),
]
_WAYS_OUT_OF_A_CONFLICT = [
    *WAYS_ROUND_A_TAKEN_NAME,
    (Text("Add to its end", "끝에 덧붙이기"), {"append": True}),
    (Text("Replace its contents", "내용 바꾸기"), {"replace": True}),
]


def question_about(error: SaysoError, plan: Plan) -> Question | None:
    """None when there is nothing to ask: the request is refused."""
    if not isinstance(error, Missing | Conflict):
        return None
    steps, failing = plan.steps, len(plan.outcomes) - 1
    choices = [
        Choice(label, [*steps[:failing], *instead, *steps[failing + 1 :]])
        for label, instead in _alternatives(error, steps[failing], alone=len(steps) == 1)
    ]
    choices = choices or offers_of(plan)
    return Question(error.message if choices else f"{error.message} {error.suggestion}", choices)


def _alternatives(
    error: SaysoError, step: Step, *, alone: bool
) -> Iterator[tuple[str, list[Step]]]:
    def changed(values: dict[str, Any]) -> list[Step]:
        return [make_step(step.command.name, **step.values | values)]

    if isinstance(error, Missing):
        for near in error.near:
            yield near, changed({k: _swapped(v, error.name, near) for k, v in step.values.items()})
        return
    names = {field.name for field in fields_of(type(step.arguments))}
    for label, values in _WAYS_OUT_OF_A_CONFLICT:
        # `rename` has options of the same names, which take text.
        if all(
            name in names and (value is not True or _is_flag(step, name))
            for name, value in values.items()
        ):
            yield str(label), changed(values)
    if step.name == "mkdir" and not alone and len(step.values["paths"]) == 1:
        yield tr("Use the folder that is there", "있는 폴더를 그대로 쓰기"), []


def _is_flag(step: Step, name: str) -> bool:
    return isinstance(getattr(step.arguments, name), bool)


def _swapped(value: object, old: str, new: str) -> object:
    if isinstance(value, list):
        return [new if item == old else item for item in value]
    return new if value == old else value
