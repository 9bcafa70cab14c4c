"""The one binder: a request's phrases become a command's arguments, as its `Speech` declares."""

import re
from datetime import date
from functools import partial
from itertools import product
from typing import NamedTuple

from msgspec import structs

from sayso.commands.common.making_speech import TABLES
from sayso.commands.framework.request import CONDITIONS, IDLE, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import (
    Doubt,
    Draft,
    NotYet,
    Option,
    Slot,
    Speech,
    Unclear,
    Values,
    speeches,
)
from sayso.commands.framework.step import Step
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import makes_files
from sayso.planning.builtin.conditions import conditions_of
from sayso.planning.builtin.destinations import destination
from sayso.planning.builtin.grounding import (
    Scope,
    best_of,
    not_found,
    one,
    pointed_at,
    says_folder,
    which,
)
from sayso.planning.builtin.index import squashed
from sayso.planning.builtin.phrases import gap
from sayso.planning.builtin.quantities import count_in, range_in
from sayso.planning.builtin.review import review
from sayso.planning.builtin.roles import regrouped
from sayso.planning.builtin.selecting import Selected, as_one, selected
from sayso.planning.builtin.timing import with_period_in_name
from sayso.planning.builtin.where import condition_in
from sayso.workspace.names import split_extension, split_path

_SELECTING = (*OBJECTS, *CONDITIONS, "in", "count", "all", "dirs", "both", "hidden", "deep", "flat")
_NUMBER = (
    r"(\d+|(?:one|two|three|four|five|six|seven|eight|nine|ten|twenty)\b"
    r"|\w[섯곱덟홉무]|[한두세네열])"
)
_SURE = 0.5
_MOST_STEPS = 10  # of a command that takes one file at a time


class Bound(NamedTuple):
    steps: list[Step]
    doubts: list[Doubt]
    chosen: Selected | None


def bind(request: Request, scope: Scope, *, is_last: bool) -> Bound:
    request = _prepared(request, scope)
    speech = speeches()[request.verb]
    request = request.mapped(lambda p: p.as_role(speech.reads_as.get(p.role, p.role)))
    request = _with_place_of_result(_with_name_of_result(request, speech, scope), speech)
    if "where" not in speech.finish_roles:
        request = with_period_in_name(request, scope)
    scope.reasons = " ".join(phrase.text for phrase in request.all("why"))
    options, request = _options(request, speech)
    request = regrouped(request) if speech.groups else request
    slotted = {slot.role for slot in speech.slots}
    of_rows = {"where"}.intersection(speech.finish_roles)
    of_rows |= {"except"} if of_rows and speech.verb != "total" else set()
    selecting = request.without(*slotted - {"text"}, *of_rows)
    chosen = None if speech.takes == "nothing" else selected(selecting, speech, scope)
    if speech.verb == "cat" and chosen and not options and _is_a_set_to_list(request, chosen):
        return bind(request.as_verb("find"), scope, is_last=is_last)
    values = speech.fixed | (chosen.values if chosen else {}) | options
    for slot in speech.slots:
        values |= _filled(slot, request, scope, chosen, values)
    draft = Draft(
        request, values, scope.paths, chosen.entries if chosen else list, scope.lookup,
        scope.results, scope.last_line, is_last, chosen.doubts if chosen else [],
    )  # fmt: skip
    draft.condition_in = partial(condition_in, today=date.today())
    draft.table = partial(_table, scope=scope)
    if of_rows:
        draft.conditions, unread = conditions_of(request)
        draft.doubts += unread
    used = {*IDLE, *slotted, *(_SELECTING if chosen else ("all", "it")), *speech.finish_roles}
    draft.doubts += [Doubt("unsupported", p.text) for p in request.phrases if p.role not in used]
    draft.doubts += [
        Doubt("unsupported", extra.text)
        for slot in speech.slots
        for extra in request.all(slot.role)[1:]
        if slot.sort != "names"
        and slot.role != "in"
        and extra.plain != request.all(slot.role)[0].plain
    ]
    draft.doubts += review(
        request, speech, scope, is_a_set=bool(chosen and chosen.values.keys() - {"paths"})
    )
    if chosen and speech.takes == "each":
        draft.values = {key: values[key] for key in values.keys() - chosen.values.keys()}
        steps = [step for path in _each(chosen) for step in _finished(speech, draft, path)]
    else:
        steps = _finished(speech, draft)
    settled = {*request.waived, *draft.borne_out, *_borne_out(request, chosen, scope)}
    return Bound(steps, [d for d in dict.fromkeys(draft.doubts) if d.words not in settled], chosen)


