"""A plan as the API gives it, before and after it runs."""

import secrets
from collections.abc import Callable

from msgspec import structs, to_builtins

from sayso.commands.framework.change_text import effect_lines
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.contract.errors import SaysoError
from sayso.contract.language import current_language, tr
from sayso.contract.places import place_in_words
from sayso.frontends.plan_wording import gravest_first
from sayso.frontends.web import editing
from sayso.frontends.web.blocks import blocks_of
from sayso.frontends.web.shapes import (
    Executed,
    Function,
    Offers,
    Parsed,
    Question,
    StepResult,
)
from sayso.session import Plan
from sayso.session.editing import Editor
from sayso.session.editing.items import Item
from sayso.session.resuming import stop_text

PageKeeper = Callable[[Callable[[], str]], str]


def offers(plan: Plan) -> Offers | None:
    if plan.question or not plan.offers:
        return None
    return Offers(id=secrets.token_hex(8), choices=[offer.label for offer in plan.offers])


def parsed(plan: Plan, editor: Editor | None) -> Parsed:
    question, ticked = None, editing.by_change(editor.ticked if editor else [])
    if asked := plan.question:
        labels = [choice.label for choice in asked.choices]
        question = Question(id=secrets.token_hex(8), text=asked.text, choices=labels)
    body = Parsed(
        functions=[_function(plan, index, ticked) for index in range(len(plan.steps))],
        planId=plan.id if plan.id and plan.outcome == "planned" else None,
        question=question,
        offers=offers(plan),
        outcome=plan.outcome,
        needsConsent=plan.needs_consent,
        consented=plan.consented,
        planner=plan.planner,
        language=current_language(),
        notices=to_builtins(plan.notices),
        suggestion=plan.error.suggestion if plan.error else "",
    )
    if editor:
        body["editing"] = editing.editing(editor)
    return body


def _function(plan: Plan, index: int, ticked: dict[int, Item]) -> Function:
    step, reached = plan.steps[index], index < len(plan.outcomes)
    outcome = plan.outcomes[index] if reached else StepOutcome(step)
    result = outcome.result
    own_fault = outcome.error.message if outcome.error else None
    fault = own_fault if reached else _why_not_reached(plan)
    return Function(
        command=step.name,
        args=step.args,
        explanation=step.explanation,
        isValid=fault is None,
        order=index + 1,
        validationError=fault,
        changes=editing.changes(outcome.staged, plan, ticked),
        effects=effect_lines(outcome.staged),
        warning=result.effect.warning if result.effect else "",
        preview=result.text if outcome.staged else "",
        findings=[
            {**to_builtins(finding), "place": place_in_words(finding.location)}
            for finding in gravest_first(result.findings)
        ],
    )


def _why_not_reached(plan: Plan) -> str:
    if plan.outcomes:
        return tr(
            "It will not run, as an earlier step fails.", "앞 단계가 실패해 실행되지 않습니다."
        )
    if plan.error:
        return plan.error.message
    return tr("It waits for an answer.", "질문에 답해야 실행할 수 있습니다.")


def executed(plan: Plan, keep_page: PageKeeper | None) -> Executed:
    """With `keep_page`, each result has its report and its blocks too."""
    tried = [outcome for outcome in plan.outcomes if outcome.ran or outcome.error]
    results = [_result(plan, outcome, keep_page) for outcome in tried]
    body = _totalled(results, len(plan.steps), plan.error)
    if stopped := stop_text(plan):
        body["stopped"] = stopped
    if plan.unfinished:
        body["unfinished"] = plan.unfinished
    if plan.notices:
        body["notices"] = to_builtins(plan.notices)
    return body


def not_started(command: str, args: str, error: SaysoError, total: int) -> Executed:
    """A plan with a step that is no command. None of it runs."""
    result = StepResult(
        command=command, args=args, output="", success=False, errorMessage=error.message
    )
    return _totalled([result], total, error)


def _totalled(results: list[StepResult], total: int, error: SaysoError | None) -> Executed:
    body = Executed(
        allSuccess=error is None,
        results=results,
        successCount=sum(result["success"] for result in results),
        totalCount=total,
    )
    if error:
        body["errorMessage"] = error.message
    return body


def _result(plan: Plan, outcome: StepOutcome, keep_page: PageKeeper | None) -> StepResult:
    step = outcome.step
    result = StepResult(
        command=step.name, args=step.args, output=outcome.output, success=outcome.ran
    )
    if outcome.error:
        result["errorMessage"] = outcome.error.message
    if keep_page:
        alone = structs.replace(plan, outcomes=[outcome], error=outcome.error, notices=[])
        result["report"] = to_builtins(alone.command_report())
        result["blocks"] = blocks_of(plan, outcome)
        if outcome.result.html:
            result["page"] = keep_page(outcome.result.html)
    return result
