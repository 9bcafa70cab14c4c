"""The Tesseract program: pictures in, and each piece of text out, with its box and confidence."""

import os
import subprocess
from typing import NamedTuple

from sayso.documents.pdf.geometry import Box

_SECONDS = 180
_WORD_LEVEL = "5"
_BOTH_OUTPUTS = "-c preserve_interword_spaces=1 -c tessedit_create_tsv=1 -c tessedit_create_txt=1"


class Token(NamedTuple):
    """A word, or a syllable of a Korean one."""

    text: str
    box: Box  # in pixels
    confidence: float  # of 100
    line: tuple[int, ...]  # the numbers of its picture, block, paragraph and line, from 1
    start: int  # in the plain text, which alone has the spaces

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def run(program: str, image: bytes, dpi: int, settings: str) -> tuple[str, str]:
    """What it prints, and its complaints. Both are empty if it fails."""
    command = [program, "stdin", "stdout", "--dpi", str(dpi), *settings.split()]
    # Pages run side by side, which is faster than Tesseract's own threads.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=image, capture_output=True, check=True, timeout=_SECONDS, env=environment
        )
    except (OSError, subprocess.SubprocessError):
        return "", ""
    return done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def read_tokens(program: str, image: bytes, dpi: int, settings: str) -> tuple[list[Token], str]:
    """With its complaints."""
    output, complaints = run(program, image, dpi, f"{settings} {_BOTH_OUTPUTS}")
    rows = [line.split("\t") for line in output.splitlines()]
    text = "\n".join(row[0] for row in rows if len(row) == 1)
    tokens: list[Token] = []
    for row in rows:
        if len(row) == 12 and row[0] == _WORD_LEVEL and row[11].strip():
            left, top, width, height = map(int, row[6:10])
            position = tokens[-1].end if tokens else 0
            start = max(text.find(row[11], position), position)
            box, line = Box(left, top, left + width, top + height), tuple(map(int, row[1:5]))
            tokens.append(Token(row[11], box, float(row[10]), line, start))
    return tokens, complaints
