"""The words in which two texts differ."""

import re
from typing import NamedTuple

from sayso.tools.design_diff.sequences import common_blocks, gaps

# Japanese and Chinese have no spaces, so each of their letters is a word.
# A stretch that is struck out or hidden is one word, so that a change names it whole.
_WORD = re.compile(
    r"~~[^~]{1,200}~~|\(hidden: [^()]{1,200}\)"
    r"|[\u3040-\u30ff\u4e00-\u9fff]|(?:\d[,.:-](?=\d)|[^\W\u3040-\u9fff])+|\S"
)


class Edit(NamedTuple):
    """The characters of each text that stand in place of one another."""

    old: slice
    new: slice


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def edits(old: str, new: str) -> list[Edit]:
    ours, theirs = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    blocks = common_blocks([word[0] for word in ours], [word[0] for word in theirs])
    return [
        Edit(_span(ours, left), _span(theirs, right))
        for left, right in gaps(blocks, len(ours), len(theirs))
    ]


def _span(words: list[re.Match[str]], taken: range) -> slice:
    if taken:
        return slice(words[taken.start].start(), words[taken[-1]].end())
    at = words[taken.start - 1].end() if taken.start else 0
    return slice(at, at)
