"""Spans whose role the plain words in and around them settle better than the model can."""

import re
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from sayso.planning.builtin import cues
from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.quantities import count_in


class _Rule(NamedTuple):
    """A span in one of `roles` `becomes` another, if every pattern that is given fits."""

    roles: str
    becomes: str
    before: str = ""  # ends just before it
    text: str = ".*"
    after: str = ""  # starts just after it
    intents: str = ""
    beside: str = ""  # the clause has a span in one of these roles

    def fits(self, span: Span, clause: Clause) -> bool:
        return bool(
            span.role in self.roles.split()
            and (not self.intents or clause.intent in self.intents.split())
            and (not self.beside or clause.all(*self.beside.split()))
            and re.search(f"(?:{self.before})$", span.before)
            and re.fullmatch(self.text, span.plain.lower(), re.DOTALL)
            and re.match(self.after, span.after)
        )


_THINGS = "file part kind named"
_CONTENTS_OF = (
    r"\b(?:contents of|(?:what(?:'s| is)|everything) in(?:side)?) (?:the )?(?:folder )?\W?"
)
_FEW_WORDS = r"\w*(?: \w+){0,3} \W?"
_RULES = (
    # Words that only sound like conditions.
    _Rule("if", "aside", text=r"그대로|통째로|폴더째로?|혹시|가능하면|(?:다 )?(?:되면|끝나면)"),
    _Rule("if", "aside", text=r"if|if (?:you \w+|possible|any)|as (?:it )?is|non-?hidden|visible"),
    _Rule(
        "if why",
        "aside",
        text=r"(?:once|when|after) (?:that|it|you)\S*(?: is| are)? (?:done|fini\w+)",
    ),
    _Rule("if", "how", text=r".*(?:overwrit|clobber|덮어).*"),
    _Rule("file", "aside", text="원본", after=r"[은는]? ?(?:그대로|놔|남겨)"),
    _Rule(
        "all",
        "count",
        r"(?<!with )",
        text=r"both|둘 ?다|하나|(?:that |this )?one|(?:all )?(?:\d+|two|three|four|five|six)",
    ),
    _Rule(
        "if how why",
        "aside",
        text=r"\W*(?:(?:keep(?:ing)? )?(?:the )?same|keep(?:ing)? the) extensions?"
        r"|확장자[는은]? ?(?:그대로|냅|놔|유지)\S*(?: 두\S*)?",
        intents="rename cp",
    ),
    _Rule("if why how", "aside", text=rf"\W*(?:{cues.KEEPS_THE_FOLDER})\W*"),
    _Rule("if why", "deep", text=r"wherever (?:it|they)\S*(?: (?:is|are|may be|hiding))*"),
    _Rule("how", "top", text=r"(?:오래된|최[신근]|큰|작은) ?(?:것부터|순서?)", beside="count"),
    _Rule("in to", "aside", text="잠깐|한번|폴더별|두 군데"),
    _Rule("to", "aside", text="옆에?", after=" ?에? ?(?:있는 )?\\S+ 폴더"),
    _Rule("in", "aside", " in (?:the |their )?", "paths?", beside="except"),
    _Rule(
        "if why how",
        "aside",
        text=r"\W*(?:case.?insensitive(?:ly)?|(?:exclud|ignor)ing hidden \w+)\W*",
    ),
    _Rule("if", "aside", text="that|which", after=" (?:mention|contain|say)", beside="has"),
    _Rule("how kind part", "aside", text="파", after="일"),
    _Rule("if", "how", text=r"by (?:month|year|type|kind|extension)", intents="organize"),
    _Rule("if", "aside", text=".*(?:identical|the same|똑같은)(?: copies)?", intents="duplicates"),
    _Rule("kind part", "aside", text="damn|bloody|stupid"),
    # What is left out.
    _Rule(
        "if top",
        "except",
        text="(?:제일|가장|최[신근]).*",
        after="[은는만]? ?(?:남[기겨]|빼고|제외)",
    ),
    _Rule("if", "except", text="(?:제일|가장|최[신근]).*만 남[기겨].?"),
    _Rule("if", "except", text=r"(?:except|but) (?:the )?(?:\w+ )?(?:\w+est|most recent).*"),
    _Rule(
        _THINGS, "except", r"\b(?:but|except|except for|other than)(?: the)? \W?", beside="all kind"
    ),
    _Rule(
        _THINGS,
        "except",
        after=r"\W?[이가]? ?(?:들어간|붙은|포함된)? ?(?:건|것|거|파일|폴더)?[은는만을를]?"
        r" ?(?:빼고|제외|남기고|남[겨게])",
        beside="all kind",
    ),
    _Rule(
        "part", "except", after=r"\W?[이가]? ?(?:안 ?(?:들어간|붙은)|없는|(?:들어가|포함되)지 않)"
    ),
    _Rule("part", "except", r"\b(?:without|lacking) (?:the word )?\W?", after=r"\W? in \w+ name"),
    _Rule("wrong", "except", after=r" ?(?:파일)? ?(?:도 아니고|말고 (?:다른|딴|나머지))"),
    # Names or contents, and which end of a name.
    _Rule("part", "has", r"(?:내용|본문)\S* \W?"),
    _Rule("part", "has", r"\b(?:search|look)\w* for \W", after=r"\W in (?:\S+ ){0,3}files\b"),
    _Rule("has", "part", text=r"(?:white ?)?spaces?|공백|띄어 ?쓰기"),
    _Rule("dirs has", "named", r"(?<!containing \W)", text=r"\S*\*\S*|\S*\?\?\S*"),
    _Rule("ends", "starts", rf"\b(?:start|begin|prefix)(?!.* end){_FEW_WORDS}"),
    _Rule("starts", "ends", rf"\b(?:end|suffix)(?!.* (?:start|begin)){_FEW_WORDS}"),
    _Rule("kind part", "starts", r"\b(?:start|begin)\w* with (?:the word )?\W?"),
    _Rule("ends", "starts", after=r"\W?으?로 ?시작"),
    _Rule("starts", "ends", after=r"\W?으?로 ?끝"),
    _Rule("prefix suffix ext", "with", r" with \W?", text=r"\W|_", beside="old"),
    # A folder itself, what is in it, or where things go.
    _Rule(
        "in", "file", r"(?<!empty the )(?<!clear the )\b(?:whole|entire) ", intents="mv cp rm zip"
    ),
    _Rule(
        "in",
        "file",
        after=r"(?: ?(?:폴더)? ?(?:통째|째)|.*[이라] 폴더째)(?!.*비[워우])",
        intents="mv cp rm zip",
    ),
    _Rule("file", "in", after=r" ?폴더[의에]?(?: 안의?| 있는)? 파일"),
    _Rule("file", "in", after=r" ?(?:폴더)?[을를]? ?(?:좀 |싹 |다 )*비[워우]", intents="rm"),
    _Rule(
        "file",
        "in",
        r"^(?:please )?(?:empty|clear|clean)(?: out)?(?: the| my)? ",
        "[^.]+",
        intents="rm",
    ),
    _Rule("file", "in", _CONTENTS_OF, "[^.]+", intents="mv cp rm zip"),
    _Rule("file", "in", text="[^.]+", after=f".*(?:{cues.KEEPS_THE_FOLDER})", intents="rm mv"),
    _Rule("to", "in", intents="ls"),
    _Rule("count", "aside", r"\b(?:to|into) ", text="both"),
    # The end of a range.
    _Rule("in new part", "file", r"(?:부터|through|thru) ", r".*\d.*", beside="file"),
    _Rule("in part", "file", text=r".*\d.*", after=" ?(?:부터|에서) .*까지", beside="file"),
)
_CORRECTION = re.compile(
    r"\W*(?:폴더|파일|folder|file)?(?:으?로|[을를이가])?\W*"
    r"(?:말고|아니[라고다지]?|(?:(?:no|sorry|wait|oops|actually|i meant?)\W*)+)"
    r"\W*(?:(?:to|the|call it|make it) )*"
)
_ALL_BUT = re.compile(r"\b(?:but|except(?: for)?|other than|keep(?:ing)?(?: only)?) the $")
_AND = re.compile(r"\W*(?:,|and|or)\W*(?:the )?\W?")


