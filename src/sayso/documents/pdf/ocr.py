"""The words of a page's picture, through the Tesseract program."""

import os
import re
import subprocess
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

import numpy as np
from pypdfium2 import PdfDocument

from sayso.documents.pdf.geometry import Box, Word
from sayso.documents.pdf.page import Page
from sayso.documents.pdf.scan import Pixels, rendered, straightened, without_rules

_SECONDS = 180
_WORD_LEVEL = "5"
_LEGIBLE, _SURE, _TRUSTED = 50, 80, 85  # Tesseract's confidence, of 100
# Its default mode takes sparse Korean for vertical writing, so columns are left to our layout.
_READING = (
    "-l kor+eng --psm 4 -c preserve_interword_spaces=1 "
    "-c tessedit_create_tsv=1 -c tessedit_create_txt=1"
)


class Scan(NamedTuple):
    words: list[Word]
    rules: list[Box]
    confidence: float
    knows_korean: bool


def recognise(program: str, pdf: PdfDocument, page: Page) -> Scan | None:
    """None if the page has no legible text, or Tesseract fails."""
    pixels, scale = rendered(pdf, page.number - 1, with_text=page.is_mostly_garbled)
    scan = _read(program, pixels, scale)
    if scan.confidence < _SURE:  # perhaps it was fed in sideways
        report, _ = _run(program, pixels, scale, "--psm 0")
        if turn := re.search(r"Rotate: (90|180|270)", report):
            turned = _read(program, np.rot90(pixels, -int(turn[1]) // 90), scale)
            scan = max(scan, turned, key=lambda reading: reading.confidence)
    return scan if scan.confidence >= _LEGIBLE else None


def _read(program: str, pixels: Pixels, scale: float) -> Scan:
    pixels, rules = without_rules(straightened(pixels), scale)
    output, complaints = _run(program, pixels, scale, _READING)
    rows = [line.split("\t") for line in output.splitlines()]
    tokens = [row for row in rows if len(row) == 12 and row[0] == _WORD_LEVEL and row[11].strip()]
    text = "\n".join(row[0] for row in rows if len(row) == 1)
    confidence = fmean([float(token[10]) for token in tokens] or [0])
    return Scan(_words(tokens, text, scale), rules, confidence, "language 'kor'" not in complaints)


def _run(program: str, pixels: Pixels, scale: float, settings: str) -> tuple[str, str]:
    command = [program, "stdin", "stdout", "--dpi", str(round(scale * 72)), *settings.split()]
    image = b"P5 %d %d 255\n" % pixels.shape[::-1] + pixels.tobytes()
    # Pages run side by side, which is faster than Tesseract's own threads.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            command, input=image, capture_output=True, check=True, timeout=_SECONDS, env=environment
        )
    except (OSError, subprocess.SubprocessError):
        return "", ""
    return done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")


def _ink(token: list[str], scale: float) -> Word:
    left, top, width, height = (int(number) / scale for number in token[6:10])
    return Word(
        left, top, left + width, top + height, token[11], is_doubtful=float(token[10]) < _TRUSTED
    )


def _words(tokens: list[list[str]], text: str, scale: float) -> list[Word]:
    """The table has boxes, but cuts Korean into syllables. The plain text has the spaces."""
    words: list[Word] = []
    position = 0
    for _, group in groupby(tokens, lambda token: token[2:5]):  # block, paragraph and line
        line = [_ink(token, scale) for token in group]
        bottom = sorted(piece.bottom for piece in line)[len(line) // 2]
        size = sorted(piece.height for piece in line)[len(line) * 3 // 4] * 1.1
        for piece in line:
            start = max(text.find(piece.text, position), position)
            if piece is not line[0] and start == position and piece.left < words[-1].right + size:
                words[-1].text += piece.text
                words[-1].right = max(words[-1].right, piece.right)
            else:
                words.append(
                    Word(piece.left, bottom - size, piece.right, bottom, piece.text, start)
                )
            words[-1].is_doubtful |= piece.is_doubtful
            position = start + len(piece.text)
    # The height of ink varies from line to line of the same type.
    usual = sorted(word.height for word in words)[len(words) // 2] if words else 0
    for word in words:
        if word.height < 1.35 * usual:
            word.top = word.bottom - usual
    return words
