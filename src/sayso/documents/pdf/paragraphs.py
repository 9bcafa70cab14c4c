"""Lines joined into paragraphs and list items, and which of those are headings."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from sayso.documents.model import Paragraph, Run, RunKind, Script
from sayso.documents.pdf.geometry import Line, Word
from sayso.documents.pdf.hyphens import is_break
from sayso.documents.pdf.positions import SetParagraph

_BULLETS = "•●◦▪‣⁃∙·⦁◾⬥⬧⧫♦🞂⯈\ue000-\uf8ff-"
_SIGNS = "□■○❍ㅇ◇◆❑❒❖▶►➢✓✗☐☑☒★☞→⇒⇨※①-⑳㉮-㉻"  # these mark an item too, and may mean more
_COUNTER = r"(?:\d{1,2}|[a-z]|[가나다라마바사아자차카타파하])"
MARKER = re.compile(rf"[{_SIGNS}{_BULLETS}]|\(?{_COUNTER}\)|{_COUNTER}\.")
BULLET = re.compile(f"[{_BULLETS}]")
TYPED_RULE = re.compile(r"[-_=─━—–+|]{5,}")
_STARTS_ANEW = re.compile(r"[□■○❍◇◆▶※•●①-⑳]|제\d+조(?:의\d+)?\(")
_NUMBERED_TITLE = re.compile(r"(?:\d+(?:\.\d+)*\.?|[IVXⅠ-Ⅻ]+\.|제 ?\d+ ?[편장절관]) \D")
_HANGUL, _UNSPACED = re.compile("[가-힣]{2}"), re.compile("[\u3001-\u30ff\u4e00-\u9fff]{2}")
# Particles and endings, which never begin a word.
_ENDING = re.compile(
    "[은는을를의에와과로다며고]|으로[서써]?|에[서게는]|에서는|부터|까지|[습입합됩]?니다"
    "|[하되이][여고며는다어]|[한된]다|하였으며|되었으며"
)
_SHORT_WORDS = "및등외중함것시내후전"  # any other syllable alone on a line is the end of a word
_PUNCTUATION = ".,;:()"
_SHORTEST_FULL_LINE = 11  # ems, where nothing but the text says how wide its column is
_PROSE = 28  # ems; lines this long are seldom broken by hand
_LONGEST_HEADING = 120
_LARGER = 1.14
_BREAKS_OF_A_TYPESETTER = 3  # on one page; typed hyphens seldom end so many lines

Sized = tuple[Paragraph, float]
_look_of = attrgetter("bold", "italic", "struck", "link", "kind", "script")


class Composer:
    """Makes the paragraphs of one page. `sized` has each that could be a heading."""

    def __init__(self, words: list[Word], *, is_typeset: bool) -> None:
        self._is_typeset = is_typeset
        self.sized: list[Sized] = []
        self.positions: list[SetParagraph] = []
        self.guessed_a_space = False
        self._words = words
        # Korean wraps inside words too. Only a file that keeps spaces at line ends says where.
        self._keeps_spaces = any(word.spaced for word in words)

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word.text.strip(_PUNCTUATION).lower() for word in self._words}

    @cached_property
    def _is_hyphenated(self) -> bool:
        """Typesetters break words. Office programs, which keep spaces, wrap at a typed hyphen."""
        ends = [
            (word.text[:-1].lower(), following.text.strip(_PUNCTUATION))
            for word, following in pairwise(self._words)
            if word.text.endswith("-") and word.text[:-1].isalpha() and following.text[0].islower()
        ]
        return not self._keeps_spaces and (
            self._is_typeset
            or len(ends) >= _BREAKS_OF_A_TYPESETTER
            or any(is_break(*end, self._vocabulary, is_hyphenated=False) for end in ends)
        )

    def body(self, lines: list[Line], right: float) -> list[Paragraph]:
        """`right` is the edge of the column."""
        paragraphs = []
        indents: list[float] = []
        for group in _grouped(lines, right, in_cell=False):
            paragraph, first = self._paragraph(group, right, _has_marker(group[0])), group[0]
            if paragraph.marker:
                indents = [left for left in indents if left < first.left - first.size / 2]
                paragraph.depth = len(indents)
                indents.append(first.left)
            else:
                indents = []
            self.sized.append((paragraph, round(first.size * 2) / 2))
            left, end = min([line.left for line in group]), max([line.right for line in group])
            last, edge = group[-1], end if len(group) > 2 else right
            self.positions.append(
                SetParagraph(left, first.top, end, last.bottom, paragraph, first, last, edge)
            )
            paragraphs.append(paragraph)
        return paragraphs

    def keep_only(self, positions: list[SetParagraph]) -> None:
        """Lets go of all other words, as a long file's would fill the memory."""
        self.positions = positions
        self._words = [word for one in positions for word in (*one.first.words, *one.last.words)]
        self.__dict__.pop("_vocabulary", None)

    def join(self, upper: SetParagraph, lower: SetParagraph) -> bool:
        """Adds the next page's first paragraph to this page's last, if a sentence runs on."""
        above, line = upper.last, lower.first
        start, end = line.words[0].text, above.words[-1].text.rstrip("\"'”’)")
        if upper.block.heading or lower.block.heading or end.endswith(tuple(".:?!。")):
            return False
        is_unfinished = lower.first is lower.last and not lower.block.text.endswith((".", "。"))
        is_bolder = line.words[0].bold and not above.words[-1].bold
        if not start[0].islower() and (is_unfinished or is_bolder):  # a title
            return False
        is_wide = above.width >= _SHORTEST_FULL_LINE * above.size
        # A line that is alone on its page is as wide as its column, and proves nothing.
        is_prose = (
            start[0].islower() or upper.first is not above or above.width > _PROSE * line.size
        )
        if not (is_wide and is_prose and _runs_on(above, line, upper.edge - above.right)):
            return False
        gap = self._wrap(above, line, upper.edge, upper.block.runs[-1])
        marker = [Run(f"{lower.block.marker} ")] if lower.block.marker else []
        upper.block.runs += [*([Run(gap)] if gap else []), *marker, *lower.block.runs]
        return True

    def cell(self, lines: list[Line], right: float) -> list[Paragraph]:
        """A leading `(1)` or `-` stays text: in a cell it may be part of a value."""
        return [
            self._paragraph(group, right, _has_bullet(group[0]))
            for group in _grouped(lines, right, in_cell=True)
        ]

    def _paragraph(self, lines: list[Line], right: float, has_marker: bool) -> Paragraph:
        paragraph = Paragraph([])
        if has_marker:
            sign = lines[0].words[0].text
            paragraph.marker = "-" if BULLET.fullmatch(sign) else sign
        runs = paragraph.runs
        for above, line in zip([None, *lines], lines, strict=False):
            gap = self._wrap(above, line, right, runs[-1]) if above else ""
            last = None
            for word in line.words if above else line.words[has_marker:]:
                if last:
                    gap = " " if _are_apart(last, word, line.size) else ""
                kind: RunKind = "hidden" if word.hidden else "text"
                look = word.bold, word.italic, word.struck, word.link, kind, _script(word, line)
                if runs and _look_of(runs[-1]) == look:
                    runs[-1].text += gap + word.text
                else:
                    if gap:
                        runs.append(Run(gap))
                    runs.append(Run(word.text, *look))
                last = word
        return paragraph

    def _wrap(self, above: Line, line: Line, right: float, run: Run) -> str:
        """What stands for the end of a line."""
        last, first = above.words[-1], line.words[0]
        head, tail = (word.text.strip(_PUNCTUATION).lower() for word in (last, first))
        if last.text.endswith("-") and len(last.text) > 1:
            is_hyphenated = self._is_hyphenated and first.text[0].islower()
            if is_break(head[:-1], tail, self._vocabulary, is_hyphenated=is_hyphenated):
                run.text = run.text[:-1]
            return ""
        meeting = last.text[-1] + first.text[0]
        if not _HANGUL.match(meeting) or last.spaced:
            return "" if _UNSPACED.match(meeting) else " "
        is_stray = len(line.words) == len(first.text) == 1 and first.text not in _SHORT_WORDS
        is_cut = (self._keeps_spaces or is_stray) and right - above.right < 1.5 * above.size
        is_upright = len(above.words) == len(line.words) == len(head) == len(tail) == 1
        is_known = _ENDING.fullmatch(tail) or head + tail in self._vocabulary
        if is_cut or is_upright or is_known:
            return ""
        self.guessed_a_space |= not self._keeps_spaces
        return " "


