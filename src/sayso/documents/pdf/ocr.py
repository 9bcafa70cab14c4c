"""The words of a page's picture, through the Tesseract program."""

import os
import subprocess
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from sayso.documents.pdf.geometry import Word

_SECONDS = 180
_WORD_LEVEL = "5"


class Scan(NamedTuple):
    words: list[Word]
    confidence: float  # 0 to 100
    knows_korean: bool


def recognise(program: str, image: bytes, scale: float) -> Scan | None:
    """None if Tesseract fails. `scale` is the image's pixels to a point."""
    command = [program, "stdin", "stdout", "-l", "kor+eng", "--dpi", str(round(scale * 72))]
    command += ["-c", "preserve_interword_spaces=1", "-c", "tessedit_create_tsv=1"]
    command += ["-c", "tessedit_create_txt=1"]
    # Pages run side by side, which is faster than Tesseract's own threads.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=image, capture_output=True, check=True, timeout=_SECONDS, env=environment
        )
    except (OSError, subprocess.SubprocessError):
        return None
    rows = [line.split("\t") for line in done.stdout.decode(errors="replace").splitlines()]
    tokens = [row for row in rows if len(row) == 12 and row[0] == _WORD_LEVEL and row[11].strip()]
    text = "\n".join(row[0] for row in rows if len(row) == 1)
    confidence = fmean([float(token[10]) for token in tokens] or [0])
    return Scan(_words(tokens, text, scale), confidence, b"language 'kor'" not in done.stderr)


def _words(tokens: list[list[str]], text: str, scale: float) -> list[Word]:
    """The table has boxes, but cuts Korean into syllables. The plain text has the spaces."""
    words: list[Word] = []
    position = 0
    for _, group in groupby(tokens, lambda token: token[2:5]):  # block, paragraph and line
        line = [(token[11], *(int(number) / scale for number in token[6:10])) for token in group]
        bottom = sorted(top + height for _, _, top, _, height in line)[len(line) // 2]
        size = sorted(height for *_, height in line)[len(line) * 3 // 4] * 1.1
        for index, (token, left, _, width, _) in enumerate(line):
            start = max(text.find(token, position), position)
            if index and start == position:
                words[-1].text += token
                words[-1].right = max(words[-1].right, left + width)
            else:
                words.append(Word(left, bottom - size, left + width, bottom, token, start))
            position = start + len(token)
    # The height of ink varies from line to line of the same type.
    usual = sorted(word.height for word in words)[len(words) // 2] if words else 0
    for word in words:
        if word.height < 1.35 * usual:
            word.top = word.bottom - usual
    return words
