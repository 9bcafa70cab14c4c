"""The clauses of a line taken together: whether to act at all, and which of them are one job."""

import re
from functools import reduce
from itertools import pairwise

from msgspec import structs

from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.contract.language import has_hangul
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.phrases import TRANSFERS, gap, mended, starting_with_a_place

NO_ACTION = ("dont", "whatif", "other", "chat", "yes", "no")
FOLLOWING = ("amend", "same")  # these lean on an earlier request
_SURE_OF_TALK = 0.8
_SURE = 0.9


def changes(request: Request) -> bool:
    return request.verb in speeches() and speeches()[request.verb].changes


def wording(request: Request) -> str:
    """The filler, without remarks that only sound as if they bore on the job."""
    words = cue("idle_remark").sub(" ", request.filler)
    return cue("keeps_original").sub(" ", words) if request.verb == "cp" else words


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
    jobs = [_to_the_trash(mended(job)) for job in jobs]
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
    lacks_destination = first.verb in TRANSFERS and not first.all("to", "new")
    if second.verb == "amend" or (second.all("except") and second.has_only("except")):
        return both
    if _only_keeps(first) and changes(second) and lexicon.has("the_rest", second.text):
        return structs.replace(both, verb=second.verb, sureness=second.sureness)
    is_placed = second.verb in TRANSFERS if lacks_destination else _places_it(first, second)
    if is_placed and second.has_only("to", "new", "it"):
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


def _only_keeps(request: Request) -> bool:
    """Whether a removal is only inferred from what is to be kept."""
    is_inferred = request.verb == "rm" and not request.says(speeches()["rm"].words)
    return is_inferred and bool(request.all("except"))


def _places_it(first: Request, second: Request) -> bool:
    """Whether the second clause only says where to save what the first makes."""
    return first.verb == second.verb and bool(second.says("save|저장")) and not first.all("to")


def _sharing(first: Request, second: Request) -> list[Request]:
    """Two transfers may say their verb once (first in English, last in Korean), or their place."""
    if second.verb == "same":
        kept = first.without(*OBJECTS) if second.all(*OBJECTS) else first.without("in")
        return [first, kept.plus(*second.phrases)]
    first = starting_with_a_place(first)
    if second.verb in TRANSFERS and not second.all("in", "file", "it", "part"):
        second = second.plus(*first.all("in") if first.verb in (*TRANSFERS, "mkdir") else ())
    if first.verb not in TRANSFERS or second.verb not in TRANSFERS:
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