def _are_apart(last: Word, word: Word, size: float) -> bool:
    """By the space that the file has between them or, if they are not drawn in turn, by the gap."""
    if word.is_attached:
        return False
    between = word.order - last.order - len(last.text)
    return between == 1 if between in (0, 1) else word.left - last.right > 0.08 * size


def _script(word: Word, line: Line) -> Script:
    if word.bottom - word.top > 0.85 * line.size:
        return ""
    rise = (line.bottom - word.bottom) / line.size - 0.2 * (1 - word.height / line.size)
    return "sup" if rise > 0.2 else "sub" if rise < -0.07 else ""


def _has_marker(line: Line) -> bool:
    words = line.words
    if len(words) < 2 or not MARKER.fullmatch(words[0].text):
        return False
    is_page_number = words[-1].text == "-"
    is_negative = words[0].text == "-" and len(words) == 2 and words[1].text[0].isdigit()
    return not (is_page_number or is_negative)


def _has_bullet(line: Line) -> bool:
    sign = line.words[0].text
    return _has_marker(line) and sign != "-" and bool(BULLET.fullmatch(sign))


def _grouped(lines: list[Line], right: float, *, in_cell: bool) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for stack in _stacks(lines):
        left, edge = min(line.left for line in stack), right
        ends = sorted(line.right for line in stack)
        if len(stack) >= 3 and ends[len(ends) // 2] - left >= _PROSE * stack[0].size:
            edge = min(right, ends[-1])  # an abstract or quotation has a margin of its own
        groups.append(stack[:1])
        for above, line in pairwise(stack):
            room = edge - above.right + (above.left - left) * in_cell
            is_wide = in_cell or above.width >= _SHORTEST_FULL_LINE * above.size
            if is_wide and _runs_on(above, line, room) and (in_cell or not _is_tabbed(line)):
                groups[-1].append(line)
            else:
                groups.append([line])
    return groups


def _is_tabbed(line: Line) -> bool:
    """Its first gap is far wider than its next, as after a clause's or a footnote's number."""
    gaps = [word.left - last.right for last, word in pairwise(line.words[:3])]
    return len(gaps) == 2 and gaps[0] > max(line.size, 2.5 * gaps[1])


def _stacks(lines: list[Line]) -> list[list[Line]]:
    """The lines, parted where they are further apart than is usual among them."""
    pitches = [(below.bottom - above.bottom) / below.size for above, below in pairwise(lines)]
    widest = min(2.3, 1.2 * median_low([pitch for pitch in pitches if pitch < 2.3] or [0]))
    stacks = [[line] for line in lines[:1]]
    for line, pitch in zip(lines[1:], pitches, strict=True):
        if pitch > widest:
            stacks.append([])
        stacks[-1].append(line)
    return stacks


def _runs_on(above: Line, line: Line, room: float) -> bool:
    """Whether `line` begins where it does only because its first word did not fit in `room`."""
    last, first = above.words[-1], line.words[0]
    ends_sentence = last.text[-1] in ".:?!。"
    if room > first.width + 0.6 * line.size or abs(above.size - line.size) > 0.08 * line.size:
        return False
    if TYPED_RULE.fullmatch(last.text) or TYPED_RULE.fullmatch(first.text):
        return False
    if first.text == "다." and room < 1.5 * line.size and not (ends_sentence or last.spaced):
        return True  # the end of a sentence, not the third item
    is_indented = ends_sentence and line.left > above.left + 0.7 * line.size
    is_title = all(word.bold for word in above.words) and not first.bold
    are_figures = last.text[-1].isdigit() and line.words[-1].text[-1].isdigit()
    is_item = _has_marker(line) or _STARTS_ANEW.match(first.text)
    return not (is_item or is_indented or is_title or are_figures)


def body_size(sized: list[Sized], all_sizes: Counter[float]) -> float:
    """That of most of the prose, or of most of the words if that is larger."""
    prose: Counter[float] = Counter()
    for paragraph, size in sized:
        if (length := len(paragraph.text)) > _LONGEST_HEADING:
            prose[size] += length
    return max(
        (size for sizes in (prose, all_sizes) for size, _ in sizes.most_common(1)), default=0
    )


def mark_headings(sized: list[Sized], body: float) -> None:
    """A heading is short, and larger than the `body` text or else bold."""
    short = [
        (paragraph, size)
        for paragraph, size in sized
        if len(text := paragraph.text) <= _LONGEST_HEADING
        and paragraph.marker != "-"
        and any(map(str.isalpha, text))
        and not text.endswith(("다.", ","))
    ]
    larger = sorted({size for _, size in short if size >= _LARGER * body}, reverse=True)
    over_plain_text = {id(above) for (above, _), (below, _) in pairwise(sized) if not below.is_bold}
    for paragraph, size in short:
        title = f"{paragraph.marker} {paragraph.text}".strip()
        leads_text = id(paragraph) in over_plain_text and not title.endswith((".", ":"))
        if size in larger:
            paragraph.heading = min(larger.index(size) + 1, 5)
        elif size >= body and paragraph.is_bold and (leads_text or _NUMBERED_TITLE.match(title)):
            paragraph.heading = min(max(len(larger), 1) + 1, 6)
