"""The files that a request is about, as the arguments of a selection."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from msgspec import structs

from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import Doubt, Speech, Unclear, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import makes_files
from sayso.planning.builtin.conditions import filters_of
from sayso.planning.builtin.described import by_pattern, described
from sayso.planning.builtin.grounding import (
    Scope,
    Wanted,
    ground,
    not_found,
    pointed_at,
    says_folder,
    which,
)
from sayso.planning.builtin.index import squashed
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.phrases import TRANSFERS, gap
from sayso.planning.builtin.picking import Picker
from sayso.planning.builtin.scorer import Fit
from sayso.planning.builtin.second_look import doubts_about
from sayso.planning.builtin.sparing import with_kept_subject, without_spared
from sayso.planning.builtin.timing import by_a_known_time, in_a_year_of_the_files, period_in_names
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import is_within, split_path

_PATTERNS = {"starts": "{}*", "ends": "*{}", "named": "{}"}


class Selected(NamedTuple):
    values: Values
    doubts: list[Doubt]
    picker: Picker

    def entries(self) -> list[Entry]:
        return self.picker.entries(self.values)

    def paths(self) -> list[str]:
        return self.picker.paths(self.values)


def selected(request: Request, speech: Speech, scope: Scope) -> Selected:
    request, places = _places(with_kept_subject(request), speech, scope)
    filters, doubts = filters_of(request)
    if any(lexicon.pointer(place.plain) == "everywhere" for place in request.all("in")):
        filters.setdefault("recursive", True)
    picker = Picker(request, speech, scope, places, filters)
    values = without_spared(filters | _objects(picker), picker)
    values = {key: value for key, value in values.items() if value is not None}
    values = in_a_year_of_the_files(values, picker)
    values, untold = by_a_known_time(period_in_names(values, picker), picker)
    if (
        speech.changes
        and "name" in values
        and "~$" not in request.text
        and any(is_owner_file(e.name) for e in picker.entries(values))
    ):
        values["except"] = [*values.get("except", ()), "~$*"]
    if request.within:
        picked, shown = picker.paths(values), set(request.within)
        folders = list(filter(scope.is_folder, shown))
        kept = [p for p in picked if p in shown or any(is_within(p, f) for f in folders)]
        values = values if kept and kept == picked else picker.only(kept)
    return Selected(values, [*doubts, *untold, *doubts_about(values, picker)], picker)


def _places(request: Request, speech: Speech, scope: Scope) -> tuple[Request, list[str]]:
    """The folders to look in. Words that name no folder describe the files instead."""
    places, said = [], request.all("in")
    for group in _lists([p for p in said if p.paths or not lexicon.pointer(p.text)]):
        phrase = as_one(group)
        found = [] if _names_only_files(phrase, scope) else ground(phrase, scope, "folder")
        if len(found) > 1 and speech.changes and not phrase.paths:
            raise which(phrase, found)
        if not found and says_folder(phrase):
            raise not_found(phrase, scope)
        places += found
        role = "part" if request.all(*OBJECTS, "all", *CONDITIONS) else "file"
        for part in () if found else group:
            request = request.swapped(part, part.as_role(role))
    told = scope.folder_told_of(request)
    pointed = [folder for phrase in said if (folder := pointed_at(phrase, scope, told))]
    is_about_it = told and speech.takes == "place" and not request.all(*OBJECTS, "in")
    return request, places or pointed[:1] or ([told] if is_about_it else [])


def _names_only_files(phrase: Phrase, scope: Scope) -> bool:
    def fits(wanted: Wanted) -> bool:
        return any(
            match.fit >= Fit.TRANSLATED for match in scope.matches(phrase.plain, wanted=wanted)
        )

    is_a_folder = phrase.paths or says_folder(phrase) or squashed(phrase.plain) in scope.learned
    return not (is_a_folder or fits("folder")) and fits("file")


def _objects(picker: Picker) -> Values:
    """Names that are not listed, and that mean nothing each alone, may describe one thing."""
    phrases = picker.request.all(*OBJECTS)
    request, scope = picker.request, picker.scope
    is_the_rest = request.has_only("it", "all", "to") and lexicon.has("the_rest", request.text)
    # Nobody moves or copies a file so as to remove it there.
    is_undoing = picker.speech.removes and scope.made and scope.last_command in TRANSFERS
    if (
        (is_the_rest or (is_undoing and request.has_only("all")))
        and picker.speech.changes
        and (scope.sources or scope.results)
    ):
        return _the_rest(picker)
    if _run_together(phrases, scope):
        return _listed([phrases], picker)
    try:
        return _listed(_lists(phrases), picker)
    except Unclear as unclear:
        if len(_lists(phrases)) < 2 or any(
            lexicon.has("listed", gap(a, b) or "") for a, b in pairwise(phrases)
        ):
            raise
        with suppress(Unclear):
            return _listed([phrases], picker)
        raise unclear


def _the_rest(picker: Picker) -> Values:
    """The files beside those of the step before, and never those. A removal is asked about."""
    scope = picker.scope
    dealt_with = scope.sources or scope.results
    folders = sorted({split_path(path)[0] for path in dealt_with})
    beside = picker.paths(picker.only(folders) | {"type": "files"})
    rest = [path for path in beside if path not in {*dealt_with, *scope.results, *scope.made}]
    if picker.speech.removes or len(folders) > 1:
        question = tr("Which files are the rest?", "나머지는 어느 파일인가요?")
        raise Unclear(question, "file", None, [rest] if rest else [])
    return picker.only(rest)


def _run_together(phrases: list[Phrase], scope: Scope) -> bool:
    """Whether words with only spaces between them are all of one file's path."""
    if len(_lists(phrases)) < 2 or any(gap(a, b) != " " for a, b in pairwise(phrases)):
        return False
    fitting = [m for m in scope.matches(as_one(phrases).plain) if m.fit >= Fit.LOOSE]
    return len(fitting) == 1 and not all(squashed(p.plain) in scope.names.whole for p in phrases)


