"""A second look at the files that were selected for a change: do they fit all that was said?"""

import re
from collections.abc import Iterator
from itertools import pairwise

from sayso.commands.framework.request import CONDITIONS
from sayso.commands.framework.speech import Doubt, Unclear, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import makes_files
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.phrases import gap
from sayso.planning.builtin.picking import Picker
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scorer import path_has, words_of
from sayso.workspace.names import split_path


def doubts_about(values: Values, picker: Picker) -> Iterator[Doubt]:
    """A change whose number of files is not the one said, or a removal of all that one has."""
    request, speech, scope = picker.request, picker.speech, picker.scope
    if not speech.changes:
        return
    if told_of := _told_of(values, picker):
        raise Unclear(tr("Which of them?", "그중 어느 것인가요?"), "file", None, told_of)
    yield from _unlisted(values, picker) if speech.removes else ()
    for unmarked in cue("number_to_go").findall(request.filler) if speech.removes else ():
        yield from (
            [Doubt("count", unmarked)] if count_in(unmarked) != len(picker.entries(values)) else ()
        )
    is_ranked = any(rank in values for rank in lexicon.tables()["rank"])
    for phrase in () if is_ranked or request.all("except") else request.all("count"):
        said = count_in(phrase.text)
        is_of_copies = said == 1 and speech.verb in ("cp", "zip", "dedupe")
        if (said and not is_of_copies and said != len(picker.entries(values))) or (
            not said and not lexicon.whole("reply", phrase.text)
        ):
            yield Doubt("count", phrase.text)
    reasons = "" if makes_files(request) else scope.reasons  # there, one is what is to be made
    if one := cue("just_one").search(f"{request.filler} {reasons}".lower()):
        picked = picker.entries(values)
        is_a_sort = request.all("part", "kind") and picked and picked[0].kind == "folder"
        if not (is_ranked or request.all("except", "new")) and (len(picked) > 1 or is_a_sort):
            yield Doubt("count", one[0].strip("□ "))
    for key, role in (("larger_than", "bigger"), ("smaller_than", "smaller")):
        # People also mean 1,000 bytes by a kilobyte.
        if key in values and (unit := re.fullmatch(r"([\d.]+)([KMG])B", values[key])):
            decimal = str(int(float(unit[1]) * 1000 ** ("KMG".index(unit[2]) + 1)))
            if picker.paths(values | {key: decimal}) != picker.paths(values):
                yield from (Doubt("borderline", phrase.text) for phrase in request.all(role))
    is_all_but = request.has_only("except", "to") and not lexicon.has("the_rest", request.text)
    if is_all_but and request.all("except") and not (speech.removes or request.says(cue("every"))):
        yield Doubt("broad", scope.paths.view.bounds.show(scope.cwd))
    if (
        speech.removes
        and "type" in values
        and request.has_only("in", "all", "deep", "both", "except", "it")
    ):
        place = scope.paths.resolve(values["paths"][0])
        is_all_one_has = place in (scope.top, scope.paths.view.bounds.home) or place.endswith(
            "/home"
        )
        if is_all_one_has or not (picker.places or request.all("except") or place == scope.focus):
            yield Doubt("broad", scope.paths.view.bounds.show(place))


def _unlisted(values: Values, picker: Picker) -> Iterator[Doubt]:
    """Words between two names that are no "and" may make them one thing."""
    for first, second in pairwise(picker.request.all("file")):
        between = gap(first, second) or ""
        is_listed = lexicon.has("listed", between) or not re.search("[a-z]", between)
        if not is_listed and len(picker.entries(values)) > 1:
            yield Doubt("unknown", between.strip())


def _told_of(values: Values, picker: Picker) -> list[list[str]]:
    """Where a reason has a word of only some of the files: those, and then all of them."""
    request, scope = picker.request, picker.scope
    if not (scope.reasons and picker.speech.removes) or request.all("all", *CONDITIONS, "file"):
        return []
    paths = picker.paths(values)
    words = [w for w in words_of(scope.reasons, scope.names) if len(w.text) > 2 and not w.endings]
    some = [path for path in paths if any(path_has(w, path, split_path(path)[0]) for w in words)]
    return [some, paths] if 0 < len(some) < len(paths) else []
