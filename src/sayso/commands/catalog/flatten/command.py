from typing import Annotated

from msgspec import structs

from sayso.commands.common.staying import movable
from sayso.commands.common.transfer import ConflictOption, produced
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.omitting import omitted_paths, without_omitted
from sayso.commands.selection.select import outermost, select, select_some
from sayso.commands.selection.wording import in_words, listed, place_in_words
from sayso.contract.errors import Missing, UsageError
from sayso.contract.language import Text, counted, josa, tr
from sayso.contract.offers import Offer
from sayso.workspace.changes import Move, Trash
from sayso.workspace.entry import Entry
from sayso.workspace.globs import expand, is_pattern
from sayso.workspace.names import child, is_within, split_path
from sayso.workspace.placing import Placer
from sayso.workspace.view import View


class FlattenArguments(Selection, kw_only=True):
    to: Annotated[
        str, arg("Where the files go, if not into the folder itself", "파일을 모을 다른 폴더")
    ] = ""
    remove_emptied: Annotated[
        bool, arg("Trash the subfolders that this leaves empty", "비게 된 하위 폴더는 휴지통으로")
    ] = False
    on_conflict: ConflictOption = "refuse"


def run(args: FlattenArguments, context: Context) -> Result:
    view, first = context.view, len(context.view.staged)
    tops = _tops(args, context)
    into = context.resolve(args.to, follow=True) if args.to else ""
    _note_unseen(args, tops, into, context)
    files = _files(args, context)
    below = [entry for entry in files if split_path(entry.path)[0] not in (*tops, into)]
    moves = {
        entry.path: child(into or top, entry.name)
        for entry in movable(below, view, shortcuts=True)
        for top in tops
        if is_within(split_path(entry.path)[0], top)
    }
    if into and moves:
        view.stage_folders(into)
    if not (moved := Placer(view, args.on_conflict).move_all(moves)):
        nothing = tr("No file comes up from a subfolder.", "하위 폴더에서 꺼낼 파일이 없습니다.")
        return Result(output=nothing)
    gone = [item.change.path for item in view.staged[first:] if isinstance(item.change, Move)]
    emptied = args.remove_emptied and _trash_emptied(gone, tops, view, with_hollow=not args.filters)
    done = tr(f"Brought up {counted(moved, 'file')}.", f"파일 {moved:,}개를 꺼냈습니다.")
    if emptied:
        done += tr(
            f" Moved {counted(emptied, 'emptied folder')} to sayso's trash.",
            f" 비게 된 폴더 {emptied:,}개는 sayso 휴지통으로 옮겼습니다.",
        )
    label = tr("Also remove the emptied folders", "비게 되는 폴더도 지우기")
    offers = [] if args.remove_emptied else [Offer(label, values={"remove_emptied": True})]
    return Result(done=done, subjects=produced(view.staged[first:]), offers=offers)


def _files(args: FlattenArguments, context: Context) -> list[Entry]:
    """Where only hidden files would do, the refusal says so."""
    wanted = structs.replace(args, type="files")
    try:
        return select_some(wanted, context, recursive=True)
    except Missing as error:
        if error.rule_id != "selection.empty" or args.hidden:
            raise
        if not (hidden := select(structs.replace(wanted, hidden=True), context, recursive=True)):
            raise
        names = listed([context.label(entry.path) for entry in hidden])
        raise Missing(
            tr(f"There are only hidden files: {names}", f"숨김 파일만 있습니다: {names}"),
            suggestion=tr("--hidden brings them up.", "--hidden을 붙이면 꺼냅니다."),
            rule_id=error.rule_id,
        ) from error


