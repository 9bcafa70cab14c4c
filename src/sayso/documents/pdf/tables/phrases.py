"""A line of a table, cut where one cell's text may end and the next begin."""

import re
from itertools import groupby, pairwise

from msgspec import structs

from sayso.documents.pdf.geometry import Box, Line, Word
from sayso.documents.pdf.paragraphs import BULLET, TYPED_RULE

WIDE_SPACE = 0.42  # ems; more than a space, unless the line is justified or typewritten
_GAP = 0.9
_MOST_SPACES = 4
_CURRENCIES = frozenset("$€£¥₩\\")
_NUMBER = re.compile(r"[\W_]*\d[\d\W]*(?:[a-zA-Z]{1,2}|[천만억]?원|[개명건])?\W*")
_NO_NUMBER = re.compile(r"[-–—−.…*†‡#§¶:]+|\(?(?:n[./]?a\.?|N[./]?A\.?)\)?|\([A-Z]\)")
_LEADER = re.compile(r"(?:[.·]{4,}|…{2,}|(?<=\d)\.{2,})$")
_DOTS = ".·…"
_SYLLABLES = re.compile("[가-힣] [가-힣]")
_CAPTION = re.compile(
    r"[<\[〈(]?(?:table|tab\.|tableau|tabelle|exhibit|figure|fig\.|chart|표|그림|表|図)"
    r" ?(?:[A-Z]{0,3}[-.]?\d|[IVXⅠ-Ⅻ]+\b)",
    re.IGNORECASE,
)
_NOTE = re.compile(r"(?:sources?|notes?|abbreviations?|자료|출처|주) ?[:：]|※", re.IGNORECASE)


class Phrase(Box):
    """`first` and `last` are its columns, once those are known."""

    words: list[Word]
    text: str
    is_figure: bool
    first: int = 0
    last: int = 0

    @property
    def is_bold(self) -> bool:
        return self.words[0].bold


class TextRow(Box):
    """A line and its phrases. The dots that lead from a label to its value are in no phrase."""

    line: Line
    phrases: list[Phrase]
    has_leader: bool

    @property
    def size(self) -> float:
        return self.line.size

    @property
    def is_caption(self) -> bool:
        return bool(_CAPTION.match(" ".join([word.text for word in self.line.words[:3]])))

    @property
    def is_note(self) -> bool:
        return bool(_NOTE.match(self.phrases[0].text))


def is_figure(text: str) -> bool:
    """A number with its signs, or what statistics print in the place of one."""
    return bool(_NUMBER.fullmatch(text) or _NO_NUMBER.fullmatch(text))


def is_typed_rule(line: Line) -> bool:
    return all(TYPED_RULE.fullmatch(word.text) for word in line.words)


def phrase_of(words: list[Word]) -> Phrase:
    text = " ".join([word.text for word in words])
    main = max(words[0], words[-1], key=lambda word: word.bottom - word.top)
    right = max([word.right for word in words])
    return Phrase(words[0].left, main.top, right, main.bottom, words, text, is_figure(text))


def text_row(line: Line) -> TextRow:
    words = without_leaders(line.words)
    groups, right = [words[:1]], words[0].right
    for word in words[1:]:
        gap = (word.left - right) / line.size
        if gap > WIDE_SPACE and _starts_cell(groups[-1], word, gap):
            groups.append([])
        groups[-1].append(word)
        right = max(right, word.right)
    phrases, has_leader = [*map(phrase_of, groups)], words is not line.words
    return TextRow(line.left, line.top, line.right, line.bottom, line, phrases, has_leader)


def _starts_cell(before: list[Word], word: Word, gap: float) -> bool:
    last = before[-1].text
    if last in _CURRENCIES and _NUMBER.fullmatch(word.text):
        return False
    if len(before) == 1 and gap < 3 and BULLET.fullmatch(last) and not is_figure(word.text):
        return last == "-" and gap > 1.5
    if _SYLLABLES.fullmatch(f"{last} {word.text}") and before[-1].drawn_by == word.drawn_by:
        return gap > 6  # `품    명` is one name, spread out with spaces
    if not _NUMBER.fullmatch(last):
        return gap > _GAP or not is_drawn_next(before[-1], word)
    if word.text in ("%", ")"):
        return gap > 2
    is_thousands = gap < 0.65 and last.isdecimal() and len(last) <= 3 and word.text[:3].isdecimal()
    return gap > _GAP or (not is_thousands and bool(_NUMBER.fullmatch(word.text)))


def is_drawn_next(last: Word, word: Word) -> bool:
    return 0 < word.order - last.order <= len(last.text) + _MOST_SPACES


def without_leaders(words: list[Word]) -> list[Word]:
    """The same list if it has none. Three dots or fewer may stand for a missing value."""
    if not any(word.text[-1] in _DOTS and not word.text[-2:-1].isalnum() for word in words):
        return words
    kept: list[Word] = []
    for are_dots, group in groupby(words, lambda word: not word.text.strip(_DOTS)):
        run = list(group)
        if not are_dots:
            kept += map(_without_dots, run)
        elif not (kept and _is_leader(kept[-1], run)):
            kept += run
    return words if kept == words else kept


def _is_leader(label: Word, dots: list[Word]) -> bool:
    is_close = dots[0].left - label.right < _GAP * label.height
    if is_close and any(map(str.isalpha, label.text)) and sum(len(w.text) for w in dots) > 1:
        return dots[0].text != "..." or len(dots) > 1
    is_one_run = all(b.left - a.right < _GAP * label.height for a, b in pairwise(dots))
    return is_one_run and sum(len(word.text) for word in dots) > 3


def _without_dots(word: Word) -> Word:
    if not (found := _LEADER.search(word.text)):
        return word
    text = word.text[: found.start()]
    width = min(word.width, 0.55 * word.height * len(text))  # only a word's ends are measured
    return structs.replace(word, text=text, right=word.left + width)