def read_wording(clause: Clause) -> None:
    _settle_corrections(clause)
    _leave_out_ranks(clause)
    for span in clause.spans:
        if rule := next((rule for rule in _RULES if rule.fits(span, clause)), None):
            span.role, span.confidence = rule.becomes, 1
        left_out = (other for other in clause.all("except") if other.end <= span.start)
        if span.role in _THINGS.split() and any(_AND.fullmatch(o.gap_to(span)) for o in left_out):
            span.role = "except"


def _settle_corrections(clause: Clause) -> None:
    spans = clause.all("file", "to", "in", "new", "old", "with", "kind")
    for first, second in combinations(spans, 2):
        # "a.pdf 말고 pdf 전부" leaves a.pdf out; it takes nothing back.
        is_another_thing = (
            first.role in ("to", "in") and second.role == "file" and clause.all("wrong")
        )
        leaves_out = first.role == "file" and clause.all("all", "kind")
        if _CORRECTION.fullmatch(first.gap_to(second)) and not (leaves_out or is_another_thing):
            first.role, first.confidence = "wrong", 1


def _leave_out_ranks(clause: Clause) -> None:
    """In "all but the two newest logs", the rank is what stays, and the kind is not."""
    for rank in clause.all("top"):
        beside = [span for span in clause.all("count", "if") if count_in(span.text)]
        parts = [rank, *(span for span in beside if _touch(span, rank))]
        first, last = min(parts, key=attrgetter("start")), max(parts, key=attrgetter("end"))
        if _ALL_BUT.search(first.before):
            rank.role, rank.start, rank.end, rank.confidence = "except", first.start, last.end, 1
            clause.spans[:] = [span for span in clause.spans if span not in parts[1:]]
            for span in clause.all("except"):
                span.role = "kind" if span is not rank and _touch(span, rank) else span.role


def _touch(one: Span, other: Span) -> bool:
    return 1 in (one.start - other.end, other.start - one.end)
