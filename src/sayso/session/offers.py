"""The offers of a plan's results and errors, as choices with ready steps."""

from collections.abc import Iterator
from contextlib import suppress

from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.contract.errors import SaysoError
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.planning.reading import Choice
from sayso.session.plan import Plan


def offers_of(plan: Plan) -> list[Choice]:
    """An offer to change one step keeps every other step that has not run."""
    return list({choice.label: choice for choice in _choices(plan)}.values())


def _choices(plan: Plan) -> Iterator[Choice]:
    done = sum(outcome.ran for outcome in plan.outcomes)
    for at, outcome in enumerate(plan.outcomes):
        if outcome.error:
            offers = _of_error(outcome.error, outcome.step)
        else:
            offers = _with_named(
                outcome.result.offers, _advice(outcome.result.findings), outcome.step
            )
        if outcome.ran and outcome.staged:  # another way to do it is no use once it is done
            offers = [offer for offer in offers if offer.line or offer.lasting]
        for offer in offers:
            with suppress(SaysoError):
                steps = _steps(offer, outcome.step)
                is_alone = outcome.ran or offer.line
                whole = steps if is_alone else [*plan.steps[done:at], *steps, *plan.steps[at + 1 :]]
                yield Choice(offer.label, whole)
    if plan.outcome == "cancelled" and plan.outcomes and plan.door != "cli":
        from sayso.session.resuming import continuation

        yield from continuation(plan)
    of_the_plan = _of_error(plan.error, None) if plan.error else []
    for offer in _with_named(of_the_plan, _advice(plan.notices), None):
        if offer.line:
            yield Choice(offer.label, parse_line(offer.line))


def _of_error(error: SaysoError, step: Step | None) -> list[Offer]:
    return error.offers or _with_named([], [error.suggestion], step)


def _advice(findings: list[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.suggestion for finding in findings))


def _with_named(own: list[Offer], advice: list[str], step: Step | None) -> list[Offer]:
    if not any(advice):  # most commands give none, and so start without the import
        return own
    from sayso.session.advice import offers_in

    return [*own, *(offer for one in advice for offer in offers_in(one, step, own))]


def _steps(offer: Offer, step: Step) -> list[Step]:
    if offer.line:
        return parse_line(offer.line)
    return [make_step(step.command.name, **step.values | offer.values)]


def next_page(plan: Plan) -> str:
    """The command that shows more of the last output, if that was cut off."""
    for outcome in plan.outcomes[-1:]:
        for offer in outcome.result.offers:
            if "offset" in offer.values:
                return _steps(offer, outcome.step)[0].line
    return ""
