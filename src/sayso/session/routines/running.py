"""`routine run`: a routine's steps as one plan for today, or the reason why there is none."""

import re
from datetime import date

from msgspec import structs

from sayso.commands.catalog.routine import conditions, months
from sayso.commands.catalog.routine.command import RunArguments
from sayso.commands.catalog.routine.due import due_since
from sayso.commands.catalog.routine.file import Job
from sayso.commands.catalog.routine.store import Stored, find_file, load
from sayso.commands.framework.context import Context
from sayso.commands.framework.doors import Door
from sayso.commands.framework.rehearsal import view_for
from sayso.commands.framework.step import Step, make_step, parse_line, validate
from sayso.contract.errors import Cancelled, Refused, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.planning.reading import Choice
from sayso.session.conversation import Origin
from sayso.session.offers import offers_of
from sayso.session.plan import Plan, outcome_of
from sayso.session.previewing import preview_plan
from sayso.session.questions import WAYS_ROUND_A_TAKEN_NAME
from sayso.session.routines.patterns import caught, cue
from sayso.session.routines.step_list import NameTaken, StepList
from sayso.workspace.bounds import Bounds

# Rules that name no cause, or that a front end would show as a mere reply.
_NOT_FOR_A_ROUTINE = ("refused", "error", "request.")


def preview_routine(asked: Plan, door: Door) -> tuple[Plan, Origin]:
    """Today's plan for the routine that `asked` runs. The file may be anybody's, so whoever asks,
    its steps are confined and have only a planner's rights.
    """
    bounds = asked.bounds if asked.bounds.root else Bounds(asked.cwd)
    plan = structs.replace(asked, bounds=bounds, door="planner", planner="builtin")
    try:
        validate(asked.steps[0], door)
        stored, offers = _fill(plan, asked.steps[0])
    except SaysoError as error:
        asked.outcome, asked.error = outcome_of(error), error
        asked.offers = offers_of(asked)
        return asked, Origin()
    preview_plan(plan, door)
    plan.is_a_routine = True
    # A step's own offers could drop the other steps.
    plan.offers = [Choice(offer.label, parse_line(offer.line)) for offer in offers]
    return plan, Origin(
        planned=[step.line for step in plan.steps],
        routine=stored.name,
        routine_path=stored.entry.path,
        routine_text=stored.text,
    )


def refused_unseen(asked: Plan) -> Plan | None:
    """What a routine comes to is not in the command, so without `--yes` it takes a preview."""
    if asked.steps[0].values.get("yes"):
        return None
    error = Refused(
        tr("A routine is shown before it runs.", "루틴은 계획을 본 뒤에 실행합니다."),
        tr("Preview it, and confirm that plan.", "미리 보기를 한 뒤 그 계획을 확인하세요."),
        rule_id="routine.unseen",
    )
    return structs.replace(asked, outcome="refused", error=error)


def _fill(plan: Plan, asked: Step) -> tuple[Stored, list[Offer]]:
    """Give `plan` the routine's steps and notices."""
    args = asked.arguments
    assert isinstance(args, RunArguments)
    with view_for(plan.bounds, "planner") as view:
        context = Context(view, plan.cwd, "planner", "routine run")
        stored = load(find_file(args.name, context), context)
        month, today = _month(args, stored), StepList(view, plan.cwd, args.on_conflict)
        offers = [_month_before(month, asked)] if stored.routine.has_month else []
        for number, kept in enumerate(stored.routine.jobs, 1):
            job = _for_month(kept, month, stored)
            try:
                today.add(number, job)
            except Cancelled:
                raise
            except SaysoError as error:
                raise _stopped(error, number, job, stored, asked, offers) from error
        if today.notices and not today.has_work:
            raise _nothing_to_do(stored, asked, offers)
        plan.steps = today.finished()
    heading = tr(f"Routine {stored.name}", f"루틴 {stored.name}")
    if stored.routine.has_month:
        heading += tr(f", for {months.spelled(month)}", f" ({months.spelled(month)} 기준)")
        today.notices += conditions.fixed_dates(stored.routine.jobs, also_beside_moving=False)
    plan.notices = [*plan.notices, Finding("routine.planned", "info", heading), *today.notices]
    return stored, offers


