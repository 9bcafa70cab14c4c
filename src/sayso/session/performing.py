"""Carries out a plan, one step at a time, and reports what the disk says."""

from contextlib import ExitStack
from typing import TYPE_CHECKING

from sayso.commands.framework.rehearsal import StepOutcome, rehearse, view_for
from sayso.contract.errors import Cancelled, Failure, SaysoError
from sayso.contract.language import counted, tr
from sayso.contract.log import log
from sayso.contract.offers import Offer
from sayso.session.plan import Plan
from sayso.workspace import journal
from sayso.workspace.names import is_within
from sayso.workspace.view import View

if TYPE_CHECKING:
    from sayso.session.previews import Facts
    from sayso.workspace.applier import Applier

_TITLE_CHARACTERS = 200


def perform(plan: Plan, shown: "Facts | None" = None) -> None:
    """Run `plan.steps` and fill in the rest of `plan`.

    With `shown`, the plan must still be exactly the one that was shown.
    """
    with ExitStack() as stack:
        rehearsed, view = _rehearse_for_real(plan, shown, stack)
        if self_defeating(rehearsed):
            plan.outcomes, plan.outcome, plan.error = rehearsed, "refused", rehearsed[-1].error
            return
        applier = _applier(plan, view) if view.staged or view.reverted else None
        plan.outcomes, plan.outcome = [], "failed"
        try:
            for foreseen in rehearsed:
                with ExitStack() as step_stack:
                    outcome = _perform_step(foreseen, plan, applier, step_stack)
                plan.outcomes.append(outcome)
                if outcome.error:
                    plan.error = outcome.error
                    _say_what_stays(plan.error, sum(len(done.staged) for done in plan.outcomes))
                    plan.outcome = "cancelled" if isinstance(plan.error, Cancelled) else "failed"
                    return
                plan.cwd = outcome.result.cwd or plan.cwd
                if applier and applier.started:
                    view.close()  # on Windows, what it holds open could not be moved
            plan.outcome = "ran"
        except SystemExit:  # the window was closed, so it is the next run that must tell
            if applier:
                applier.close("untold")
            raise
        finally:
            if applier:
                applier.close("done" if plan.outcome == "ran" else "failed")


def _say_what_stays(error: SaysoError, changes: int) -> None:
    if changes:
        stays = tr(
            f"It stopped after {counted(changes, 'change')}, which `undo` reverts.",
            f"이미 적용한 변경 {changes:,}개는 `undo`로 되돌릴 수 있습니다.",
        )
        error.suggestion = f"{error.suggestion} {stays}".lstrip()
        error.offers.append(Offer(tr("Undo what was done", "적용한 변경 되돌리기"), "undo"))


def self_defeating(rehearsed: list[StepOutcome]) -> bool:
    """Whether a step needs something that an earlier one would trash."""
    needed = getattr(rehearsed[-1].error, "path", "")
    return bool(needed) and any(
        item.change.kind == "trash" and is_within(needed, item.change.path)
        for outcome in rehearsed
        for item in outcome.staged
    )


def _rehearse_for_real(
    plan: Plan, shown: "Facts | None", stack: ExitStack
) -> tuple[list[StepOutcome], View]:
    """Rehearse without the lock, which long work would hog, and again only if another got in."""
    may_change = any(step.may_change_files for step in plan.steps)
    generation = journal.generation() if may_change else 0
    view = stack.enter_context(view_for(plan.bounds, plan.door))
    rehearsed = rehearse(plan.steps, view, plan.cwd, plan.door)
    if may_change:
        from sayso.workspace.recovery import recover
        from sayso.workspace.store import writing_lock

        stack.enter_context(writing_lock())
        try:
            recover()
        except Failure:  # emptying the trash needs no journal, and may be what makes room for it
            if view.staged or view.reverted:
                raise
        if journal.generation() != generation:
            view = stack.enter_context(view_for(plan.bounds, plan.door))
            rehearsed = rehearse(plan.steps, view, plan.cwd, plan.door)
    if shown is not None:
        from sayso.session.previews import facts_of
        from sayso.workspace.applier import changed_since

        if (now := facts_of(rehearsed, view)).digest != shown.digest:
            error, path = rehearsed[-1].error, shown.changed_in(now)
            cause = error.message if error else _title(plan)
            raise changed_since(plan.bounds.mention(path, plan.cwd) if path else cause)
    return rehearsed, view


def _title(plan: Plan) -> str:
    line = " && ".join(step.outline for step in plan.steps)
    return line[:_TITLE_CHARACTERS].encode(errors="replace").decode() + "…" * (
        len(line) > _TITLE_CHARACTERS
    )


def _applier(plan: Plan, view: View) -> "Applier":
    from sayso.workspace.applier import Applier

    # The words of a plan that writes a text hold that text, which the journal must not.
    said = plan.said if all(step.outline == step.line for step in plan.steps) else ""
    return Applier(plan.bounds, plan.cwd, _title(plan), view.altered_folders, said)


def _perform_step(
    foreseen: StepOutcome, plan: Plan, applier: "Applier | None", stack: ExitStack
) -> StepOutcome:
    outcome, applying = foreseen, False
    try:
        if foreseen.error:
            raise foreseen.error
        if applier and applier.started:
            outcome = _on_changed_disk(foreseen, plan, stack)
        if applier and (outcome.staged or outcome.result.reverts):
            applying = True
            name, reverts = outcome.step.command.name, outcome.result.reverts
            applier.apply(name, outcome.staged, reverts, outcome.reverts_in_part)
        if outcome.result.effect and (said := outcome.result.effect.perform()):
            outcome.result.output = "\n".join(filter(None, (outcome.result.output, said)))
        outcome.ran = True
    except (SaysoError, KeyboardInterrupt) as error:
        done = outcome.staged[: applier.applied] if applier and applying else []
        cause = error if isinstance(error, SaysoError) else Cancelled()
        left = outcome.staged[len(done) :]
        outcome = StepOutcome(outcome.step, staged=done, error=cause, left=left)
        log("error", f"{outcome.step.command.name} failed: {cause.rule_id}, {len(done)} changes")
    else:
        log("info", f"{outcome.step.command.name}: {len(outcome.staged)} changes")
    return outcome


def _on_changed_disk(foreseen: StepOutcome, plan: Plan, stack: ExitStack) -> StepOutcome:
    """Earlier steps have moved things, so this one reads the disk afresh. It must agree."""
    from sayso.session.previews import footprint
    from sayso.workspace.applier import changed_since

    view = stack.enter_context(view_for(plan.bounds, plan.door))
    [outcome] = rehearse([foreseen.step], view, plan.cwd, plan.door)
    if outcome.error:
        raise outcome.error
    if footprint(outcome) != footprint(foreseen):
        raise changed_since(foreseen.step.line)
    return outcome
