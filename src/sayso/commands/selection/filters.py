"""The conditions of a selection, as tests of one entry."""

import math
from collections.abc import Callable, Iterator

from sayso.commands.selection.arguments import RANKS, Selection
from sayso.workspace.amounts import parse_moment, parse_size
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob, matches, name_matcher
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_path
from sayso.workspace.paths import Paths
from sayso.workspace.view import View

Test = Callable[[Entry], bool]

# Unless folders are asked for, these pick files.
_ABOUT_FILES = {
    *("kind", "contains", "lacks", "larger_than", "smaller_than", "older_than", "newer_than"),
    *("where", "dated"),
    *RANKS,
    *(f"except_{rank}" for rank in RANKS),
}


def tests_of(selection: Selection, paths: Paths, folders: bool) -> Iterator[Test]:
    """The cheap tests first: those after the kinds need a system call for each entry."""
    globbed = any(map(is_glob, selection.paths)) and not selection.recursive
    with_folders = (folders or globbed) and _ABOUT_FILES.isdisjoint(selection.filters)
    wanted = selection.type or ("all" if with_folders else "files")
    if selection.name:
        fits = name_matcher(selection.name)
        yield lambda entry: fits(entry.name)
    if wanted != "all":
        yield lambda entry: (entry.kind == "folder") == (wanted == "folders")
    if kinds := endings(selection.kind):
        yield lambda entry: entry.name.lower().endswith(kinds)
    if other_kinds := endings(selection.except_kind):
        yield _sparing(lambda entry: entry.name.lower().endswith(other_kinds), paths.view)
    if selection.exclude:
        yield from _exclusions(selection, paths)
    yield from _amount_tests(selection, paths.view)


def _amount_tests(selection: Selection, view: View) -> Iterator[Test]:
    if selection.larger_than:
        least = parse_size(selection.larger_than)
        yield lambda entry: view.measure(entry).size > least
    if selection.smaller_than:
        most = parse_size(selection.smaller_than)
        yield lambda entry: view.measure(entry).size < most
    if selection.older_than or selection.newer_than:
        since, before = period_of(selection)
        if not selection.other_date:  # which is read later, of fewer files
            yield lambda entry: since <= view.last_changed(entry) < before
    if selection.empty is not None:
        yield lambda entry: view.is_empty(entry) == selection.empty


def period_of(selection: Selection) -> tuple[float, float]:
    """Its first moment, and the first after it."""
    return (
        parse_moment(selection.newer_than) if selection.newer_than else -math.inf,
        parse_moment(selection.older_than) if selection.older_than else math.inf,
    )


def _exclusions(selection: Selection, paths: Paths) -> Iterator[Test]:
    """What is left out protects what is inside it, and the folders that hold it."""
    texts = [text.rstrip("/") or text for text in selection.exclude]
    fits = name_matcher([text for text in texts if "/" not in text])
    starts = {paths.cwd, *map(paths.place, selection.paths)}
    places = {entry.path for text in texts if "/" in text for entry in _at(text, selection, paths)}

    def is_excluded(path: str) -> bool:
        folder, name = split_path(path)
        if fits(name) or path in places:
            return True
        return folder != path and folder not in starts and is_excluded(folder)

    yield lambda entry: not is_excluded(entry.path)
    yield _sparing(lambda entry: fits(entry.name) or entry.path in places, paths.view)


def _at(text: str, selection: Selection, paths: Paths) -> list[Entry]:
    """`*/drafts/*` is at any depth of every folder that is looked in."""
    if not text.startswith(("*/", "**/")):
        return matches(paths, text, hidden=True)
    tops = {paths.cwd if is_glob(typed) else paths.place(typed) for typed in selection.paths or "."}
    return [
        entry
        for top in filter(paths.view.is_folder, tops)
        for entry in matches(Paths(paths.view, top), "**" + text.lstrip("*"), hidden=True)
    ]


def _sparing(is_spared: Test, view: View) -> Test:
    def holds_none(entry: Entry) -> bool:
        inside = view.walk(entry.path, hidden=True) if entry.kind == "folder" else ()
        return not is_spared(entry) and not any(map(is_spared, inside))

    return holds_none
