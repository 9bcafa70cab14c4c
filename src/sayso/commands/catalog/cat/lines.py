"""A document as lines of Markdown, and the parts of them that can be asked for."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import Struct

from sayso.documents.markdown import markdown
from sayso.documents.model import Block, Section
from sayso.workspace.names import folded

_TABLE_RULE = re.compile(r"\|(?: *:?-{3,}:? *\|)+")
# How far past a mere mention it reads for a heading. A huge file is not held whole.
_LINES_SEARCHED_ON = 50_000
_NUMBERING = r"[\W_]*(?:(?:[\d.]+|\w[.)]|제\s*\d+\s*[편장절조]|article\s*\d+|제)[\W_]*)?"
_CONTENTS_ENTRY = re.compile(r"(?:[.·…‥]{3,}|\t)\s*\d+\W*$|\]\(#")
_HEADING, _TITLE_LINE, _IN_HEADING, _OPENING, _MENTION, _IN_CONTENTS = range(6)


class Line(Struct, gc=False):
    """Blank lines, a table's header and the title of a page, slide or sheet are no content."""

    text: str
    is_content: bool
    under: tuple[str, ...] = ()  # the title and the table header that it needs to be understood


def plain_lines(blocks: Iterable[Block]) -> Iterator[Line]:
    """Faster than `lines_of`, where no part is asked for: every line passes for content."""
    return (Line(text, True) for piece in markdown(blocks) for text in piece[:-1].split("\n"))


def lines_of(blocks: Iterable[Block]) -> Iterator[Line]:
    at_section = False

    def watched() -> Iterator[Block]:
        nonlocal at_section
        for block in blocks:
            at_section = isinstance(block, Section)
            yield block

    title: tuple[str, ...] = ()
    under = title
    held = None  # a first row, which is a header if a rule follows it
    for piece in markdown(watched()):
        for text in piece[:-1].split("\n"):
            is_row = text.startswith("|")
            if held is not None:
                is_header = _TABLE_RULE.fullmatch(text.rstrip()) is not None
                yield Line(held, not is_header, title)
                under, held = (*title, held, text) if is_header else title, None
                if is_header:
                    yield Line(text, False, under[:-1])
                    continue
            if is_row and under == title:
                held = text
            elif at_section and text:
                under = title = (text, "")
                yield Line(text, False)
            else:
                under = under if is_row else title
                yield Line(text, bool(text.strip()), under)
    if held is not None:
        yield Line(held, True, title)


def head(lines: Iterator[Line], count: int) -> Iterator[Line]:
    """Up to the `count`th line of content. The rest stays in `lines`."""
    for line in lines:
        yield line
        if not (count := count - line.is_content):
            return


def tail(lines: Iterable[Line], count: int) -> Iterator[Line]:
    """From the `count`th line of content before the end."""
    groups: deque[list[Line]] = deque(maxlen=count)
    group: list[Line] = []
    for line in lines:
        group.append(line)
        if line.is_content:
            groups.append(group)
            group = []
    if not groups:  # a table with no rows still has its header
        return iter(group)
    del groups[0][:-1]
    return chain.from_iterable(groups)


def starting_at(lines: Iterator[Line], text: str) -> Iterator[Line] | None:
    """From the line that `text` most likely names: a heading before a mention. None if absent."""
    sought = _Sought(text)
    best = None
    kept: list[Line] = []
    for line in lines:
        rank = sought.rank(line.text)
        if rank is not None and (best is None or rank < best):
            best, kept = rank, []
        if best is not None:
            kept.append(line)
            if best <= _TITLE_LINE or len(kept) > _LINES_SEARCHED_ON:
                break
    return chain(kept, lines) if kept else None


def skip(lines: Iterator[Line], count: int) -> int:
    """Pass over `count` lines, and say how many there were."""
    return sum(1 for _ in islice(lines, count))


class _Sought:
    """Text in any case and spacing. A number is whole: `2조` is not in `제42조`."""

    def __init__(self, text: str) -> None:
        letters = "".join(_bare(text).split())
        if re.match(r"제\d", letters):
            letters = letters[1:]
        body = r"\s*".join(map(re.escape, letters))
        before = r"(?<!\d)" if letters[:1].isdigit() else ""
        after = r"(?!\d)" if letters[-1:].isdigit() else ""
        self._anywhere = re.compile(before + body + after)
        self._opening = re.compile(rf"{_NUMBERING}{before}{body}(?!\w)(?P<rest>.*)")

    def rank(self, markdown_line: str) -> int | None:
        line = _bare(markdown_line)
        if not self._anywhere.search(line):
            return None
        if _CONTENTS_ENTRY.search(line):
            return _IN_CONTENTS
        opening = self._opening.match(line)
        if line.startswith("#"):
            return _HEADING if opening else _IN_HEADING
        if not opening:
            return _MENTION
        is_title = re.match(r"\s*(?:$|[(\[【<:]|\.(?!\d))", opening["rest"])
        return _TITLE_LINE if is_title else _OPENING


def _bare(line: str) -> str:
    """Without Markdown's escapes and emphasis."""
    return folded(line).replace("\\", "").replace("*", "")
