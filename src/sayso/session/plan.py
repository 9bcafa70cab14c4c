"""A plan before or after it runs, and its report."""

from typing import Any, Literal

from msgspec import Struct

from sayso.commands.framework.change_text import change_records
from sayso.commands.framework.doors import Door
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.commands.framework.step import Step
from sayso.contract.errors import Cancelled, SaysoError
from sayso.contract.language import tr
from sayso.contract.report import ExitCode, Finding, Report, Summary
from sayso.planning.reading import Choice, Planner, Question
from sayso.workspace.bounds import Bounds

Outcome = Literal["planned", "ran", "failed", "cancelled", "question", "refused"]


class Plan(Struct, kw_only=True):
    """`outcomes` has one entry for each of `steps`, up to the first that fails."""

    bounds: Bounds
    cwd: str  # real; the current folder afterwards, once it has run
    door: Door
    outcome: Outcome = "planned"
    planner: Planner = "exact"
    steps: list[Step] = []
    outcomes: list[StepOutcome] = []
    id: str = ""  # for `Session.confirm`
    question: Question | None = None
    error: SaysoError | None = None
    notices: list[Finding] = []
    offers: list[Choice] = []  # what may be done next, or instead; for `Session.choose`
    said: str = ""  # the words that asked for it, for the history
    consented: bool = False  # the line was a yes to this plan, which had been shown
    is_a_routine: bool = False  # its steps come from a file, so it is shown even if it only reads

    @property
    def is_reply(self) -> bool:
        """Whether `error` only answers the line, and nothing went wrong."""
        return self.error is not None and self.error.rule_id.startswith("request.")

    @property
    def needs_consent(self) -> bool:
        return self.is_a_routine or any(outcome.needs_consent for outcome in self.outcomes)

    @property
    def findings(self) -> list[Finding]:
        findings = [found for outcome in self.outcomes for found in outcome.result.findings]
        return self.notices + findings + self._own_findings()

    @property
    def summary(self) -> Summary:
        return sum(map(_summary, self.outcomes), Summary.of(self.notices + self._own_findings()))

    @property
    def unfinished(self) -> str:
        """Said in place of "Done" where a step changed files, but has errors left."""
        if not any(one.ran and one.staged and _summary(one).error for one in self.outcomes):
            return ""
        return tr(
            "Not finished: see the errors above.", "다 끝내지 못했습니다. 위의 오류를 보세요."
        )

    @property
    def exit_code(self) -> ExitCode:
        if self.error:
            return self.error.exit_code
        if self.question:
            return ExitCode.BAD_PREMISE
        if self.outcome == "cancelled":
            return ExitCode.INTERRUPTED
        return ExitCode.FINDINGS if any(map(_has_problems, self.outcomes)) else ExitCode.OK

    def _own_findings(self) -> list[Finding]:
        if self.question:
            suggestion = (
                tr("Answer with --choice N.", "--choice 번호로 답하세요.")
                if self.question.choices
                else tr(
                    'Answer with: sayso ask "..." --continue',
                    '답하려면: sayso ask "..." --continue',
                )
            )
            return [Finding("request.unclear", "error", self.question.text, suggestion=suggestion)]
        return self.error.findings() if self.error else []

    def command_report(self) -> Report:
        """The report of one exact command."""
        outcome = self.outcomes[-1] if self.outcomes else StepOutcome(self.steps[0])
        data = {**outcome.result.data, "output": outcome.output, **_warning(outcome)}
        if outcome.step.command.changes_files:
            data["changes"] = change_records(outcome.staged, self.bounds)
        return self._report(outcome.step.name, outcome.result.title, outcome.result.meta, data)

    def report(self, tool: str = "ask") -> Report:
        """The report of a request."""
        reached = self.outcomes + [StepOutcome(step) for step in self.steps[len(self.outcomes) :]]
        steps = [
            self._step_record(o, number < len(self.outcomes)) for number, o in enumerate(reached)
        ]
        data: dict[str, Any] = {
            "outcome": self.outcome,
            "planner": self.planner,
            "cwd": self.bounds.show(self.cwd),
            "steps": steps,
            "changes": [change for step in steps for change in step["changes"]],
        }
        if self.question:
            choices = [choice.label for choice in self.question.choices]
            data["question"] = {"text": self.question.text, "choices": choices}
        if self.offers:
            data["offers"] = [offer.label for offer in self.offers]
        return self._report(tool, "", {}, data)

    def _step_record(self, outcome: StepOutcome, reached: bool) -> dict[str, Any]:
        record = {
            "command": outcome.step.name,
            "args": outcome.step.args,
            "explanation": outcome.step.explanation,
            "changes": change_records(outcome.staged, self.bounds),
            "output": outcome.output if outcome.ran else "",
            "success": reached and outcome.error is None,
            **_warning(outcome),
        }
        if outcome.error:
            record["error"] = outcome.error.message
        return record | ({"data": outcome.result.data} if outcome.result.data else {})

    def _report(self, tool: str, title: str, meta: dict[str, Any], data: dict[str, Any]) -> Report:
        if self.id and self.outcome == "planned" and (tool == "ask" or self.needs_consent):
            data["planId"] = self.id
        summary = self.summary
        return Report(
            tool=tool, title=title, meta=meta, summary=summary, findings=self.findings, data=data
        )


def outcome_of(error: SaysoError | None) -> Outcome:
    """For a plan that `error` stopped before any step ran."""
    if isinstance(error, Cancelled):
        return "cancelled"
    return "failed" if error and error.exit_code == ExitCode.FAILURE else "refused"


def _warning(outcome: StepOutcome) -> dict[str, str]:
    """What a step that waits would do besides changing files."""
    effect = outcome.result.effect
    return {"warning": effect.warning} if effect and effect.warning and not outcome.ran else {}


def _summary(outcome: StepOutcome) -> Summary:
    return outcome.result.summary or Summary.of(outcome.result.findings)


def _has_problems(outcome: StepOutcome) -> bool:
    summary = _summary(outcome)
    counts = {"error": summary.error, "warning": summary.error + summary.warning}
    counts["info"] = counts["warning"] + summary.info
    return bool(outcome.result.fail_on and counts[outcome.result.fail_on])
