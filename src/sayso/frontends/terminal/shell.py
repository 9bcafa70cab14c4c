"""The prompt loop: one line is one command or request."""

import sys
from itertools import cycle

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.history import FileHistory
from prompt_toolkit.output import create_output
from rich.console import Console
from rich.text import Text

from sayso.contract.errors import unexpected
from sayso.contract.language import Language, counted, language_of, speaking, tr
from sayso.contract.render import NOTHING_CHANGED, finding_text, unlisted_text, unsaid
from sayso.contract.report import Finding
from sayso.contract.screen import one_line, printable
from sayso.contract.state import state_file
from sayso.frontends.screen import act_on_screen, progress_on_stderr
from sayso.frontends.terminal.blocks import show_blocks
from sayso.frontends.terminal.completion import SaysoCompleter
from sayso.frontends.terminal.dialogue import answered, consents
from sayso.planning.builtin.tagger import load_in_background
from sayso.planning.routing import planner_note
from sayso.session import Plan, Session
from sayso.session.suggestions import EXAMPLE_REQUESTS

_LEAVE = ("exit", "quit", "종료", "나가기")
_STYLES = {"error": "red", "warning": "yellow", "info": "dim"}

_REPLIES = ("request.chat", "request.dont", "request.whatif")  # answers, in which nothing failed


class Shell:
    def __init__(self, session: Session, language: Language | None) -> None:
        self._session = session
        self._fixed_language = language
        self._language = language
        self._clova = False
        self._console = Console(highlight=False)
        self._examples = cycle(EXAMPLE_REQUESTS)
        output = create_output()
        if sys.platform != "win32":
            # Waiting for a cursor report would hold back keys, and nothing here needs one.
            output.enable_cpr = False  # type: ignore[attr-defined]
        self._prompt: PromptSession[str] = PromptSession(
            history=FileHistory(state_file("typed-lines")),
            completer=SaysoCompleter(session),
            complete_while_typing=False,
            auto_suggest=AutoSuggestFromHistory(),
            output=output,
        )

    def run(self) -> None:
        load_in_background()
        self._greet()
        while True:
            try:
                with speaking(self._language):
                    line = self._read_line()
                if line.lower() in _LEAVE and not self._clova:
                    return
                self._language = self._fixed_language or language_of(line) or self._language
                with speaking(self._language):
                    self._take(line)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def _greet(self) -> None:
        root = self._session.bounds.root
        self._say(tr(f"sayso works in {root}, shown as /", f"sayso 작업 공간(/): {root}"), "bold")
        hint = tr(
            "Say what you want, in English or Korean. Nothing changes until you press Enter on the"
            " plan, and `undo` takes it back. `help` lists commands; `exit` leaves.",
            "하고 싶은 일을 말해 보세요. 계획을 보고 Enter를 눌러야 바뀌고, `undo`로 되돌릴 수"
            " 있습니다. 명령어는 `help`, 종료는 `exit`.",
        )
        self._say(hint, "dim", prose=True)
        self._say(planner_note(self._session.situation, self._session.planner), "yellow")

    def _read_line(self) -> str:
        path = one_line(self._session.cwd)
        prompt = (
            ("ansiblue bold", "CLOVA_SHELL > ") if self._clova else ("ansigreen bold", f"{path} > ")
        )
        example = tr("try: ", "예: ") + str(next(self._examples))
        return self._prompt.prompt([prompt], placeholder=[("ansibrightblack", example)]).strip()

    def _take(self, line: str) -> None:
        if line.lower() == "clova":
            self._clova = True
            entered = tr(
                "CLOVA AI mode is on. Leave it with 'exit'.",
                "CLOVA AI 모드 활성화. 'exit'으로 종료하세요.",
            )
            self._say(entered, "blue")
            session = self._session
            self._say(planner_note(session.situation, session.planner, model_first=True), "yellow")
        elif line.lower() in _LEAVE:
            self._clova = False
            self._say(
                tr("[CLOVA] Left plain-language mode.", "[CLOVA] 자연어 모드가 종료되었습니다."),
                "blue",
            )
        elif line:
            try:
                self._request(line)
            except KeyboardInterrupt:
                self._say(tr("\nCancelled.", "\n취소했습니다."), "yellow")
            except Exception as error:
                self._say_finding(unexpected(error).finding())

    def _request(self, line: str) -> None:
        if self._clova:
            self._say(tr("Asking CLOVA...", "CLOVA에게 요청 중..."), "dim")
        with progress_on_stderr():
            plan = self._session.plan(line, model_first=self._clova)
        for notice in plan.notices:
            self._say_finding(notice)
        plan = answered(self._session, plan, self._console)
        waits = plan.outcome == "planned" and (plan.needs_consent or self._clova)
        if waits and not consents(plan, self._console, self._speaker):
            plan = self._session.cancel(plan)
        if plan.outcome == "planned":
            self._run(plan, announced=waits)
        elif plan.outcome == "cancelled":
            self._say(str(NOTHING_CHANGED), "yellow")
        else:
            for step in plan.steps:
                self._say(one_line(step.line), "cyan")
            if plan.question:
                self._say(plan.question.text, "yellow")
            elif plan.error and plan.error.others:
                for finding in plan.error.findings():
                    self._say_finding(finding)
            elif plan.error:
                if plan.error.rule_id in _REPLIES:
                    self._say(plan.error.message, "yellow", prose=True)
                else:
                    self._say(f"[ERROR] {plan.error.message}", "red", prose=True)
                self._say(plan.error.suggestion, "dim", prose=True)

    @property
    def _speaker(self) -> str:
        return "CLOVA" if self._clova else "sayso"

    def _run(self, plan: Plan, *, announced: bool) -> None:
        count, speaker = len(plan.steps), self._speaker
        commands = counted(count, "command")
        if self._clova:
            self._say(
                tr(
                    f"[CLOVA] Running {commands}...",
                    f"[CLOVA] {count}개 명령어 실행을 서버에 요청합니다...",
                ),
                "blue",
            )
        with progress_on_stderr():
            done = self._session.confirm(plan.id)
        for outcome in done.outcomes:
            self._say(one_line(outcome.step.line), "cyan")
            show_blocks(self._console, outcome.blocks)
            for finding in unsaid(outcome.result.findings, outcome.output):
                self._say_finding(finding)
            if outcome.error:
                self._say(f"[ERROR] {outcome.error.message}", "red")
            if announced or count > 1:
                self._console.print()
        self._say(unlisted_text(done.summary, done.findings), "dim")
        if done.error:
            self._say(f"[{speaker} ERROR] {done.error.message}", "bold red")
            ran = sum(outcome.ran for outcome in done.outcomes)
            how_far = tr(f"{ran} of {commands} ran. ", f"{count}개 중 {ran}개를 실행했습니다. ")
            self._say(how_far * (count > 1) + done.error.suggestion, "dim")
        elif announced:
            self._say(
                tr(
                    f"[{speaker}] Done: {commands}",
                    f"[{speaker}] 모든 명령어 실행 완료 ({count}개)",
                ),
                "green",
            )
        act_on_screen(done)

    def _say_finding(self, finding: Finding) -> None:
        self._say(finding_text(finding), _STYLES[finding.severity])

    def _say(self, text: str, style: str = "", *, prose: bool = False) -> None:
        """`prose` breaks between words. Other lines stay whole, to be copied."""
        if text:
            self._console.print(Text(printable(text), style), soft_wrap=not prose)
