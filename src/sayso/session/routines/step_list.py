"""A routine's steps, worked out one after another for today."""

from sayso.commands.catalog.routine.file import Job
from sayso.commands.framework.context import Context
from sayso.commands.framework.rehearsal import StepOutcome, rehearse
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.contract.errors import Conflict, Refused
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.planning.reading import Situation
from sayso.session.following import results_of, sources_of
from sayso.session.restating import with_values
from sayso.session.routines.filling import Filler
from sayso.session.routines.idle_steps import IdleStep, NoFiles
from sayso.session.routines.job_kinds import NO_JOBS
from sayso.session.routines.outputs import Outputs, own_named_output
from sayso.session.routines.replaying import NoResults
from sayso.workspace.paths import Paths
from sayso.workspace.view import View

_MOST_COMMANDS = 200


class NameTaken(Conflict):
    """A name that is taken, which the step has a way round."""


class StepList:
    """The steps so far, laid over one view, so that each sees what those before it would do."""

    def __init__(self, view: View, cwd: str, on_conflict: str | None) -> None:
        self.notices: list[Finding] = []  # one for each step that has nothing to do
        self.has_work = False
        self._view, self._on_conflict = view, on_conflict
        self._start = self._cwd = cwd
        self._steps: list[Step] = []
        self._last: list[StepOutcome] = []
        self._outputs = Outputs()
        self._idle: list[IdleStep] = []
        self._search_found_none = False  # the last step was such a search, or took its results

    def add(self, number: int, job: Job) -> None:
        self._go_to(Paths(self._view, self._view.bounds.root or self._start).folder(job.folder))
        context = self._context
        job = self._outputs.put_into(job, context)
        try:
            steps = Filler(job, self._situation(), context, self._outputs).steps()
        except NoFiles as none:
            takes_results = isinstance(none, NoResults)
            if takes_results and not self._search_found_none:
                is_after_idle = self._idle and self._idle[-1].number == number - 1
                raise self._idle[-1].refusal() if is_after_idle else none from None
            kept = [step for line in job.commands for step in parse_line(line)]
            self._pass_over(number, job.title, kept, job, none)
            self._last, self._search_found_none = [], takes_results
            return
        outcomes = []
        for step in steps:
            self._last = []
            try:
                outcomes.append(self._take(self._repeatable(step)))
                self._last = outcomes[-1:]
            except NoFiles as none:
                self._pass_over(number, step.line if steps[1:] else job.title, [step], job, none)
        self._search_found_none = any(map(_found_none, self._last))
        self.has_work |= not all(map(_found_none, outcomes))
        if job.makes and (made := own_named_output(outcomes)):
            self._outputs.note(context.resolve(job.makes), made)
        elif job.makes and not any(outcome.staged for outcome in outcomes):
            self._idle.append(IdleStep(number, [context.resolve(job.makes)], []))

    def finished(self) -> list[Step]:
        """It ends in the folder where the user is."""
        if self._view.is_folder(self._start):
            self._go_to(self._start)
        return self._steps

    @property
    def _context(self) -> Context:
        return Context(self._view, self._cwd, "planner", "")

    def _situation(self) -> Situation:
        bounds, last = self._view.bounds, self._last
        from_the_start = [make_step("cd", path=bounds.show(self._start)), *self._steps]
        return Situation(
            bounds,
            self._cwd,
            recent=[outcome.step.line for outcome in last],
            last_paths=[path for outcome in last for path in results_of(outcome)],
            last_sources=sources_of(last),
            earlier=from_the_start if self._view.staged else [],
        )

    def _pass_over(
        self, number: int, title: str, steps: list[Step], job: Job, why: NoFiles
    ) -> None:
        context = self._context
        # Words that were not planned could have put something anywhere.
        unknown = [IdleStep(number, [context.scope], [])]
        self._idle += [IdleStep.of(number, step, job, context) for step in steps] or unknown
        # It has no number, as the preview counts only the steps that run.
        message = tr(
            f'Nothing to do this time for "{title}": {why.message}',
            f'"{title}": 이번에는 할 일이 없습니다. {why.message}',
        )
        self.notices.append(Finding("routine.idle", "warning", message))

    def _go_to(self, folder: str) -> None:
        if folder != self._cwd:
            self._take(make_step("cd", path=self._view.bounds.show(folder)))

    def _repeatable(self, step: Step) -> Step:
        if step.name == "mkdir":  # the last run has made it
            return with_values(step, {"exist_ok": True})
        if self._on_conflict and _refuses_a_taken_name(step):
            return make_step(step.command.name, **step.values | {"on_conflict": self._on_conflict})
        return step

    def _take(self, step: Step) -> StepOutcome:
        self._check_allowed(step)
        context = self._context
        needed = next((idle for idle in self._idle if idle.is_needed_by(step, context)), None)
        [outcome] = rehearse([step], self._view, self._cwd, "planner")
        error = outcome.error
        if error and error.rule_id == "selection.empty":
            if doubts := _doubts(self._view.take_notices()):
                raise Refused(f"{error.message} {doubts[0].location}: {doubts[0].message}")
            raise NoFiles(error.message)
        if needed and not _found_none(outcome):
            raise needed.refusal()
        if error:
            is_avoidable = isinstance(error, Conflict) and _refuses_a_taken_name(step)
            raise NameTaken(error.message) if is_avoidable else error
        self._steps.append(step)
        self._cwd = outcome.result.cwd or self._cwd
        return outcome

    def _check_allowed(self, step: Step) -> None:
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


def _refuses_a_taken_name(step: Step) -> bool:
    return getattr(step.arguments, "on_conflict", "") == "refuse"


def _doubts(findings: list[Finding]) -> list[Finding]:
    """With a file that could not be read or judged, it is not known that none fits."""
    return [one for one in findings if one.severity != "info"]


def _found_none(outcome: StepOutcome) -> bool:
    """Whether it is a search that read everything and has no result."""
    result = outcome.result
    is_a_search = outcome.step.name in ("find", "grep", "ls") and not outcome.error
    return is_a_search and not (result.subjects or _doubts(result.findings))