def _listed(groups: list[list[Phrase]], picker: Picker) -> Values:
    found: dict[int, Values] = {}
    unclear: dict[int, Unclear] = {}
    # A name that is unclear alone may lean on those listed with it, so it gets a second turn.
    for number, group in [*enumerate(groups)] * 2:
        beside = [
            picker.scope.paths.resolve(p) for values in found.values() for p in values["paths"]
        ]
        try:
            found[number] = found.get(number) or _group(group, picker, beside)
        except Unclear as error:
            if number in unclear or len(groups) == 1:
                raise
            unclear[number] = error
    parts = [found[number] for number in sorted(found)]
    if len(parts) < 2:
        return parts[0] if parts else _unnamed(picker)
    if all(values.keys() == {"paths"} for values in parts):
        paths = [picker.scope.paths.resolve(path) for values in parts for path in values["paths"]]
        # A folder that is named with something inside it only says where that is.
        return picker.only([p for p in paths if not any(p != o and is_within(o, p) for o in paths)])
    paths = [p for values in parts for p in picker.paths(values, deep=picker.is_deep)]
    return picker.only(paths) | ({"type": None} if all(map(picker.scope.is_folder, paths)) else {})


def _unnamed(picker: Picker) -> Values:
    """No file is named: they are the last results, what a place holds, or must be asked for."""
    request, speech, scope, places = picker.request, picker.speech, picker.scope, picker.places
    is_filtered = bool(request.all(*CONDITIONS, "dirs", "both"))
    is_all = bool(request.all("all", "count")) or bool(places and request.says(cue("every")))
    if scope.results and not places and scope.last_command != "cd":
        is_a_listing = scope.last_command == "ls" and len(scope.results) > 1
        is_of_those_found = makes_files(request) and scope.last_command == "find"
        if (
            request.all("top")
            or is_of_those_found
            or (speech.takes != "place" and (is_filtered or is_all or not is_a_listing))
        ):
            return _referred(Phrase("it", ""), picker, is_filtered=is_filtered)
    is_lost = request.all("it") and scope.last_line and scope.last_command != "cd"
    if is_lost and speech.changes and not (places or is_filtered or scope.results):
        raise Unclear(tr("Which files?", "어느 파일인가요?"), "file")
    is_untold = speech.verb == "find" and request.all("why") and request.has_only()
    if speech.takes == "place" and not is_untold:
        return picker.in_place({}) if is_filtered else picker.only(places or [scope.cwd])
    is_of_each = speech.verb == "rename" and not request.all("new")
    is_of_these = request.all("it") and scope.cwd != scope.top and makes_files(request)
    if is_of_these and re.search(r"these|이(?:것|거| 파일)들", request.text):
        return picker.in_place({"type": "files"})
    if not (is_filtered or is_all or is_of_each or (places and request.says(cue("contents")))):
        told = scope.folder_told_of(request) if request.says(cue("a_folder")) else ""
        if not (places or told):
            raise Unclear(tr("Which files?", "어느 파일인가요?"), "file")
        return picker.only(places or [told])
    has_folders = request.has_only("in", "all", "except", "hidden") and speech.verb != "rename"
    says_files = lexicon.has(
        "only_files", " ".join([request.filler, *(p.text for p in request.all("all"))])
    )
    return picker.in_place(
        {
            "type": picker.filters.get("type")
            or ("all" if has_folders and not says_files else "files")
        }
    )


