"""The file, or the set of files, that words describe. The sentence's number decides which."""

import re

from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import Unclear, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import makes_files
from sayso.planning.builtin.grounding import (
    Wanted,
    as_typed,
    best_of,
    ground,
    not_found,
    says_folder,
    sibling,
    which,
)
from sayso.planning.builtin.passed_over import (
    all_instead,
    also_described,
    tell_of_the_rest,
    the_rest,
)
from sayso.planning.builtin.picking import Picker
from sayso.planning.builtin.quantities import count_in, range_in
from sayso.planning.builtin.scorer import Fit, Match, matches, path_has, words_of
from sayso.workspace import journal
from sayso.workspace.kinds import endings
from sayso.workspace.names import folded, is_within, split_extension, split_path

_GATHERING = ("combine", "total")
_REPORTING = (*_GATHERING, "reconcile", "save")
_MOST_READ = 100
_MOST_LISTED = 5  # paths in a step; more are better said by a filter


def described(phrase: Phrase, values: Values, picker: Picker, beside: list[str]) -> Values:
    """`values` are the kind and patterns said with it. `beside` was listed with it."""
    scope, speech = picker.scope, picker.speech
    if phrase.paths:
        return picker.only(list(phrase.paths))
    if paths := _each_of(range_in(phrase.plain), phrase, picker):
        return picker.only(paths)
    is_several = _is_several(phrase, picker)
    if (values or is_several) and (found := _several(phrase, values, picker, is_several)):
        return found
    paths = [] if values else _one(phrase, picker)
    if len(paths) > 1 and (beside or scope.corrected):
        paths = sibling(paths, beside or scope.corrected)
    if len(paths) > 1 and (speech.changes or speech.takes != "place"):
        raise which(phrase, paths, or_all=speech.takes != "each")
    if not paths and (paths := _listed_without_commas(phrase, picker)) and values:
        return picker.only(paths) | values
    if kind := _kind_in_folder(phrase, paths, picker):
        return picker.only(paths) | {"kind": [kind]}
    are_folders = picker.filters.get("type") == "folders" or (
        "empty" in picker.filters and says_folder(phrase)
    )
    if paths and are_folders and speech.takes != "place":
        is_as_said = all(
            scope.paths.view.is_empty(entry) for entry in picker.entries(picker.only(paths))
        )
        return picker.only(paths) | (
            {"type": None, "empty": None} if is_as_said or "empty" not in picker.filters else {}
        )
    if paths:
        return picker.only(paths)
    if _is_all_that_is_there(phrase, values, picker):
        return picker.in_place(values or {"type": "files"})
    if speech.verb in ("find", "count") and not scope.care:
        return picker.in_place(values | {"name": [phrase.plain]})
    if speech.verb == "grep" and phrase.role == "part":
        return picker.in_place(values)
    if is_several and (unclear := all_instead(phrase, values, picker)):
        raise unclear
    raise not_found(phrase, scope)


def _without_earlier_results(found: list[Match], picker: Picker) -> list[Match]:
    """What was gathered from files has their words, and would count their rows twice."""
    if len(found) < 2 or not (written := set().union(*map(journal.all_written, _REPORTING))):
        return found
    entries = {match: picker.scope.paths.view.entry(match.path) for match in found}
    return [m for m, e in entries.items() if not (e and (e.path, e.stamp) in written)] or found


def _kind_in_folder(phrase: Phrase, paths: list[str], picker: Picker) -> str | None:
    """A kind that follows a folder's name, and is no part of it, means those files in it."""
    last = phrase.plain.rpartition(" ")[2]
    is_a_folder = len(paths) == 1 and picker.scope.is_folder(paths[0])
    is_apart = (
        is_a_folder
        and not picker.request.says(lexicon.cue("a_folder"))
        and phrase.plain == f"{split_path(paths[0])[1]} {last}"
    )
    return lexicon.kind_of(last) if is_apart else None


def _is_all_that_is_there(phrase: Phrase, values: Values, picker: Picker) -> bool:
    """Words that no file in a place has describe them all, if they or their number fit it."""
    would_remove_all = picker.speech.removes and "where" not in picker.filters
    if len(picker.places) != 1 or phrase.role != "part" or would_remove_all:
        return False
    counts = [count_in(count.text) for count in picker.request.all("count")]
    if makes_files(picker.request) and counts:
        return counts == [len(picker.entries(picker.in_place(values or {"type": "files"})))]
    return _names_the_place(phrase, picker)


