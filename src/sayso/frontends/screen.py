"""What the command line and the terminal both do to a real screen."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from sayso.contract.language import tr
from sayso.contract.log import read_log
from sayso.contract.progress import watched_by
from sayso.contract.screen import one_line, printable
from sayso.session import Plan

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_A_BAR = 1.0
_SECONDS_BETWEEN_LOG_READS = 0.25


def at_a_terminal(*streams: TextIO | None) -> bool:
    """A stream may be closed. And on Windows NUL passes for a terminal, so ask about two."""
    return all(stream and stream.isatty() for stream in streams)


@contextmanager
def progress_on_stderr() -> Iterator[None]:
    """A bar for work that takes over a second, where there is a person to see it."""
    due = time.monotonic() + _SECONDS_BEFORE_A_BAR
    bar: Progress | None = None

    def show(label: str, done: int, total: int | None) -> None:
        nonlocal bar
        if time.monotonic() >= due:
            bar = bar or _start_bar()
            bar.tasks[0].total = total
            bar.update(bar.task_ids[0], description=one_line(label), completed=done, refresh=True)

    try:
        with watched_by(show if at_a_terminal(sys.stderr) else None):
            yield
    finally:
        if bar:
            bar.stop()


def _start_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    label = TextColumn("{task.description}", markup=False)
    bar = Progress(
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