def _referred(it: Phrase, picker: Picker, *, is_filtered: bool) -> Values:
    scope = picker.scope
    is_source = lexicon.has("originals", it.text) or (
        scope.last_command == "unzip" and lexicon.has("an_archive", it.text)
    )
    # Nobody makes a file so as to remove it in the same breath.
    is_made = scope.made and scope.last_command not in ("mv", "rename") and not is_filtered
    is_source = is_source or bool(picker.speech.removes and is_made)
    paths = list(it.paths) or (scope.sources if is_source else []) or scope.results
    if lexicon.has("a_folder", it.text) and not all(map(scope.is_folder, paths)):
        sources = list(filter(scope.is_folder, scope.sources))
        paths = sources or [scope.focus or split_path(paths[0])[0]]
    if picker.speech.verb == "zip" and scope.made:  # a new folder stands for what is in it
        folders = list(filter(scope.is_folder, paths))
        paths = [p for p in paths if not any(p != one and is_within(p, one) for one in folders)]
    if number := lexicon.within("ordinal", it.text):
        paths = paths[int(number) - 1 :][:1]
    if is_filtered and (len(paths) > 1 or scope.last_command == "ls"):
        paths = [path for path in paths if not scope.is_folder(path)]
    return picker.only(paths)


def _group(group: list[Phrase], picker: Picker, beside: list[str]) -> Values:
    """One thing or set, such as "those Nordic PDFs"."""
    if picker.scope.last_command == "cp" and lexicon.has("the_copy", as_one(group).plain.lower()):
        return picker.only(picker.scope.results)
    kinds = {phrase: kind for phrase in group if (kind := _kind(phrase, group, picker))}
    words = [p for p in group if p.role in ("file", "part", "kind") and p not in kinds]
    patterns = [p for p in group if p.role in _PATTERNS or (p in words and is_glob(p.plain))]
    if len(words) == 1 and not patterns and _is_literal(words[0], picker):
        patterns = words
    words = [phrase for phrase in words if phrase not in patterns]
    values: Values = {"kind": list(kinds.values())} if kinds else {}
    values |= {"name": _name_patterns(patterns)} if patterns else {}
    it = next((p for p in group if p.role == "it" and (p.paths or picker.scope.results)), None)
    among = (
        picker.scope.lookup(as_one(words), list(it.paths) or picker.scope.results)
        if it and words
        else []
    )
    if it and words and (among or it.paths or words[0].role != "file"):
        return picker.only(among) | values
    if words:
        return described(as_one(words), values, picker, beside)
    if it:
        return (
            _referred(it, picker, is_filtered=bool(values or picker.request.all(*CONDITIONS)))
            | values
        )
    if patterns or (values and _is_anywhere(picker)):
        return by_pattern((patterns or group)[0], values, picker)
    return _of_a_kind(group[0], values, picker) if values else _unnamed(picker)


