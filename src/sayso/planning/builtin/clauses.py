"""The clauses of a line taken together: whether to act at all, and which of them are one job."""

import re
from functools import reduce
from itertools import pairwise

from msgspec import structs

from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.contract.language import final_consonant, has_hangul
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.quantities import range_in

NO_ACTION = ("dont", "whatif", "other", "chat", "yes", "no")
FOLLOWING = ("amend", "same")  # these lean on an earlier request
_TRANSFERS = ("mv", "cp")
_RUN_ON = ("old", "with", "text", "has", "if", "how", "older", "newer", "during", "top")
_NO_NAMES = ("the", "거", "것", "쪽", "ones")
_SURE_OF_TALK = 0.8
_SURE = 0.9


def changes(request: Request) -> bool:
    return request.verb in speeches() and speeches()[request.verb].changes


def wording(request: Request) -> str:
    """The filler, without remarks that only sound as if they bore on the job."""
    words = cue("idle_remark").sub(" ", request.filler)
    return cue("keeps_original").sub(" ", words) if request.verb == "cp" else words


def gap(first: Phrase, second: Phrase) -> str | None:
    """What stands between two phrases, if they are near."""
    at = first.after.find(second.text.lower()[:8])
    return first.after[:at] if at >= 0 and second.before.endswith(first.after[:at]) else None


def reason_not_to_act(requests: list[Request]) -> str | None:
    verbs = [request.verb for request in requests]
    acting = [wording(request) for request in requests if changes(request)]
    if len(verbs) > 1 and verbs[-1] == "no":
        return "dont"
    is_wondering = "whatif" in verbs and (acting or not any(v in speeches() for v in verbs))
    if is_wondering or any(lexicon.has(c, w) for w in acting for c in ("wonders", "tells")):
        return "whatif"
    if "other" in verbs or all(verb in NO_ACTION for verb in verbs):
        return "other" if "other" in verbs else verbs[0]
    if any(lexicon.has("forbids", words) for words in acting) and not _is_replaced(requests):
        return "dont"
    last = _unless_a_remark(requests[-1]) if requests[1:] else requests[-1]
    if not acting or last.verb not in NO_ACTION or last.all(*OBJECTS) or not wording(last).strip():
        return None
    forbids_it = any(last.says(speeches()[one.verb].words) for one in requests if changes(one))
    return "dont" if lexicon.has("retracts", last.text) or forbids_it else None


def _is_replaced(requests: list[Request]) -> bool:
    """Whether one job is forbidden, and another is asked for in its place."""
    forbidden = [lexicon.has("forbids", wording(request)) for request in requests]
    return (
        forbidden == [True, False]
        and changes(requests[1])
        and bool(requests[0].all("file") and requests[1].has_only("it", "to", "new"))
    )


def arranged(requests: list[Request]) -> list[Request]:
    """One request for each job, with remarks and afterthoughts joined to the job they are about."""
    if _is_replaced(requests):
        requests = [requests[0].as_verb("dont"), requests[1]]
    requests = [requests[0], *map(_unless_a_remark, requests[1:])]
    first = next(at for at, request in enumerate(requests) if request.verb not in NO_ACTION)
    jobs = [reduce(_with_remark, requests[:first], requests[first])]
    for request in requests[first + 1 :]:
        if request.verb in NO_ACTION:
            jobs[-1] = _with_remark(jobs[-1], request)
        elif whole := _as_one(jobs[-1], request):
            jobs[-1] = whole
        else:
            jobs[-1:] = _sharing(jobs[-1], request)
    jobs = [_to_the_trash(_nested(_joined(_tidied(_starting_with_a_place(job))))) for job in jobs]
    return [one for job in jobs for one in _to_each(job)]


def _unless_a_remark(request: Request) -> Request:
    """A later clause that is mostly a reason, and names nothing, asks for no job of its own."""
    reasons = sum(len(phrase.text) for phrase in request.all("why"))
    is_mostly_talk = reasons > len(request.filler) or lexicon.has("retracts", request.text)
    is_remark = request.has_only() and is_mostly_talk and request.sureness < _SURE
    return request.as_verb("chat") if is_remark else request


def _to_each(request: Request) -> list[Request]:
    """A copy to several listed places is a copy to each."""
    places = request.all("to")
    are_listed = all(lexicon.has("listed", gap(a, b) or "") for a, b in pairwise(places))
    if request.verb != "cp" or len(places) < 2 or not are_listed:
        return [request]
    return [request.without("to").plus(place) for place in places]


