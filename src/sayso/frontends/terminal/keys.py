"""Waits for one key, and only for one pressed after the question was on the screen."""

import sys
from collections.abc import Callable, Iterable

from prompt_toolkit import Application
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import DummyOutput

ENTER, ESCAPE, SPACE = "enter", "escape", " "


def key_after(show: Callable[[], object], wanted: Iterable[str]) -> str:
    """Call `show`, then return one of `wanted`, or `ESCAPE`."""
    bindings = KeyBindings()

    def bind(key: str, meaning: str) -> None:
        @bindings.add(key)
        def _(event: KeyPressEvent) -> None:
            if not event.app.is_done:
                event.app.exit(result=meaning)

    for key in wanted:
        bind(key, key)
        if key == ENTER:
            bind("c-j", ENTER)
    for key in (ESCAPE, "c-c", "c-d"):
        bind(key, ESCAPE)
    keyboard = create_input()
    application: Application[str] = Application(
        Layout(Window()), key_bindings=bindings, input=keyboard, output=DummyOutput()
    )
    application.ttimeoutlen = application.timeoutlen = 0.05
    with keyboard.raw_mode():
        clear_typeahead(keyboard)
        _drop_waiting_keys()
        show()
        try:
            return application.run()
        except EOFError:
            return ESCAPE


def _drop_waiting_keys() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
