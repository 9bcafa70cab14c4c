"""One person's or program's work in one workspace."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from sayso.commands.framework.doors import PEOPLE, Door
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.step import Step, check_request, parse_line
from sayso.contract.errors import SaysoError, UsageError
from sayso.contract.language import Text, counted, current_language, speaking, tr
from sayso.contract.log import describe_text, log
from sayso.contract.report import Finding
from sayso.planning.reading import Planner, PlannerChoice, Reading, Situation
from sayso.session.performing import perform, self_defeating
from sayso.session.plan import Plan, outcome_of
from sayso.workspace import journal
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Trash
from sayso.workspace.paths import Paths

if TYPE_CHECKING:
    from sayso.session.previews import Facts

_RECENT_COMMANDS = 3
# In `clova` mode the screen says CLOVA throughout, whoever answers.
_INSTEAD_OF_CLOVA = {
    "exact": Text(
        "Read as a typed command, without CLOVA.",
        "CLOVA를 거치지 않고 입력한 명령어 그대로 읽었습니다.",
    ),
    "builtin": Text(
        "The built-in planner answered, not CLOVA.", "CLOVA가 아니라 내장 플래너가 답했습니다."
    ),
    "openai": Text(
        "The model at SAYSO_LLM_URL was asked.", "SAYSO_LLM_URL에 설정한 모델에 요청했습니다."
    ),
}


class Session:
    """Confined to `workspace`, which becomes `/`. With None, paths are those of the system.

    Methods return a `Plan`, whose `outcome` says what happened; they do not raise for a request
    that is unclear, refused or fails.
    """

    def __init__(
        self,
        workspace: str | os.PathLike[str] | None = ".",
        *,
        cwd: str = "",
        door: Door = "cli",
        planner: PlannerChoice | None = None,
    ) -> None:
        here = _process_folder()
        self.bounds = Bounds(None if workspace is None else os.fspath(workspace))
        self.door: Door = door
        self.planner = planner
        self._recent: list[str] = []
        self._last_paths: list[str] = []
        root = self.bounds.root
        if root and not os.path.isdir(root):
            raise UsageError(
                tr(
                    f"The workspace is not a folder: {root}", f"작업 공간이 폴더가 아닙니다: {root}"
                ),
                tr(
                    "Give --workspace a folder that exists.",
                    "--workspace에 있는 폴더를 지정하세요.",
                ),
            )
        self._cwd = here if root is None or self.bounds.contains(here) else root
        if cwd:
            self._cwd = Paths(view_for(self.bounds, door), root or here).folder(cwd)

    @property
    def cwd(self) -> str:
        """The current folder, as the user sees it."""
        return self.bounds.show(self.situation.cwd)

    @property
    def situation(self) -> Situation:
        # A drive that was pulled out is its own parent.
        while not os.path.isdir(self._cwd) and self._cwd not in (
            self.bounds.root,
            os.path.dirname(self._cwd),
        ):
            self._cwd = os.path.dirname(self._cwd)
        return Situation(self.bounds, self._cwd, self._recent, self._last_paths)

    def plan(self, request: str, *, model_first: bool = False) -> Plan:
        """Read a command or plain language, and show what it would do. Nothing changes."""
        log("debug", f"request {describe_text(request)}")
        notices = []
        try:
            notices = self._interruptions()
            reading = self._read(request.strip(), model_first)
        except SaysoError as error:
            reading = Reading("builtin", error=error)
        if model_first and reading.planner != "clova" and not reading.notes:
            reading.notes.append(str(_INSTEAD_OF_CLOVA[reading.planner]))
        notices += [Finding("planner.note", "info", note) for note in reading.notes]
        if reading.error or reading.question:
            plan = self._blank(reading.steps, reading.planner)
            plan.error, plan.question = reading.error, reading.question
            plan.outcome = "question" if reading.question else outcome_of(reading.error)
        else:
            plan = self.preview(reading.steps, reading.planner)
        plan.notices = notices + plan.notices
        return plan

    def choose(self, asked: Plan, number: int) -> Plan:
        """Answer the question of `asked` with its choice `number`, counted from 1."""
        choices = asked.question.choices if asked.question else []
        if 1 <= number <= len(choices):
            return self.preview(choices[number - 1].steps, asked.planner)
        error = UsageError(
            tr(f"There is no choice {number}.", f"{number}번 선택지는 없습니다."),
            tr("Ask without --choice to see them.", "--choice 없이 요청해 선택지를 확인하세요."),
        )
        return structs.replace(asked, outcome="refused", question=None, error=error)

    def preview(self, steps: str | Sequence[Step], planner: Planner = "exact") -> Plan:
        """What exactly these steps would do. A plan that is `planned` has an `id` to confirm."""
        from sayso.session import previews, questions

        plan = self._start(steps, planner)
        if plan.error:
            return plan
        with view_for(self.bounds, plan.door) as view:
            plan.outcomes = rehearse(plan.steps, view, plan.cwd, plan.door)
            facts = previews.facts_of(plan.outcomes, view)
        error = plan.outcomes[-1].error
        if error and planner != "exact":
            plan.question = questions.question_about(error, plan.steps, len(plan.outcomes) - 1)
            plan.outcome = "question" if plan.question else "refused"
            plan.error = None if plan.question else error
        elif error and (len(plan.outcomes) == 1 or self_defeating(plan.outcomes)):
            plan.outcome, plan.error = outcome_of(error), error
        else:
            root, cwd = os.fsencode(self.bounds.root or ""), os.fsencode(plan.cwd)
            lines = [step.line.encode(errors="surrogatepass") for step in plan.steps]
            shown = previews.Preview(
                root, cwd, self.door, plan.door, planner, lines, facts, current_language()
            )
            plan.id = previews.keep(shown)
        return plan

    def confirm(self, plan_id: str) -> Plan:
        """Run the very plan that was shown, once, or refuse it as stale."""
        from sayso.session import previews

        plan = self._blank([], "exact")
        try:
            shown = previews.find(plan_id)
            root = os.fsdecode(shown.root) or None
            foreign = self.door not in PEOPLE and shown.owner != self.door
            if foreign or self.bounds.root not in (None, root) or not previews.use_up(plan_id):
                raise previews.not_waiting()
            lines = (line.decode(errors="surrogatepass") for line in shown.lines)
            plan.steps = [step for line in lines for step in parse_line(line)]
        except SaysoError as error:
            return structs.replace(plan, outcome="refused", error=error)
        plan.bounds, plan.cwd = Bounds(root), os.fsdecode(shown.cwd)
        plan.door, plan.planner = shown.door, shown.planner
        with speaking(shown.language):
            return self._perform(plan, shown.facts)

    def cancel(self, plan: Plan) -> Plan:
        from sayso.session import previews

        previews.use_up(plan.id)
        return structs.replace(plan, outcome="cancelled", question=None)

    def run(self, steps: str | Sequence[Step]) -> Plan:
        """Run exact commands at once, without a preview. They are journaled all the same."""
        plan = self._start(steps, "exact")
        return plan if plan.error else self._perform(plan, None)

    def ask(self, request: str, *, yes: bool = False, choice: int | None = None) -> Plan:
        """Plan a request, and run it if it only reads or `yes` is given. A guess is never run."""
        plan = self.plan(request)
        if plan.question and choice is not None:
            plan = self.choose(plan, choice)
        return self.accept(plan) if yes or not plan.needs_consent else plan

    def accept(self, plan: Plan) -> Plan:
        """Confirm `plan` if it is waiting, and keep what was said while planning it."""
        if plan.outcome != "planned":
            return plan
        done = self.confirm(plan.id)
        done.notices = plan.notices + done.notices
        return done

    def undo(self) -> Plan:
        return self.run("undo")

    def _read(self, request: str, model_first: bool) -> Reading:
        from sayso.planning.exact import read_exactly

        exact = read_exactly(request, self.situation, self.door)
        if exact and (exact.final or not exact.error):
            return exact
        if exact and exact.error and exact.error.rule_id.startswith(("config.", "column.")):
            return Reading("exact", exact.steps)  # the mistake is in a file, not in the line
        check_request(request)
        from sayso.planning.routing import read_request

        reading = read_request(request, self.situation, self.planner, model_first=model_first)
        if exact and exact.error and reading.error and not reading.final:
            # No planner made more of it, so it was a command with a mistake in it.
            return Reading("builtin", exact.steps) if exact.steps else exact
        return reading

    def _blank(self, steps: Sequence[Step], planner: Planner) -> Plan:
        door = self.door if planner == "exact" else "planner"
        return Plan(
            bounds=self.bounds, cwd=self.situation.cwd, door=door, planner=planner, steps=[*steps]
        )

    def _start(self, steps: str | Sequence[Step], planner: Planner) -> Plan:
        plan = self._blank([], planner)
        try:
            plan.steps = parse_line(steps) if isinstance(steps, str) else [*steps]
            plan.notices = self._interruptions()
            if not plan.steps:
                raise UsageError(tr("There is nothing to run.", "실행할 명령어가 없습니다."))
        except SaysoError as error:
            plan.outcome, plan.error = "refused", error
        return plan

    def _perform(self, plan: Plan, shown: "Facts | None") -> Plan:
        try:
            perform(plan, shown)
        except SaysoError as error:
            plan.outcome, plan.error = outcome_of(error), error
        ran = [outcome for outcome in plan.outcomes if outcome.ran]
        if ran and plan.bounds.root == self.bounds.root:
            if any(outcome.result.cwd for outcome in ran):
                self._cwd = plan.cwd
            self._recent = [*self._recent, *(done.step.line for done in ran)][-_RECENT_COMMANDS:]
            self._last_paths = ran[-1].result.subjects or [
                item.destination for item in ran[-1].staged if not isinstance(item.change, Trash)
            ]
        return plan

    def _interruptions(self) -> list[Finding]:
        if not any(journal.entries("state IN ('running', 'untold')")):
            return []
        from sayso.workspace.recovery import interrupted_plans

        return [
            Finding(
                "plan.interrupted",
                "warning",
                tr(
                    f"Interrupted after {counted(entry.changes, 'change')}: {entry.title}",
                    f"변경 {entry.changes:,}개를 마친 뒤 중단된 작업이 있습니다: {entry.title}",
                ),
                suggestion=tr(
                    "Nothing is lost. `undo` restores the start.",
                    "잃은 파일은 없습니다. `undo`로 처음 상태로 되돌릴 수 있습니다.",
                ),
            )
            for entry in interrupted_plans(self.bounds.root or self._cwd)
        ]


def _process_folder() -> str:
    try:
        return os.path.realpath(os.getcwd())
    except FileNotFoundError as error:
        raise UsageError(
            tr("The current folder no longer exists.", "현재 폴더가 없어졌습니다."),
            tr("Go to another folder with `cd`.", "`cd`로 다른 폴더로 이동하세요."),
        ) from error
