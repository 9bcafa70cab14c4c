"""One person's or program's work in one workspace."""

import os
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from sayso import system
from sayso.commands.framework.doors import PEOPLE, Door
from sayso.commands.framework.rehearsal import view_for
from sayso.commands.framework.step import Step, parse_line
from sayso.contract.errors import Refused, SaysoError, UsageError
from sayso.contract.language import Text, speaking, tr
from sayso.contract.log import describe_text, log
from sayso.contract.report import Finding
from sayso.planning.reading import Choice, Planner, PlannerChoice, Reading, Situation
from sayso.session.conversation import Conversation, Origin, Topic
from sayso.session.following import note_answer, note_run, note_said, note_shown
from sayso.session.interruptions import interruptions
from sayso.session.line_reading import read_line
from sayso.session.offers import offers_of
from sayso.session.performing import perform
from sayso.session.plan import Plan, outcome_of
from sayso.session.routines.job_kinds import runs_a_routine
from sayso.session.routines.remembering import record_after, record_before
from sayso.workspace.bounds import Bounds
from sayso.workspace.paths import Paths

if TYPE_CHECKING:
    from sayso.session.previews import Facts

_NOTHING_WAITS = Text("No plan is waiting.", "기다리는 계획이 없습니다.")
_NO_MORE = Text("That was all of it.", "더 보여 드릴 것이 없습니다.")
_STILL_WAITS = Text(
    "The plan is still waiting for your yes or no.", "계획은 아직 답을 기다리고 있습니다."
)