def _names_the_place(phrase: Phrase, picker: Picker) -> bool:
    found = matches(phrase.plain, picker.scope.names, picker.scope.top, picker.places)
    return any(match.is_whole and match.fit >= Fit.TRANSLATED for match in found)


def _one(phrase: Phrase, picker: Picker) -> list[str]:
    scope, speech = picker.scope, picker.speech
    is_typed = "/" in phrase.plain and as_typed(phrase, scope, "any", picker.places)
    if speech.of_kind and not is_typed:
        found = best_of(scope.matches(phrase.plain, picker.places, kinds=speech.of_kind))
        if found:
            return [match.path for match in _without_earlier_results(found, picker)]
    wanted: Wanted = "file" if speech.takes == "each" and not says_folder(phrase) else "any"
    paths = ground(phrase, scope, wanted, picker.places)
    if speech.changes and speech.takes == "things" and paths and all(map(scope.is_folder, paths)):
        _refuse_a_folder_for_a_file(phrase, paths, picker)
    return paths or ground(phrase, scope, "any", picker.places)


def _refuse_a_folder_for_a_file(phrase: Phrase, folders: list[str], picker: Picker) -> None:
    """An English singular that fits a folder only loosely may well mean one of the files."""
    found = picker.scope.matches(phrase.plain, picker.places)
    files = [m.path for m in found if m.named and not picker.scope.is_folder(m.path)]
    is_spelled = any(m.path in folders and m.fit >= Fit.LITERAL for m in found)
    is_spelled &= not any(folded(path).endswith(f"{folded(phrase.plain)}s") for path in folders)
    if files and _is_singular(phrase) and not (is_spelled or says_folder(phrase)):
        raise which(phrase, [*files, *folders])


def _listed_without_commas(phrase: Phrase, picker: Picker) -> list[str]:
    """Listed names may say their first or last words once. As many as can be are shared."""
    words = phrase.plain.split()
    for shared in reversed(range(len(words) - 1)):
        end = len(words) - shared
        sharing_first = [" ".join([*words[:shared], word]) for word in words[shared:]]
        sharing_last = [" ".join([word, *words[end:]]) for word in words[:end]]
        for names in (sharing_first, sharing_last) if shared else (words,):
            listed = _each_of(names, phrase, picker)
            are_apart = not any(a != b and is_within(a, b) for a in listed for b in listed)
            if are_apart and len({*listed}) == len(names):
                return listed
    return []


def _each_of(names: list[str] | None, phrase: Phrase, picker: Picker) -> list[str]:
    """The files of a range or a list, if its first and its last are there."""
    scope, places = picker.scope, picker.places
    found = [
        [m.path for m in best_of(scope.matches(name, places)) if m.fit >= Fit.TRANSLATED]
        for name in names or ()
    ]
    certain = [paths[0] for paths in found if len(paths) == 1]
    if not (certain and found[0] and found[-1]):
        return []
    return [
        p
        for paths in found
        if paths
        for p in (paths if len(paths) == 1 else sibling(paths, certain))
    ]


def _is_several(phrase: Phrase, picker: Picker) -> bool:
    request, last = picker.request, phrase.plain.lower().rpartition(" ")[2]
    if split_extension(last)[1] or (
        says_folder(phrase) and phrase.role == "file" and "each" not in request.text
    ):
        return False
    if picker.speech.verb in ("find", "count") or phrase.role != "file":
        is_one = lexicon.has("singular_after", phrase.after) or picker.speech.takes == "each"
        is_one |= picker.speech.changes and _is_the_one(phrase, request)
        return not is_one or bool(request.all("top", "all", "count"))
    is_of_many = picker.speech.verb == "combine" or request.all("fact")
    if is_of_many and len(request.all("file")) == 1 and picker.speech.takes != "each":
        return not any(m.is_whole for m in picker.scope.matches(phrase.plain, picker.places))
    is_plural = lexicon.singular(last) != last or lexicon.has("plural_after", phrase.after)
    is_counted = any(count_in(count.text) != 1 for count in request.all("count"))
    is_narrowed = len(request.all("file")) == 1 and (is_counted or request.all("all", *CONDITIONS))
    if not (is_plural or is_narrowed):
        return False
    best = best_of(picker.scope.matches(phrase.plain, picker.places))
    spelled = [match for match in best if folded(last) in folded(split_path(match.path)[1])]
    return not (len(spelled) == 1 and (spelled[0].is_whole or lexicon.singular(last) != last))


def _is_singular(phrase: Phrase) -> bool:
    """Only English shows it."""
    return phrase.plain.isascii() and lexicon.singular(phrase.plain) == phrase.plain


