"""The words of a page's picture, through the Tesseract program."""

import re
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

import numpy as np
from pypdfium2 import PdfDocument

from sayso.documents.pdf import tesseract
from sayso.documents.pdf.geometry import Box, Word
from sayso.documents.pdf.page import Page
from sayso.documents.pdf.scan import Pixels, rendered, straightened, without_rules

_SOME_TEXT, _LEGIBLE, _SURE, _TRUSTED = 25, 50, 80, 90  # Tesseract's confidence, of 100
# Its default mode takes sparse Korean for vertical writing, so columns are left to our layout.
_READING = "-l kor+eng --psm 4"


class Scan(NamedTuple):
    words: list[Word]
    rules: list[Box]
    confidence: float
    knows_korean: bool
    pixels: Pixels  # as they were read: upright, and without the rules


def recognise(program: str, pdf: PdfDocument, page: Page, *, as_form: bool) -> Scan | None:
    """None if the page has no legible text, or Tesseract fails."""
    pixels, scale = rendered(pdf, page.number - 1, with_text=page.is_mostly_garbled)
    scan = _read(program, pixels, scale)
    if scan.confidence < _SURE:  # perhaps it was fed in sideways
        report, _ = tesseract.run(program, _image(pixels), round(scale * 72), "--psm 0")
        if turn := re.search(r"Rotate: (90|180|270)", report):
            turned = _read(program, np.rot90(pixels, -int(turn[1]) // 90), scale)
            scan = max(scan, turned, key=lambda reading: reading.confidence)
    if as_form and (scan.confidence >= _SOME_TEXT or scan.rules):
        from sayso.documents.pdf.rereading import reread
        from sayso.documents.pdf.snippets import snippets

        words, confidence = reread(program, snippets(scan.pixels, scan.rules, scale), scan.words)
        scan = scan._replace(words=words, confidence=max(confidence, scan.confidence))
    return scan if scan.confidence >= _LEGIBLE else None


def _read(program: str, pixels: Pixels, scale: float) -> Scan:
    pixels, rules = without_rules(straightened(pixels), scale)
    tokens, complaints = tesseract.read_tokens(program, _image(pixels), round(scale * 72), _READING)
    confidence = fmean([token.confidence for token in tokens] or [0])
    knows_korean = "language 'kor'" not in complaints
    return Scan(_words(tokens, scale), rules, confidence, knows_korean, pixels)


def _image(pixels: Pixels) -> bytes:
    return b"P5 %d %d 255\n" % pixels.shape[::-1] + pixels.tobytes()


def _words(tokens: list[tesseract.Token], scale: float) -> list[Word]:
    """Syllables with no space between them are one word."""
    words: list[Word] = []
    for _, group in groupby(tokens, lambda token: token.line):
        line = list(group)
        bottom = sorted(token.box.bottom for token in line)[len(line) // 2] / scale
        size = sorted(token.box.height for token in line)[len(line) * 3 // 4] * 1.1 / scale
        for last, token in zip([None, *line], line, strict=False):
            left, right = token.box.left / scale, token.box.right / scale
            if last and token.start == last.end and left < words[-1].right + size:
                words[-1].text += token.text
                words[-1].right = max(words[-1].right, right)
            else:
                words.append(Word(left, bottom - size, right, bottom, token.text, token.start))
            words[-1].is_doubtful |= token.confidence < _TRUSTED
    # The height of ink varies from line to line of the same type.
    usual = sorted(word.height for word in words)[len(words) // 2] if words else 0
    for word in words:
        if word.height < 1.35 * usual:
            word.top = word.bottom - usual
    return words
