"""A plan as the API gives it, before and after it runs."""

import secrets
from collections.abc import Callable
from typing import assert_never, cast

from msgspec import structs, to_builtins

from sayso.commands.framework.change_text import change_records, effect_lines
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.contract.blocks import Block, Differences, Document, Message, Table
from sayso.contract.errors import SaysoError
from sayso.contract.language import current_language, tr
from sayso.contract.render import unlisted_text, unsaid
from sayso.contract.report import Summary
from sayso.frontends.web.shapes import (
    Change,
    Executed,
    Function,
    Offers,
    Parsed,
    Question,
    Record,
    StepResult,
)
from sayso.session import Plan

PageKeeper = Callable[[Callable[[], str]], str]


def offers(plan: Plan) -> Offers | None:
    if plan.question or not plan.offers:
        return None
    return Offers(id=secrets.token_hex(8), choices=[offer.label for offer in plan.offers])


def parsed(plan: Plan) -> Parsed:
    question = None
    if asked := plan.question:
        labels = [choice.label for choice in asked.choices]
        question = Question(id=secrets.token_hex(8), text=asked.text, choices=labels)
    return Parsed(
        functions=[_function(plan, index) for index in range(len(plan.steps))],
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


def _function(plan: Plan, index: int) -> Function:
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
        changes=[
            cast(Change, record | {"isFolder": it.is_folder, "files": it.files, "size": it.size})
            for record, it in zip(
                change_records(outcome.staged, plan.bounds), outcome.staged, strict=True
            )
        ],
        effects=effect_lines(outcome.staged),
        warning=result.effect.warning if result.effect else "",
        preview=result.text if outcome.staged else "",
        findings=to_builtins(result.findings),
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
        result["blocks"] = _blocks(outcome)
        if outcome.result.html:
            result["page"] = keep_page(outcome.result.html)
    return result


def _blocks(outcome: StepOutcome) -> list[Record]:
    """All that the page shows of a step, ending with the findings that no block has told."""
    result = outcome.result
    records = [record for block in outcome.blocks if (record := _block(block))]
    if findings := unsaid(result.findings, outcome.output):
        records.append({"type": "findings", "findings": to_builtins(findings)})
    if unlisted := unlisted_text(result.summary or Summary.of(result.findings), result.findings):
        records.append({"type": "message", "text": unlisted, "quiet": True})
    return records


def _block(block: Block) -> Record | None:
    """None for a block with nothing in it."""
    match block:
        case Message():
            return {"type": "message", "text": block.text, "quiet": block.quiet}
        case Table():
            shown, rows = block.on_screen()
            if not shown:
                return _block(Document(block.outline))
            columns = [{"title": str(one.title), "numeric": one.is_numeric} for one in shown]
            return {"type": "table", "columns": columns, "rows": rows} if rows else None
        case Document():
            return {"type": "document", "text": block.text} if block.text else None
        case Differences():
            findings = to_builtins(block.findings)
            return {"type": "differences", "findings": findings} if findings else None
        case _:
            assert_never(block)
