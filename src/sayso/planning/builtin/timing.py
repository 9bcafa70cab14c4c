"""What a spoken period is about: the files' names, their arrival, or their last change."""

from sayso.commands.framework.speech import Doubt, Unclear, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.conditions import said_of_time
from sayso.planning.builtin.grounding import which
from sayso.planning.builtin.lexicon import cue
from sayso.planning.builtin.picking import Picker
from sayso.planning.builtin.scorer import path_has, words_of
from sayso.workspace.birth import born
from sayso.workspace.names import split_path

_PERIOD = {"older_than", "newer_than"}
_ONE_COPY = 600 * 10**9  # nanoseconds within which a copied folder's files were all made
_SAMPLE = 200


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
    births = [born(entry.path) for entry in entries]
    if not (births and all(births)):
        return False
    oldest = min(entry.modified for entry in entries) * 10**9
    return max(births) - min(births) > _ONE_COPY or min(births) - oldest < _ONE_COPY