def _borne_out(request: Request, chosen: Selected | None, scope: Scope) -> list[str]:
    """Words that the tagger may be unsure of, but the files are not."""
    removes = speeches()[request.verb].removes
    said = (
        request.all("part", "in") if makes_files(request) else [] if removes else request.all("in")
    )
    said = [phrase for phrase in said if squashed(phrase.plain) in scope.names.whole]
    if chosen and "where" in chosen.values:
        unread = {doubt.words for doubt in chosen.doubts if doubt.reason == "unsupported"}
        unsure = [p for p in request.all("where") if p.sureness < _SURE and p.text not in unread]
        said += unsure if unsure and chosen.entries() else []
    return [phrase.text for phrase in said]


def _prepared(request: Request, scope: Scope) -> Request:
    """As its verb rereads it, and then each verb that it is handed on to."""
    asked = []
    while request.verb not in asked:
        asked.append(request.verb)
        request = _as_a_conversion(speeches()[request.verb].prepared(request, scope), scope)
    if len(asked) > 1 and makes_files(request):  # on evidence that the tagger lacked
        return structs.replace(request, sureness=max(request.sureness, _SURE))
    return request


def _as_a_conversion(request: Request, scope: Scope) -> Request:
    """A destination that is a format, and no folder, is what the files are to become."""
    for to in request.all("to") if request.verb == "mv" or makes_files(request) else ():
        is_bare = _is_a_format(to) and not says_folder(to)
        is_bare = is_bare and not (request.verb == "mv" and request.says(speeches()["mv"].words))
        if is_bare and not scope.matches(to.plain, wanted="folder"):
            verb = "convert" if request.verb == "mv" else request.verb
            return request.as_verb(verb).swapped(to, to.as_role("ext"))
    return request


def _with_name_of_result(request: Request, speech: Speech, scope: Scope) -> Request:
    """Where a job makes files, one that is said as a goal and is not there is what it makes."""
    if not (makes_files(request) and request.all("file", "in")[1:]) or request.all("new"):
        return request
    for name in request.all("file", "in"):
        is_a_goal = lexicon.has("a_goal", f"{name.before}□{name.after}")
        if is_a_goal and split_extension(name.plain)[1] and not scope.called(name.plain):
            return request.swapped(name, name.as_role(speech.reads_as.get("new", "new")))
    return request


def _with_place_of_result(request: Request, speech: Speech) -> Request:
    """A place that is said right beside the name of what is made is where that goes."""
    has_slots = {"to", "new"} <= {slot.role for slot in speech.slots}
    has_another_source = len(request.all("file", "in")) > 1
    if request.all("to") or not (has_slots and has_another_source):
        return request
    for place, new in product(request.all("in"), request.all("new")):
        if gap(place, new) == "에 " or lexicon.has("gap_to_outer", gap(new, place) or ""):
            return request.swapped(place, place.as_role("to"))
    return request


def _is_a_set_to_list(request: Request, chosen: Selected) -> bool:
    """To show files that were not named one by one is to list them, unless their text is wanted."""
    is_a_set = not request.all("file", "it", "top") or len(chosen.paths()) > len(
        request.all("file", "it", "top")
    )
    return is_a_set and not request.says(lexicon.cue("wants_text"))


def _finished(speech: Speech, draft: Draft, path: str = "") -> list[Step]:
    draft.values |= {speech.argument: draft.paths.label(path)} if path else {}
    return speech.steps_of(draft)


def _each(chosen: Selected) -> list[str]:
    paths = chosen.paths()
    if not paths or len(paths) > _MOST_STEPS:
        fit = tr(f"{len(paths)} files fit.", f"맞는 파일이 {len(paths)}개입니다.")
        raise Unclear(f"{fit} {tr('Which one?', '어느 파일인가요?')}", "file")
    return paths


def _options(request: Request, speech: Speech) -> tuple[Values, Request]:
    """The options that are said, and the request without their words.

    A manner that was marked matches whole, or is left to be a doubt.
    """
    values: Values = {}
    for phrase in (
        request.all(
            "how", "deep", "if", "why", "", *(() if speech.takes != "nothing" else ("during",))
        )
        if speech.options
        else ()
    ):
        said: Values = {}
        rest = text = phrase.text
        for option in speech.options:
            if phrase.role in IDLE and "$" in option.values.values():
                continue  # it would catch any words
            if found := re.search(option.pattern.replace("#", _NUMBER), rest, re.IGNORECASE):
                said = _values_of(option, found) | said
                rest = f"{rest[: found.start()]} {rest[found.end() :]}"
        is_whole = not phrase.role or lexicon.has(
            "option_glue", re.sub(rf"(?:{speech.words})\w*", "", rest) if said else rest
        )
        if (rest != text or phrase.role == "how") and is_whole:
            values = said | values if not phrase.role else values | said
            request = request.swapped(phrase, None if phrase.role else phrase.saying(rest))
    return values, request


