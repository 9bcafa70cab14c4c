"""Which of a document's text is not in the PDF that was made of it.

Layout moves text about, and puts headers and numbers into the middle of it. So only letters and
digits are compared, as runs of four, and each run in the PDF vouches for one in the source.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from sayso.tools.to_pdf.expected import Piece

_RUN = 4
_NO_LETTER = re.compile(r"[\W_]+")
# A program writes today's date into a field, and a cell's number as its own locale does.
_DATE = re.compile(r"\d{1,4} ?[-./년] ?\d\d? ?[-./월] ?\d{1,4}")
_VALUE = re.compile(
    r"(?i)(?=.*\d)(?:[\W\d년월일시분초]|오[전후]|[월화수목금토일]요일|\b[ap]m\b|e[+-]"
    r"|\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*)+"
)
_TOO_NARROW = "###"


class Gaps(NamedTuple):
    lost: list[Piece]
    rewritten: list[Piece]  # numbers and dates, for which the PDF has other digits
    unseen: list[Piece]  # of those that are not always printed


def gaps_in(printed: str, pieces: list[Piece]) -> Gaps:
    paper, gaps = _Paper(printed), Gaps([], [], [])
    flow = [piece for piece in pieces if piece.sort in ("text", "cell")]
    # Long pieces first, or a short one might take its letters out of the middle of a long one.
    missing = {id(p) for p in sorted(flow, key=lambda p: -len(p.text)) if not paper.take(p.text)}
    for piece in pieces:
        if piece.sort == "equation" and not paper.has_letters(piece.text):
            gaps.lost.append(piece)
        elif piece.sort == "perhaps" and not paper.has_words(piece.text):
            gaps.unseen.append(piece)
        elif id(piece) in missing:
            is_excused = _may_be_rewritten(piece, printed) and paper.take_a_digit()
            (gaps.rewritten if is_excused else gaps.lost).append(piece)
    return gaps


def _may_be_rewritten(piece: Piece, printed: str) -> bool:
    if not _VALUE.fullmatch(piece.text):
        return False
    return _TOO_NARROW not in printed if piece.sort == "cell" else bool(_DATE.search(piece.text))


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


def _runs(letters: str, length: int) -> Iterable[str]:
    return map("".join, zip(*(letters[start:] for start in range(length)), strict=False))


class _Paper:
    """The PDF's letters and runs of letters that no piece has taken yet."""

    def __init__(self, printed: str) -> None:
        self._text = _letters(printed)
        self._left = {1: Counter(self._text)}

    def _runs_left(self, length: int) -> Counter[str]:
        if length not in self._left:
            self._left[length] = Counter(_runs(self._text, length))
        return self._left[length]

    def take(self, text: str) -> bool:
        letters = _letters(text)
        wanted, left = Counter(letters), self._left[1]
        if any(left[letter] < count for letter, count in wanted.items()):
            return False
        if len(letters) > 1 and not self._take_runs(letters):
            return False
        left.subtract(wanted)
        return True

    def _take_runs(self, letters: str) -> bool:
        """A break may leave a few letters in no run. A lost piece takes none from the others."""
        length = min(_RUN, len(letters))
        left, taken, covered, longest = self._runs_left(length), Counter[str](), 0, 0
        for start, run in enumerate(_runs(letters, length)):
            if left[run] > taken[run]:
                taken[run] += 1
                longest, covered = max(longest, start - covered), start + length
        if is_whole := max(longest, len(letters) - covered) < length:
            left.subtract(taken)
        return is_whole

    def take_a_digit(self) -> bool:
        left = self._left[1]
        digit = max("0123456789", key=left.__getitem__)
        left[digit] -= 1
        return left[digit] >= 0

    def has_letters(self, text: str) -> bool:
        """Of an equation, whose parts are drawn in any order."""
        return all(self._left[1][letter] > 0 for letter in _letters(text) if letter.isascii())

    def has_words(self, text: str) -> bool:
        """Without the numbers, which may be a page's."""
        return all(_letters(word) in self._text for word in re.findall(r"[^\W\d_]+", text))
