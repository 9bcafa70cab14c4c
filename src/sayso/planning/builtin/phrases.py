"""The phrases of one clause, mended where their words and neighbours belie the tagger."""

import re
from functools import cache
from itertools import pairwise

from msgspec import Struct, convert, structs

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import speech_files
from sayso.contract.language import final_consonant
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.quantities import range_in

TRANSFERS = ("mv", "cp")
_RUN_ON = ("old", "with", "text", "has", "if", "how", "older", "newer", "during", "top")
_NO_NAMES = ("the", "거", "것", "쪽", "ones")


class Recast(Struct, frozen=True, forbid_unknown_fields=True):
    """In a `speech.toml`: a phrase in one of `roles`, between such words, `becomes` another."""

    verb: str
    roles: tuple[str, ...]
    becomes: str
    before: str = ""
    after: str = ""

    def fits(self, phrase: Phrase) -> bool:
        follows = re.search(f"(?:{self.before})$", phrase.before)
        return phrase.role in self.roles and bool(follows and re.match(self.after, phrase.after))


@cache
def _recasts() -> list[Recast]:
    return convert(
        [row for file in speech_files() for row in file.get("recasts", ())], list[Recast]
    )


def gap(first: Phrase, second: Phrase) -> str | None:
    """What stands between two phrases, if they are near."""
    at = first.after.find(second.text.lower()[:8])
    return first.after[:at] if at >= 0 and second.before.endswith(first.after[:at]) else None


def mended(request: Request) -> Request:
    request = _pointing(starting_with_a_place(request).mapped(_recut))
    return _nested(_joined(_tidied(request)))


def _pointing(request: Request) -> Request:
    """ "Those PDFs" are earlier results, and must never widen to all PDFs."""
    for at, (filler, kind) in enumerate(pairwise(request.phrases)):
        rest, _, word = filler.text.rpartition(" ")
        is_pointed_at = not filler.role and word.lower() == "those" and kind.role == "kind"
        if is_pointed_at and not request.all("it", "in"):
            said = (*[filler.saying(rest)] * bool(rest), filler.saying(word).as_role("it"))
            phrases = (*request.phrases[:at], *said, *request.phrases[at + 1 :])
            return structs.replace(request, phrases=phrases)
    return request


def _tidied(request: Request) -> Request:
    """Each phrase in the role that its own words, and those around it, show it to have."""
    last = request.all("file")[-1] if request.all("file") else None
    is_taken_out = request.verb == "amend" and takes_out(request)

    def tidied(phrase: Phrase) -> Phrase:
        for recast in _recasts():
            if recast.verb == request.verb and recast.fits(phrase):
                return phrase.as_role(recast.becomes)
        if phrase.role in ("file", "part", "except") and phrase.text.lower() in _NO_NAMES:
            return phrase.as_role("")
        if phrase.role in ("newer", "older") and cue("about_times").fullmatch(phrase.text):
            return phrase.as_role("")
        if phrase.role == "fact" and re.fullmatch(r"(?i)yy[ymd\W_]+", phrase.text):
            return phrase.as_role("how")
        if phrase.role in ("file", "part") and is_taken_out:
            return phrase.as_role("except")
        if phrase.role == "it" and phrase.text.istitle() and phrase.before.endswith("the "):
            return phrase.as_role("file")
        if phrase.role == "it" and last and phrase.before.endswith(("and save ", "and put ")):
            return phrase.as_role("")
        if phrase.role == "if" and lexicon.whole("reply", phrase.text) == "every":
            return phrase.as_role("count")
        if phrase.role == "all" and lexicon.pointer(phrase.text) == "there":
            return phrase.as_role("in")
        if phrase.role == "file" and phrase != last and _is_told_of(phrase, request):
            return phrase.as_role("why")
        lacks_it = request.verb in TRANSFERS and not (phrase.role or request.all("to", "new"))
        if lacks_it and lexicon.pointer(phrase.text) == "there":
            return phrase.as_role("to")
        is_sent_there = request.verb in TRANSFERS and lexicon.has("folder_after", phrase.after)
        return phrase.as_role("to") if phrase.role == "new" and is_sent_there else phrase

    return request.mapped(tidied)


