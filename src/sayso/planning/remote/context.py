"""What a model is told of the workspace: paths, names and counts. Never what is in a file."""

import heapq
import re
from collections import Counter
from datetime import date
from itertools import islice

from sayso.commands.framework.rehearsal import StepOutcome, view_for
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.contract.errors import SaysoError
from sayso.planning.builtin.index import Names, names_around, squashed
from sayso.planning.builtin.scorer import words_of
from sayso.planning.reading import Situation
from sayso.planning.remote.budget import fitting
from sayso.planning.remote.tools import commands
from sayso.planning.remote.wires import Json
from sayso.workspace.bounds import Bounds
from sayso.workspace.names import folded, is_private, nfc, split_extension
from sayso.workspace.paths import Paths

_PATH_TOKENS = 60  # for the paths of one result
_RECENT_TOKENS = 150
_MATCHES_PER_WORD = 200
_EXTENSIONS_COUNTED = 6
_QUOTED = re.compile(r""""(?:\\"|[^"])*"|'[^']*'""")
_DAY = re.compile(r".\d{4}-\d\d-\d\d.")


def context_for(request: str, situation: Situation, name_tokens: int) -> Json:
    bounds = situation.bounds
    latest_first = _outlines(situation.recent[::-1])
    context: Json = {
        "today": date.today().isoformat(),
        "currentPath": bounds.show(situation.cwd),
        "recentCommands": fitting(latest_first, _RECENT_TOKENS)[::-1],
        "supportedCommands": list(commands()),
    }
    if situation.last_paths:
        context["lastResult"] = _some_paths(situation.last_paths, bounds)
    if situation.focus:
        context["folderInFocus"] = nfc(bounds.show(situation.focus))
    if situation.waiting:
        context["planOnScreen"] = fitting(_outlines(situation.waiting), _RECENT_TOKENS)
    if situation.asked:
        context["questionOnScreen"] = _without_its_list(situation.asked)
    return context | _files(request, situation, name_tokens)


def _outlines(lines: list[str]) -> list[str]:
    return [_without_cells(step).outline for line in lines for step in parse_line(line)]


def _without_cells(step: Step) -> Step:
    """The built-in planner writes a condition with the texts of the cells that the words meant."""
    values = step.values
    if step.name == "save":
        try:
            values["line"] = " && ".join(_outlines([values["line"]]))
        except SaysoError:
            return step
    elif isinstance(where := values.get("where"), str):
        values["where"] = _QUOTED.sub(lambda t: t[0] if _DAY.fullmatch(t[0]) else "'...'", where)
    else:
        return step
    return make_step(step.command.name, **values)


def _without_its_list(question: str) -> str:
    """What follows the question itself may list a table's columns."""
    asked, mark, _ = question.partition("?")
    return asked + mark if mark else question.partition(". ")[0]


def result_of(outcome: StepOutcome, bounds: Bounds) -> Json:
    """What goes back for a simulated step. Its output may be a file's contents, so that stays."""
    changed = [item.destination for item in outcome.staged]
    result: Json = {"success": True}
    if paths := changed or outcome.result.subjects:
        result |= _some_paths(paths, bounds)
    if outcome.result.cwd:
        result["currentPath"] = bounds.show(outcome.result.cwd)
    return result


def _some_paths(paths: list[str], bounds: Bounds) -> Json:
    shown = (nfc(bounds.show(path)) for path in paths)
    public = (path for path in shown if not any(map(is_private, re.findall(r"[^/\\]+", path))))
    return {"count": len(paths), "paths": fitting(public, _PATH_TOKENS)}


def _files(request: str, situation: Situation, room: int) -> Json:
    """The names that match the request, then those of this folder, then a count of the others."""
    cwd, names = situation.cwd, names_around(situation.bounds, situation.cwd)
    with view_for(situation.bounds, "planner") as view:
        try:
            entries = view.children(cwd)
        except SaysoError:
            entries = []
        label = Paths(view, cwd).label
        nearby = heapq.nsmallest(room, entries, key=lambda e: (e.kind != "folder", e.name))
        ranked = [*matching_paths(request, names)[:room], *(entry.path for entry in nearby)]
        paths = list(dict.fromkeys(ranked))
        shown = fitting((nfc(label(path)) + "/" * view.is_folder(path) for path in paths), room)
    files: Json = {"availableFiles": shown}
    listed = set(paths[: len(shown)])
    others = Counter(
        "folders" if entry.kind == "folder" else split_extension(entry.name)[1].lower() or "other"
        for entry in entries
        if entry.path not in listed
    )
    if others:
        files["notListed"] = {
            "total": others.total(),
            **dict(others.most_common(_EXTENSIONS_COUNTED)),
        }
    return files


def matching_paths(request: str, names: Names) -> list[str]:
    """Paths by how many of the request's words are in their names. A rare word counts for more."""
    # Without its last syllables a Korean word has lost its particle: 보고서를, 보관함으로.
    stems = [word[:-cut] for word in re.findall("[가-힣]{3,}", nfc(request)) for cut in (1, 2)]
    forms = {form for word in words_of(" ".join([request, *stems]), names) for form in word.forms}
    forms |= set(re.findall(r"[\w-]+\.[a-z0-9]+", folded(request)))
    scores: dict[str, float] = {}
    for form in sorted(forms):
        if len(form) >= (3 if form.isascii() and form.isalpha() else 2):
            paths = list(islice(names.containing(squashed(form)), _MATCHES_PER_WORD))
            for path in paths:
                scores[path] = scores.get(path, 0) + 1 / len(paths)
    return sorted(scores, key=lambda path: (-scores[path], len(path), path))
