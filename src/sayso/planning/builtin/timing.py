"""What a spoken period is about: the files' names, their arrival, or their last change."""

from itertools import pairwise

from sayso import system
from sayso.commands.common.yearless import in_each_year
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import Doubt, Unclear, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.conditions import conditions_of, of_files, said_of_time
from sayso.planning.builtin.grounding import Scope, which
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.phrases import gap
from sayso.planning.builtin.picking import Picker
from sayso.planning.builtin.scorer import Fit, path_has, words_of
from sayso.workspace.names import split_path

_PERIOD = {"older_than", "newer_than"}
_ONE_COPY = 600 * 10**9  # nanoseconds within which a copied folder's files were all made
_SAMPLE = 200
_YEARS_OF_DOCUMENTS = 4  # each is one more look at every file


def with_period_in_name(request: Request, scope: Scope) -> Request:
    """In "청구서 5월", the month is part of the name, if a file is called just that."""
    marked = [phrase for phrase in request.phrases if phrase.role]
    for first, second in pairwise(marked):
        name, period = (first, second) if first.role in ("file", "part") else (second, first)
        is_a_period = period.role in ("where", "fact") and lexicon.has(
            "bare_period", period.text.lower()
        )
        if not (is_a_period and name.role in ("file", "part") and gap(first, second) == " "):
            continue
        whole = Phrase("file", f"{first.text} {second.text}", first.before, second.after)
        found = scope.matches(whole.text, wanted="file")
        if not name.paths and any(m.is_whole and m.fit >= Fit.LITERAL for m in found):
            return request.swapped(period, None).swapped(name, whole)
    return request


def in_a_year_of_the_files(values: Values, picker: Picker) -> Values:
    """A month with no year is the latest such month that a document is dated in."""
    for said in conditions_of(picker.request)[0] if "where" in values else ():
        ways = in_each_year(said)[:_YEARS_OF_DOCUMENTS]
        tries = (
            values | {"where": values["where"].replace(of_files(said), of_files(way))}
            for way in ways
        )
        values = next(filter(picker.entries, tries), values)
    return values


def period_in_names(values: Values, picker: Picker) -> Values:
    """A bare month or year, said of files that have it in their names, is about the names."""
    periods = [p for p in picker.request.all("during") if lexicon.has("bare_period", p.text)]
    if len(periods) != 1 or picker.request.says(cue("about_times")):
        return values
    untimed = {key: values[key] for key in values.keys() - _PERIOD}
    words = words_of(cue("bare_period").sub(r"\1", periods[0].text.lower()), picker.scope.names)
    named = [
        path
        for path in picker.paths(untimed)
        if all(path_has(word, path, split_path(path)[0]) for word in words)
    ]
    dated = picker.paths(values)
    if not named or named == dated:
        return values
    dated = [path for path in dated if not lexicon.has("dated_name", split_path(path)[1])]
    if dated and picker.speech.changes:
        raise Unclear(str(which(periods[0], [])), "file", periods[0], [named, picker.paths(values)])
    return picker.only(sorted({*named, *dated}))


def by_a_known_time(values: Values, picker: Picker) -> tuple[Values, list[Doubt]]:
    """The last change never stands in for another time unsaid."""
    untold = [
        phrase
        for phrase in picker.request.all("older", "newer", "during", "top")
        if (said := lexicon.within("time", said_of_time(phrase))) == "made"
        or (said == "downloaded" and not _knows_arrivals(values, picker))
    ]
    if not untold:
        return values, []
    values = {key: values[key] for key in values.keys() - {"dated"}}
    if picker.speech.changes:
        return values, [Doubt("fact", phrase.text) for phrase in untold]
    picker.scope.notes.append(
        tr(
            "sayso cannot tell when these files arrived or were made."
            " This goes by their last change.",
            "파일을 받거나 만든 때를 알 수 없어, 마지막으로 수정한 때로 찾았습니다.",
        )
    )
    return values, []


def _knows_arrivals(values: Values, picker: Picker) -> bool:
    """Not if the disk keeps none, nor if older files were all copied here at one time."""
    entries = picker.entries({"paths": values.get("paths", ["."]), "type": "files"})[:_SAMPLE]
    births = [system.born(entry.path) for entry in entries]
    if not (births and all(births)):
        return False
    oldest = min(entry.modified for entry in entries) * 10**9
    return max(births) - min(births) > _ONE_COPY or min(births) - oldest < _ONE_COPY
