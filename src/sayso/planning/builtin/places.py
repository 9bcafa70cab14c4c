"""Words that point at a folder without naming it: here, there, up, the top."""

import re
from typing import Literal

Pointer = Literal["here", "there", "same", "up", "root", "home"]

_FOLDER = r"(?:\s?(?:폴더|디렉토리|디렉터리|경로|위치|곳|자리|folder|dir\w*|location|path|place|level|one))?"
_POINTERS: list[tuple[Pointer, str]] = [
    (
        "here",
        r"여기\S{0,3}(?: 안)?|여따\S*|이곳|이리로?|이쪽|요기|이 안|(?:이|요|현|현재|지금(?: 있는| 보는| 보고 있는)?|현재 작업|작업 중인)"
        rf"{_FOLDER}(?: ?안)?|\./?|\$?\(?pwd\)?|cwd|(?:right |in |over |from )?here|where (?:i am|we are)(?: now)?"
        rf"|(?:this|(?:cur+[ae]?nt|present)(?: work(?:ing)?)?|working){_FOLDER}(?: tree| hierarchy)?",
    ),
    (
        "there",
        rf"거기\S{{0,3}}(?: ?안)?|거따\S*|그곳|그리로?|그쪽|저기|그 ?(?:안|속|밑|아래)|안|안쪽|(?:그|해당|그 새|방금 만든|새로 만든|만든){_FOLDER}(?: ?안)?"
        rf"|(?:in |into |inside |over |under |to )?(?:it|there|that{_FOLDER})|in|inside|new (?:folder|directory|one)",
    ),
    (
        "same",
        rf"(?:같은|동일한?|그|제|원래){_FOLDER}|옆|same{_FOLDER}|in place|next to it|beside it|alongside(?: it)?|where it is",
    ),
    (
        "root",
        rf"(?:최상위|최상단|루트|(?:맨|제일|가장) ?(?:위|처음|상위|바깥|꼭대기)|처음)(?: 루트)?{_FOLDER}|/"
        rf"|(?:very )?(?:root|top(?:[- ]?(?:level|most))?|main|workspace(?: root)?){_FOLDER}|all the way (?:up|back|out)",
    ),
    (
        "up",
        rf"(?:바로 )?(?:\S{{1,2}} ?(?:단계|칸|개|번|레벨) ?)?(?:상위|위|윗|뒤|이전|밖|바깥|부모)(?:쪽)?{_FOLDER}(?: \S{{1,2}} ?(?:단계|칸|번))?"
        rf"|(?:back )?(?:\w+ (?:levels?|folders?|director(?:y|ies)|dirs?|steps?) )?(?:up|back|out|above|higher|parent|previous|enclosing){_FOLDER}"
        r"(?: (?:by )?(?:an?|one|two|three|four|\d|twice)(?: \w+)?)?|out of (?:here|this folder)|(?:folder|directory|level|one) (?:above|up)(?: this(?: one)?)?",
    ),
    ("home", rf"~/?|\$\{{?home\}}?/?|(?:user'?s?|my|your|내) (?:home|홈){_FOLDER}"),
]
_COMPILED = [(name, re.compile(rf"(?:the |my )?(?:{words})")) for name, words in _POINTERS]


def pointer(words: str) -> Pointer | None:
    words = words.lower().strip()
    return next((name for name, pattern in _COMPILED if pattern.fullmatch(words)), None)
