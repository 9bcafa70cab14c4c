"""What `mv` and `cp` share: where each thing lands."""

import os
from collections.abc import Iterable
from typing import Annotated

from sayso.commands.framework.change_text import amount, is_renaming, trashed_text
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.omitting import omitted_paths
from sayso.commands.selection.select import outermost, select_some
from sayso.contract.errors import Missing, Refused
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.progress import track
from sayso.workspace.changes import Copy, MakeFolder, Move, Staged, Trash
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_pattern
from sayso.workspace.names import child, folded, is_within, nfc, split_extension, split_path
from sayso.workspace.placing import OnConflict, Placer

ConflictOption = Annotated[
    OnConflict,
    arg("What to do with each file whose name is taken", "같은 이름의 파일이 이미 있을 때 할 일"),
]


class TransferArguments(Selection, kw_only=True):
    to: Annotated[
        str,
        arg(
            "A folder (end a new one with /), or the new name of one file",
            "폴더 (새 폴더는 /로 끝나게) 또는 파일 하나의 새 이름",
            positional=True,
        ),
    ]
    on_conflict: ConflictOption = "refuse"


def transfer(args: TransferArguments, context: Context, change: type[Move | Copy]) -> Result:
    view = context.view
    sources = select_some(args, context)
    target = context.resolve(args.to, follow=True)
    are_several = len(args.paths if args.omit else sources) > 1
    in_bulk = are_several or args.filters or any(is_pattern(context, p) for p in args.paths)
    if not in_bulk and change is Move and context.resolve(args.to) == sources[0].path:
        target = _respelled(sources[0], args.to)
        wanted = {sources[0].path: target}
    elif in_bulk or names_folder(args.to, context):
        _check_folder_name(target, args, context)
        if in_bulk:
            sources = _apart_from(target, sources, map(context.place, args.paths or ["."]))
        wanted = {source.path: child(target, source.name) for source in outermost(sources)}
    else:
        target = context.resolve(args.to)
        _check_not_misspelt_folder(sources[0], target, args.to, context)
        wanted = {sources[0].path: target}
    if change is Move:
        wanted = {source: to for source, to in wanted.items() if source != to}
    if not wanted:
        return Result(output=tr("It is already there.", "이미 그 위치에 있습니다."))
    view.stage_folders(split_path(next(iter(wanted.values())))[0])
    placer, first = Placer(view, args.on_conflict, omitted_paths(args, context)), len(view.staged)
    for source, to in track(wanted.items(), tr("Planning", "계획하는 중")):
        placer.put(change, source, to)
    arrived = [item for item in view.staged[first:] if isinstance(item.change, change)]
    where = tr("this folder", "현재 폴더") if target == context.cwd else context.label(target)
    return _result(arrived, placer.replaced, where)


def names_folder(typed: str, context: Context) -> bool:
    """Whether a destination is a folder: one that is there, or a new one that ends in a slash."""
    is_there = context.view.is_folder(context.resolve(typed, follow=True))
    return is_there or typed.endswith(("/", os.sep))


def produced(staged: list[Staged]) -> list[str]:
    """Where what `staged` moves, copies or writes ends up, though a later change moves it again."""
    paths = []
    later: dict[str, str] = {}  # what is moved afterwards, and where that leaves it
    has_folders = False
    for item in reversed(staged):
        if isinstance(item.change, MakeFolder | Trash):
            continue
        if (path := later.pop(item.destination, None)) is None:
            path = _carried(item.destination, later) if has_folders else item.destination
            paths.append(path)
        if isinstance(item.change, Move):
            later[item.change.path] = path
            has_folders |= item.is_folder
    return paths[::-1]


def _carried(path: str, moves: dict[str, str]) -> str:
    """`path` once the nearest folder above it has moved."""
    folder = path
    while (above := split_path(folder)[0]) != folder:
        if above in moves:
            return moves[above] + path[len(above) :]
        folder = above
    return path


def _result(arrived: list[Staged], replaced: list[Staged], where: str) -> Result:
    if not arrived:
        return Result(output=tr(f"Nothing goes to {where}.", f"보낼 것이 없습니다: {where}"))
    what = amount(arrived)
    if len(arrived) == 1 and is_renaming(arrived[0]):
        old, new = (split_path(p)[1] for p in (arrived[0].change.path, arrived[0].destination))
        done = tr(f"Renamed {old} to {new}.", f"이름을 바꿨습니다: {old} → {new}")
    elif isinstance(arrived[0].change, Move):
        done = tr(f"Moved {what} to {where}.", f"옮겼습니다: {what} → {where}")
    else:
        done = tr(f"Copied {what} to {where}.", f"복사했습니다: {what} → {where}")
    if replaced:
        done += f"\n{trashed_text(replaced)}"
    return Result(done=done, subjects=produced(arrived))


def _respelled(source: Entry, typed: str) -> str:
    """`typed` leads to `source` itself. Its last part may be the name in another case, or `.`."""
    name = nfc(os.path.basename(os.path.normpath(typed)))
    is_its_name = folded(name) == folded(source.name)
    return child(split_path(source.path)[0], name) if is_its_name else source.path


def _check_not_misspelt_folder(source: Entry, target: str, typed: str, context: Context) -> None:
    """`mv todo.txt Documnets` would leave a file that no program opens."""
    (folder, name), (stem, extension) = split_path(target), split_extension(source.name)
    loses_extension = source.kind == "file" and extension and not split_extension(name)[1]
    is_new = context.view.is_folder(folder) and not context.view.entry(target)
    if not (loses_extension and is_new and name != stem):
        return
    if near := [n for n in context.near(target) if context.view.is_folder(context.resolve(n))]:
        message = tr(f"No such folder: {typed}", f"해당 디렉토리를 찾을 수 없습니다: {typed}")
        raise Missing(message, typed, near, target)


def _apart_from(target: str, sources: list[Entry], starts: Iterable[str]) -> list[Entry]:
    """In `mv * docs`, `docs` stays. So does what it holds, unless the selection starts there."""
    sources = [s for s in sources if s.kind != "folder" or not is_within(target, s.path)]
    if any(is_within(start, target) for start in starts):
        return sources
    return [source for source in sources if not is_within(source.path, target)]


def _check_folder_name(target: str, args: TransferArguments, context: Context) -> None:
    looks_like_file = split_extension(split_path(target)[1])[1] and not args.to.endswith("/")
    if looks_like_file and not context.view.is_folder(target):
        raise Refused(
            tr(
                f"A selection goes into a folder, and {args.to} is the name of a file.",
                f"여러 파일은 폴더로만 보낼 수 있습니다. 파일 이름으로 보입니다: {args.to}",
            ),
            tr("For a folder of that name, end it with /.", "폴더 이름이라면 끝에 /를 붙이세요."),
            offers=[
                Offer(
                    tr("Make a folder of that name", "그 이름의 폴더 만들기"),
                    values={"to": f"{args.to}/"},
                )
            ],
        )
