"""Hands a person's lines and keys to the session, and shows what comes back."""

from sayso.contract.language import Language, counted, current_language, language_of, speaking, tr
from sayso.contract.screen import one_line
from sayso.frontends.screen import act_on_screen, progress_on_stderr
from sayso.frontends.terminal.boxes import offer_lines, plan_box, question_box
from sayso.frontends.terminal.checklist import Checklist
from sayso.frontends.terminal.completion import SaysoCompleter
from sayso.frontends.terminal.display import Display
from sayso.frontends.terminal.keys import Key, Keyboard, Typed
from sayso.frontends.terminal.shortening import shortened
from sayso.session import Plan, Session
from sayso.session.advice import for_a_person
from sayso.session.editing import Editor

LEAVE = ("exit", "quit", "종료", "나가기")


class Dialogue:
    """Without `tells_endings`, how a plan ended is left for the caller to report."""

    def __init__(
        self, session: Session, *, on_stderr: bool = False, tells_endings: bool = True
    ) -> None:
        self.display = Display(on_stderr=on_stderr)
        self.clova = False
        self.waiting: Plan | None = None  # the plan or question in the box
        self.ended: Plan | None = None  # the last one that ended, while its offers stand
        self._session = session
        self._keyboard = Keyboard(SaysoCompleter(session), on_stderr=on_stderr)
        self._tells_endings = tells_endings
        self._editor: Editor | None = None
        self._is_drawn = self._is_detailed = False

    def read(self, hint: str, keys: frozenset[Key] = frozenset()) -> Typed:
        """`hint` and `keys` are for when nothing waits."""
        plan = self.waiting or self.ended
        choices = (plan.question.choices if plan.question else plan.offers) if plan else []
        wanted = {Key.TAB} if plan and choices and not plan.question else set()
        if not self.waiting:
            return self._keyboard.read(self._prompt, hint, wanted | keys, len(choices))
        if self.waiting.question:
            wanted |= {Key.ESCAPE, Key.ENTER} if len(choices) == 1 else {Key.ESCAPE}
            hint = tr("answer in your own words", "말로 답해도 됩니다")
        else:
            wanted |= {Key.ESCAPE, Key.ENTER, Key.SPACE}
            hint = tr(
                "Enter runs it, or say what to change", "Enter로 실행, 또는 바꿀 점을 말하세요"
            )
        return self._keyboard.read(self._prompt, hint, wanted, len(choices), self._draw_box)

    def take(self, typed: Typed) -> None:
        waiting, offering = self.waiting, self.waiting or self.ended
        try:
            if isinstance(typed, str):
                self._take_line(typed)
            elif typed is Key.ESCAPE:
                self.cancel()
            elif typed is Key.SPACE and waiting:
                self._list(waiting)
            elif typed is Key.ENTER and waiting and not waiting.question:
                self._run(waiting, announced=True)
            elif offering:
                self._choose(offering, typed if isinstance(typed, int) else 1)
        except BaseException:
            self.waiting = self.ended = None
            raise

    def show(self, plan: Plan, agreed_to: str = "") -> None:
        """A yes runs only the plan `agreed_to`: the one that the person had before them."""
        is_agreed = plan.consented and plan.id == agreed_to
        waits = plan.outcome == "planned" and (plan.needs_consent or self.clova)
        if self._tells_endings or plan.question or waits:
            self.display.findings(for_a_person(plan).notices)
        if plan.question or (waits and not is_agreed):
            self.waiting, self.ended = plan, None
            self._is_drawn = self._is_detailed = False
        elif plan.outcome == "planned":
            self._run(plan, announced=waits)
        elif self.waiting and self._session.is_waiting:
            self.display.not_run(for_a_person(plan))
        else:
            self._end(plan)

    def offer_due_routines(self) -> None:
        if due := self._session.due_routines():
            self.ended = due
            self._list_offers(due)

    def cancel(self) -> None:
        if self.waiting:
            self._end(self._session.cancel(self.waiting))

    @property
    def _speaker(self) -> str:
        return "CLOVA" if self.clova else "sayso"

    @property
    def _prompt(self) -> tuple[str, str]:
        place, focus = "CLOVA_SHELL" if self.clova else self._session.cwd, self._session.focus
        text = one_line(f"{place} [{focus}] > " if focus else f"{place} > ")
        text = shortened(text, self.display.console.width // 2)
        return ("ansiblue bold" if self.clova else "ansigreen bold", text)

    def _draw_box(self) -> None:
        if self.waiting and not self._is_drawn:
            plan, console, self._is_drawn = for_a_person(self.waiting), self.display.console, True
            if plan.question:
                console.print(question_box(plan.question))
                return
            console.print(plan_box(plan, as_shell=self.clova, detailed=self._is_detailed))
            if plan.offers:
                console.print(offer_lines(plan))

    def _list(self, plan: Plan) -> None:
        """Every change: to tick if any can be, and else in the box."""
        if not (self._editor and self._editor.plan is plan):
            self._editor = Editor.of(self._session, plan)
        if not (self._editor and (self._editor.ticked or self._editor.conditions)):
            self._is_drawn, self._is_detailed = False, not self._is_detailed
            return
        edited = Checklist(self._editor).run(self._keyboard)
        self._keyboard.hold_enter()
        if edited.outcome == "planned" and not edited.id:
            self._end(self._session.cancel(edited))  # nothing is ticked
        elif edited is not plan:
            self.show(edited)

    def _take_line(self, line: str) -> None:
        if not line:
            return
        waiting = self.waiting
        if (waiting and waiting.question) or line[0].isdigit():
            self._keyboard.hold_enter()
        if self.clova:
            self.display.say(tr("Asking CLOVA...", "CLOVA에게 요청 중..."), "dim")
        with progress_on_stderr():
            plan = self._session.plan(line, model_first=self.clova)
        self.show(plan, waiting.id if waiting else "")

    def _choose(self, plan: Plan, number: int) -> None:
        self._keyboard.hold_enter()
        label = (plan.question.choices if plan.question else plan.offers)[number - 1].label
        self.display.say(f"→ {one_line(label)}", "dim")
        with progress_on_stderr():
            chosen = self._session.choose(plan, number)
        self.show(chosen)

    def _run(self, plan: Plan, *, announced: bool) -> None:
        if self.clova:
            count = len(plan.steps)
            running = tr(
                f"[CLOVA] Running {counted(count, 'command')}...",
                f"[CLOVA] {count}개 명령어 실행을 서버에 요청합니다...",
            )
            self.display.say(running, "blue")
        with progress_on_stderr():
            done = self._session.accept(plan)
        self.waiting, self.ended = None, done
        if self._tells_endings:
            self.display.ran(for_a_person(done), self._speaker, announced=announced)
            self._list_offers(done)
            act_on_screen(done)

    def _end(self, plan: Plan) -> None:
        self.waiting, self.ended = None, plan
        if self._tells_endings:
            self.display.not_run(for_a_person(plan))
            self._list_offers(plan)

    def _list_offers(self, plan: Plan) -> None:
        if plan.offers:
            self.display.console.print(offer_lines(plan))


def settle(session: Session, plan: Plan, language: Language | None, *, to_the_end: bool) -> Plan:
    """Talk on stderr until nothing waits, and return the last plan.

    `to_the_end` also shows how it ended, and stays for as long as there are offers.
    """
    dialogue = Dialogue(session, on_stderr=True, tells_endings=to_the_end)
    dialogue.show(plan, plan.id)
    spoken, leave = current_language(), frozenset({Key.ENTER, Key.ESCAPE})
    while dialogue.waiting or (to_the_end and dialogue.ended and dialogue.ended.offers):
        with speaking(spoken):
            typed = dialogue.read(tr("Enter leaves", "Enter로 끝냅니다"), leave)
        if isinstance(typed, str):
            spoken = language or language_of(typed) or spoken
            typed = Key.ESCAPE if typed.lower() in LEAVE else typed
        if typed in leave and not dialogue.waiting:
            break
        with speaking(spoken):
            dialogue.take(typed)
    assert dialogue.ended
    return dialogue.ended
