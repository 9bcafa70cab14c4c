"""Planning and running. A handler that may take long is not async, and so gets a thread."""

from fastapi import APIRouter, Request, Response

from sayso.commands.framework.step import Step, make_step, parse_line, unknown_command
from sayso.contract.errors import Cancelled, Refused, SaysoError
from sayso.contract.language import tr
from sayso.frontends.web import editing, records, shapes
from sayso.frontends.web.desks import Desk, Office, TheDesk
from sayso.frontends.web.odd_names import as_stored
from sayso.frontends.web.replies import refusal, success
from sayso.frontends.web.shapes import Executed, Parsed, Progress, Reply
from sayso.session import Plan
from sayso.session.advice import for_a_person
from sayso.session.editing import Editor
from sayso.session.pointing import point_at
from sayso.session.previews import not_waiting

router = APIRouter()


@router.post("/nlp/parse", response_model=Reply[Parsed])
def parse(body: shapes.Parse, desk: TheDesk, request: Request) -> Response:
    """Read a line after those before it, and say what it would do. Nothing changes.

    A yes gives the plan that waits, `consented`, for `/nlp/confirm` to run.
    """
    with desk.working(body.input) as work:
        if body.selected:
            with desk.top() as top:
                real = [top.resolve(as_stored(path, top)) for path in body.selected]
            point_at(desk.session, [*map(desk.session.bounds.show, real)])
        plan = desk.session.plan(body.input, model_first=body.model_first)
        try:
            work.heed_stop()  # a call to a model cannot be broken off, but its answer is dropped
        except Cancelled:
            desk.session.cancel(plan)
            desk.waiting = desk.offering = None
            raise
        return _proposal(plan, desk, request)


@router.post("/nlp/choose", response_model=Reply[Parsed])
def choose(body: shapes.Choose, desk: TheDesk, request: Request) -> Response:
    """Answer the session's latest question, or take one of its latest offers. Nothing changes."""
    with desk.working():
        if not (asked := desk.choices_with(body.question_id)):
            raise not_waiting()
        return _proposal(desk.session.choose(asked, body.choice), desk, request)


@router.post("/nlp/edit", response_model=Reply[Parsed])
def edit(body: shapes.Edit, desk: TheDesk, request: Request) -> Response:
    """Change the plan that waits, and say what it would do now. Its old `planId` is withdrawn."""
    with desk.working(), desk.top() as top:
        if not (editor := desk.editor_with(body.editing_id)):
            raise not_waiting()
        try:
            plan = editor.apply(editing.edit_of(body, top))
        except SaysoError:
            _proposal(editor.plan, desk, request, editor)  # it waits as it was, under a new id
            raise
        return _proposal(plan, desk, request, None if plan.question or plan.error else editor)


@router.post("/nlp/cancel", response_model=Reply[None])
def cancel(desk: TheDesk) -> Response:
    """Withdraw the session's latest plan or question."""
    waiting, desk.waiting, desk.offering = desk.waiting, None, None
    if waiting:
        desk.session.cancel(waiting[0])
    return success(None)


@router.post("/routines/due", response_model=Reply[shapes.Offers | None])
def due_routines(desk: TheDesk) -> Response:
    """Offer the routines whose time has come, for `/nlp/choose`, unless something else is open."""
    if desk.waiting or desk.works or not (due := desk.session.due_routines()):
        return success(None)
    offers = records.offers(due)
    desk.offering = (due, offers) if offers else None
    return success(offers)


@router.post("/nlp/confirm", response_model=Reply[Executed])
def confirm(body: shapes.Confirm, desk: TheDesk, request: Request) -> Response:
    """Run the plan `planId` once, as it was shown; or check and run `functions` in order."""
    if body.plan_id:
        desk.settle(body.plan_id)
        with desk.working():
            return _account(desk.session.confirm(body.plan_id), body, desk, request)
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
        return _account(desk.session.run(steps), body, desk, request)


@router.post("/run", response_model=Reply[Executed])
def run(body: shapes.Run, desk: TheDesk, request: Request) -> Response:
    """Run exact commands at once, without a preview."""
    with desk.working():
        return _account(desk.session.run(body.line), body, desk, request)


@router.post("/undo", response_model=Reply[Executed])
def undo(body: shapes.Undo, desk: TheDesk, request: Request) -> Response:
    """Revert the last plan, or a chosen one."""
    with desk.working():
        return _account(desk.session.run([make_step("undo", plan=body.plan)]), body, desk, request)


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


def _proposal(plan: Plan, desk: Desk, request: Request, editor: Editor | None = None) -> Response:
    """An `editor` keeps its plan waiting even while nothing in it is ticked."""
    worded = plan
    if desk.is_read_by_a_person:
        worded, editor = for_a_person(plan), editor or Editor.of(desk.session, plan)
    shown = records.parsed(worded, editor)
    waits, offers = shown["planId"] or shown["question"] or editor, shown["offers"]
    if waits or not desk.session.is_waiting:  # small talk leaves a plan or question waiting
        desk.waiting = (plan, shown) if waits else None
        desk.offering = (plan, offers) if offers else None
        desk.editor = editor
    if plan.error and not plan.steps:
        return refusal(request.scope["path"], worded, offers)
    return success(shown)


def _account(plan: Plan, asked: shapes.Execution, desk: Desk, request: Request) -> Response:
    worded = for_a_person(plan) if desk.is_read_by_a_person else plan
    offers = records.offers(plan)
    desk.offering = (plan, offers) if offers else None
    if plan.error and not plan.outcomes:
        return refusal(request.scope["path"], worded, offers)
    office: Office = request.app.state.office
    body = records.executed(worded, office.keep_page if asked.reports else None)
    if offers and asked.reports:
        body["offers"] = offers
    return success(body)
