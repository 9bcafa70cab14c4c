import os
from functools import partial
from typing import Annotated

from msgspec import structs

from sayso.commands.common.transfer import ConflictOption
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import outermost, select_some
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, counted, josa, tr
from sayso.workspace.changes import Write
from sayso.workspace.entry import CLUTTER, Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.names import child, legal_name, split_extension, split_path
from sayso.workspace.placing import Placer, unused_path
from sayso.workspace.view import View


class ZipArguments(Selection, kw_only=True):
    to: Annotated[
        str, arg("The archive, or a folder for it", "만들 압축 파일 또는 그것을 둘 폴더", "-o")
    ] = ""
    on_conflict: ConflictOption = "refuse"


def run(args: ZipArguments, context: Context) -> Result:
    from sayso.documents.archives import Packed, pack

    args, view = _with_archive_first(args), context.view
    chosen = outermost(select_some(args, context))
    base = os.path.commonpath([split_path(entry.path)[0] for entry in chosen])
    wanted = _archive_path(args, chosen, base, context)
    members = [
        Packed(
            entry.path[len(base) :].lstrip(os.sep).replace(os.sep, "/"),
            view.source(entry) if entry.kind == "file" else None,
            entry.size,
            entry.modified,
        )
        for entry in _contents(chosen, args.hidden, view)
        if entry.path != wanted
    ]
    view.stage_folders(split_path(wanted)[0])
    old = view.entry(wanted)
    replace = args.on_conflict == "replace" and old is not None and old.kind == "file"
    path = wanted if replace else Placer(view, args.on_conflict).place(wanted)
    if path is None:
        return Result()
    size = sum(member.size for member in members)
    view.stage(Write(path, partial(pack, members), size, replace))
    files, label = sum(member.source is not None for member in members), context.label(path)
    return Result(
        done=tr(
            f"Packed {counted(files, 'file')} into {label}.",
            f"파일 {files:,}개를 압축했습니다: {label}",
        )
    )


def _with_archive_first(args: ZipArguments) -> ZipArguments:
    """`zip out.zip a b`, as other programs have it."""
    zips = [path.lower().endswith(".zip") and not is_glob(path) for path in args.paths]
    if args.to or zips[:1] != [True] or (all(zips) and not args.filters):
        return args
    return structs.replace(args, to=args.paths[0], paths=args.paths[1:])


def _archive_path(args: ZipArguments, chosen: list[Entry], base: str, context: Context) -> str:
    folder = context.resolve(args.to, follow=True) if args.to else base
    if args.to and not (context.view.is_folder(folder) or args.to.endswith(("/", os.sep))):
        return folder if folder.lower().endswith(".zip") else context.resolve(args.to + ".zip")
    if not context.view.bounds.contains(folder):  # the workspace itself is being packed
        folder = chosen[0].path
    name = chosen[0].name if len(chosen) == 1 else split_path(base)[1] or "archive"
    stem = split_extension(name)[0] if [entry.kind for entry in chosen] == ["file"] else name
    return unused_path(context.view, child(folder, legal_name(stem + ".zip")))


def _contents(chosen: list[Entry], hidden: bool, view: View) -> list[Entry]:
    """All that goes in. People delete what they have packed, so what stays out is said."""
    contents, waiting = [], chosen[::-1]
    while waiting:
        entry = waiting.pop()
        if entry.kind not in ("file", "folder") or entry.path in view.bounds.unwalked:
            why = tr("Not packed: it is not an ordinary file.", "일반 파일이 아니라서 뺐습니다.")
            view.notice("zip.left_out", "warning", why, entry.path)
            continue
        contents.append(entry)
        if entry.kind != "folder":
            continue
        inside = view.children(entry.path, hidden=True)
        if view.hides_secrets(entry.path):
            why = tr("Not packed: the keys or secrets in it.", "안에 든 키나 비밀 정보는 뺐습니다.")
            view.notice("zip.left_out", "warning", why, entry.path)
        for inner in sorted(inside, key=lambda inner: inner.name, reverse=True):
            if inner.name in CLUTTER:
                continue
            if hidden or not inner.is_hidden:
                waiting.append(inner)
            else:
                why = tr("Not packed: it is hidden.", "숨김 파일이라서 뺐습니다.")
                remedy = tr("--hidden packs it too.", "--hidden을 붙이면 함께 넣습니다.")
                view.notice("zip.left_out", "warning", why, inner.path, remedy)
    return contents


def explain(args: ZipArguments) -> str:
    args = _with_archive_first(args)
    what = in_words(args)
    where = place_in_words(args.to) if args.to else tr("a zip file", "zip 파일")
    return tr(
        f"Packs {what} into {where}", f"{josa(what, '을/를')} {josa(where, '으로/로')} 압축합니다"
    )


COMMANDS = (
    Command(
        name="zip",
        arguments=ZipArguments,
        summary=Text("Pack files or folders into a zip", "파일이나 폴더를 zip으로 압축합니다"),
        examples=("zip Contracts", "zip notes.zip report.txt todo.txt"),
        tasks=(Text("Pack files to send them", "파일을 압축하고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
