"""What the command line and the terminal both do to a real screen."""

import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from sayso import system
from sayso.contract.language import tr
from sayso.contract.log import read_log
from sayso.contract.progress import Listener, watched_by
from sayso.contract.screen import one_line, printable
from sayso.session import Plan

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_A_BAR = 1.0
_EARLY_LINES = 10
_SECONDS_BETWEEN_LOG_READS = 0.25


def at_a_terminal(*streams: TextIO | None) -> bool:
    """A stream may be closed."""
    return all(stream and system.is_terminal(stream) for stream in streams)


@contextmanager
def progress_on_stderr(print_early: Listener | None = None) -> Iterator[None]:
    """A bar for work that takes over a second, where there is a person to see it.

    A result's early lines go to `print_early`. Without it the latest show above the bar, and go
    when it does.
    """
    bar, is_seen = _Bar(), at_a_terminal(sys.stderr)

    def listen(lines: str) -> None:
        if print_early:
            bar.erase()  # or the lines would be written into it
            print_early(lines)
        elif is_seen:
            bar.add_lines(lines)

    try:
        with watched_by(bar.show if is_seen else None, listen):
            yield
    finally:
        bar.erase()


class _Bar:
    def __init__(self) -> None:
        self._due = time.monotonic() + _SECONDS_BEFORE_A_BAR
        self._drawn: Progress | None = None
        self._lines: deque[str] = deque(maxlen=_EARLY_LINES)
        self._state: tuple[str, int, int | None] = ("", 0, None)

    def show(self, label: str, done: int, total: int | None) -> None:
        self._state = label, done, total
        if self._lines or time.monotonic() >= self._due:
            bar = self._drawn = self._drawn or _start_bar(self._lines)
            bar.tasks[0].total = total
            bar.update(bar.task_ids[0], description=one_line(label), completed=done, refresh=True)

    def add_lines(self, lines: str) -> None:
        """Once they fill their room, the latest wait for the next `show`."""
        has_room = len(self._lines) < _EARLY_LINES
        self._lines.extend(lines.split("\n"))
        if has_room:
            self.show(*self._state)

    def erase(self) -> None:
        if self._drawn:
            self._drawn.stop()
            self._drawn = None


def _start_bar(above: Iterable[str]) -> "Progress":
    from rich.console import Console, RenderableType
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
    from rich.text import Text

    class BarBelowLines(Progress):
        def get_renderables(self) -> Iterable[RenderableType]:
            yield from (Text(line, no_wrap=True, overflow="ellipsis") for line in above)
            yield from super().get_renderables()

    label = TextColumn("{task.description}", markup=False)
    bar = BarBelowLines(
        label, BarColumn(), MofNCompleteColumn(),
        console=Console(stderr=True), transient=True, auto_refresh=False,
    )  # fmt: skip
    bar.add_task("")
    bar.start()
    return bar


def act_on_screen(plan: Plan) -> None:
    """Do what `clear` and `log --follow` ask of the screen."""
    for data in (outcome.result.data for outcome in plan.outcomes if outcome.ran):
        if data.get("screen") == "clear" and at_a_terminal(sys.stdout):
            from prompt_toolkit.shortcuts import clear

            clear()
        elif data.get("screen") == "log":
            print(
                tr("Log mode. Ctrl+C leaves it.", "로그 모드입니다. Ctrl+C로 나갑니다."),
                file=sys.stderr,
            )
            position = data["position"]
            with suppress(KeyboardInterrupt):
                while True:
                    lines, position = read_log(data["level"], position)
                    for line in lines:
                        print(printable(line), flush=True)
                    time.sleep(_SECONDS_BETWEEN_LOG_READS)
