"""Planning and running. A handler that may take long is not async, and so gets a thread."""

from fastapi import APIRouter, Response

from sayso.commands.framework.step import Step, make_step, parse_line, unknown_command
from sayso.contract.errors import Refused, SaysoError
from sayso.contract.language import tr
from sayso.frontends.web import records, shapes
from sayso.frontends.web.desks import Desk, Office, TheDesk, TheOffice
from sayso.frontends.web.replies import success
from sayso.frontends.web.shapes import Executed, Parsed, Progress, Reply
from sayso.session import Plan
from sayso.session.previews import not_waiting

router = APIRouter()


@router.post("/nlp/parse", response_model=Reply[Parsed])
def parse(body: shapes.Parse, desk: TheDesk) -> Response:
    """Read a request or a command, and say what it would do. Nothing changes."""
    with desk.working(body.input) as work:
        plan = desk.session.plan(body.input, model_first=body.model_first)
        work.heed_stop()  # a call to a model cannot be broken off, but its answer can be dropped
        return _offer(plan, desk)


@router.post("/nlp/choose", response_model=Reply[Parsed])
def choose(body: shapes.Choose, desk: TheDesk) -> Response:
    """Answer the session's latest question. Nothing changes."""
    with desk.working():
        asked, shown = desk.waiting or (None, None)
        question = shown and shown["question"]
        if not (asked and question and question["id"] == body.question_id):
            raise not_waiting()
        return _offer(desk.session.choose(asked, body.choice), desk)


@router.post("/nlp/cancel", response_model=Reply[None])
def cancel(desk: TheDesk) -> Response:
    """Withdraw the session's latest plan or question."""
    waiting, desk.waiting = desk.waiting, None
    if waiting:
        desk.session.cancel(waiting[0])
    return success(None)


@router.post("/nlp/confirm", response_model=Reply[Executed])
def confirm(body: shapes.Confirm, desk: TheDesk, office: TheOffice) -> Response:
    """Run the plan `planId` once, as it was shown; or check and run `functions` in order."""
    if body.plan_id:
        desk.settle(body.plan_id)
        with desk.working():
            return _account(desk.session.confirm(body.plan_id), body, office)
    calls = sorted(body.functions, key=lambda call: call.order)
    with desk.working(calls[0].explanation or "" if calls else ""):
        steps = []
        for call in calls:
            try:
                steps.append(_step(call))
            except SaysoError as error:
                return success(
                    records.not_started(call.command, call.args or "", error, len(calls))
                )
        return _account(desk.session.run(steps), body, office)


@router.post("/run", response_model=Reply[Executed])
def run(body: shapes.Run, desk: TheDesk, office: TheOffice) -> Response:
    """Run exact commands at once, without a preview."""
    with desk.working():
        return _account(desk.session.run(body.line), body, office)


@router.post("/undo", response_model=Reply[Executed])
def undo(body: shapes.Undo, desk: TheDesk, office: TheOffice) -> Response:
    """Revert the last plan, or a chosen one."""
    with desk.working():
        return _account(desk.session.run([make_step("undo", plan=body.plan)]), body, office)


@router.get("/progress", response_model=Reply[Progress | None])
async def progress(desk: TheDesk) -> Response:
    """How far the session's work is; null when there is none."""
    return success(next((work.progress for work in desk.works[-1:]), None))


@router.post("/stop", response_model=Reply[None])
async def stop(desk: TheDesk) -> Response:
    """Stop the session's work after the file at hand. What is done can be undone."""
    desk.stop()
    return success(None)


def _step(call: shapes.Call) -> Step:
    if not call.command.replace("-", "").replace(" ", "").isalnum():
        raise unknown_command(call.command)
    step, *more = parse_line(f"{call.command} {call.args or ''}")
    if more:
        raise Refused(
            tr("One function holds one command.", "함수 하나에는 명령어 하나만 넣을 수 있습니다."),
            rule_id="shell.syntax",
        )
    return step


def _offer(plan: Plan, desk: Desk) -> Response:
    if plan.error and not plan.steps:
        raise _with_notices(plan.error, plan)
    shown = records.parsed(plan)
    desk.waiting = (plan, shown) if plan.id or plan.question else None
    return success(shown)


def _account(plan: Plan, asked: shapes.Execution, office: Office) -> Response:
    if plan.error and not plan.outcomes:
        raise _with_notices(plan.error, plan)
    return success(records.executed(plan, office.keep_page if asked.reports else None))


def _with_notices(error: SaysoError, plan: Plan) -> SaysoError:
    """The error wrapper has no place for them, and that of an interrupted plan comes only once."""
    said = (error.suggestion, *(notice.message for notice in plan.notices))
    error.suggestion = "\n".join(filter(None, said))
    return error
