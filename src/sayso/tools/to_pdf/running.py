"""Runs one converter over many copies, with a time limit for each."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from sayso import system

SECONDS_A_FILE = 120
_SECONDS_BETWEEN_LOOKS = 0.05

Outcome = Literal["made", "failed", "too_slow"]


class Converter(NamedTuple):
    """`command` gets a private folder and the copies. It writes their PDFs to `out`, in order."""

    name: str
    formats: tuple[str, ...]
    is_installed: Callable[[], bool]
    command: Callable[[Path, list[Path]], list[str]]


def pdf_of(folder: Path, copy: Path) -> Path:
    return folder / "out" / f"{copy.stem}.pdf"


def run(
    converter: Converter, folder: Path, copies: list[Path], waiting: Callable[[int], object]
) -> Iterator[Outcome]:
    """An outcome for each copy. After one that hangs or crashes it, the program starts again.

    `waiting` is told again and again how many are done, and may raise to stop the work.
    """
    done = 0
    while rest := copies[done:]:
        pdfs = [pdf_of(folder, copy) for copy in rest]
        code = _watched(converter.command(folder, rest), folder, pdfs, done, waiting)
        tried = len(rest) if code == 0 else _reached(pdfs) + 1
        for pdf in pdfs[:tried]:
            is_culprit = code is None and pdf is pdfs[min(tried, len(pdfs)) - 1]
            yield "made" if pdf.exists() else "too_slow" if is_culprit else "failed"
        done += tried


def _reached(pdfs: list[Path]) -> int:
    return max((number for number, pdf in enumerate(pdfs, 1) if pdf.exists()), default=0)


def _watched(
    command: list[str],
    folder: Path,
    pdfs: list[Path],
    before: int,
    waiting: Callable[[int], object],
) -> int | None:
    """The exit code, or None if it was stopped for making nothing new."""
    quiet = subprocess.DEVNULL
    try:
        process = subprocess.Popen(
            command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
        )
    except OSError:
        return 0  # with no PDF, every file has failed
    reached, deadline = 0, time.monotonic() + SECONDS_A_FILE
    try:
        while time.monotonic() < deadline:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(_SECONDS_BETWEEN_LOOKS)
            if (now := _reached(pdfs)) > reached:
                reached, deadline = now, time.monotonic() + SECONDS_A_FILE
            waiting(before + reached)
        return None
    finally:
        _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    """With its children, as `soffice` is only the starter of the real program."""
    if process.poll() is not None:
        return
    system.stop_with_children(process)
    process.wait()
