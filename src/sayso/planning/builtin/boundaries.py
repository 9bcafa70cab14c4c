"""Where a name starts and ends. The model guesses; the names in the workspace know better."""

import re
from itertools import pairwise

from sayso.contract.language import final_consonant
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.familiar import is_familiar
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.tagger import load
from sayso.planning.builtin.vocabulary import kind_of, synonyms
from sayso.workspace.names import split_extension

_NAMES = ("file", "in", "to")
_PHRASES = ("older", "newer", "during", "bigger", "smaller", "top", "why", "if", "how", "wrong")
# Said right beside a file's name, these may be more of that name: "the signed NDA", "스크린샷 2번".
_MAY_BE_OF_A_NAME = ("file", "part", "kind", "if", "during", "count", "text", "has", "named", "all")
_THERE = re.compile(
    r"거기|거따|그 ?안|그 폴더|\b(?:in )?there\b(?! (?:is|are))|\bin(?:side|to)? it\b"
)
_QUOTING_TAIL = re.compile(r"(?<=.)이?라[고는]$")


def mend_boundaries(scene: Scene) -> None:
    clause = scene.clause
    for span in clause.all(*_NAMES, "new", "kind", "part", "starts", "ends"):
        is_stray = span.text.endswith(",") or (span.text.endswith(")") and "(" not in span.text)
        span.end -= len(span.text) > 1 and is_stray and not span.is_quoted
    _join_split_spans(scene)
    for span in clause.all("file", "new"):
        _take_brackets(scene, span)
    for span in clause.all("file", "to"):
        _split_list(scene, span)
    for span in clause.all(*_NAMES):
        generic = re.search(r"(?<=\w) (?:directory|folder|경로|폴더)$", span.text)
        if generic and "/" in span.text and not pointer(span.plain):
            span.end = span.start + generic.start()
        is_sent_here = span.text.endswith(" here") and not clause.all("to")
        if is_sent_here and not (pointer(span.plain) or scene.fit(span.plain)):
            here = Span("to", span.end - len("here"), span.end, 1, span.request)
            span.end = here.start - 1
            clause.insert_after(span, here)
        if not pointer(span.plain) and not scene.is_literal(span.plain):
            _snap(scene, span)
    for span in clause.all("kind"):
        rest = re.match("[가-힣]", span.after)
        if rest and not kind_of(span.plain) and kind_of(span.plain + rest[0]):
            _move_edges(scene, span, span.start, span.end + 1)
    _trim_new_words(scene)
    _mark_there(scene)
    _mark_missed_name(scene)


def _trim_new_words(scene: Scene) -> None:
    """No name in the workspace can mend these, so grammar must."""
    clause = scene.clause
    for span in clause.all("text", "new", "has", "old", "with"):
        if span.before.endswith(tuple('"“')) and (quote := re.search('["”]', span.text)):
            span.end = span.start + quote.start()
        if (tail := _QUOTING_TAIL.search(span.text)) and not re.match("[\"'”’]|이?라", span.after):
            span.end = span.start + tail.start()
    for span in clause.all("text", "has"):
        if (lead := re.match(r"the word (?=\S+$)", span.text)) and not span.is_quoted:
            span.start += lead.end()
    for span in clause.all("new", "to"):
        first_word = re.search(
            r"(?:folder|called|named) ([A-Z][a-z]+ )$", span.request[: span.start]
        )
        span.start -= len(first_word[1]) if first_word else 0  # "a new folder To Claim"
    for span in clause.all("has"):
        if (article := re.match("(?:the|an?) (?=[a-z]+$)", span.text)) and not span.is_quoted:
            span.start += article.end()  # what mentions "the roof" may say "a roof"
    for span in clause.all("new"):
        if (place := re.match("(?:여기|거기)[에다]* ", span.text)) and not span.is_quoted:
            there = Span("in", span.start, span.start + place.end() - 1, 1, span.request)
            clause.spans.insert(clause.spans.index(span), there)
            span.start += place.end()
        place = re.search(" (?:in )?there$" if scene.referent.folder else " here$", span.text)
        if place and clause.intent == "mkdir" and not span.is_quoted:
            span.end = span.start + place.start()
        # 수산물이랑 has the particle 이랑; 고양이랑 is a word that ends in 이.
        has_particle = re.fullmatch("[가-힣]{2,}이", span.text) and span.after[:1] in ("랑", "라")
        if has_particle and final_consonant(span.text[:-1]) and not synonyms(span.text):
            span.end -= 1
        # Nothing but a name stands right before 폴더 or 라는, so 오키나와 has no particle.
        if re.match("[와과가도나] ?(?:폴더|라[는고])", span.after):
            _move_edges(scene, span, span.start, span.end + 1)


def _join_split_spans(scene: Scene) -> None:
    clause = scene.clause
    for first, second in reversed(list(pairwise(span for span in clause.spans if span.role))):
        gap = first.gap_to(second)
        # The 로 of "아폴로 프로젝트" is no particle.
        is_cut = {first.role, second.role} <= {*_NAMES} and re.fullmatch("[로가이도의] ", gap)
        is_cut = is_cut or (first.role == second.role == "older" and re.fullmatch(".? ?지 ", gap))
        if (is_cut or not gap.strip()) and (role := _joint_role(scene, first, second)):
            sureness = 1 if role in _NAMES else max(first.confidence, second.confidence)
            _move_edges(scene, first, first.start, second.end)
            first.role, first.confidence = role, sureness


