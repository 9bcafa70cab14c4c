"""What a person is offered on opening sayso."""

from sayso.commands.catalog.routine.due import due_routines
from sayso.commands.framework.context import Context
from sayso.commands.framework.rehearsal import view_for
from sayso.commands.framework.step import make_step
from sayso.contract.language import tr
from sayso.planning.reading import Choice
from sayso.workspace.bounds import Bounds

_MOST_OFFERED = 4


def due_offers(bounds: Bounds, cwd: str) -> list[Choice]:
    """To plan or to skip each routine whose time has come."""
    with view_for(bounds, "planner") as view:
        due = due_routines(Context(view, cwd, "planner", ""))[:_MOST_OFFERED]
    offers = []
    for name, _, _, routine in due:
        when = routine.when.in_words if routine.when else ""
        label = tr(
            f"{name} is due ({when}): see its plan", f"할 때가 된 루틴 ({when}): {name} 계획 보기"
        )
        offers.append(Choice(label, [make_step("routine run", name=name)]))
    for name, *_ in due:
        label = tr(f"Skip {name} this time", f"이번에는 건너뛰기: {name}")
        offers.append(Choice(label, [make_step("routine skip", name=name)]))
    return offers