def _is_the_one(phrase: Phrase, request: Request) -> bool:
    """An English singular after "the", with no noun after it, whatever the tagger made of it."""
    is_alone = request.all(*OBJECTS, *CONDITIONS) == [phrase]
    is_the = lexicon.has("the_one", f"{phrase.before}□{phrase.after}")
    return is_the and is_alone and _is_singular(phrase)


def _several(phrase: Phrase, values: Values, picker: Picker, is_several: bool) -> Values | None:
    """A word for a sort of document may be part of their names, or the name of their folder."""
    scope, speech = picker.scope, picker.speech
    kinds = endings(values.get("kind", [])) or speech.of_kind
    files = _well_fitting(scope.matches(phrase.plain, picker.places, "file", kinds))
    folders = _well_fitting(scope.matches(phrase.plain, picker.places, "folder"))
    if folders and files and min(files[0].fit, folders[0].fit) < Fit.LOOSE:
        files, folders = (files, []) if files[0].fit >= folders[0].fit else ([], folders)
    if spelled := [m.path for m in folders if m.is_whole and m.fit >= Fit.LITERAL]:
        files = [
            m for m in files if m.fit >= Fit.LITERAL or any(is_within(m.path, f) for f in spelled)
        ]
    if speech.verb in _GATHERING:
        files = _without_earlier_results(files, picker)
    if phrase.plain.isupper():  # a code is meant as it is spelled
        files = [match for match in files if match.fit >= Fit.LITERAL] or files
    named = sorted(match.path for match in [m for m in files if m.named] or files)
    if speech.verb == "grep":
        return _searched(phrase, named + [match.path for match in folders], values, picker)
    if folders and not values and (picker.filters.get("type") == "folders" or says_folder(phrase)):
        return _folders(_at_hand(phrase, sorted(m.path for m in folders), picker), picker)
    folders = [match for match in folders if match.path != scope.cwd or not named]
    homes = [match.path for match in best_of(folders) if match.is_whole or not named]
    is_a_place = len(homes) == 1 and speech.changes and speech.takes == "place" and not values
    if is_a_place and best_of(folders)[0].is_whole:
        return picker.only(homes)
    if homes and not _stand_out(named, homes, values, phrase, picker):
        if speech.changes and (
            len(homes) > 1 or folders[0].fit < scope.care or not best_of(folders)[0].is_whole
        ):
            raise which(phrase, homes)
        is_contents = values or phrase.role != "file" or speech.takes == "place"
        return picker.only(homes) | (values or {"type": "files"}) if is_contents else None
    if not named:
        return None
    may_be_the_place = is_several and not (homes or speech.changes) and len(picker.places) == 1
    if (
        may_be_the_place
        and _names_the_place(phrase, picker)
        and not _stand_out(named, picker.places, values, phrase, picker)
    ):
        return picker.in_place(values or {"type": "files"})
    if speech.changes and not picker.is_deep:
        named = [path for path in named if any(is_within(path, home) for home in homes)] or named
    return _of_that_name(phrase, named, files[0].fit, values, picker, is_several)


def _of_that_name(
    phrase: Phrase, named: list[str], fit: Fit, values: Values, picker: Picker, is_several: bool
) -> Values:
    """Those of the `named` files that are at hand. `fit` is that of the best."""
    scope, speech = picker.scope, picker.speech
    if fit == Fit.GUESS and speech.verb in ("find", "count") and not scope.care:
        return _by_the_other_words(phrase, named, picker)
    if fit == Fit.GUESS and (instead := all_instead(phrase, values, picker)):
        raise instead
    paths = _at_hand(phrase, named, picker)
    if alike := also_described(phrase, paths, values, picker):
        raise Unclear(str(which(phrase, [])), phrase.role, phrase, [paths, sorted(paths + alike)])
    if fit < scope.care or (speech.changes and len(paths) > 1 and not is_several):
        unclear = which(phrase, paths, or_all=True)
        if rest := the_rest(paths, values, picker):
            # "Both" is the last choice, and means those that were named.
            unclear.meanings.insert(len(paths), tuple(sorted(paths + rest)))
        raise unclear
    tell_of_the_rest(phrase, paths, values, picker)
    by_name = (
        picker.only([split_path(paths[0])[0]]) | {"name": [lexicon.singular(phrase.plain)]} | values
    )
    if len(paths) > _MOST_LISTED and picker.paths(by_name) == paths:
        return by_name
    return picker.only(paths) | {key: values[key] for key in values.keys() & {"name"}}