def _values_of(option: Option, found: re.Match[str]) -> Values:
    caught = next(filter(None, found.groups()), "").strip("\"' ")

    def value(declared: object) -> object:
        if declared == "#":
            return count_in(caught) or (5 if "few" in found[0] else 1)
        return caught if declared == "$" else declared

    return {key: value(declared) for key, declared in option.values.items()}


def _filled(
    slot: Slot, request: Request, scope: Scope, chosen: Selected | None, values: Values
) -> Values:
    phrases = request.all(slot.role)
    follows_mkdir = scope.made and scope.last_command == "mkdir" and len(scope.results) == 1
    if not phrases and slot.role == "to" and follows_mkdir and request.verb != "mkdir":
        phrases = [Phrase("to", "", paths=tuple(scope.results))]
    if not phrases and slot.question and slot.argument not in values:
        raise Unclear(str(slot.question), slot.role)
    if not phrases:
        return {}
    return {slot.argument: _value(slot, phrases, scope, chosen)}


def _value(slot: Slot, phrases: list[Phrase], scope: Scope, chosen: Selected | None) -> object:
    phrase = phrases[0]
    if slot.role == "in":
        named = [p for p in phrases if not lexicon.pointer(p.plain)] or phrases[:1]
        is_nested = len(named) > 1 and lexicon.has("gap_to_inner", gap(*named[:2]) or "")
        phrase = named[0].saying(" > ".join(p.plain for p in named)) if is_nested else as_one(named)
    if slot.role == "new" and chosen and lexicon.has("not_local", phrase.plain):
        raise not_found(phrase, scope)
    if slot.role == "new" and chosen and _is_a_format(phrase):
        raise NotYet("convert")
    match slot.sort:
        case "text":
            return phrase.plain
        case "sign":
            sign = None if phrase.is_quoted else lexicon.whole("sign", phrase.plain)
            return phrase.plain if sign is None else sign
        case "number":
            return count_in(phrase.plain)
        case "names":
            return [name for one in phrases for name in _range(one) or [one.plain]]
        case "file":
            return scope.paths.label(one(phrase, scope, "file"))
        case "table":
            return _table(phrase, scope)
        case "folder":
            return scope.paths.label(pointed_at(phrase, scope) or one(phrase, scope, "folder"))
        case "destination":
            return _destination(phrase, scope, chosen)


def _table(phrase: Phrase, scope: Scope) -> str:
    tables = best_of(scope.matches(phrase.plain, wanted="file", kinds=TABLES))
    is_one = len(tables) == 1 and tables[0].fit >= scope.care and not phrase.paths
    return scope.paths.label(tables[0].path if is_one else one(phrase, scope, "file"))


def _is_a_format(phrase: Phrase) -> bool:
    kind = "" if phrase.is_quoted else lexicon.kind_of(phrase.plain) or ""
    return (
        kind.startswith((".", "word", "excel", "pdf"))
        and kind not in (".zip", ".bak", ".log", ".raw")
        and " " not in phrase.plain
        and not phrase.plain.endswith("s")
    )


def _range(phrase: Phrase) -> list[str] | None:
    is_plural = phrase.before.endswith("folders ") or phrase.after.startswith(" folders")
    said = phrase.plain + ("까지" if phrase.after.startswith("까지") else "")
    return None if phrase.is_quoted else range_in(said, hyphen=is_plural)


def _is_filed(request: Request, place: Phrase) -> bool:
    """Whether something says that a place that does not exist is a folder, and not a person."""
    is_sent = request.says(r"\bsend|보내") or not request.says(speeches()[request.verb].words)
    is_new = lexicon.has("named_anew", f"{place.before}□{place.after}") or "/" in place.text
    return not is_sent or is_new or lexicon.has("a_folder", request.without("deep").text)


def _destination(phrase: Phrase, scope: Scope, chosen: Selected | None) -> str:
    """As it would be typed: a folder ends in a slash."""
    first = chosen.paths()[:1] if chosen else []
    if phrase.role == "to" and (inner := lexicon.cue("inner_folder_before").search(phrase.before)):
        phrase = phrase.saying(f"{phrase.plain} > {inner[1]}")
    folder = destination(phrase, scope, split_path(first[0])[0] if first else "")
    if not scope.is_folder(folder) and not says_folder(phrase):
        if lexicon.has("a_machine", phrase.plain) or lexicon.has("a_person", phrase.after):
            raise NotYet("send")
        if lexicon.has("a_language", phrase.plain):
            raise NotYet("translate")
        if _is_a_format(phrase) and not phrase.after.startswith("/"):
            raise NotYet("convert")
        if chosen and not (phrase.paths or _is_filed(chosen.picker.request, phrase)):
            raise which(phrase, [folder])
    return scope.paths.label(folder).rstrip("/") + "/"
