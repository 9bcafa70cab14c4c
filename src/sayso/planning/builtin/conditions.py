"""Spans about time, size and rank, as values of a selection."""

import re
from datetime import date
from typing import Any

from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.quantities import age_in, count_in, period_in, size_in

# Files record when they were last changed. When they were read, or by whom, is another matter.
_NOT_MODIFICATION = re.compile(
    r"a[cs]+ess|open|\b(?:un)?used\b|\bread\b|view|look|watch|played|status|metadata|\bby (?!\d)"
    r"|exactly|^(?:long|short)er than|(?<![가-힣])(?:긴|짧은)"
    r"|접근|접속|열어|열지|열람|사용|[안못] ?(?:연|쓴|쓰|본|읽)|쓰지|보지|읽"
)
_NEGATED = re.compile(
    r"\b(?:not|no|never)\b|n't\b|\b(?:ha(?:ve|s)|was|were|are|is)nt\b|\bun(?!der|til)"
    r"|않|없|(?<![가-힣])[안못] ?(?![에의])[가-힣]"
)
_DIRECTIONS = {
    "older": r"older|before|more than|\bover\b|넘|이전|오래|이상",
    "newer": r"newer|younger|within|since|after|less than|이내|안에|최근|이후",
    "bigger": r"bigger|larger|greater|more than|\bover\b|above|exceed|at least|넘|이상|초과|큰",
    "smaller": r"smaller|less than|under|below|at most|이하|미만|작은",
}
# "Changed 7 days ago" points neither way.
_ON_THAT_DAY = re.compile(r"(?:(?:that |which )?(?:was|were) )?(?:last )?(?:\w+ed )?\w+ \w+ ago")
_FROM_TO = re.compile(r"(.+)부터(.+)(?:까지|사이)")
_INCLUSIVE = re.compile(
    r"이상|이하|까지|넘지|안 넘|최[대소]|at (?:least|most)|up to|\bmax|\bmin|\bnot? \w+"
    r"|(?:or|and) (?:more|less|larger|bigger|smaller|above|over|up|under|below)"
)
_OPPOSITE = {"older": "newer", "newer": "older", "bigger": "smaller", "smaller": "bigger"}
_RANKS = {
    "oldest": r"oldest|older|earliest|least recent|오래|옛날|예전|먼저|처음",
    "newest": r"newest|newer|latest|recent|last|최근|최신|마지막|나중|방금|새",
    "smallest": r"small|tini|light|작은|적은|적게|가벼",
    "largest": r"larg|big|heav|most space|큰|무거|많이|대용량",
}


def condition(span: Span, others: str) -> dict[str, Any] | None:
    """None when the words cannot be honoured as they were said."""
    words = span.text.lower()
    if span.role in _OPPOSITE and _contradicts(span.role, words):
        return None
    if span.role in ("bigger", "smaller"):
        is_exact = not others and re.fullmatch(r"[\d.]+ ?[a-z]+", words)  # "the 15MB files"
        return None if is_exact else _size(span.role, words, others)
    if _NOT_MODIFICATION.search(words):
        return None
    if ends := _FROM_TO.search(words):
        return _between(*ends.groups()) if span.role == "during" else None
    if span.role != "during" and not others and _ON_THAT_DAY.fullmatch(words):
        return None
    if span.role != "during" and (age := age_in(words, others)):
        return {f"{span.role}_than": age}
    period = period_in(words, date.today())
    if period is None:
        recent = span.role == "during" and re.search(r"past|the last|최근|동안", words)
        return {"newer_than": age} if recent and (age := age_in(words)) else None
    start, end = period.start.isoformat(), period.end.isoformat()
    if span.role == "older":
        return {
            "older_than": end
            if re.search(r"까지|until|through|or (?:before|earl)", words)
            else start
        }
    if span.role == "newer":
        return {"newer_than": end if re.search(r"(?<!or )after", words) else start}
    return None if _NEGATED.search(words) else {"newer_than": start, "older_than": end}


def _between(first: str, last: str) -> dict[str, Any] | None:
    """The end takes its year from the start, as in "2023년 3월부터 6월까지"."""
    start = period_in(first, date.today())
    end = start and period_in(last, date(start.start.year, 12, 31))
    if not (start and end and re.match(r" ?\d[^가-힣]*[년월]", last) and start.start < end.end):
        return None
    return {"newer_than": start.start.isoformat(), "older_than": end.end.isoformat()}


def _contradicts(role: str, words: str) -> bool:
    """Whether plain cue words point the other way from the model."""
    if _NEGATED.search(words):
        return (
            role == "newer"
            and re.search(r"\b(?:not|n't) (?:been )?\w+ed\b|수정.* 않", words) is not None
        )
    own, other = (re.search(_DIRECTIONS[side], words) for side in (role, _OPPOSITE[role]))
    return bool(other and not own)


def _size(role: str, words: str, others: str) -> dict[str, Any] | None:
    from sayso.workspace.amounts import parse_size

    size = size_in(words, others)
    if size is None:
        return None
    if _INCLUSIVE.search(words):
        size = _inclusive(size, parse_size(size), role)
    return {"larger_than" if role == "bigger" else "smaller_than": size}


def _inclusive(size: str, number: int, role: str) -> str:
    return f"{max(number - 1, 0) if role == 'bigger' else number + 1}B" if number else size


def rank(span: Span, count: int | None) -> dict[str, Any] | None:
    words = span.text.lower()
    if re.search(r"second|third|\d(?:nd|rd|th)|번째", words) or _NOT_MODIFICATION.search(words):
        return None
    if not (
        count
        or re.search(
            r"est\b|er\b|most|least|last|top|\d|가장|제일|젤|맨|최[근신]|마지막|방금|더", words
        )
    ):
        return None  # "the big files" has no bound
    name = next((name for name, cue in _RANKS.items() if re.search(cue, words)), None)
    return {name: count or count_in(words) or 1} if name else None
