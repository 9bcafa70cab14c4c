"""Each phrase of a scanned form read several ways. A word is sure where the readings agree."""

import io
import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import product
from statistics import fmean, median
from typing import NamedTuple

from PIL import Image, ImageOps

from sayso.documents.pdf import tesseract
from sayso.documents.pdf.geometry import Box, Word
from sayso.documents.pdf.snippets import Snippet

# The heights of a line, in pixels, at which it is read in both languages and in one.
_IN_BOTH, _IN_ONE = (32, 24, 44), (28, 38)
_LETTER = re.compile("[0-9A-Za-z가-힣]")
_SPECK = re.compile("[|:;=_@©®ㆍㅣ*'`\"‘’“”,.!]+")  # of a rule, a seal or a bullet
_AS_DIGITS = str.maketrans("OoQDIlZSGTB", "00001125678")
_LIKELY, _SURE = 60, 88  # Tesseract's confidence, of 100
_WON = re.compile(r"(?<![A-Za-z\d])(?:\\#?|[Ww#￦])(?= ?\d{1,3}[,.]\d{3})")  # it knows no ₩
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:(?:[.,]\d{3}){2,}|\.000|\.\d{3}(?=원))(?![.,]?\d)")


class _Reading(NamedTuple):
    words: list[str]
    confidences: list[float]

    @property
    def letters(self) -> str:
        return "".join(self.words)

    @property
    def confidence(self) -> float:
        return fmean(self.confidences, list(map(len, self.words))) if self.words else 0


def reread(program: str, snippets: list[Snippet], first: list[Word]) -> tuple[list[Word], float]:
    """The page's words, and their confidence. The `first` reading stands outside the snippets."""
    if not snippets:
        return first, 0
    size = 1.1 * median(snippet.box.height for snippet in snippets)
    words = [
        word
        for word in first
        if _LETTER.search(word.text) and not any(_overlap(word, one.box) for one in snippets)
    ]
    order, confidences = max((word.order for word in first), default=0) + 100, []
    for snippet, readings in zip(snippets, _readings(program, snippets), strict=True):
        best, box = _best(readings), snippet.box
        confidences += best.confidences
        middle, step = (box.top + box.bottom) / 2, box.width / max(len(" ".join(best.words)), 1)
        left = box.left
        for text, is_sure in zip(best.words, _agreed(best, readings), strict=True):
            right = left + step * (len(text) + 1)
            sides = (left, middle - size / 2, min(right, box.right), middle + size / 2)
            words.append(Word(*sides, text, order, is_doubtful=not is_sure))
            left, order = right, order + len(text) + 1
    return words, fmean(confidences or [0])


def _overlap(word: Box, box: Box) -> bool:
    middle = (word.top + word.bottom) / 2
    return word.left < box.right and box.left < word.right and box.top - 3 < middle < box.bottom + 3


def _readings(program: str, snippets: list[Snippet]) -> list[list[_Reading]]:
    """Given both languages, Tesseract takes some Hangul for Latin letters, and those for digits."""
    ways = [_read(program, snippets, "kor+eng", height) for height in _IN_BOTH]
    readings = [list(own) for own in zip(*ways, strict=True)]
    is_korean = [any(re.search("[가-힣]", one.letters) for one in own) for own in readings]
    is_english_page = 10 * sum(is_korean) < len(snippets)
    by_language: defaultdict[str, list[int]] = defaultdict(list)
    for at, own in enumerate(readings):
        is_plain = any(one.confidence >= _SURE and len(one.letters) > 3 for one in own)
        by_language["eng" if not is_korean[at] and (is_plain or is_english_page) else "kor"] += [at]
    for (language, chosen), height in product(by_language.items(), _IN_ONE):
        more = _read(program, [snippets[at] for at in chosen], language, height)
        for at, reading in zip(chosen, more, strict=True):
            readings[at].append(reading)
    return readings


def _read(program: str, snippets: list[Snippet], languages: str, height: int) -> list[_Reading]:
    """In one run, as the pages of a TIFF file."""
    pictures = []
    for _, picture in snippets:
        size = max(1, round(picture.width * height / picture.height)), height
        scaled = picture.resize(size, Image.Resampling.LANCZOS)
        pictures.append(ImageOps.expand(scaled, height // 2, 255))
    pictures[0].save(file := io.BytesIO(), "TIFF", save_all=True, append_images=pictures[1:])
    settings = f"-l {languages} --psm 7 -c tessedit_do_invert=0"
    tokens, _ = tesseract.read_tokens(program, file.getvalue(), 300, settings)
    readings = [_Reading([], []) for _ in snippets]
    for last, token in zip([None, *tokens], tokens, strict=False):
        words, confidences = readings[token.line[0] - 1]
        if words and last and last.end == token.start:
            words[-1] += token.text
            confidences[-1] = min(confidences[-1], token.confidence)
        else:
            words.append(token.text)
            confidences.append(token.confidence)
    return list(map(_mended, readings))


def _mended(reading: _Reading) -> _Reading:
    """Without specks at its ends, and with the commas of an amount, whose tails are often lost."""
    text = _WON.sub("₩", " ".join(reading.words))
    words = _THOUSANDS.sub(lambda number: number[0].replace(".", ","), text).split()
    real = [at for at, word in enumerate(words) if not _SPECK.fullmatch(word)]
    if not _LETTER.search(text):
        return _Reading([], [])
    kept = slice(real[0], real[-1] + 1 + (words[-1] == ":"))
    return _Reading(words[kept], reading.confidences[kept])


def _best(readings: list[_Reading]) -> _Reading:
    """The most confident, with some weight for each other that says the same."""

    def weight(reading: _Reading) -> float:
        alike = [other.confidence for other in readings if other.letters == reading.letters]
        is_korean = re.search("[가-힣]", reading.letters) and reading.confidence >= _LIKELY
        return reading.confidence + 0.1 * sum(alike) + (10 if is_korean else 0)

    return max(readings, key=weight)


def _agreed(best: _Reading, readings: list[_Reading]) -> list[bool]:
    """For each word: others read it alike, and none is about as sure of something else."""
    others = [(one, _changed(best.letters, one.letters)) for one in readings if one is not best]
    is_whole = best.letters.count("(") == best.letters.count(")") or (
        best.letters[1:2] == ")" and best.letters[0].isdigit()
    )
    sure, start = [], 0
    for word, confidence in zip(best.words, best.confidences, strict=True):
        own = set(range(start, start := start + len(word)))
        alike = sum(own.isdisjoint(changed) for _, changed in others)
        rivals = [one.confidence for one, changed in others if not own.isdisjoint(changed)]
        is_rivalled = max(rivals, default=0) >= max(min(confidence, best.confidence) - 5, _LIKELY)
        needed = 1 if confidence >= _SURE else 2 if confidence >= _LIKELY else len(others)
        is_cut = not is_whole and re.search("[()]", word)
        # Of a letter that one reading sees, the others often make a digit: S-110 is read as 5-110.
        has_letter = any(
            word not in one.letters and word in one.letters.translate(_AS_DIGITS)
            for one, _ in others
            if one.confidence >= _LIKELY
        )
        sure.append(alike >= min(needed + is_rivalled, len(others)) and not (is_cut or has_letter))
    return sure


def _changed(letters: str, other: str) -> set[int]:
    """The positions in `letters` that `other` reads otherwise, or puts something beside."""
    changes = SequenceMatcher(None, letters, other, autojunk=False).get_opcodes()
    return {
        at
        for change, start, end, _, _ in changes
        if change != "equal"
        for at in (range(start, end) or (start - 1, start))
    }