def _joint_role(scene: Scene, first: Span, second: Span) -> str | None:
    both, roles = first.request[first.start : second.end], {first.role, second.role}
    if len(roles) == 1 and (first.role in _PHRASES or first.end == second.start):
        return first.role
    if roles == {"new"} and re.search(r"\b(?:a|one)(?: \w+)? (?:sub)?folder\b[^,]*$", first.before):
        return "new"  # "a folder named Yard Signs"
    if first.end == second.start and second.role == "new" and split_extension(second.text)[1]:
        return None if " " in first.text else "new"  # one word with an extension is one name
    if second.role in ("in", "to") and first.role != "deep" and pointer(both):
        return second.role
    if len(roles) == 1 and first.role in _NAMES:
        apart = scene.is_literal(first.plain) and scene.is_literal(second.plain)
        return first.role if scene.fit(both) >= (Fit.WHOLE if apart else Fit.TYPO) else None
    if (first.role, second.role) == ("in", "file"):  # 바다의 우체국
        is_no_folder = not any(scene.is_folder(match.path) for match in scene.matching(first.plain))
        return "file" if is_no_folder and not pointer(first.plain) and scene.fit(both) else None
    if roles <= set(_MAY_BE_OF_A_NAME) and roles & {"file", "kind", "part"}:
        others = [span for span in scene.clause.all("all", "top") if span is not first]
        others += [first] * bool(
            re.search(r"all|every|each|전부|모[두든]|다$", first.text.lower())
            and first.role == "all"
        )
        written = first.role == "text" and scene.clause.intent in ("write", "append", "overwrite")
        alone = len(scene.matching(both)) == 1 and scene.fit(both) > Fit.LOOSE
        return "file" if alone and not (second.is_plural or others or written) else None
    return None


def _take_brackets(scene: Scene, span: Span) -> None:
    """ "guest list (old)" is one name where a file has it, or where a rename would do nothing."""
    brackets = re.match(r" ?\([^()]+\)", span.after)
    if not brackets or span not in scene.clause.spans:
        return
    end = span.end + brackets.end()
    is_whole = span.role == "file" and scene.fit(span.request[span.start : end]) >= Fit.WHOLE
    if is_whole or (span.role == "new" and span.text in scene.clause.texts("file")):
        _move_edges(scene, span, span.start, end)


def _split_list(scene: Scene, span: Span) -> None:
    """ "1학년과 2학년" is two names, unless something is called that."""
    join = re.search("(?<=..)(?:이?랑|하고|[와과]) ", span.text)
    if not join or span.is_quoted or scene.fit(span.plain):
        return
    if min(scene.fit(span.text[: join.start()]), scene.fit(span.text[join.end() :])) >= Fit.WHOLE:
        cut, rest = span.start + join.start(), span.start + join.end()
        between = Span("", cut, rest - 1, 1, span.request)
        scene.clause.insert_after(span, between, Span(span.role, rest, span.end, 1, span.request))
        span.end, span.confidence = cut, 1


def _snap(scene: Scene, span: Span) -> None:
    """Take the first edges nearby that give a whole name, if the model's own give none."""
    if scene.fit(span.plain) >= Fit.TRANSLATED:
        return
    request, start, end = span.request, span.start, span.end
    options = [(start, end + 1)] * bool(re.match("[가-힣]", span.after))
    first, *middle = span.text.lower().split()
    if middle and not scene.fit(span.plain):
        if (len(first) == 1 and first in load().familiar[""]) or pointer(first):
            options.append((end - len(span.text.partition(" ")[2]), end))
        if pointer(middle[-1]) == "there" and scene.fit(request[start : end - len(middle[-1]) - 1]):
            there = Span("to" * (span.role != "to"), end - len(middle[-1]), end, 1, request)
            scene.clause.insert_after(span, there)
            options.append((start, there.start - 1))
    least = Fit.TRANSLATED if scene.fit(span.plain) else Fit.PART
    for new_start, new_end in options:
        if scene.fit(request[new_start:new_end]) >= least:
            _move_edges(scene, span, new_start, new_end)
            return


def _move_edges(scene: Scene, span: Span, start: int, end: int) -> None:
    spans = scene.clause.spans
    for other in [other for other in spans if other is not span and span.end <= other.start < end]:
        other.start = end + span.request[end : end + 1].isspace()
        if other.start >= other.end:
            spans.remove(other)
    span.start, span.end, span.confidence = start, end, 1


def _mark_there(scene: Scene) -> None:
    """A "there" that was taken for filler still says where."""
    clause = scene.clause
    if not scene.referent.folder or clause.all("in", "to", "it"):
        return
    for span in clause.all(""):
        if found := _THERE.search(span.text.lower()):
            start, end = span.start + found.start(), span.start + found.end()
            role = "to" if clause.intent in ("mv", "cp", "unzip", "cd") else "in"
            clause.insert_after(span, Span(role, start, end, 1, span.request))
            return


def _mark_missed_name(scene: Scene) -> None:
    """In "todo 지워줘", the only word that can be the object is a file's whole name."""
    clause = scene.clause
    if clause.intent not in ("rm", "mv", "cp", "cat") or not clause.has_only("all", "to"):
        return
    for span in clause.all("", "all"):
        for word in re.finditer(r"[^\s,]+", span.text):
            if not is_familiar(word[0].lower(), span.role) and scene.fit(word[0]) >= Fit.WHOLE:
                start, end = span.start + word.start(), span.start + word.end()
                parts = (("", span.start, start), ("file", start, end), ("", end, span.end))
                at = clause.spans.index(span)
                clause.spans[at : at + 1] = [
                    Span(role, a, b, 1, span.request) for role, a, b in parts if a < b
                ]
                return
