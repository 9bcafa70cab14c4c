"""Whether a hyphen at the end of a line was typed, or only breaks a word.

Without evidence of a break it stays: `long-term` must not become `longterm`.
"""

import re
from collections.abc import Collection

TYPESETTER = re.compile("TeX|InDesign|QuarkXPress|FrameMaker|groff|Typst")  # these break words

# No word is one of these by itself, and none is typed with a hyphen beside it.
_BEGINNING = re.compile("ac|ap|as|com|con|dis|em|en|im|ob|pro|sup|sur|trans")
_ENDING = re.compile(
    "(?:[a-z]{0,3}[st]ions?|[a-z]?(?:ing|ed|ers?|ous|ive|ity|ities|ance|ence)|ments?|ness|ly|ful"
    "|[a-z]?[ai]?ble|tures?|[tc]ial|[a-z]?ical|cal|ties|ty|ry|cy)"
)
_WORD_LIKE_AN_ENDING = re.compile(
    "led|fed|bed|red|per|king|ring|wing|live|give|five|city|fence|[tc]?able"
    "|(?:op|ac|sec|sta|edi|mo|fic)tions?|(?:mis|ses|ver)sions?"
)
# These begin compounds far more often than a typesetter breaks a word after them.
_COMPOUND_START = re.compile(
    "long|short|high|low|well|ill|self|non|half|full|cross|third|first|second|one|two|three|four"
    "|five|real|large|small|year|so|e"
)


def is_break(head: str, tail: str, vocabulary: Collection[str], *, is_hyphenated: bool) -> bool:
    """`head` and `tail` are lowered. `is_hyphenated` if the page is known to break its words."""
    if f"{head}-{tail}" in vocabulary:
        return False
    if head + tail in vocabulary:
        return True
    if not (head.isalpha() and tail.isalpha()):
        return False
    is_ending = _ENDING.fullmatch(tail) and not _WORD_LIKE_AN_ENDING.fullmatch(tail)
    if is_ending or _BEGINNING.fullmatch(head):
        return True
    return is_hyphenated and head not in vocabulary and not _COMPOUND_START.fullmatch(head)
