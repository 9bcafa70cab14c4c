"""Checks that do not trust the tagger: each word is explained, or is a doubt with its reason."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from sayso.commands.framework.request import (
    AMOUNTS,
    CLOSED,
    CONDITIONS,
    IDLE,
    OBJECTS,
    Phrase,
    Request,
)
from sayso.commands.framework.speech import Doubt, NotYet, Speech, speeches
from sayso.planning.builtin import lexicon, tagger
from sayso.planning.builtin.clauses import keeps_originals, makes_files, wording
from sayso.planning.builtin.conditions import is_left_out
from sayso.planning.builtin.grounding import Scope, says_folder
from sayso.planning.builtin.index import squashed
from sayso.planning.builtin.lexicon import cue, words_in
from sayso.planning.builtin.phrases import gap
from sayso.workspace.names import split_extension

# How sure the tagger must be of a verb, if one of its words is said and if none is.
_SURE_TO_LOOK, _SURE_TO_CHANGE, _SURE_TO_REMOVE = (0.3, 0.5), (0.45, 0.75), (0.6, 0.98)
_SURE_OF_PHRASE = 0.3
_SURE_OF_FILLER = 0.9
# No name in the workspace can bear these out, and a condition taken for one of them is lost.
_SURE_OF_ROLE = {"why": 0.35, "new": 0.4, "wrong": 0.4}
_SURE_BESIDE_A_SET = 0.6
_JOBS_THAT_ONLY_LOOK = ("summarise", "translate", "send", "convert", "combine")


def review(request: Request, speech: Speech, scope: Scope, *, is_a_set: bool) -> list[Doubt]:
    """Words can narrow a set, which is picked by conditions. They cannot narrow a named file."""
    words = re.sub(speech.words, " ", wording(request))
    is_doubted = request.sureness < _SURE_OF_FILLER
    for text in (
        words if speech.changes else request.filler,
        *(phrase.text for phrase in request.all("if")),
    ):
        job = lexicon.within("job", text)
        if (
            job
            and job not in speech.also_said
            and (speech.changes or is_doubted or job in _JOBS_THAT_ONLY_LOOK)
        ):
            raise NotYet(job)
    doubts = [] if _is_sure(request, speech) else [Doubt("unsure", "")]
    for last, following in pairwise(request.phrases):
        is_listed = last.role == "fact" or (last.role in OBJECTS and speech.removes)
        if is_listed and not following.role:  # one more may follow
            doubts += [Doubt("unknown", w) for w in cue("dangles").findall(following.text)]
    if scope.care:
        is_open = is_a_set or speech.removes or not request.all("file", "new", "it", "in")
        strange = [word for p in request.phrases for word in _strange(p, request, is_open=is_open)]
        strange += _names_in_filler(request, scope)
        return [
            *doubts,
            *_unexplained(request, speech, words),
            *(Doubt("unknown", w) for w in strange),
        ]
    # An answer that misses a condition misleads. Odd words are forgiven, as nothing changes.
    marked = [p for p in request.phrases if p.role and not _is_settled(p)]
    strange = [p.text for p in marked if p.sureness < _SURE_OF_PHRASE / 3]
    if request.all(*AMOUNTS, "kind", "has") and not request.all("except", "wrong", "flat"):
        strange += cue("negates_a_search").findall(words)
    return doubts + [Doubt("unknown", word) for word in strange]


def _is_settled(phrase: Phrase) -> bool:
    """A choice settles a phrase, and its extension shows where a new name ends."""
    is_whole = split_extension(phrase.plain)[1] or ("_" in phrase.text and says_folder(phrase))
    return bool(phrase.paths or (phrase.role == "new" and is_whole))


def _names_in_filler(request: Request, scope: Scope) -> list[str]:
    """A file's name that has no role may be one more that is meant."""
    words = (word for phrase in request.all("") for word in words_in(phrase.text))
    return [w for w in words if squashed(w) in scope.names.whole and not _is_familiar(w)]


def _is_sure(request: Request, speech: Speech) -> bool:
    said = " ".join([request.filler, request.without("file", "in").text])
    has_its_word = re.search(speech.words, said) or (speech.removes and request.all("except"))
    if request.has_only() and not has_its_word and not speech.changes:
        return request.sureness > _SURE_TO_REMOVE[1]
    with_it, without = (
        _SURE_TO_REMOVE if speech.removes else _SURE_TO_CHANGE if speech.changes else _SURE_TO_LOOK
    )
    return request.sureness >= (with_it if has_its_word else without)


def _unexplained(request: Request, speech: Speech, words: str) -> Iterator[Doubt]:
    """Unmarked words of a change that may narrow it, or ask for another step."""
    explains_no = request.all("except", "wrong", "flat") or speech.takes != "things"
    explains_no = explains_no or any(map(is_left_out, request.all("where")))
    for name in lexicon.tables()["caution"]:
        if speech.verb == "undo" and name in ("second_thought", "judgement"):
            continue
        is_explained = (
            explains_no
            if name == "negation"
            else request.all("wrong", "except") and name != "later"
        )
        for found in () if is_explained else lexicon.pattern("caution", name).finditer(words):
            yield Doubt("unknown", (found[found.lastindex or 0]).strip("□ "))
    for other in speeches().values() if not request.all("wrong") else ():
        if (
            other.own_words
            and other.command != speech.command
            and other.verb not in speech.also_said
        ):
            yield from (
                Doubt("unknown", m[0].strip("□ ")) for m in re.finditer(other.own_words, words)
            )
    if speech.verb == "mv" and lexicon.has("keeps_original", request.text):
        yield Doubt("unsure", "")
    yield from _half_named(request, speech)


