"""What a selection picks."""

import heapq
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter

from msgspec import structs

from sayso.commands.framework.context import Context
from sayso.commands.selection.arguments import UNSET, Selection
from sayso.commands.selection.filters import tests_of
from sayso.contract.errors import Missing, UsageError, nearest
from sayso.contract.language import tr
from sayso.workspace.entry import Entry
from sayso.workspace.globs import expand, is_glob, is_pattern, matches, name_matcher
from sayso.workspace.names import split_extension, split_path
from sayso.workspace.paths import SEPARATORS

_LIKENESS_OF_A_SLIP = 80


def select(
    selection: Selection,
    context: Context,
    *,
    look_inside: bool = False,
    recursive: bool = False,
    folders: bool = False,
) -> list[Entry]:
    """What `selection` picks, in path order.

    `look_inside` opens named folders even without a filter. `recursive` and `folders` are the
    command's defaults for what the selection leaves open.
    """
    if not (selection.filters or look_inside):
        named = (matches(context, typed, hidden=selection.hidden) for typed in selection.paths)
        return sorted(_distinct(chain.from_iterable(named)), key=attrgetter("path"))
    for name in selection.filters:
        if isinstance(texts := getattr(selection, name), list):
            check_not_blank(_option(name), texts)
    deep = recursive if selection.recursive is None else selection.recursive
    candidates: Iterable[Entry] = chain.from_iterable(
        _candidates(typed, selection, context, deep, follow=look_inside)
        for typed in selection.paths or ["."]
    )
    for test in tests_of(selection, context, folders):
        candidates = filter(test, candidates)
    found = _distinct(candidates)
    if selection.contains or selection.lacks:
        from sayso.commands.selection.searching import with_text

        found = with_text(found, selection.contains, selection.lacks, context)
    return _ranked(found, selection, context)


def select_some(selection: Selection, context: Context, **defaults: bool) -> list[Entry]:
    """`select`, for a command that needs something to act on."""
    if not (selection.paths or selection.filters or defaults.get("look_inside")):
        raise Missing(tr("Say which files.", "어느 파일인지 지정하세요."))
    if found := select(selection, context, **defaults):
        _check_exceptions(selection, found, context)
        return found
    raise Missing(
        tr("Nothing matches.", "조건에 맞는 것이 없습니다."),
        suggestion=closest(selection, context, **defaults),
        rule_id="selection.empty",
    )


def _check_exceptions(selection: Selection, found: list[Entry], context: Context) -> None:
    """`--except manaul.pdf` and `--except a.pdf,b.pdf` would give up what was to be spared."""
    for text in selection.exclude:
        if "/" in text:
            continue
        name = text.removeprefix("=")
        near = [] if is_glob(text) else _named_like(name, found, _LIKENESS_OF_A_SLIP)
        fits_a_part = name_matcher(
            [part for part in re.findall(r"[^\s,;|]+", name) if part != name]
        )
        if not (near or any(fits_a_part(entry.name) for entry in found)):
            continue
        anywhere = Selection(paths=selection.paths, name=[text], type="all", hidden=True)
        if not select(anywhere, context, recursive=True):
            message = tr(
                f"What is to be left out is not there: {text}", f"빼려는 항목이 없습니다: {text}"
            )
            one_each = tr(
                "Give each name an --except of its own.", "이름마다 --except를 따로 붙이세요."
            )
            names = [entry.name for entry in near]
            raise Missing(message, text, names, suggestion="" if near else one_each)


def outermost(entries: list[Entry]) -> list[Entry]:
    """`entries` without those that lie inside another of them."""
    folders = {entry.path for entry in entries if entry.kind == "folder"}
    return [entry for entry in entries if not (folders and _is_beneath(entry.path, folders))]


def _is_beneath(path: str, folders: set[str]) -> bool:
    while (above := split_path(path)[0]) != path:
        if above in folders:
            return True
        path = above
    return False


def check_not_blank(option: str, texts: list[str]) -> None:
    """An empty text, as from an unset variable, would match everything."""
    if not all(text.strip() for text in texts):
        raise UsageError(
            tr(f"{option} is empty.", f"값이 비어 있습니다: {option}"),
            tr("Give it some text.", "찾을 글을 넣으세요."),
        )


def _option(name: str) -> str:
    return "--" + name.replace("exclude", "except").replace("_", "-")


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    return list({entry.path: entry for entry in entries}.values())


def _candidates(
    typed: str, selection: Selection, context: Context, deep: bool, *, follow: bool
) -> Iterator[Entry]:
    """What `typed` names, and what is inside it. `follow` reads through a link to a file."""
    view, hidden = context.view, selection.hidden
    if is_pattern(context, typed):
        anywhere = deep and not SEPARATORS.search(typed)
        found = expand(context, "**/" * anywhere + typed, hidden=hidden)
        yield from found
        folders = [e for e in found if deep and e.kind == "folder" and view.may_enter(e, hidden)]
    elif (entry := view.entry(context.place(typed))) and entry.kind == "folder":
        folders = [entry]
    else:
        yield context.existing(typed, follow=follow)
        return
    named = name_matcher(selection.name) if selection.name else None
    for folder in outermost(folders):
        yield from view.walk(folder.path, hidden=hidden, depth=0 if deep else 1, named=named)


def _ranked(found: list[Entry], selection: Selection, context: Context) -> list[Entry]:
    def size(entry: Entry) -> int:
        return context.view.measure(entry).size

    found.sort(key=attrgetter("path"))
    if selection.newest:
        found = heapq.nlargest(selection.newest, found, key=context.view.last_changed)
    if selection.oldest:
        found = heapq.nsmallest(selection.oldest, found, key=context.view.last_changed)
    if selection.largest:
        found = heapq.nlargest(selection.largest, found, key=size)
    if selection.smallest:
        found = heapq.nsmallest(selection.smallest, found, key=size)
    return found


def closest(selection: Selection, context: Context, **defaults: bool) -> str:
    """For a selection that matches nothing: what would match with one condition less."""

    def loosened(**changes: object) -> list[Entry]:
        wider = structs.replace(selection, **changes)
        return select(wider, context, **{**defaults, "look_inside": True})

    def sample(entries: list[Entry]) -> str:
        return ", ".join(context.label(e.path) for e in entries[:3]) + ", …" * (len(entries) > 3)

    was_deep = defaults.get("recursive") if selection.recursive is None else selection.recursive
    if not was_deep and (found := sample(loosened(recursive=True))):
        # Without a filter, a glob means just what it matches, as it does in a shell.
        how = "-r" if selection.filters or defaults.get("look_inside") else "-r --type files"
        return tr(f"In subfolders ({how}): {found}", f"하위 폴더에는 있습니다 ({how}): {found}")
    for name in reversed(selection.filters):
        entries = loosened(**{name: UNSET[name]})
        if name == "name" and (found := sample(_named_like(selection.name[0], entries))):
            return tr(f"Similar names: {found}", f"비슷한 이름: {found}")
        if found := sample(entries):
            return tr(f"Without {_option(name)}: {found}", f"{_option(name)} 조건을 빼면: {found}")
    return ""


def _named_like(pattern: str, entries: list[Entry], least: int = 60) -> list[Entry]:
    stems = {split_extension(entry.name)[0]: entry for entry in entries}
    return [
        stems[stem] for stem in nearest(split_extension(pattern.strip("*"))[0], stems, least=least)
    ]
