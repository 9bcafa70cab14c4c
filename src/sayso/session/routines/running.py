"""`routine run`: a routine's steps as one plan for today, or the reason why there is none."""

from datetime import date
from typing import NamedTuple

from sayso.commands.catalog.routine import months
from sayso.commands.catalog.routine.command import RunArguments
from sayso.commands.catalog.routine.file import Job
from sayso.commands.catalog.routine.store import Stored, find_file, load
from sayso.commands.framework.context import Context
from sayso.commands.framework.doors import Door
from sayso.commands.framework.rehearsal import StepOutcome, rehearse, view_for
from sayso.commands.framework.step import Step, make_step, validate
from sayso.contract.errors import Cancelled, Conflict, Refused, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.planning.reading import Choice, Situation
from sayso.session.following import results_of, sources_of
from sayso.session.restating import with_values
from sayso.session.routines.filling import Filler, with_todays_outputs
from sayso.session.routines.job_kinds import NO_JOBS
from sayso.session.routines.outputs import own_named_output
from sayso.workspace.bounds import Bounds
from sayso.workspace.paths import Paths
from sayso.workspace.view import View

_MOST_COMMANDS = 200


class Planned(NamedTuple):
    stored: Stored
    steps: list[Step]
    notices: list[Finding]
    offers: list[Choice]


def planned(asked: Step, bounds: Bounds, cwd: str, door: Door) -> Planned:
    """Whoever asks, the steps have only a planner's rights: the file may be anybody's."""
    args = asked.arguments
    assert isinstance(args, RunArguments)
    validate(asked, door)
    with view_for(bounds, "planner") as view:
        context = Context(view, cwd, "planner", "routine run")
        stored = load(find_file(args.name, context), context)
        month, run = _month(args, stored), _Run(view, cwd, args)
        for number, kept in enumerate(stored.routine.jobs, 1):
            job = kept.reworded(lambda text: months.filled(text, month))
            try:
                run.add(job)
            except Cancelled:
                raise
            except SaysoError as error:
                raise _stopped(error, number, job, stored, asked) from error
        steps = run.finished()
    heading = tr(f"Routine {stored.name}", f"루틴 {stored.name}")
    if not stored.routine.has_month:
        return Planned(stored, steps, [Finding("routine.planned", "info", heading)], [])
    heading += tr(f", for {months.spelled(month)}", f" ({months.spelled(month)} 기준)")
    earlier = months.spelled(month - 1)
    other = make_step("routine run", **asked.values | {"month": earlier, "yes": False})
    offer = Choice(tr(f"Plan it for {earlier} instead", f"{earlier} 기준으로 다시 계획"), [other])
    return Planned(stored, steps, [Finding("routine.planned", "info", heading)], [offer])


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


class _Run:
    """The steps so far, laid over one view, so that each sees what those before it would do."""

    def __init__(self, view: View, cwd: str, args: RunArguments) -> None:
        self._view, self._args = view, args
        self._start = self._cwd = cwd
        self._steps: list[Step] = []
        self._last: list[StepOutcome] = []
        self._outputs: dict[str, str] = {}  # as they were named when kept, and as they are today

    def add(self, job: Job) -> None:
        bounds, last = self._view.bounds, self._last
        self._go_to(Paths(self._view, bounds.root or self._start).folder(job.folder))
        from_the_start = [make_step("cd", path=bounds.show(self._start)), *self._steps]
        situation = Situation(
            bounds,
            self._cwd,
            recent=[outcome.step.line for outcome in last],
            last_paths=[path for outcome in last for path in results_of(outcome)],
            last_sources=sources_of(last),
            earlier=from_the_start if self._view.staged else [],
        )
        context = Context(self._view, self._cwd, "planner", "")
        outcomes = [
            self._take(self._repeatable(step))
            for step in Filler(
                with_todays_outputs(job, self._outputs, context), situation, context
            ).steps()
        ]
        self._last = outcomes[-1:]
        if job.makes and (made := own_named_output(outcomes)):
            self._outputs[context.resolve(job.makes)] = made

    def finished(self) -> list[Step]:
        """It ends in the folder where the user is."""
        if self._view.is_folder(self._start):
            self._go_to(self._start)
        return self._steps

    def _go_to(self, folder: str) -> None:
        if folder != self._cwd:
            self._take(make_step("cd", path=self._view.bounds.show(folder)))

    def _repeatable(self, step: Step) -> Step:
        if step.name == "mkdir":  # the last run has made it
            return with_values(step, {"exist_ok": True})
        if self._args.on_conflict and getattr(step.arguments, "on_conflict", "") == "refuse":
            return make_step(
                step.command.name, **step.values | {"on_conflict": self._args.on_conflict}
            )
        return step

    def _take(self, step: Step) -> StepOutcome:
        if step.name in NO_JOBS:
            raise Refused(
                tr(
                    f"A routine cannot hold `{step.name}`.",
                    f"루틴에 넣을 수 없는 명령어입니다: {step.name}.",
                ),
                rule_id="routine.unfit",
            )
        if len(self._steps) >= _MOST_COMMANDS:
            raise Refused(
                tr(
                    f"That is over {_MOST_COMMANDS} commands.",
                    f"명령어가 {_MOST_COMMANDS}개를 넘습니다.",
                ),
                rule_id="input.too_large",
            )
        [outcome] = rehearse([step], self._view, self._cwd, "planner")
        if error := outcome.error:
            is_avoidable = getattr(step.arguments, "on_conflict", "") == "refuse"
            raise _Taken(error.message) if is_avoidable and isinstance(error, Conflict) else error
        self._steps.append(step)
        self._cwd = outcome.result.cwd or self._cwd
        return outcome


class _Taken(Conflict):
    """A name that is taken, which the step has a way round."""


def _stopped(error: SaysoError, number: int, job: Job, stored: Stored, asked: Step) -> SaysoError:
    """No offer runs a part of the routine."""
    ways = {
        "keep-both": tr("Keep both", "둘 다 남기기"),
        "skip": tr("Skip those", "겹치는 것은 건너뛰기"),
        "replace": tr("Replace (the old goes to the trash)", "바꾸기 (이전 것은 휴지통으로)"),
    }
    offers = [
        Offer(label, make_step("routine run", **asked.values | {"on_conflict": way}).line)
        for way, label in (ways.items() if isinstance(error, _Taken) else ())
    ]
    show = make_step("routine show", name=asked.values["name"])
    stop = SaysoError(
        tr(
            f'The routine {stored.name} stops at step {number}, "{job.title}": {error.message}',
            f'{stored.name} 루틴의 {number}단계 "{job.title}"에서 멈췄습니다: {error.message}',
        ),
        tr("None of its steps was run.", "어느 단계도 실행하지 않았습니다."),
        location=error.location,
        rule_id="routine.stopped" if error.rule_id.startswith(("re", "error")) else error.rule_id,
        offers=[*offers, Offer(tr("Show the routine", "루틴 내용 보기"), show.line)],
    )
    stop.exit_code = error.exit_code
    return stop
