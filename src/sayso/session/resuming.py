"""A plan that was stopped part of the way: how far it got, and the steps that do the rest."""

from collections.abc import Iterator

from sayso.commands.framework.change_text import effect_lines
from sayso.commands.framework.rehearsal import StepOutcome, rehearse, view_for
from sayso.commands.framework.step import Step, make_step
from sayso.commands.selection.arguments import Selection
from sayso.contract.language import tr
from sayso.planning.reading import Choice
from sayso.session.plan import Plan
from sayso.session.restating import naming, with_values
from sayso.workspace.changes import MakeFolder, Staged, Write
from sayso.workspace.paths import Paths


def stop_text(plan: Plan) -> str:
    """Empty unless the user stopped `plan` while it ran."""
    if plan.outcome != "cancelled" or not plan.outcomes:
        return ""
    done = "; ".join(effect_lines([item for o in plan.outcomes for item in o.staged]))
    if not done:
        return tr("Stopped. Nothing has changed.", "중단했습니다. 바뀐 것은 없습니다.")
    left, later = len(plan.outcomes[-1].left), len(plan.steps) - len(plan.outcomes)
    rest = [tr(f"{left:,} more", f"{left:,}개")] if left else []
    rest += [tr(f"later steps ({later})", f"다음 단계 {later}개")] if later else []
    text = tr(f"Stopped. Done so far: {done}.", f"중단했습니다. 여기까지 한 일: {done}.")
    return text + (tr(" Not done: ", " 남은 것: ") + ", ".join(rest) + "." if rest else "")


def continuation(plan: Plan) -> Iterator[Choice]:
    """Running the step again is not enough: it may rank, copy or rename what is done once more."""
    stopped = plan.outcomes[-1]
    if not (stopped.left and any(outcome.staged for outcome in plan.outcomes)):
        return
    later, wanted = plan.steps[len(plan.outcomes) :], _footprint(stopped.left)
    for step in _wordings(stopped, plan):
        with view_for(plan.bounds, plan.door) as view:
            [outcome] = rehearse([step], view, plan.cwd, plan.door)
        if _footprint(outcome.staged) == wanted:
            yield Choice(tr("Continue", "이어서 하기"), [step, *later])
            return
    if not any(step.name in ("undo", "redo", "cd") for step in plan.steps):
        label = tr("Continue, by undoing it and starting again", "되돌린 뒤 처음부터 다시 하기")
        yield Choice(label, [make_step("undo"), *plan.steps])


def _wordings(stopped: StepOutcome, plan: Plan) -> Iterator[Step]:
    yield stopped.step
    if isinstance(stopped.step.arguments, Selection):
        with view_for(plan.bounds, plan.door) as view:
            paths = Paths(view, plan.cwd)
            touched = (path for item in stopped.staged for path in _ends(item) if view.entry(path))
            omit = [*stopped.step.arguments.omit, *map(paths.label, touched)]
        yield naming(stopped.step, [_ends(item)[0] for item in stopped.left if _ends(item)], paths)
        yield with_values(stopped.step, {"omit": omit})


def _ends(item: Staged) -> list[str]:
    """Where a change comes from, and where it lands."""
    change = item.change
    if isinstance(change, MakeFolder):
        return []
    source = change.made_from if isinstance(change, Write) else change.path
    return list(dict.fromkeys(filter(None, (source, item.destination))))


def _footprint(staged: list[Staged]) -> set[tuple[str, str, str]]:
    return {(item.change.kind, item.change.path, item.destination) for item in staged}