def _by_the_other_words(phrase: Phrase, paths: list[str], picker: Picker) -> Values:
    """Words that none of the files is named by are sought inside them, or else set aside."""
    scope = picker.scope
    words = [word for word in words_of(phrase.plain, scope.names) if not word.is_optional]
    unused = [w.text for w in words if not any(path_has(w, path, scope.top) for path in paths)]
    inside = picker.only(paths) | {"contains": [re.sub("(?<=..)에서?$", "", w) for w in unused]}
    if unused and len(paths) <= _MOST_READ and picker.entries(inside):
        return inside
    if unused:
        said = " ".join(unused)
        scope.notes.append(
            tr(
                f'None of these is named by "{said}".',
                f'이름에 "{said}" 부분이 맞는 것은 없습니다.',
            )
        )
    return picker.only(_at_hand(phrase, paths, picker))


def _well_fitting(found: list[Match]) -> list[Match]:
    """A name in the other language counts only where none is as spelled, or beside one that is."""
    homes = {split_path(m.path)[0] for m in found if m.fit >= Fit.LITERAL and m.named}
    return [
        match
        for match in found
        if match.fit >= min(Fit.TRANSLATED, found[0].fit)
        and (match.fit >= Fit.LITERAL or not homes or split_path(match.path)[0] in homes)
    ]


def _stand_out(
    named: list[str], homes: list[str], values: Values, phrase: Phrase, picker: Picker
) -> bool:
    """Whether the files of that name are meant, and not all in the folder of that name."""
    if not named or len(homes) > 1:
        return bool(named)
    if "where" in picker.filters and not picker.entries(picker.only(named) | picker.filters):
        return False
    inside = picker.paths(picker.only(homes) | (values or {"type": "files"}))
    shared = len({*inside} & {*named})
    only_copies = makes_files(picker.request) or picker.speech.verb == "replace"
    if only_copies and picker.request.all("all") and shared == len(named):
        return False  # "all the letters" are all in Letters
    if not 0 < shared < len(inside) / 2:
        return True
    if picker.speech.changes:
        raise Unclear(str(which(phrase, [])), phrase.role, phrase, [inside, named])
    return False


def _folders(paths: list[str], picker: Picker) -> Values:
    if picker.speech.verb not in ("find", "count"):
        return picker.only(paths) | {"type": None}
    names = sorted({f"={split_path(path)[1]}" for path in paths})
    return picker.only(picker.places or [picker.scope.top]) | {"name": names, "type": "folders"}


def _searched(phrase: Phrase, paths: list[str], values: Values, picker: Picker) -> Values:
    """A word for a sort of document never hides a match silently, nor all of them."""
    text = {"contains": [wanted.plain for wanted in picker.request.all("text")]}
    if not paths or not picker.entries(picker.only(paths) | values | text):
        return picker.in_place(values)
    picker.scope.notes.append(
        tr(
            f'Only files and folders named like "{phrase.plain}" were searched.',
            f'이름이 "{phrase.plain}"에 맞는 파일과 폴더에서만 찾았습니다.',
        )
    )
    return picker.only(paths) | values


def _at_hand(phrase: Phrase, paths: list[str], picker: Picker) -> list[str]:
    """Those in the folder at hand, if any are. A removal from several others is a question."""
    scope, places = picker.scope, picker.places
    at_hand = (
        places
        if len(places) == 1
        else [scope.cwd]
        if picker.speech.deep
        else [scope.focus, scope.cwd]
    )
    for place in filter(None, at_hand):
        direct = [path for path in paths if split_path(path)[0] == place]
        if (direct and not picker.is_deep) or picker.filters.get("recursive") is False:
            return direct
        if place != scope.top and (inside := [path for path in paths if is_within(path, place)]):
            paths = inside
            break
    folders = sorted({split_path(path)[0] for path in paths})
    if (
        len(folders) > 1
        and picker.speech.removes
        and not (picker.is_deep or places or picker.request.all("all"))
    ):
        by_folder = [[path for path in paths if split_path(path)[0] == one] for one in folders]
        raise Unclear(str(which(phrase, [])), phrase.role, phrase, [*by_folder, paths])
    return paths


def by_pattern(phrase: Phrase, values: Values, picker: Picker) -> Values:
    """Names that fit a pattern are sought in subfolders too, where the folder itself has none."""
    here = picker.in_place(values)
    if picker.is_deep or picker.entries(here):
        return here
    return picker.only(_at_hand(phrase, picker.paths(here, deep=True), picker))
