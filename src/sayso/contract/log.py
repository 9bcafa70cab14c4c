"""sayso's own log: names and counts, never the text of a request or a document."""

import contextlib
import os
import sys
import time
from functools import partial
from typing import Literal, get_args

from sayso.contract.screen import one_line
from sayso.contract.state import state_file

Level = Literal["error", "warn", "info", "debug"]
LEVELS: tuple[Level, ...] = get_args(Level)

# Not `logging`: importing it and its rotating handler would slow the start of every command.
_MAX_BYTES = 2_000_000
_echo_level: Level = "error"


def log_path() -> str:
    return state_file("sayso.log")


def echo_to_stderr(level: Level) -> None:
    global _echo_level
    _echo_level = level


def is_shown(level: str, threshold: Level) -> bool:
    return level in LEVELS[: LEVELS.index(threshold) + 1]


def log(level: Level, message: str) -> None:
    line = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {level:<5} {one_line(message)}\n"
    if _echo_level != "error" and is_shown(level, _echo_level):
        sys.stderr.write(line)
    if is_shown(level, "info") or _echo_level == "debug":
        # A full disk must not stop the very command that would free some space.
        with contextlib.suppress(OSError):
            _append(line)


def _append(line: str) -> None:
    path = log_path()
    with open(path, "a", encoding="utf-8", opener=partial(os.open, mode=0o600)) as file:
        file.write(line)
        full = file.tell() > _MAX_BYTES
    if full:
        os.replace(path, path + ".1")


def read_log(threshold: Level, position: int = 0) -> tuple[list[str], int]:
    """The lines from byte `position` on, and the position to go on from."""
    try:
        with open(log_path(), "rb") as file:
            file.seek(position if position <= os.fstat(file.fileno()).st_size else 0)
            lines = file.read().decode(errors="replace").splitlines()
            position = file.tell()
    except FileNotFoundError:
        return [], 0
    return [line for line in lines if is_shown(line[20:25].strip(), threshold)], position


def describe_text(text: str) -> str:
    """What the log says in place of a user's text."""
    return f"<text {len(text)} chars>"
