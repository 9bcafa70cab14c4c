"""The phrases of one clause, mended where their words and neighbours belie the tagger."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

from msgspec import Struct, convert, structs

from sayso.commands.facts.speech import is_a_template
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import speech_files
from sayso.contract.language import final_consonant
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.quantities import range_in
from sayso.workspace.names import split_extension

TRANSFERS = ("mv", "cp")
_RUN_ON = ("old", "with", "text", "has", "if", "how", "older", "newer", "during", "top")
_MISTAKEN_GROUPS = ("how", "if", "to", "in", "new", "fact")
_NO_NAMES = ("the", "거", "것", "쪽", "ones", "in")
_COPYING = ("shrink", "mask", "convert", "split")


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

    def tidied(phrase: Phrase) -> Phrase:
        recasts = (r.becomes for r in _recasts() if r.verb == request.verb and r.fits(phrase))
        roles = (role for role, applies in _rereadings(phrase, request) if applies)
        return phrase.as_role(next(chain(recasts, roles), phrase.role))

    return request.mapped(tidied)


def _rereadings(phrase: Phrase, request: Request) -> Iterator[tuple[str, object]]:
    """Each role that a phrase may really have, and whether it has. The first that applies wins."""
    role, text, files = phrase.role, phrase.text, request.all("file")
    is_a_name, is_a_transfer = role in ("file", "part"), request.verb in TRANSFERS
    yield "", (is_a_name or role in ("except", "in")) and text.lower() in _NO_NAMES
    yield "", role in ("newer", "older") and cue("about_times").fullmatch(text)
    yield "how", role == "fact" and re.fullmatch(r"(?i)yy[ymd\W_]+", text)
    yield "fact", is_a_template(text)
    yield "except", is_a_name and request.verb == "amend" and takes_out(request)
    is_one_of_several = is_a_name and request.all("file", "part", "kind")[1:]
    yield "count", is_one_of_several and lexicon.has("a_count", text)
    yield "in", role == "file" and any(_is_folder_of(phrase, kind) for kind in request.all("kind"))
    is_of_copies = role == "in" and lexicon.has("copies_in", phrase.before)
    yield "to", is_of_copies and request.verb in _COPYING and not request.all("to")
    yield "", role == "file" and lexicon.has("exclaims", text + phrase.after) and not phrase.before
    yield "", role == "it" and request.verb in _COPYING and _is_of_the_copies(phrase, request)
    yield "where", role == "if" and lexicon.has("labelled_value", text + phrase.after)
    yield "why", role == "if" and any(_describes(phrase, name) for name in files)
    yield "file", role == "it" and text.istitle() and phrase.before.endswith("the ")
    yield "", role == "it" and files and phrase.before.endswith(("and save ", "and put "))
    yield "count", role == "if" and lexicon.whole("reply", text) == "every"
    yield "in", role == "all" and lexicon.pointer(text) == "there"
    yield "why", role == "file" and phrase != files[-1] and _is_told_of(phrase, request)
    lacks_a_goal = is_a_transfer and not (role or request.all("to", "new"))
    yield "to", lacks_a_goal and lexicon.pointer(text) == "there"
    yield "to", role == "new" and is_a_transfer and lexicon.has("folder_after", phrase.after)


def _is_of_the_copies(it: Phrase, request: Request) -> bool:
    return lexicon.has("the_copy", it.text) and bool(request.all("file", "part", "kind", "in"))


def _describes(words: Phrase, name: Phrase) -> bool:
    """Words right before a name that is spelled out say what the file is, and choose nothing."""
    is_adnominal = gap(words, name) == " " and re.search("[은는던한온난된]$", words.text)
    return bool(is_adnominal and split_extension(name.plain)[1] and "*" not in name.text)


def _is_folder_of(name: Phrase, kind: Phrase) -> bool:
    return lexicon.has("folder_of", gap(name, kind) or "")


def regrouped(request: Request) -> Request:
    """For a job that groups: what is said to be gone by is that, whatever it was taken for."""

    def grouping(phrase: Phrase) -> Phrase:
        is_a_name = phrase.paths or split_extension(phrase.plain)[1] or phrase.is_quoted
        is_a_folder = phrase.role in ("to", "in") and lexicon.has("folder_after", phrase.after)
        if phrase.role not in _MISTAKEN_GROUPS or is_a_name or is_a_folder:
            return phrase
        if found := cue("grouping").fullmatch(phrase.text):
            return phrase.saying(found[1] or found[2]).as_role("by")
        is_grouped = lexicon.has("grouped_by", f"{phrase.before}□{phrase.after}")
        return phrase.as_role("by") if is_grouped and phrase.role not in ("how", "if") else phrase

    request = request.mapped(grouping)
    unmarked = [] if request.all("by") else cue("unmarked_grouping").findall(request.filler)
    return request.plus(*(Phrase("by", words) for words in unmarked))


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
    if phrase.role == "how" and (
        rest := cue("rest_of_manner").search(f"{phrase.text}□{phrase.after}")
    ):
        text, after = phrase.text + rest[0], phrase.after[len(rest[0]) :]
        return structs.replace(phrase, text=text, after=after)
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
    is_cut_name = first.role in ("new", "in") and second.role == "new" and between == " "
    if is_cut_name and verb != "mkdir" and text.isascii() and split_extension(second.text)[1]:
        return not split_extension(first.text)[1] and first.before.endswith(("to ", "in ", "as "))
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