def _for_month(job: Job, month: months.Month, stored: Stored) -> Job:
    """In a run for another month, "last month" and "this month" move along with the names."""
    job, today = job.reworded(lambda text: months.filled(text, month)), date.today()
    if not (shift := month - months.month_by(stored.routine.month, today)):
        return job

    def named(found: re.Match[str]) -> str:
        meant = months.month_by("last" if caught(found, "last") else "this", today) + shift
        return months.spelled(meant, "MMMM YYYY" if found[0].isascii() else "YYYY년 M월")

    said = [(key, cue("relative_month").sub(named, words)) for key, words in job.said]
    return structs.replace(job, said=said)


def _month_before(month: months.Month, asked: Step) -> Offer:
    earlier = months.spelled(month - 1)
    other = make_step("routine run", **asked.values | {"month": earlier, "yes": False})
    return Offer(tr(f"Plan it for {earlier} instead", f"{earlier} 기준으로 다시 계획"), other.line)


def _month(args: RunArguments, stored: Stored) -> months.Month:
    if not args.month:
        return months.month_by(stored.routine.month, date.today())
    if not stored.routine.has_month:
        raise UsageError(
            tr(
                f"The routine {stored.name} has no month that could be set.",
                f"달을 바꿔 넣을 곳이 없는 루틴입니다: {stored.name}",
            ),
            tr("It is always planned for today.", "이 루틴은 언제나 오늘 기준으로 계획합니다."),
        )
    if (month := months.month_named(args.month, date.today())) is None:
        raise UsageError(
            tr(f"That is not a month: {args.month}", f"달이 아닙니다: {args.month}"),
            tr("Write it as 2026-12.", "2026-12처럼 쓰세요."),
        )
    return month


def _nothing_to_do(stored: Stored, asked: Step, offers: list[Offer]) -> Refused:
    skip = make_step("routine skip", name=asked.values["name"])
    if due_since(stored):
        offers = [Offer(tr("Skip it this time", "이번에는 건너뛰기"), skip.line), *offers]
    return Refused(
        tr(
            f"The routine {stored.name} has nothing to do: no file fits any of its steps.",
            f"{stored.name} 루틴은 이번에 할 일이 없습니다. 어느 단계에도 맞는 파일이 없습니다.",
        ),
        tr("Nothing was changed.", "바뀐 것은 없습니다."),
        rule_id="selection.empty",
        offers=[*offers, _offer_to_show(asked)],
    )


def _offer_to_show(asked: Step) -> Offer:
    show = make_step("routine show", name=asked.values["name"])
    return Offer(tr("Show the routine", "루틴 내용 보기"), show.line)


def _stopped(
    error: SaysoError, number: int, job: Job, stored: Stored, asked: Step, offers: list[Offer]
) -> SaysoError:
    """No offer runs a part of the routine."""
    ways = [
        Offer(str(label), make_step("routine run", **asked.values | values).line)
        for label, values in (WAYS_ROUND_A_TAKEN_NAME if isinstance(error, NameTaken) else ())
    ]
    stop = SaysoError(
        tr(
            f'The routine {stored.name} stops at step {number}, "{job.title}": {error.message}',
            f'{stored.name} 루틴의 {number}단계 "{job.title}"에서 멈췄습니다: {error.message}',
        ),
        tr("None of its steps was run.", "어느 단계도 실행하지 않았습니다."),
        location=error.location,
        rule_id="routine.stopped"
        if error.rule_id.startswith(_NOT_FOR_A_ROUTINE)
        else error.rule_id,
        offers=[*ways, *offers, _offer_to_show(asked)],
    )
    stop.exit_code = error.exit_code
    return stop