def _tops(args: FlattenArguments, context: Context) -> list[str]:
    """The folders to flatten. One that lies inside another is just a subfolder."""
    if not args.paths or args.type == "folders" or args.recursive is False:
        whole = {"paths": args.paths or ["."], "type": None, "recursive": None}
        raise UsageError(
            tr(
                "flatten takes a folder, and moves the files of its subfolders.",
                "flatten은 지정한 폴더의 하위 폴더에 있는 파일을 옮깁니다.",
            ),
            tr("For the current folder: flatten .", "현재 폴더라면: flatten ."),
            offers=[Offer(tr("Flatten the folder", "하위 폴더의 파일 꺼내기"), values=whole)],
        )
    folders: dict[str, Entry] = {}
    for typed in args.paths:
        if is_pattern(context, typed):
            folders |= {e.path: e for e in expand(context, typed) if e.kind == "folder"}
        else:
            folders[context.folder(typed)] = context.existing(typed)
    return [entry.path for entry in outermost(list(folders.values()))]


def _note_unseen(args: FlattenArguments, tops: list[str], into: str, context: Context) -> None:
    """People delete the subfolders next, so what a selection passes over in them is named."""
    if args.hidden or args.filters:  # with a condition, nobody takes them for empty
        return
    view = context.view
    hidden = tr("Left in place: it is hidden.", "그대로 두었습니다: 숨김 항목")
    closed = tr(
        "Left in place: it is a program's own folder.", "그대로 두었습니다: 프로그램의 폴더"
    )
    # No offer, as `--hidden` also takes apart a folder such as `.git`.
    remedy = tr("--hidden brings it up too.", "--hidden을 붙이면 함께 꺼냅니다.")
    subfolders = [e for top in tops for e in view.walk(top) if e.kind == "folder"]
    subfolders.sort(key=lambda folder: folder.path)
    for folder in without_omitted(subfolders, omitted_paths(args, context)):
        if not view.may_enter(folder):
            view.notice("path.skipped", "warning", closed, folder.path)
        elif folder.path != into:
            inside = view.walk(folder.path, hidden=True, depth=1)
            for path in sorted(e.path for e in inside if e.is_hidden and not e.is_clutter):
                view.notice("path.skipped", "warning", hidden, path, remedy)


def _trash_emptied(gone: list[str], tops: list[str], view: View, *, with_hollow: bool) -> int:
    """Trash the subfolders that `gone` leaves empty, and say how many.

    `with_hollow` takes along the empty folders inside them, which would keep them there.
    """
    folders: set[str] = set()
    for folder in {split_path(path)[0] for path in gone}:
        while folder not in tops and any(is_within(folder, top) for top in tops):
            folders.add(folder)
            folder = split_path(folder)[0]
    if with_hollow:
        outer = [folder for folder in folders if split_path(folder)[0] in tops]
        folders |= {e.path for folder in outer for e in view.walk(folder) if e.kind == "folder"}
    first = len(view.staged)
    for folder in sorted(folders, reverse=True):  # a folder after what it holds
        entry = view.entry(folder)
        if entry and view.is_empty(entry) and not is_within(view.cwd, folder):
            view.stage(Trash(folder))
    return len(view.staged) - first


def explain(args: FlattenArguments) -> str:
    what = in_words(args, inside=True, deep=True)
    where = place_in_words(args.to) if args.to else tr("one folder", "한 폴더")
    if not args.remove_emptied:
        return tr(f"Brings {what} up into {where}", f"{josa(what, '을/를')} {where}에 모읍니다")
    return tr(
        f"Brings {what} up into {where}, and trashes the subfolders that this empties",
        f"{josa(what, '을/를')} {where}에 모으고, 비게 된 하위 폴더는 휴지통으로 옮깁니다",
    )


COMMANDS = (
    Command(
        name="flatten",
        arguments=FlattenArguments,
        summary=Text(
            "Bring the files of all subfolders up into one folder",
            "하위 폴더의 파일을 모두 한 폴더로 꺼냅니다",
        ),
        examples=("flatten Documents --dry-run",),
        tasks=(
            Text("Empty the subfolders into one folder", "하위 폴더의 파일을 한곳에 모으고 싶다"),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
