"""Reads the next line, or one of the keys that answer what is on the screen."""

import sys
import time
from collections.abc import Callable
from enum import Enum
from typing import Any

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import FileHistory
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import create_output

from sayso import system
from sayso.contract.state import TYPED_LINES, state_file

FUNCTION_KEYS = 9
_SECONDS_AFTER_A_CHOICE = 1.0
_SECONDS_BETWEEN_REPEATS = 0.2
_SECONDS_FOR_ESCAPE = 0.05  # in which the rest of an arrow's or Alt's sequence arrives


class Key(Enum):
    ENTER = ("enter", "c-j")
    SPACE = (" ",)
    TAB = ("tab",)
    ESCAPE = ("escape", "c-c", "c-d")


Typed = str | Key | int  # a line, a key, or the number of a choice


class Keyboard:
    def __init__(self, completer: Completer, *, on_stderr: bool = False) -> None:
        output = create_output(sys.stderr if on_stderr else None)
        if sys.platform != "win32":
            # Waiting for a cursor report would hold back keys, and nothing here needs one.
            output.enable_cpr = False  # type: ignore[attr-defined]
        self._prompt: PromptSession[Typed] = PromptSession(
            history=FileHistory(state_file(TYPED_LINES)),
            completer=completer,
            complete_while_typing=False,
            auto_suggest=AutoSuggestFromHistory(),
            output=output,
        )
        self._prompt.app.ttimeoutlen = self._prompt.app.timeoutlen = _SECONDS_FOR_ESCAPE
        self._no_enter_until = 0.0

    def hold_enter(self) -> None:
        """After a choice, an Enter out of habit must not run the plan that it leads to."""
        self._no_enter_until = time.monotonic() + _SECONDS_AFTER_A_CHOICE

    def application(self, layout: Layout, bindings: KeyBindings) -> Application[Any]:
        """One that takes the prompt's place for a while, and leaves nothing on the screen."""
        app: Application[Any] = Application(
            layout, key_bindings=bindings, erase_when_done=True, output=self._prompt.app.output
        )
        app.ttimeoutlen = app.timeoutlen = _SECONDS_FOR_ESCAPE
        return app

    def read(
        self,
        prompt: tuple[str, str],
        hint: str,
        keys: set[Key],
        choices: int,
        box: Callable[[], object] | None = None,
    ) -> Typed:
        """`keys` count on an empty line, and Escape on any. Nothing typed before `box` counts."""
        with self._prompt.app.input.raw_mode():
            if box:
                clear_typeahead(self._prompt.app.input)
                system.drop_waiting_keys()
                box()
            else:
                self._no_enter_until = 0.0  # no plan waits that it could run
            typed = self._prompt.prompt(
                [prompt],
                placeholder=[("ansibrightblack", hint)],
                key_bindings=self._bindings(keys, choices),
            )
        return typed.strip() if isinstance(typed, str) else typed

    def _bindings(self, keys: set[Key], choices: int) -> KeyBindings:
        bindings = KeyBindings()
        is_empty = Condition(lambda: not self._prompt.default_buffer.text.strip())

        def bind(meaning: Key | int, *sequence: str) -> None:
            is_always = meaning is Key.ESCAPE and sequence != ("c-d",)

            @bindings.add(*sequence, filter=is_always or is_empty)
            def _(event: KeyPressEvent) -> None:
                now = time.monotonic()
                if meaning is Key.ENTER and now < self._no_enter_until:
                    # One that is held down stays ignored for as long as it repeats.
                    self._no_enter_until = max(self._no_enter_until, now + _SECONDS_BETWEEN_REPEATS)
                elif not event.app.is_done:
                    event.app.erase_when_done = True
                    event.app.exit(result=meaning)

        self._prompt.app.erase_when_done = False
        for key in keys:
            for name in key.value:
                bind(key, name)
        for number in range(1, min(choices, FUNCTION_KEYS) + 1):
            bind(number, f"f{number}")
            bind(number, "escape", str(number))  # Alt, for keyboards whose top row is media keys
        return bindings
