"""What a selection picks."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter

from sayso.commands.framework.context import Context
from sayso.commands.selection.arguments import Selection, option_of
from sayso.commands.selection.filters import period_of, tests_of
from sayso.commands.selection.near_misses import NearMiss, named_like, near_miss
from sayso.commands.selection.omitting import omitted_paths, without_omitted
from sayso.commands.selection.ranks import ranked
from sayso.contract.errors import Missing, UsageError
from sayso.contract.language import counted, tr
from sayso.contract.offers import Offer
from sayso.workspace.entry import Entry
from sayso.workspace.globs import expand, is_glob, is_pattern, matches, name_matcher
from sayso.workspace.names import split_path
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
    picked = _picked(selection, context, look_inside, recursive, folders)
    return without_omitted(picked, omitted_paths(selection, context))


def _picked(
    selection: Selection, context: Context, look_inside: bool, recursive: bool, folders: bool
) -> list[Entry]:
    if not (selection.filters or look_inside):
        named = (matches(context, typed, hidden=selection.hidden) for typed in selection.paths)
        return sorted(_distinct(chain.from_iterable(named)), key=attrgetter("path"))
    for name in selection.filters:
        if isinstance(texts := getattr(selection, name), list):
            check_not_blank(option_of(name), texts)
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
    if selection.where:
        from sayso.commands.facts.where import meeting

        found = meeting(found, selection.where, context)
    found.sort(key=attrgetter("path"))
    if not selection.other_date:
        return ranked(found, selection, context.view, context.view.last_changed)
    from sayso.commands.facts.periods import moments

    times, (since, before) = moments(found, selection.other_date, context), period_of(selection)
    found = [one for one in found if one.path in times and since <= times[one.path] < before]
    return ranked(found, selection, context.view, lambda entry: times[entry.path])


def select_some(selection: Selection, context: Context, **defaults: bool) -> list[Entry]:
    """`select`, for a command that needs something to act on."""
    if not (selection.paths or selection.filters or defaults.get("look_inside")):
        raise Missing(tr("Say which files.", "어느 파일인지 지정하세요."))
    if found := select(selection, context, **defaults):
        _check_exceptions(selection, found, context)
        return found
    message = no_match(context)
    near = closest(selection, context, **defaults)
    raise Missing(
        message,
        suggestion=near.suggestion,
        offers=near.offers,
        rule_id="selection.empty",
    )


def no_match(context: Context) -> str:
    """It is not known that a file does not match, if its facts could not be read."""
    doubts = [n for n in context.view.notices if n.rule_id in ("fact.missing", "fact.ambiguous")]
    if not doubts:
        return tr("Nothing matches.", "조건에 맞는 것이 없습니다.")
    count, first = (
        len({one.location for one in doubts}),
        f"{doubts[0].location}: {doubts[0].message}",
    )
    return tr(
        f"No match was found, but {counted(count, 'file')} could not be judged. {first}",
        f"맞는 것을 찾지 못했지만, 파일 {count:,}개는 판단할 수 없었습니다. {first}",
    )


def _check_exceptions(selection: Selection, found: list[Entry], context: Context) -> None:
    """`--except manaul.pdf` and `--except a.pdf,b.pdf` would give up what was to be spared."""
    for text in selection.exclude:
        if "/" in text:
            continue
        name = text.removeprefix("=")
        near = [] if is_glob(text) else named_like(name, found, _LIKENESS_OF_A_SLIP)
        parts = [part for part in re.findall(r"[^\s,;|]+", name) if part != name]
        fits_a_part = name_matcher(parts)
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
            if near:
                raise Missing(message, text, names)
            apart = [other for other in selection.exclude if other != text] + parts
            label = tr("Leave out each of: ", "각각 빼기: ") + ", ".join(parts)
            raise Missing(
                message, text, suggestion=one_each, offers=[Offer(label, values={"except": apart})]
            )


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


def _distinct(entries: Iterable[Entry]) -> list[Entry]:
    return list({entry.path: entry for entry in entries}.values())


def _candidates(
    typed: str, selection: Selection, context: Context, deep: bool, *, follow: bool
) -> Iterator[Entry]:
    """What `typed` names, and what is inside it. `follow` reads through a link to a file."""
    view, hidden = context.view, selection.hidden
    if is_pattern(context, typed):
        anywhere = deep and not SEPARATORS.search(typed)
        found = expand(context, f"**/{typed}" if anywhere else typed, hidden=hidden)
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


def closest(selection: Selection, context: Context, **defaults: bool) -> NearMiss:
    """For a selection that matches nothing: what would match in subfolders or a condition less."""
    deep = defaults.get("recursive", False) if selection.recursive is None else selection.recursive
    return near_miss(
        selection,
        context,
        lambda wider: select(wider, context, **{**defaults, "look_inside": True}),
        deep=deep,
        look_inside=defaults.get("look_inside", False),
    )
