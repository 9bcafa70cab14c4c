"""The one way to say which files, shared by every command that takes them."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Annotated, Literal

from msgspec import field, structs

from sayso.commands.context import Context
from sayso.commands.declaration import Arguments, arg
from sayso.contract.errors import Missing, nearest
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.workspace.amounts import parse_moment, parse_size
from sayso.workspace.entry import Entry
from sayso.workspace.globs import expand, is_glob, name_matcher
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_path

Test = Callable[[Entry], bool]


class Selection(Arguments, kw_only=True):
    """Without a filter, the things named. With one, named folders are places to look in."""

    paths: Annotated[
        list[str],
        arg(
            "Names or globs; with a filter, also folders to look in",
            "이름이나 패턴. 조건이 있으면 찾아볼 폴더",
            positional=True,
        ),
    ] = []
    name: Annotated[
        list[str],
        arg("Part of the name, or a glob such as IMG_*", "이름의 일부 또는 IMG_* 같은 패턴"),
    ] = []
    kind: Annotated[
        list[str],
        arg(
            "An extension, or documents, images, video, audio, archives, word, excel, slides",
            "확장자 또는 documents, images, video, audio, archives, word, excel, slides",
            "--ext",
        ),
    ] = []
    exclude: Annotated[
        list[str],
        arg("Leave out these names, globs or folders", "뺄 이름, 패턴, 폴더", "--exclude"),
    ] = field(default=[], name="except")
    except_kind: Annotated[list[str], arg("Leave out these kinds", "뺄 종류")] = []
    larger_than: Annotated[str, arg("Size, such as 10MB", "이보다 큰 것 (예: 10MB)")] = ""
    smaller_than: Annotated[str, arg("Size, such as 1KB", "이보다 작은 것 (예: 1KB)")] = ""
    older_than: Annotated[
        str,
        arg("Changed before: 30d, 6mo, 1y or a date", "이전에 수정됨: 30d, 1y, 날짜", "--before"),
    ] = ""
    newer_than: Annotated[
        str, arg("Changed since: 7d, today or a date", "이후에 수정됨: 7d, today, 날짜", "--since")
    ] = ""
    empty: Annotated[bool | None, arg("Only what is empty", "빈 것만")] = None
    contains: Annotated[list[str], arg("Text inside the file", "내용에 이 글이 있는 것")] = []
    lacks: Annotated[list[str], arg("Text not inside the file", "내용에 이 글이 없는 것")] = []
    newest: Annotated[int, arg("Only the N newest", "가장 최근 N개", minimum=0)] = 0
    oldest: Annotated[int, arg("Only the N oldest", "가장 오래된 N개", minimum=0)] = 0
    largest: Annotated[int, arg("Only the N largest", "가장 큰 N개", minimum=0)] = 0
    smallest: Annotated[int, arg("Only the N smallest", "가장 작은 N개", minimum=0)] = 0
    type: Annotated[
        Literal["files", "folders", "all"] | None,
        arg("Files, folders or both", "파일, 폴더, 둘 다"),
    ] = None
    recursive: Annotated[bool | None, arg("Look in subfolders too", "하위 폴더까지", "-r")] = None
    hidden: Annotated[bool, arg("Include hidden files", "숨김 파일 포함")] = False

    @property
    def filters(self) -> list[str]:
        """The conditions that are set."""
        return [name for name, unset in _UNSET.items() if getattr(self, name) != unset]


_UNSET = {
    name: unset
    for name, unset in structs.asdict(Selection()).items()
    if name not in ("paths", "recursive", "hidden")
}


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
    filtered = bool(selection.filters)
    named = _named(selection, context, follow=filtered or look_inside)
    if not (filtered or look_inside):
        return sorted({entry.path: entry for entry, _ in named}.values(), key=attrgetter("path"))
    deep = recursive if selection.recursive is None else selection.recursive
    candidates: Iterable[Entry] = _candidates(named, selection, context, deep)
    for test in _tests(selection, context, folders):
        candidates = filter(test, candidates)
    found = list({entry.path: entry for entry in candidates}.values())
    if selection.contains or selection.lacks:
        from sayso.commands.searching import with_text

        found = with_text(found, selection.contains, selection.lacks, context)
    return _ranked(found, selection, context)


def select_some(selection: Selection, context: Context, **defaults: bool) -> list[Entry]:
    """`select`, for a command that needs something to act on."""
    if not (selection.paths or selection.filters or defaults.get("look_inside")):
        raise Missing(tr("Say which files.", "어느 파일인지 지정하세요."))
    if found := select(selection, context, **defaults):
        return found
    error = Missing(tr("Nothing matches.", "조건에 맞는 것이 없습니다."))
    error.rule_id = "selection.empty"
    error.suggestion = closest(selection, context, **defaults) or error.suggestion
    raise error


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


def _named(selection: Selection, context: Context, *, follow: bool) -> list[tuple[Entry, bool]]:
    """Each thing named, and whether it was named outright rather than by a wildcard."""
    named = []
    for typed in selection.paths or ["."] * follow:
        # A file that is really called `*` is meant, not everything.
        if is_glob(typed) and not context.view.entry(context.resolve(typed)):
            named += [(entry, False) for entry in expand(context, typed, hidden=selection.hidden)]
        else:
            named.append((context.existing(typed, follow=follow), True))
    return named


def _candidates(
    named: list[tuple[Entry, bool]], selection: Selection, context: Context, deep: bool
) -> Iterator[Entry]:
    view = context.view
    for entry, outright in named:
        if entry.kind != "folder" or not outright:
            yield entry
        if entry.kind == "folder" and deep:
            found = view.walk(entry.path, hidden=selection.hidden)
            yield from track(found, tr("Looking", "찾는 중"))
        elif entry.kind == "folder" and outright:
            yield from view.children(entry.path, hidden=selection.hidden)


def _tests(selection: Selection, context: Context, folders: bool) -> Iterator[Test]:
    """The cheap tests first: those after the kinds need a system call for each entry."""
    about_files = selection.kind or selection.contains or selection.lacks
    sized = (
        selection.larger_than or selection.smaller_than or selection.largest or selection.smallest
    )
    dated = selection.older_than or selection.newer_than or selection.newest or selection.oldest
    globbed = any(map(is_glob, selection.paths)) and not selection.recursive
    with_folders = (folders or globbed) and not (about_files or sized or dated)
    wanted = selection.type or ("all" if with_folders else "files")
    if selection.name:
        fits = name_matcher(selection.name)
        yield lambda entry: fits(entry.name)
    if wanted != "all":
        yield lambda entry: (entry.kind == "folder") == (wanted == "folders")
    if kinds := endings(selection.kind):
        yield lambda entry: entry.name.lower().endswith(kinds)
    if other_kinds := endings(selection.except_kind):
        yield lambda entry: not entry.name.lower().endswith(other_kinds)
    if selection.exclude:
        yield _not_excluded(selection, context)
    yield from _amount_tests(selection, context)


def _amount_tests(selection: Selection, context: Context) -> Iterator[Test]:
    view = context.view
    if selection.larger_than:
        least = parse_size(selection.larger_than)
        yield lambda entry: view.measure(entry)[1] > least
    if selection.smaller_than:
        most = parse_size(selection.smaller_than)
        yield lambda entry: view.measure(entry)[1] < most
    if selection.older_than:
        before = parse_moment(selection.older_than)
        yield lambda entry: entry.modified < before
    if selection.newer_than:
        since = parse_moment(selection.newer_than)
        yield lambda entry: entry.modified >= since
    if selection.empty is not None:
        yield lambda entry: view.is_empty(entry) == selection.empty


def _not_excluded(selection: Selection, context: Context) -> Test:
    """What is left out protects what is inside it, and the folders that hold it."""
    patterns = [text for text in selection.exclude if "/" not in text.rstrip("/")]
    fits = name_matcher([text.rstrip("/") for text in patterns] or ["/.x"])
    places = {
        entry.path
        for text in selection.exclude
        if text not in patterns
        for entry, _ in _named(Selection(paths=[text], hidden=True), context, follow=False)
    }
    starts = {context.resolve(text, follow=True) for text in selection.paths} | {context.cwd}

    def is_excluded(path: str) -> bool:
        folder, name = split_path(path)
        if fits(name) or path in places:
            return True
        return folder != path and folder not in starts and is_excluded(folder)

    def is_kept(entry: Entry) -> bool:
        inside = context.view.walk(entry.path, hidden=True) if entry.kind == "folder" else ()
        return not is_excluded(entry.path) and not any(
            fits(inner.name) or inner.path in places for inner in inside
        )

    return is_kept


def _ranked(found: list[Entry], selection: Selection, context: Context) -> list[Entry]:
    def size(entry: Entry) -> int:
        return context.view.measure(entry)[1]

    found.sort(key=attrgetter("path"))
    if selection.newest:
        found = heapq.nlargest(selection.newest, found, key=attrgetter("modified"))
    if selection.oldest:
        found = heapq.nsmallest(selection.oldest, found, key=attrgetter("modified"))
    if selection.largest:
        found = heapq.nlargest(selection.largest, found, key=size)
    if selection.smallest:
        found = heapq.nsmallest(selection.smallest, found, key=size)
    return found


def closest(selection: Selection, context: Context, **defaults: bool) -> str:
    """For a selection that matches nothing: what would match with one condition less."""
    loosened = {"--recursive": structs.replace(selection, recursive=True)} | {
        name: structs.replace(selection, **{name: _UNSET[name]})
        for name in reversed(selection.filters)
    }
    for name, wider in loosened.items():
        if found := select(wider, context, **{**defaults, "look_inside": True}):
            labels = [context.label(entry.path) for entry in found]
            if name == "name":
                labels = nearest(selection.name[0].strip("*"), labels) or labels
            listed = ", ".join(labels[:3]) + ", …" * (len(labels) > 3)
            if name == "--recursive":
                return tr(f"In subfolders (-r): {listed}", f"하위 폴더에는 있습니다 (-r): {listed}")
            option = "--" + name.replace("exclude", "except").replace("_", "-")
            return tr(f"Without {option}: {listed}", f"{option} 조건을 빼면: {listed}")
    return ""