def _tidied(request: Request) -> Request:
    """An article names nothing, and a new folder that files are sent to is their destination."""

    last = request.all("file")[-1] if request.all("file") else None

    def tidied(phrase: Phrase) -> Phrase:
        if phrase.role in ("file", "part", "except") and phrase.text.lower() in _NO_NAMES:
            return phrase.as_role("")
        if phrase.role == "kind" and phrase.before.endswith(("called ", "named ")):
            return phrase.as_role("named")
        if phrase.role in ("new", "fact", "by", "has") and _ends_in_a_particle(phrase):
            return phrase.saying(phrase.text[:-1])
        if (
            phrase.role == "fact"
            and phrase.text.endswith("ed")
            and re.match(r" by\b", phrase.after)
        ):
            return phrase.saying(f"{phrase.text} by")
        if phrase.role == "has" and not phrase.is_quoted:
            return phrase.saying(re.sub(r"^(?:the|an?) (?=\S+( \S+)?$)", "", phrase.text))
        if phrase.role == "all" and lexicon.pointer(phrase.text) == "there":
            return phrase.as_role("in")
        if phrase.role == "file" and phrase != last and _is_told_of(phrase, request):
            return phrase.as_role("why")
        if phrase.role in ("file", "part") and lexicon.pointer(phrase.text) == "here":
            return phrase.as_role("it" if "these" in phrase.text else "in")
        lacks_it = request.verb in _TRANSFERS and not (phrase.role or request.all("to", "new"))
        if lacks_it and lexicon.pointer(phrase.text) == "there":
            return phrase.as_role("to")
        is_sent_there = request.verb in _TRANSFERS and lexicon.has("folder_after", phrase.after)
        return phrase.as_role("to") if phrase.role == "new" and is_sent_there else phrase

    return request.mapped(tidied)


def _ends_in_a_particle(phrase: Phrase) -> bool:
    """After a consonant, 이, 이랑 and 이라는 are particles, but for a few nouns."""
    stem = phrase.text.removesuffix("이")
    is_cut = stem not in ("", phrase.text) and re.match(
        "랑|라| (?:들어|나오|있|적[힌혀]|포함)", phrase.after
    )
    return bool(is_cut and final_consonant(stem)) and not lexicon.has("ends_in_i", phrase.text)


def _is_told_of(phrase: Phrase, request: Request) -> bool:
    """Whether a name is the subject of a reason, and so no object of the job."""
    return any((gap(phrase, why) or "").strip() in ("이", "가") for why in request.all("why"))


def _with_remark(job: Request, remark: Request) -> Request:
    named = remark.all("file", "kind", "part")
    if remark.verb == "dont" and named:
        if lexicon.has("originals", remark.text) and job.verb == "cp":
            return job
        is_its_object = job.has_only("it", "to", "new", "how")
        job = job.without("it") if is_its_object else job
        return job.plus(*(p if is_its_object else p.as_role("except") for p in named))
    if remark.verb == "dont" and not changes(job):
        return job
    if remark.verb == "dont":
        others = (s for s in speeches().values() if s.own_words and s.verb != job.verb)
        forbids_another = any(remark.says(speech.own_words) for speech in others)
        is_idle = not wording(remark.as_verb(job.verb)).strip(" ,.") or forbids_another
        return job if is_idle else job.plus(Phrase("if", remark.text))
    if lexicon.within("job", remark.text) and remark.sureness < _SURE:
        return job.plus(Phrase("if", remark.text))
    is_talk = remark.has_only() and remark.sureness > _SURE_OF_TALK
    return job.plus(Phrase("why", remark.text, sureness=float(is_talk)))


def _as_one(first: Request, second: Request) -> Request | None:
    """Both, where the second is no job of its own."""
    both = structs.replace(
        first.plus(*second.phrases), sureness=max(first.sureness, second.sureness)
    )
    lacks_destination = first.verb in _TRANSFERS and not first.all("to", "new")
    if second.verb == "amend" or (second.all("except") and second.has_only("except")):
        return both
    if lacks_destination and second.verb in _TRANSFERS and second.has_only("to", "new", "it"):
        return both.without("it") if first.all("file", "part", "kind") else both
    is_of_empties = second.all("empty") and second.has_only("empty", "dirs", "all")
    if first.verb == "flatten" and second.verb in ("rm", "flatten") and is_of_empties:
        return first.plus(Phrase("how", "remove the empty folders"))
    if second.verb == "write" and second.has_only("new", "it") and second.says("save as|저장"):
        return both.without("it") if changes(first) and first.verb != "mkdir" else None
    if first.verb != second.verb or first.verb in ("undo", "redo", "cd"):
        return None
    is_half = first.has_only() or second.has_only("how", "fact") or first.has_only("to")
    return both if is_half or (first.verb == "diff" and len(first.all("file")) == 1) else None


