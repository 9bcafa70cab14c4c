"""Who or what has the most: a ranking, which the tagger marks in no settled way."""

import re

from sayso.commands.framework.request import Phrase, Request

_MOST = r"(?:top|biggest|largest|best|highest)"
_RANKINGS = [
    re.compile(pattern)
    for pattern in (
        rf"\b{_MOST} (?P<count>\d+)(?: (?P<group>(?!in\b|by\b|of\b|from\b)[a-z]+))?",
        rf"\b(?P<count>\d+) {_MOST} (?P<group>[a-z]+)",
        r"\bwhich (?P<group>[a-z]+) (?:\w+ ){1,2}the most\b",
        r"(?:제일|가장) (?:많이 \S+|많은|큰|높은) (?P<group>[가-힣]+?)[이가은는]?\b",
        r"(?P<count>1)[등위]",
        r"(?:상위|(?:큰|많은|높은) ?순\S*) (?P<count>\d+) ?[가-힣]?",
    )
]
_ROWS = (
    r"rows?|entries|items|transactions|payments|expenses|sales|orders|건|거|것|학생|사람|직원|애"
)


def ranking_in(request: Request) -> re.Match[str] | None:
    return next(filter(None, (one.search(request.text) for one in _RANKINGS)), None)


def with_its_ranking(request: Request) -> Request:
    """Its words become a manner and a grouping, and whatever else they were taken for goes."""
    if not (found := ranking_in(request)):
        return request
    said, words = found.groupdict(), found[0].split()

    def rest(phrase: Phrase) -> Phrase | None:
        is_of_it = all(word in words for word in phrase.text.lower().split())
        return None if phrase.role and is_of_it else phrase

    group = said.get("group") or ""
    more = [Phrase("how", f"top {said.get('count') or 1}")]
    more += [Phrase("by", group)] if group and not re.fullmatch(_ROWS, group) else []
    return request.mapped(rest).plus(*more)
