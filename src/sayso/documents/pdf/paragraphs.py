"""Lines joined into paragraphs and list items, and which of those are headings."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from sayso.documents.model import Paragraph, Run
from sayso.documents.pdf.geometry import Line, Word

_BULLETS = "•●◦▪‣⁃∙·\ue000-\uf8ff-"
_COUNTER = r"(?:\d{1,2}|[a-z]|[가나다라마바사아자차카타파하])"
MARKER = re.compile(rf"[□■○❍ㅇ◇◆▶►➢✓※①-⑳㉮-㉻{_BULLETS}]|\(?{_COUNTER}\)|{_COUNTER}\.")
_BULLET = re.compile(f"[{_BULLETS}]")
_STARTS_ANEW = re.compile(r"[□■○❍◇◆▶※•●①-⑳]|제\d+조(?:의\d+)?\(")
_NUMBERED_TITLE = re.compile(r"(?:\d+(?:\.\d+)*\.?|[IVXⅠ-Ⅻ]+\.|제 ?\d+ ?[편장절관]) \D")
_HANGUL, _UNSPACED = re.compile("[가-힣]{2}"), re.compile("[\u3001-\u30ff\u4e00-\u9fff]{2}")
_SHORTEST_FULL_LINE = 11  # ems, where nothing but the text says how wide its column is
_LONGEST_HEADING = 120
_LARGER = 1.14

Sized = tuple[Paragraph, float]


class Composer:
    """Makes the paragraphs of one page. `sized` has each that could be a heading."""

    def __init__(self, words: list[Word]) -> None:
        self.sized: list[Sized] = []
        self._words = words
        # Korean wraps inside words too. Only a file that keeps spaces at line ends says where.
        self._keeps_spaces = any(word.spaced for word in words)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word.text.strip(".,;:()").lower() for word in self._words}

    def body(self, lines: list[Line], right: float) -> list[Paragraph]:
        """`right` is the edge of the column."""
        paragraphs = []
        indents: list[float] = []
        for group in _grouped(lines, right, in_cell=False):
            paragraph, first = self._paragraph(group, right), group[0]
            if paragraph.marker:
                indents = [left for left in indents if left < first.left - first.size / 2]
                paragraph.depth = len(indents)
                indents.append(first.left)
            else:
                indents = []
            self.sized.append((paragraph, round(first.size * 2) / 2))
            paragraphs.append(paragraph)
        return paragraphs

    def cell(self, lines: list[Line], right: float) -> list[Paragraph]:
        return [self._paragraph(group, right) for group in _grouped(lines, right, in_cell=True)]

    def _paragraph(self, lines: list[Line], right: float) -> Paragraph:
        paragraph = Paragraph([])
        skipped = _has_marker(lines[0])
        if skipped:
            sign = lines[0].words[0].text
            paragraph.marker = "-" if _BULLET.fullmatch(sign) else sign
        runs = paragraph.runs
        for above, line in zip([None, *lines], lines, strict=False):
            gap = self._wrap(above, line, right, runs[-1]) if above else ""
            last = None
            for word in line.words if above else line.words[skipped:]:
                if last:  # words drawn out of order may touch
                    is_apart = word.left - last.right > 0.08 * line.size
                    gap = " " * (is_apart or 0 < word.order - last.order <= len(last.text) + 1)
                run = runs[-1] if runs else None
                if run and (run.bold, run.italic, run.link) == (word.bold, word.italic, word.link):
                    run.text += gap + word.text
                else:
                    runs += [Run(gap)] * bool(gap)
                    runs.append(Run(word.text, word.bold, word.italic, link=word.link))
                last = word
        return paragraph

    def _wrap(self, above: Line, line: Line, right: float, run: Run) -> str:
        """What stands for the end of a line. A hyphen goes if the page has the word without it."""
        last, first = above.words[-1], line.words[0]
        if last.text.endswith("-") and len(last.text) > 1:
            if (last.text[:-1] + first.text).strip(".,;:()").lower() in self._vocabulary:
                run.text = run.text[:-1]
            return ""
        meeting = last.text[-1] + first.text[0]
        is_cut = self._keeps_spaces and not last.spaced and right - above.right < 1.5 * above.size
        is_ending = (
            first.text in ("다.", "니다.") and not last.spaced and not last.text.endswith(".")
        )
        return (
            ""
            if _UNSPACED.match(meeting) or ((is_cut or is_ending) and _HANGUL.match(meeting))
            else " "
        )


def _has_marker(line: Line) -> bool:
    words = line.words
    is_page_number = words[-1].text == "-"
    return len(words) > 1 and not is_page_number and bool(MARKER.fullmatch(words[0].text))


def _grouped(lines: list[Line], right: float, *, in_cell: bool) -> list[list[Line]]:
    pitches = [(below.bottom - above.bottom) / below.size for above, below in pairwise(lines)]
    widest = min(2.3, 1.2 * median_low(pitches or [0]))
    left = min((line.left for line in lines), default=0)
    groups = [[line] for line in lines[:1]]
    for (above, line), pitch in zip(pairwise(lines), pitches, strict=True):
        room = right - above.right + (above.left - left) * in_cell
        is_wide = in_cell or above.width >= _SHORTEST_FULL_LINE * above.size
        if pitch <= widest and is_wide and _runs_on(above, line, room):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _runs_on(above: Line, line: Line, room: float) -> bool:
    """Whether `line` begins where it does only because its first word did not fit in `room`."""
    last, first = above.words[-1], line.words[0]
    ends_sentence = last.text[-1] in ".:?!。"
    if room > first.width + 0.6 * line.size or abs(above.size - line.size) > 0.08 * line.size:
        return False
    if first.text == "다." and room < 1.5 * line.size and not (ends_sentence or last.spaced):
        return True  # the end of a sentence, not the third item
    is_indented = ends_sentence and line.left > above.left + 0.7 * line.size
    is_title = all(word.bold for word in above.words) and not first.bold
    are_figures = last.text[-1].isdigit() and line.words[-1].text[-1].isdigit()
    is_item = _has_marker(line) or _STARTS_ANEW.match(first.text)
    return not (is_item or is_indented or is_title or are_figures)


def mark_headings(sized: list[Sized], all_sizes: Counter[float]) -> None:
    """A heading is short and larger than the body text, or else bold and numbered or over plain text."""
    prose: Counter[float] = Counter()
    for paragraph, size in sized:
        if (length := len(paragraph.text)) > _LONGEST_HEADING:
            prose[size] += length
    body = max(
        (size for sizes in (prose, all_sizes) for size, _ in sizes.most_common(1)), default=0
    )
    short = [
        (paragraph, size)
        for paragraph, size in sized
        if len(text := paragraph.text) <= _LONGEST_HEADING
        and paragraph.marker != "-"
        and any(map(str.isalpha, text))
        and not text.endswith(("다.", ","))
    ]
    larger = sorted({size for _, size in short if size >= _LARGER * body}, reverse=True)
    over_plain_text = {
        id(above) for (above, _), (below, _) in pairwise(sized) if not _is_bold(below)
    }
    for paragraph, size in short:
        title = f"{paragraph.marker} {paragraph.text}".strip()
        leads_text = id(paragraph) in over_plain_text and not title.endswith((".", ":"))
        if size in larger:
            paragraph.heading = min(larger.index(size) + 1, 5)
        elif size >= body and _is_bold(paragraph) and (leads_text or _NUMBERED_TITLE.match(title)):
            paragraph.heading = min(max(len(larger), 1) + 1, 6)


def _is_bold(paragraph: Paragraph) -> bool:
    return all(run.bold or run.text.isspace() for run in paragraph.runs)