def _sharing(first: Request, second: Request) -> list[Request]:
    """Two transfers may say their verb once (first in English, last in Korean), or their place."""
    if second.verb == "same":
        kept = first.without(*OBJECTS) if second.all(*OBJECTS) else first.without("in")
        return [first, kept.plus(*second.phrases)]
    first = _starting_with_a_place(first)
    if second.verb in _TRANSFERS and not second.all("in", "file", "it", "part"):
        second = second.plus(*first.all("in") if first.verb in (*_TRANSFERS, "mkdir") else ())
    if first.verb not in _TRANSFERS or second.verb not in _TRANSFERS:
        return [first, second]
    if has_hangul(second.filler) and first.says(cue("no_verb")):
        first = structs.replace(second, phrases=first.phrases)
    elif second.says(cue("no_verb")):
        second = structs.replace(first, phrases=second.phrases)
    if first.verb == second.verb and not first.all("to", "new"):
        first = first.plus(*second.all("to"))
    elif first.verb == second.verb and not second.all("to", "new") and second.says(cue("also")):
        second = second.plus(*first.all("to"))
    return [first, second]


def _starting_with_a_place(request: Request) -> Request:
    """Of two destinations, one that opens the line with "in" is where it all happens."""
    places = request.all("to")
    is_a_place = len(places) > 1 and places[0].before.strip() in ("in", "inside", "under")
    return request.swapped(places[0], places[0].as_role("in")) if is_a_place else request


def _joined(request: Request) -> Request:
    """A range is one phrase, and so are neighbours in a role that is not listed."""
    for first, second in pairwise(p for p in request.phrases if p.role):
        between = gap(first, second)
        if between is not None and _are_one(first, between, second):
            start, end = request.phrases.index(first), request.phrases.index(second)
            text = first.text + between + second.text
            whole = structs.replace(first, role=second.role, text=text, after=second.after)
            phrases = (*request.phrases[:start], whole, *request.phrases[end + 1 :])
            return _joined(structs.replace(request, phrases=phrases))
    return request


def _are_one(first: Phrase, between: str, second: Phrase) -> bool:
    text = first.text + between + second.text
    if first.role == second.role:
        runs_on = between == (" by " if first.role == "where" else " ")
        is_unlisted = first.role in (*_RUN_ON, "where")
        return (is_unlisted and runs_on) or bool(range_in(text) or lexicon.pointer(text))
    is_a_start = first.role == "in" and re.search(r"\d", first.text) and between == "에서 "
    return bool(is_a_start and "까지" in second.text + second.after[:2] and range_in(text))


def _nested(request: Request) -> Request:
    """A place that is said of the destination is part of it."""
    marked = [phrase for phrase in request.phrases if phrase.role]
    for at, (first, second) in enumerate(pairwise(marked)):
        roles, between = (first.role, second.role), gap(first, second) or ""
        if roles in (("in", "to"), ("to", "to")) and at and lexicon.has("gap_to_inner", between):
            outer, inner = first, second
        elif roles == ("to", "to") and lexicon.pointer(second.text) == "there":
            return request.swapped(second, None)
        elif roles in (("to", "in"), ("to", "to")) and lexicon.has("gap_to_outer", between):
            inner, outer = first, second
        else:
            continue
        return request.swapped(outer, None).swapped(
            inner, inner.saying(f"{outer.plain} > {inner.plain}")
        )
    return request


def _to_the_trash(request: Request) -> Request:
    """The trash is no folder: to move something there is to remove it."""
    for phrase in request.all("to", "in"):
        if lexicon.pointer(phrase.text) == "trash" and not re.match(
            r" ?(폴더|folder)", phrase.after
        ):
            verb = {("mv", "to"): "rm", ("mv", "in"): "restore", ("rm", "in"): "purge"}.get(
                (request.verb, phrase.role), request.verb if changes(request) else "trash"
            )
            return request.as_verb(verb).swapped(phrase, phrase.as_role(""))
    if not request.all(*OBJECTS, *CONDITIONS, "in") and lexicon.has("the_rest", request.text):
        return request.mapped(lambda p: p.as_role("except") if p.role == "wrong" else p)
    return request