def _of_a_kind(phrase: Phrase, values: Values, picker: Picker) -> Values:
    """Where there are none of that kind, those in the one folder that is called so."""
    here = picker.in_place(values)
    found = [] if picker.places else picker.scope.matches(phrase.plain, wanted="folder")
    homes = [match.path for match in found if match.is_whole and match.fit >= Fit.LITERAL]
    return picker.only(homes) | values if len(homes) == 1 and not picker.entries(here) else here


def _is_anywhere(picker: Picker) -> bool:
    """At the top, with no place said, "all the logs" need not lie at the top."""
    scope = picker.scope
    is_placed = picker.request.all("in", "flat") or scope.focus or scope.cwd != scope.top
    return not is_placed and picker.speech.takes == "things"


def _kind(phrase: Phrase, group: list[Phrase], picker: Picker) -> str | None:
    """A word for a kind is a name where something is called that, and nothing else is said."""
    if phrase.paths or phrase.is_quoted or phrase.role not in ("kind", "file", "part", "it"):
        return None
    kind = lexicon.kind_of(phrase.plain.removeprefix("the "))
    ending = "." + lexicon.singular(cue("after_kind").sub("", phrase.plain.lower()))
    if phrase.role == "kind" and not kind and any(picker.scope.names.containing(f"{ending}\0")):
        return ending
    if phrase.role in ("kind", "it") or not kind or len(group) > 1:
        return kind
    named = picker.scope.matches(phrase.plain, picker.places)
    return None if any(m.is_whole or (m.named and phrase.role == "part") for m in named) else kind


def _is_literal(phrase: Phrase, picker: Picker) -> bool:
    """Whether the words are said to be in the names just so, and some name has them."""
    if phrase.role != "part" or phrase.paths:
        return False
    anywhere = picker.only(picker.places or [picker.scope.top]) | {"name": [f"*{phrase.plain}*"]}
    is_about_text = picker.request.all("has", "text") and not picker.request.says(
        "이름|파일명|제목|name"
    )
    is_said = phrase.is_quoted or (picker.request.says(cue("about_names")) and not is_about_text)
    return is_said and bool(picker.entries(anywhere, deep=True))


def _lists(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Cut where one listed thing ends and the next begins. Listed kinds stay together."""
    groups = [phrases[:1]] if phrases else []
    for first, second in pairwise(phrases):
        roles, between = {first.role, second.role}, gap(first, second)
        are_settled = (first.paths or second.paths) and "it" not in roles
        is_listed = lexicon.has("listed", between) if between is not None else roles == {"part"}
        is_alike = len(roles) == 1 and first.role in ("kind", *_PATTERNS)
        is_its_own = lexicon.has("one_of", first.text + (between or "")) and "." not in first.text
        if (roles == {"file"} and not is_its_own) or are_settled or (is_listed and not is_alike):
            groups.append([])
        groups[-1].append(second)
    return groups


def as_one(group: list[Phrase]) -> Phrase:
    if len(group) == 1:
        return group[0]
    role = "part" if any(phrase.role in ("part", "kind") for phrase in group) else group[0].role
    text = " ".join(phrase.plain for phrase in group)
    return structs.replace(group[0], role=role, text=text, after=group[-1].after)


def _name_patterns(phrases: list[Phrase]) -> list[str]:
    texts = {phrase.role: phrase.plain.strip("*") for phrase in phrases}
    if texts.keys() == {"starts", "ends"}:
        return [f"{texts['starts']}*{texts['ends']}{end}" for end in ("", ".*")]
    patterns = []
    for phrase in phrases:
        shape = "{}" if is_glob(phrase.plain) else _PATTERNS.get(phrase.role, "*{}*")
        patterns.append(shape.format(phrase.plain))
        if phrase.role == "ends" and not re.search(r"\.\w+$", phrase.plain):
            patterns.append(f"{patterns[-1]}.*")
    return patterns