def _half_named(request: Request, speech: Speech) -> Iterator[Doubt]:
    """Names that the words beside them may go on, or turn into another's."""
    for named in request.all(*OBJECTS) if speech.removes or speech.verb == "mv" else ():
        if another := cue("another_file").search(f"{named.before}□{named.after}"):
            yield Doubt("unknown", another[0].replace("□", named.text))
    for named in request.all("file") if speech.verb == "rm" else ():
        is_looked_into = lexicon.has("inside_a_file", f"{named.before}□{named.after}")
        if is_looked_into and lexicon.kind_of(split_extension(named.plain)[1]):
            yield Doubt("unknown", named.text)  # what is to go may be only a part of it
    for place in request.all("to"):
        if lexicon.has("unfinished", place.text) and not lexicon.pointer(place.text):
            yield Doubt("unknown", place.text)
    for filler, new in pairwise(request.phrases):
        if not filler.role and new.role == "new" and not (new.is_quoted or new.paths):
            yield from (Doubt("unknown", w) for w in cue("starts_a_name").findall(filler.text))
    for phrase in request.all("by", "fact", "how", "kind", "during"):
        yield from (
            Doubt("unknown", w + phrase.text) for w in cue("in_a_new_name").findall(phrase.before)
        )
    for phrase in request.all("except"):
        inside = phrase.text if " " in phrase.text else "□"  # one word is just a name
        if not lexicon.has("leaves_out", phrase.before + inside + phrase.after):
            yield Doubt("unknown", phrase.text)


def _strange(phrase: Phrase, request: Request, *, is_open: bool) -> list[str]:
    """The words of a phrase that a change must not pass over."""
    if _is_settled(phrase) or (phrase.role == "why" and lexicon.whole("word", phrase.text)):
        return []
    is_checked = phrase.role in (*AMOUNTS, "how", "") or lexicon.pointer(phrase.text)
    least = (
        _SURE_BESIDE_A_SET if phrase.role == "why" and is_open else _SURE_OF_ROLE.get(phrase.role)
    )
    if phrase.sureness < (least or _SURE_OF_PHRASE) and not is_checked:
        return [phrase.text]
    if phrase.role == "why":
        return [phrase.text] if _is_more_than_an_aside(phrase, request) else []
    if phrase.role == "wrong":
        is_taken_back = lexicon.has("takes_back", phrase.before[-14:] + phrase.text + phrase.after)
        return [] if is_taken_back else [phrase.text]
    if phrase.role in ("it", "all") and lexicon.has("a_share", phrase.text):
        return [phrase.text]
    if phrase.role not in CLOSED and (
        phrase.role or (not is_open and phrase.sureness > _SURE_OF_FILLER)
    ):
        return []
    return [word for word in words_in(phrase.text) if not _is_familiar(word, phrase.role)]


def _is_more_than_an_aside(phrase: Phrase, request: Request) -> bool:
    if any(" and " in (gap(name, phrase), gap(phrase, name)) for name in request.all("file")):
        return True  # it may hold one more name
    words = cue("courtesy").sub("", phrase.text.lower()).strip(" ,.!()[]")
    if keeps_originals(request):
        words = cue("keeps_original").sub("", words)
    # A statement cannot narrow a job on one named file, though it may put it off.
    is_idle = len(request.all(*OBJECTS)) == 1 == len(request.all("file")) and makes_files(request)
    feared = lexicon.tables()["aside"].keys() - (
        {"narrows", "is_no_reason"} if is_idle and lexicon.has("statement", words) else set()
    )
    if any(lexicon.pattern("aside", name).search(words) for name in feared):
        return True
    describes = any(gap(phrase, other) == " " for other in request.all("kind", "all"))
    if describes and re.search("[은는던한온]$", words):
        return True
    marked = [other for other in request.phrases if other.role not in IDLE or other is phrase]
    is_afterwards = (
        marked[0] is not phrase
        and request.all("all", "kind", "part", "starts", "ends", *CONDITIONS)
        and not request.all("except")
    )
    names_a_file = re.search(r"\S\.[a-z]{2,4}\b", words)
    return bool(is_afterwards and names_a_file)


def _is_familiar(word: str, role: str = "") -> bool:
    """Whether some training sentence has `word`, or nearly it, as filler or in `role`."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    familiar = _familiar(role)
    if (
        word in familiar
        or len(word.removeprefix("들").removesuffix("의")) < 2
        or lexicon.pointer(word)
    ):
        return True
    if not word.isascii():
        # Endings are without number, and a particle may be stuck to the front.
        cuts = [0, *(cut for cut in (1, 2) if word[:cut] in familiar and len(word) > cut + 1)]
        return any(word[cut : cut + 2] in _korean_stems(role) for cut in cuts)
    stem = re.sub(r"(?:ing|ed|es|s|ly|pls)$", "", word)
    if familiar & {stem, stem + "e"}:
        return True
    return len(word) > 3 and bool(
        process.extractOne(word, familiar, scorer=OSA.distance, score_cutoff=1)
    )


@cache
def _familiar(role: str) -> set[str]:
    return tagger.load().familiar[role] | tagger.load().familiar[""]


@cache
def _korean_stems(role: str) -> frozenset[str]:
    return frozenset(word[:2] for word in _familiar(role) if not word.isascii())
