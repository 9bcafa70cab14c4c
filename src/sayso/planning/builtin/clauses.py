"""The clauses of a line taken together: whether to act at all, and which of them are one job."""

import re
from functools import reduce
from itertools import pairwise

from msgspec import structs

from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import speeches
from sayso.contract.language import has_hangul
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.edges import recut
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.phrases import (
    TRANSFERS,
    gap,
    joined,
    nested,
    pointing,
    starting_with_a_place,
)
from sayso.planning.builtin.roles import takes_out, with_true_roles

NO_ACTION = ("dont", "whatif", "other", "chat", "yes", "no")
FOLLOWING = ("amend", "same")  # these lean on an earlier request
_SURE_OF_TALK = 0.8
_SURE = 0.9
_GUESSED = 0.75
_UNSURE = 0.5


def changes(request: Request) -> bool:
    return request.verb in speeches() and speeches()[request.verb].changes


def makes_files(request: Request) -> bool:
    """Whether its job leaves the files as they are, and puts new ones in a folder."""
    slots = speeches()[request.verb].slots if request.verb in speeches() else ()
    return any(slot.role == "to" and slot.argument in ("folder", "out_dir") for slot in slots)


def keeps_originals(request: Request) -> bool:
    return request.verb == "cp" or makes_files(request)


def wording(request: Request) -> str:
    """The filler, without remarks that only sound as if they bore on the job."""
    words = cue("idle_remark").sub(" ", _without_sparing(request).filler)
    return cue("keeps_original").sub(" ", words) if keeps_originals(request) else words


def _without_sparing(request: Request) -> Request:
    """Once the job has been asked for, to forbid it for an exception is only to spare that."""
    phrases = list(request.phrases)
    for at, phrase in enumerate(phrases if request.verb in speeches() else ()):
        if phrase.role != "except" or not at:
            continue
        before = phrases[at - 1].saying(cue("spares_next").sub(" ", phrases[at - 1].text.lower()))
        if Request("", (*phrases[: at - 1], before)).says(speeches()[request.verb].words):
            phrases[at - 1] = before
            phrases[at + 1 : at + 2] = [
                p.saying(cue("spares_last").sub(" ", p.text.lower()))
                for p in phrases[at + 1 : at + 2]
            ]
    return structs.replace(request, phrases=tuple(phrases))


def reason_not_to_act(requests: list[Request]) -> str | None:
    verbs = [request.verb for request in requests]
    acting = [wording(request) for request in requests if changes(request)]
    if verbs[-1] in ("undo", "restore") and lexicon.has("regrets", requests[-1].text):
        return None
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
    requests = [_by_its_signs(_unless_taken_out(request)) for request in requests]
    requests = [requests[0], *map(_unless_a_remark, requests[1:])]
    first = next(at for at, request in enumerate(requests) if request.verb not in NO_ACTION)
    jobs = [reduce(_with_remark, requests[:first], requests[first])]
    for before, request in pairwise(requests[first:]):
        if changes(request) and request.has_only() and not before.filler.strip("□ "):
            request = structs.replace(request, sureness=0.0)  # the reason before it may go on
        if request.verb in NO_ACTION:
            jobs[-1] = _with_remark(jobs[-1], request)
        elif whole := _as_one(jobs[-1], request):
            jobs[-1] = whole
        else:
            jobs[-1:] = _sharing(jobs[-1], request)
    jobs = [_to_the_trash(_mended(job)) for job in jobs]
    return [one for job in jobs for one in _to_each(job)]


def _mended(request: Request) -> Request:
    request = pointing(starting_with_a_place(request).mapped(recut))
    return nested(joined(with_true_roles(request)))


def _unless_taken_out(request: Request) -> Request:
    """To take a file out of a plan is not to remove it."""
    is_inferred = request.verb == "rm" and not request.says(speeches()["rm"].words)
    return request.as_verb("amend") if is_inferred and takes_out(request) else request