class Session:
    """Confined to `workspace`, which becomes `/`. With None, paths are those of the system.

    Methods return a `Plan`, whose `outcome` says what happened; they do not raise for a request
    that is unclear, refused or fails. Each line is read against the `conversation` so far.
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
        start = here if root is None or self.bounds.contains(here) else root
        if cwd:
            start = Paths(view_for(self.bounds, door), root or here).folder(cwd)
        # Each command line is a session of its own, so its "just now" goes further back.
        self._since = 0 if door == "cli" else time.time()
        self.conversation = Conversation(cwd=start, topic=Topic())

    @property
    def cwd(self) -> str:
        """The current folder, as the user sees it."""
        return self.bounds.show(self.situation.cwd)

    @property
    def focus(self) -> str:
        """The folder under discussion, as the user sees it, if that is not the current one."""
        focus = self.conversation.focus
        return self.bounds.show(focus) if focus and os.path.isdir(focus) else ""

    @property
    def is_waiting(self) -> bool:
        """Whether the latest plan or question still waits, as it does after small talk."""
        return self.conversation.topic.is_open

    @property
    def situation(self) -> Situation:
        talk = self.conversation
        # A drive that was pulled out is its own parent.
        while not os.path.isdir(talk.cwd) and talk.cwd not in (
            self.bounds.root,
            os.path.dirname(talk.cwd),
        ):
            talk.cwd = os.path.dirname(talk.cwd)
        waiting = talk.topic.lines if talk.topic.status in ("waiting", "cancelled") else []
        return Situation(
            self.bounds, talk.cwd, talk.recent, talk.results, talk.sources, talk.focus, waiting,
            talk.topic.question, since=self._since,
        )  # fmt: skip

    def plan(self, request: str, *, model_first: bool = False) -> Plan:
        """Read a command or plain language, and show what it would do. No file changes.

        A yes to the plan that waits gives that plan again, `consented`. A no cancels it.
        """
        log("debug", f"request {describe_text(request)}")
        line, notices = request.strip(), []
        try:
            notices = interruptions(self.bounds.root or self.conversation.cwd)
            if plan := self._short_reply(line):
                plan.notices = notices + plan.notices
                return plan
            reading = read_line(
                line,
                self.situation,
                self.conversation.topic,
                self.door,
                self.planner,
                model_first=model_first,
            )
            if reading.agrees and (plan := self._short_reply("yes")):
                return plan
        except SaysoError as error:
            reading = Reading("builtin", error=error)
        topic, plan = self.conversation.topic, self._plan_of_line(line, reading)
        if self.conversation.topic is not topic:
            note_said(self.conversation, line, reading)
        plan.notices = notices + plan.notices
        return plan

    def _plan_of_line(self, line: str, reading: Reading) -> Plan:
        from sayso.session.routines.origins import after_line

        return self._plan_of(reading, after_line(self.conversation, line, reading))

    def due_routines(self) -> Plan | None:
        """A plan of no steps, which offers each routine that is due to one who opens sayso."""
        from sayso.session.routines.offering import due_offers

        if self.is_waiting or not (offers := due_offers(self.bounds, self.situation.cwd)):
            return None
        plan = structs.replace(self._blank([], "exact"), outcome="cancelled", offers=offers)
        note_shown(self.conversation, plan)
        return plan

    def choose(self, asked: Plan, number: int) -> Plan:
        """Take choice `number`, from 1, of the question of `asked`, or else of its offers.

        The result is a plan that waits, like any other.
        """
        choices = asked.question.choices if asked.question else asked.offers
        if 1 <= number <= len(choices):
            return self._take(choices[number - 1], asked.planner)
        error = UsageError(
            tr(f"There is no choice {number}.", f"{number}번 선택지는 없습니다."),
            tr(f"Choose from 1 to {len(choices)}.", f"1번부터 {len(choices)}번 중에서 고르세요.")
            if choices
            else tr("Say it in words.", "말로 답해 주세요."),
        )
        return structs.replace(self._blank([], asked.planner), outcome="refused", error=error)

    def _take(self, choice: Choice, planner: Planner) -> Plan:
        note_answer(self.conversation, choice.paths)
        if choice.requests:
            from sayso.planning.builtin.planner import plan_requests
            from sayso.session.routines.origins import after_choice

            reading = plan_requests(choice.requests, self.situation)
            origin = after_choice(self.conversation, choice, reading.steps, self.bounds)
            return self._plan_of(reading, origin)
        is_about_routines = all(step.name == "routine" for step in choice.steps)
        return self.revise(choice.steps, "exact" if is_about_routines else planner)

    def _short_reply(self, line: str) -> Plan | None:
        """For a line that only agrees, refuses, picks a choice or asks for more."""
        from sayso.session.answers import kind_of_reply, picked
        from sayso.session.previewing import rehearse_plan
        from sayso.session.routines.month_question import month_answer

        talk, topic = self.conversation, self.conversation.topic
        if number := month_answer(topic, line) or picked(topic, line, self.situation):
            asked = self._blank([], topic.planner)
            return self.choose(structs.replace(asked, question=topic.asked), number)
        match kind_of_reply(line):
            case "yes" if topic.status == "waiting":
                shown = self._start(" && ".join(topic.lines), topic.planner)
                rehearse_plan(shown)
                return structs.replace(shown, id=topic.plan_id, consented=True, error=None)
            case "yes" if topic.status == "asked":
                asked = self._blank([], topic.planner)
                return structs.replace(asked, outcome="question", question=topic.asked)
            case "yes":
                return self._plan_of(_reply(_NOTHING_WAITS))
            case "no" if topic.is_open or topic.status == "cancelled":
                return self.cancel(
                    structs.replace(self._blank([], topic.planner), id=topic.plan_id)
                )
            case "more" if talk.more:
                return self.preview(talk.more)
            case "more" if topic.status == "ran":
                return self._plan_of(_reply(_NO_MORE))
        return None

    def _plan_of(self, reading: Reading, origin: Origin | None = None) -> Plan:
        talk, topic = self.conversation, self.conversation.topic
        if origin and origin.schedule and reading.steps and not reading.error:
            from sayso.session.routines.scheduling import kept_for_later

            topic.changes = []  # the plan is one file, however the job is amended
            reading = kept_for_later(reading, origin, talk, self.situation)
        rule = reading.error.rule_id if reading.error else ""
        is_undo = [step.line for step in reading.steps] == ["undo"] and reading.planner != "exact"
        if topic.is_open and (rule == "request.dont" or is_undo):
            return self.cancel(structs.replace(self._blank([], topic.planner), id=topic.plan_id))
        if reading.error or reading.question:
            plan = self._blank(reading.steps, reading.planner)
            plan.error, plan.question = reading.error, reading.question
            plan.outcome = "question" if reading.question else outcome_of(reading.error)
            plan.offers = reading.offers + offers_of(plan)
        else:
            plan, routine = self._previewed(reading.steps, reading.planner)
            origin = routine or origin
        plan.notices += [Finding("planner.note", "info", note) for note in reading.notes]
        if plan.error and rule in ("request.chat", "request.whatif") and topic.is_open:
            plan.error.suggestion = topic.question or str(_STILL_WAITS)
            plan.offers = []
            return plan
        if reading.is_amended:
            note_answer(talk, reading.answered)
            _withdraw(topic.plan_id)
        note_shown(talk, plan, reading)
        talk.topic.origin = origin or Origin()
        return plan

    def preview(self, steps: str | Sequence[Step], planner: Planner = "exact") -> Plan:
        """What exactly these steps would do. A plan that is `planned` has an `id` to confirm."""
        return self._shown(steps, planner, Origin())

    def revise(self, steps: list[Step], planner: Planner) -> Plan:
        """`preview`, for steps that an edit or an offer made of the plan under discussion."""
        from sayso.session.routines.origins import after_edit

        return self._shown(steps, planner, after_edit(self.conversation, steps))

    def _shown(self, steps: str | Sequence[Step], planner: Planner, origin: Origin) -> Plan:
        plan, routine = self._previewed(steps, planner)
        note_shown(self.conversation, plan)
        self.conversation.topic.origin = routine or origin
        return plan

    def _previewed(
        self, steps: str | Sequence[Step], planner: Planner
    ) -> tuple[Plan, Origin | None]:
        """A routine gives way to its own steps, which then have it as their origin."""
        from sayso.session.previewing import preview_plan

        plan = self._start(steps, planner)
        if runs_a_routine(plan.steps):
            from sayso.session.routines.running import preview_routine

            return preview_routine(plan, self.door)
        preview_plan(plan, self.door)
        return plan, None

    def confirm(self, plan_id: str) -> Plan:
        """Run the very plan that was shown, once, or refuse it as stale."""
        from sayso.session import previews

        plan = self._blank([], "exact")
        try:
            shown = previews.find(plan_id)
            root = os.fsdecode(shown.root) or None
            talk = self._conversation_of(plan_id, root)
            foreign = self.door not in PEOPLE and shown.owner != self.door
            if foreign or self.bounds.root not in (None, root) or not previews.use_up(plan_id):
                raise previews.not_waiting()
            lines = (line.decode(errors="surrogatepass") for line in shown.lines)
            plan.steps = [step for line in lines for step in parse_line(line)]
        except SaysoError as error:
            plan.outcome, plan.error = "refused", error
            plan.offers = offers_of(plan)
            note_run(self.conversation, plan, plan_id)
            return plan
        plan.bounds, plan.cwd = Bounds(root), os.fsdecode(shown.cwd)
        plan.door, plan.planner = shown.door, shown.planner
        if plan.planner != "exact" and plan_id == self.conversation.topic.plan_id:
            plan.said = self.conversation.said
        with speaking(shown.language):
            return self._perform(plan, shown.facts, plan_id, talk)

    def _conversation_of(self, plan_id: str, root: str | None) -> Conversation | None:
        """The conversation that led to a plan. `sayso confirm` finds it where `ask` left it."""
        from sayso.session import conversation_file

        talk: Conversation | None = self.conversation
        if plan_id != self.conversation.topic.plan_id:
            talk = conversation_file.kept(root or "")
        return talk if talk and talk.topic.plan_id == plan_id else None

    def cancel(self, plan: Plan) -> Plan:
        """It can still be amended, but no longer agreed to."""
        _withdraw(plan.id)
        topic = self.conversation.topic
        if topic.is_open and topic.plan_id == plan.id:
            topic.status, topic.choices, topic.question = "cancelled", [], ""
        return structs.replace(plan, outcome="cancelled", question=None, offers=[])

    def run(self, steps: str | Sequence[Step]) -> Plan:
        """Run exact commands at once, without a preview. They are journaled all the same."""
        plan = self._start(steps, "exact")
        if runs_a_routine(plan.steps):
            from sayso.session.routines.running import refused_unseen

            return refused_unseen(plan) or self.accept(self.preview(plan.steps))
        return plan if plan.error else self._perform(plan, None)

    def ask(self, request: str, *, yes: bool = False, choice: int | None = None) -> Plan:
        """Plan a request, and run it if it only reads or `yes` is given. A guess is never run."""
        plan = self.plan_with(request, choice)
        return self.accept(plan) if yes or plan.consented or not plan.needs_consent else plan

    def plan_with(self, request: str, choice: int | None) -> Plan:
        """Plan a request, and take `choice` if it has a question or offers."""
        plan = self.plan(request)
        if choice is None or not (plan.question or plan.offers):
            return plan
        chosen = self.choose(plan, choice)
        if chosen.error and plan.id:
            self.cancel(plan)  # nobody saw it, so no later yes may run it
        return chosen

    def accept(self, plan: Plan) -> Plan:
        """Confirm `plan` if it is waiting, and keep what was said while planning it."""
        if plan.outcome != "planned":
            return plan
        done = self.confirm(plan.id)
        done.notices = plan.notices + done.notices
        return done

    def undo(self) -> Plan:
        return self.run("undo")

    def _blank(self, steps: Sequence[Step], planner: Planner) -> Plan:
        door = self.door if planner == "exact" else "planner"
        return Plan(
            bounds=self.bounds, cwd=self.situation.cwd, door=door, planner=planner, steps=[*steps]
        )

    def _start(self, steps: str | Sequence[Step], planner: Planner) -> Plan:
        plan = self._blank([], planner)
        try:
            plan.steps = parse_line(steps) if isinstance(steps, str) else [*steps]
            plan.notices = interruptions(self.bounds.root or self.conversation.cwd)
            if not plan.steps:
                raise UsageError(tr("There is nothing to run.", "실행할 명령어가 없습니다."))
        except SaysoError as error:
            plan.outcome, plan.error = "refused", error
            plan.offers = offers_of(plan)
        return plan

    def _perform(
        self, plan: Plan, shown: "Facts | None", plan_id: str = "", talk: Conversation | None = None
    ) -> Plan:
        record = record_before(plan, talk)
        try:
            perform(plan, shown)
        except SaysoError as error:
            plan.outcome, plan.error = outcome_of(error), error
        plan.offers = offers_of(plan)
        results_of = record_after(plan, record, talk)
        if plan.bounds.root == self.bounds.root:
            note_run(self.conversation, plan, plan_id)
            if any(outcome.ran for outcome in plan.outcomes):
                self.conversation.results_of = results_of
        return plan


def _reply(text: Text) -> Reading:
    return Reading("builtin", error=Refused(str(text), " ", rule_id="request.chat"))


def _withdraw(plan_id: str) -> None:
    from sayso.session import previews

    if plan_id:
        previews.use_up(plan_id)


def _process_folder() -> str:
    try:
        return system.real_path(os.getcwd())
    except FileNotFoundError as error:
        raise UsageError(
            tr("The current folder no longer exists.", "현재 폴더가 없어졌습니다."),
            tr("Go to another folder with `cd`.", "`cd`로 다른 폴더로 이동하세요."),
        ) from error
