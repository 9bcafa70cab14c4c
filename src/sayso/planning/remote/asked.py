"""Whether a request asks for each change that a model planned. A doubt costs one question."""

import re
from collections import Counter
from collections.abc import Iterable

from sayso.commands.framework.speech import speeches, words_for
from sayso.commands.framework.step import Step
from sayso.commands.selection.arguments import Selection
from sayso.planning.builtin.index import names_around
from sayso.planning.reading import Situation
from sayso.planning.remote.context import matching_paths
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, split_extension

_FILE_NAME = re.compile(r"[\w-]+\.[a-z][a-z0-9]{1,4}(?![a-z0-9])")
_SUBJECTS = ("paths", "path", "data", "names")


def speaks_of_discarding(request: str) -> bool:
    discarding = "|".join(speeches()[verb].words for verb in ("rm", "overwrite"))
    return re.search(discarding, _without_names(request)) is not None


def unasked_step(request: str, steps: list[Step], situation: Situation) -> Step | None:
    """The first change that the request has no verb for, or that is to something else."""
    acting = [step for step in steps if step.may_change_files or step.command.starts_program]
    acting = [step for step in acting if not _makes_room(step, acting)]
    if not acting:
        return None
    mentions = _Mentions(request, situation)
    counts = Counter(step.command.name for step in acting)
    # "The old drafts" names nothing, so it is the model that says which files those are.
    may_describe = mentions.are_all_used_by(steps)
    for step in acting:
        verbs, subjects = _verbs_for(step, request, steps), _subjects(step)
        named = [subject for subject in subjects if mentions.has(subject)]
        if verbs >= counts[step.command.name]:
            selects = subjects or isinstance(step.arguments, Selection)
            is_asked = named == subjects if named else may_describe or not selects
        else:  # one verb for several steps: "a to x, and b to y"
            wanted = [*(subjects or _values(step, "kind", "name")), *_values(step, "to")]
            is_asked = bool(verbs and wanted) and all(map(mentions.has, wanted))
        if not is_asked:
            return step
    return None


class _Mentions:
    """What the request names: outright, in the other language, or as "those"."""

    def __init__(self, request: str, situation: Situation) -> None:
        self._request = folded(request)
        self._spelled = _FILE_NAME.findall(self._request)
        # An extension or a word that a spelled-out name shares with others does not name them.
        names = names_around(situation.bounds, situation.cwd)
        meant = matching_paths(_without_names(request), names)
        self._meant = set(map(_last_name, [*meant, *situation.last_paths]))

    def has(self, typed: str) -> bool:
        name = _last_name(typed)
        if name in self._meant or _is_word_in(name, self._request):
            return True
        words = re.findall(r"\w+", name) if is_glob(name) else [split_extension(name)[0]]
        rest = _without_names(self._request)
        return bool(words) and all(_is_word_in(word, rest) for word in words)

    def are_all_used_by(self, steps: list[Step]) -> bool:
        lines = folded(" ".join(step.line for step in steps))
        return all(name in lines for name in self._spelled)


def _verbs_for(step: Step, request: str, steps: list[Step]) -> int:
    name, words = step.command.name, _without_names(request)
    entered = sum(other.name == "cd" for other in steps)
    if entered:  # 이동 is also to go to a folder
        words = re.sub(r"이동|\bmove (in)?to\b", " ", words, count=entered)
    return len(re.findall(words_for(name, changing=True), words))


def _makes_room(step: Step, acting: list[Step]) -> bool:
    """A new folder that another change goes into stands or falls with that change."""
    places = [_values(other, "to", "into", "out_dir", "path") for other in acting]
    used = {name for typed in places for path in typed for name in _names(path)}
    return step.name == "mkdir" and all(_last_name(path) in used for path in _subjects(step))


def _subjects(step: Step) -> list[str]:
    return [typed for typed in _values(step, *_SUBJECTS) if typed not in (".", "./")]


def _values(step: Step, *keys: str) -> list[str]:
    given: Iterable[str | list[str]] = filter(None, map(step.values.get, keys))
    return [item for value in given for item in ([value] if isinstance(value, str) else value)]


def _names(path: str) -> list[str]:
    return re.findall(r"[^/\\]+", folded(path))


def _last_name(path: str) -> str:
    return "".join(_names(path)[-1:])


def _is_word_in(word: str, text: str) -> bool:
    """A plural or a Korean particle may follow it."""
    pattern = rf"(?<![a-z0-9_.]){re.escape(word)}s?(?![a-z0-9_])"
    return bool(word) and re.search(pattern, text) is not None


def _without_names(request: str) -> str:
    """`remove_list.txt` asks for nothing."""
    return _FILE_NAME.sub(" ", folded(request))
