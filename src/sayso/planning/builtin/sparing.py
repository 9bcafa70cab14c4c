"""What a request leaves out. When in doubt, more is spared."""

import re

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.speech import NotYet, Unclear, Values
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.picking import Picker
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scorer import Fit
from sayso.workspace.globs import is_glob
from sayso.workspace.names import is_within, split_extension


def spared_rank(phrase: Phrase) -> tuple[Values, str] | None:
    """For "the two newest 견적서": the filter that spares them, and the words that are left."""
    words = phrase.plain.lower()
    said = " ".join(lexicon.cue("rank_words").findall(words))
    rank = (
        None
        if phrase.is_quoted or re.search(r"\.|\bthan\b", words)
        else lexicon.within("rank", said)
    )
    if rank is None:
        return None
    return {f"except_{rank}": count_in(said) or 1}, lexicon.cue("rank_words").sub("", words).strip()


def with_kept_subject(request: Request) -> Request:
    """In "keep only the newest 견적서", the others of that name are what the request is about."""
    rests = [rank[1] for phrase in request.all("except") if (rank := spared_rank(phrase))]
    return request.plus(*(Phrase("part", rest) for rest in rests if rest))


def without_spared(values: Values, picker: Picker) -> Values:
    for phrase in picker.request.all("except"):
        is_a_name = any(
            m.is_whole and m.fit >= Fit.LITERAL for m in picker.scope.matches(phrase.plain)
        )
        is_a_place = is_a_name and phrase.before.endswith(" in ")
        if not is_a_name and (rank := spared_rank(phrase)):
            values = values | rank[0]
        elif kind := None if phrase.paths or is_a_place else lexicon.kind_of(phrase.plain):
            values = values | {"except_kind": [*values.get("except_kind", ()), kind]}
        elif re.fullmatch(r"(?:the )?(?:sub-?|하위 ?)?(?:folders|폴더들?)", phrase.plain.lower()):
            values = values | {"type": "files", "recursive": False}
        else:
            values = _without(phrase, values, picker)
    return values


def _without(phrase: Phrase, values: Values, picker: Picker) -> Values:
    if re.match(r" (?:columns?\b|열(?![가-힣])|열[은을만])", phrase.after):
        raise NotYet("table")
    picked = picker.paths(values)
    spared = _meant(phrase, picked, picker)
    if not spared and "except" in picker.speech.finish_roles:  # it may be a value in some rows
        return values | {"left_out": [*values.get("left_out", ()), phrase.plain]}
    elsewhere = [] if spared else picker.scope.matches(phrase.plain)
    # To leave out a folder that is not looked in may be to compare with it.
    is_idle = elsewhere and not (
        picker.speech.removes and picker.scope.is_folder(elsewhere[0].path) and "type" in values
    )
    if not (spared or is_idle):
        raise Unclear(
            tr(
                f'Nothing here is called "{phrase.plain}". What should be left out?',
                f'"{phrase.plain}": 대상 중에 없습니다. 무엇을 뺄까요?',
            ),
            "except",
            phrase,
        )
    if spared and values.keys() == {"paths"} and picker.speech.takes != "place":
        if set(spared) <= set(picked):
            return picker.only([path for path in picked if path not in spared])
        values = values | {"type": "all"}
    shown = map(picker.scope.paths.view.bounds.show, spared)
    return values | {"except": [*values.get("except", ()), *shown]}


def _meant(phrase: Phrase, picked: list[str], picker: Picker) -> list[str]:
    """What is picked, lies in what is, or holds some of what is."""
    scope = picker.scope
    if phrase.paths or is_glob(phrase.plain):
        return list(phrase.paths) or picker.paths(picker.only(picked) | {"name": [phrase.plain]})
    within = {*picked, *(path for folder in picked for path in scope.names.beneath(folder))}

    def is_near(path: str) -> bool:
        held = sum(is_within(one, path) for one in picked) if scope.is_folder(path) else 0
        return path in within or 0 < held < len(picked)

    spelled = split_extension(phrase.plain)[1] and list(scope.names.called(phrase.plain))
    if spelled and not any(map(is_near, spelled)):
        return []  # that very file is not among them
    near = [m for m in scope.matches(phrase.plain) if m.named and is_near(m.path)]
    least = Fit.EXACT if split_extension(phrase.plain)[1] else Fit.TRANSLATED
    sure = [match.path for match in near if match.fit >= least]
    return sure or scope.lookup(phrase, picked) or [match.path for match in near]
