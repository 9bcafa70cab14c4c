"""Rehearses a plan, and stores it to be confirmed if it can run."""

import os

from sayso.commands.framework.doors import Door
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.contract.language import current_language
from sayso.session import previews
from sayso.session.offers import offers_of
from sayso.session.performing import self_defeating
from sayso.session.plan import Plan, outcome_of
from sayso.session.questions import question_about


def rehearse_plan(plan: Plan) -> previews.Facts:
    """Fill in `plan.outcomes`."""
    with view_for(plan.bounds, plan.door) as view:
        plan.outcomes = [] if plan.error else rehearse(plan.steps, view, plan.cwd, plan.door)
        return previews.facts_of(plan.outcomes, view)


def preview_plan(plan: Plan, owner: Door) -> None:
    """Give `plan` an id that `owner` can confirm, or else its question or error."""
    if plan.error:
        return
    facts = rehearse_plan(plan)
    error = plan.outcomes[-1].error
    if error and plan.planner != "exact":
        plan.question = question_about(error, plan)
        plan.outcome = "question" if plan.question else "refused"
        plan.error = None if plan.question else error
    elif error and (len(plan.outcomes) == 1 or self_defeating(plan.outcomes)):
        plan.outcome, plan.error = outcome_of(error), error
    else:
        root, cwd = os.fsencode(plan.bounds.root or ""), os.fsencode(plan.cwd)
        lines = [step.line.encode(errors="surrogatepass") for step in plan.steps]
        shown = previews.Preview(
            root, cwd, owner, plan.door, plan.planner, lines, facts, current_language()
        )
        plan.id = previews.keep(shown)
    plan.offers = [] if plan.question else offers_of(plan)