def _by_its_signs(request: Request) -> Request:
    """A job that was only guessed at is the one that its details belong to."""
    if request.verb == "amend" and request.has_only() and request.says(cue("only_undoes")):
        return structs.replace(request, verb="undo", sureness=_SURE)
    if request.verb not in speeches() or not request.all(*OBJECTS, "to"):
        return request
    has_no_word = not request.says(speeches()[request.verb].words)
    if makes_files(request):  # their own words are many, and their details alike
        is_guessed = has_no_word and request.sureness < _SURE
    else:
        is_guessed = has_no_word or request.sureness < _GUESSED
    if not is_guessed:
        return request
    details = [request.filler, *(p.text.lower() for p in request.all("how", "smaller", "if", "to"))]
    verbs = [
        s.verb
        for s in speeches().values()
        if s.signs and any(map(re.compile(s.signs).search, details))
    ]
    return structs.replace(request, verb=verbs[0], sureness=_SURE) if len(verbs) == 1 else request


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
    if makes_files(first) and _says_where_they_go(first, second):
        own = _transfer_words()
        rest = second.without("it", "kind").mapped(
            lambda p: p if p.role else p.saying(re.sub(rf"(?:{own})\w*", " ", p.text.lower()))
        )
        return first.plus(*rest.phrases)
    goes_on = second.says(r"^and □") and not second.says(_transfer_words())
    if makes_files(first) and second.verb in TRANSFERS and goes_on and not first.all("to"):
        return both
    describes_the_copy = second.says(r"^\W*(?:with|but)\b") and not second.all(*OBJECTS)
    if first.verb == "cp" and makes_files(second) and describes_the_copy:
        return both.as_verb(second.verb)
    is_placed = second.verb in TRANSFERS if lacks_destination else _places_it(first, second)
    if is_placed and second.has_only("to", "new", "it"):
        if not second.says(_transfer_words()):  # it may be no folder, so a new one is asked about
            both = both.mapped(
                lambda p: structs.replace(p, sureness=_UNSURE) if p in second.all("to") else p
            )
        return both.without("it") if first.all("file", "part", "kind") else both
    is_of_empties = second.all("empty") and second.has_only("empty", "dirs", "all")
    if first.verb == "flatten" and second.verb in ("rm", "flatten") and is_of_empties:
        return first.plus(Phrase("how", "remove the empty folders"))
    is_compared = first.verb in ("diff", "reconcile") and len(first.all("file", "old")) == 2
    is_said_again = all(name.plain.lower() in first.text for name in second.all("file"))
    if is_compared and is_said_again and second.verb == "reconcile" and second.has_only("file"):
        return first.plus(*second.all("")).as_verb("reconcile")  # it asks what that answers
    if first.verb != second.verb or first.verb in ("undo", "redo", "cd"):
        return None
    only_names_it = second.has_only("in", "to", "new") and not second.says(speeches()["zip"].words)
    if only_names_it and first.verb == "zip" and second.all("new") and not first.all("to", "new"):
        return first.plus(*(p.as_role("to") if p.role == "in" else p for p in second.phrases))
    details = ("how", "fact", "to", "it") if first.verb == "fill" else ("how", "fact")
    is_half = first.has_only() or second.has_only(*details) or first.has_only("to")
    lacks_another = first.verb in ("diff", "reconcile", "combine") and len(first.all("file")) == 1
    return (
        both if is_half or (lacks_another and second.all("file") and not first.all("new")) else None
    )


def _transfer_words() -> str:
    return "|".join([*(speeches()[verb].words for verb in TRANSFERS), "save|저장"])


def _says_where_they_go(first: Request, second: Request) -> bool:
    """Whether the second clause only gives the place, name or format of what the first makes."""
    roles = {"to"} if second.verb in TRANSFERS else {"to", "new", "ext"}
    slotted = {slot.role for slot in speeches()[first.verb].slots}
    pointers = ("it", "kind") if second.says(r"□ (?:can |should )?go") else ("it",)
    return (
        second.verb in (*TRANSFERS, "save", first.verb)
        and second.has_only(*pointers, *roles & slotted)
        and bool(second.all(*roles))
        and not first.all("to", *(phrase.role for phrase in second.all(*roles)))
        and not lexicon.has("originals", second.text)
    )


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