def takes_out(request: Request) -> bool:
    """Whether it says to leave out what it names, with no exception marked."""
    return request.says(cue("takes_out")) and not request.all("except")


def _recut(phrase: Phrase) -> Phrase:
    """With the edge that the tagger missed by a syllable or a small word."""
    around = f"{phrase.before}□{phrase.text.lower()}□{phrase.after}"
    if phrase.role in ("to", "in") and lexicon.has("adverb_as_name", around):
        return phrase.saying(f'"{phrase.text}"')
    if phrase.role and (extra := cue("overrun").search(f"{phrase.text}□{phrase.after}")):
        text = phrase.text[: extra.start()]
        return _recut(structs.replace(phrase, text=text, after=extra[0] + phrase.after))
    if phrase.role == "to" and phrase.text.endswith(" folder") and phrase.before.endswith("a new "):
        return structs.replace(phrase, text=phrase.text[:-7], after=f" folder{phrase.after}")
    if phrase.role == "file" and phrase.text.endswith(" 하나"):
        return phrase.saying(phrase.text.removesuffix(" 하나"))
    if phrase.role and re.match("[가-힣]", phrase.after) and _is_a_cut_kind(phrase):
        return phrase.saying(phrase.text + phrase.after[0])
    if phrase.role in ("new", "to", "fact", "by", "has") and _ends_in_a_particle(phrase):
        return phrase.saying(phrase.text[:-1])
    if phrase.role == "fact" and (end := cue("end_of_label").search(around)):
        return phrase.saying(f"{phrase.text} {end[1]}")
    if phrase.role == "has" and not phrase.is_quoted:
        return phrase.saying(re.sub(r"^(?:the|an?) (?=\S+( \S+)?$)", "", phrase.text))
    return phrase


def _is_a_cut_kind(phrase: Phrase) -> bool:
    """Whether the tagger took the last syllable of a kind of file for a particle."""
    return not lexicon.kind_of(phrase.text) and bool(lexicon.kind_of(phrase.text + phrase.after[0]))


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


def starting_with_a_place(request: Request) -> Request:
    """Of two destinations, one that opens the line with "in" is where it all happens."""
    places = request.all("to")
    is_a_place = len(places) > 1 and places[0].before.strip() in ("in", "inside", "under")
    return request.swapped(places[0], places[0].as_role("in")) if is_a_place else request


def _joined(request: Request) -> Request:
    """A range is one phrase, and so are neighbours in a role that is not listed."""
    for first, second in pairwise(p for p in request.phrases if p.role):
        between = gap(first, second)
        if between is not None and _are_one(first, between, second, request.verb):
            start, end = request.phrases.index(first), request.phrases.index(second)
            text = first.text + between + second.text
            whole = structs.replace(first, role=second.role, text=text, after=second.after)
            phrases = (*request.phrases[:start], whole, *request.phrases[end + 1 :])
            return _joined(structs.replace(request, phrases=phrases))
    return request


def _are_one(first: Phrase, between: str, second: Phrase, verb: str) -> bool:
    text = first.text + between + second.text
    if (verb, first.role, between, second.role) == ("amend", "file", " ", "new"):
        return True
    if first.role == second.role == "to" and re.search(r" (?:in|inside|on|under)$", first.text):
        return True
    if first.role == second.role:
        runs_on = between == (" by " if first.role == "where" else " ")
        is_unlisted = first.role in (*_RUN_ON, "where")
        is_cut = not between and first.text.endswith(("_", "-"))
        return is_cut or (is_unlisted and runs_on) or bool(range_in(text) or lexicon.pointer(text))
    is_a_start = first.role == "in" and re.search(r"\d", first.text) and between == "에서 "
    return bool(is_a_start and "까지" in second.text + second.after[:2] and range_in(text))


def _nested(request: Request) -> Request:
    """A place that is said of the destination is part of it."""
    marked = [phrase for phrase in request.phrases if phrase.role]
    for at, (first, second) in enumerate(pairwise(marked)):
        roles, between = (first.role, second.role), gap(first, second) or ""
        is_inner = (at and lexicon.has("gap_to_inner", between)) or (
            first.role == "to" and between in (" named ", " called ")
        )
        if roles in (("in", "to"), ("to", "to")) and is_inner:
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
