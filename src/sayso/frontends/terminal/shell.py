"""The prompt loop: one line is one command, request or answer."""

from itertools import cycle

from sayso.contract.errors import unexpected
from sayso.contract.language import Language, language_of, speaking, tr
from sayso.frontends.terminal.dialogue import LEAVE, Dialogue
from sayso.frontends.terminal.keys import Typed
from sayso.planning.builtin.tagger import load_in_background
from sayso.planning.routing import planner_note
from sayso.session import Session
from sayso.session.suggestions import EXAMPLE_REQUESTS


class Shell:
    def __init__(self, session: Session, language: Language | None) -> None:
        self._session = session
        self._fixed_language = language
        self._language = language
        self._dialogue = Dialogue(session)
        self._say = self._dialogue.display.say
        self._examples = cycle(EXAMPLE_REQUESTS)

    def run(self) -> None:
        load_in_background()
        self._greet()
        while True:
            try:
                with speaking(self._language):
                    typed = self._dialogue.read(tr("try: ", "예: ") + str(next(self._examples)))
                line = typed.lower() if isinstance(typed, str) else ""
                if line in LEAVE and not self._dialogue.clova:
                    with speaking(self._language):
                        return self._dialogue.cancel()
                self._language = self._fixed_language or language_of(line) or self._language
                with speaking(self._language):
                    self._take(typed, line)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return None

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
        self._dialogue.offer_due_routines()

    def _take(self, typed: Typed, line: str) -> None:
        if line in ("clova", *LEAVE):
            self._dialogue.cancel()
            self._switch_mode(clova=line == "clova")
            return
        try:
            self._dialogue.take(typed)
        except KeyboardInterrupt:
            self._say(tr("\nCancelled.", "\n취소했습니다."), "yellow")
        except Exception as error:
            self._dialogue.display.findings([unexpected(error).finding()])

    def _switch_mode(self, *, clova: bool) -> None:
        self._dialogue.clova, session = clova, self._session
        if not clova:
            left = tr("[CLOVA] Left plain-language mode.", "[CLOVA] 자연어 모드가 종료되었습니다.")
            self._say(left, "blue")
            return
        entered = tr(
            "CLOVA AI mode is on. Leave it with 'exit'.",
            "CLOVA AI 모드 활성화. 'exit'으로 종료하세요.",
        )
        self._say(entered, "blue")
        self._say(planner_note(session.situation, session.planner, model_first=True), "yellow")
