import os
from collections import Counter
from functools import partial
from typing import Annotated

from msgspec import structs

from sayso.commands.common.transfer import ConflictOption, names_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.omitting import omitted_paths, without_omitted
from sayso.commands.selection.select import outermost, select_some
from sayso.commands.selection.wording import in_words, listed, place_in_words
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, josa, tr
from sayso.contract.offers import Offer
from sayso.workspace.changes import Write
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.names import child, folded, legal_name, split_extension, split_path
from sayso.workspace.placing import OnConflict, Placer
from sayso.workspace.view import View


class ZipArguments(Selection, kw_only=True):
    to: Annotated[
        str, arg("The archive, or a folder for it", "만들 압축 파일 또는 그것을 둘 폴더", "-o")
    ] = ""
    each: Annotated[bool, arg("An archive for each, named after it", "하나씩 따로 압축")] = False
    on_conflict: ConflictOption = "refuse"


def run(args: ZipArguments, context: Context) -> Result:
    args, view = _with_archive_first(args), context.view
    chosen = outermost(select_some(args, context))
    if args.each:
        archives = _one_for_each(chosen, args, context)
    else:
        archives = [(_archive_path(args, chosen, context), chosen)]
    is_named = bool(args.to) and not args.each and not names_folder(args.to, context)
    paths: list[str] = []
    files, offers, omitted = 0, [], omitted_paths(args, context)
    for wanted, things in archives:
        contents, has_hidden = _contents(things, args.hidden, view)
        contents = without_omitted(contents, omitted)
        if has_hidden:
            offers = [
                Offer(tr("Pack hidden files too", "숨김 파일도 넣기"), values={"hidden": True})
            ]
        if is_named:
            contents = [entry for entry in contents if entry.path != wanted]
            if not contents:  # or it would be replaced by an empty archive
                why = tr(
                    "Not packed: it is the archive itself.", "만들 압축 파일 자신이라서 뺐습니다."
                )
                view.notice("path.skipped", "info", why, wanted)
                continue
        # A name that sayso chose steps aside, and never replaces what this step packs or makes.
        is_own = wanted in paths or any(entry.path == wanted for entry in contents)
        steps_aside = is_own or (args.on_conflict == "refuse" and not is_named)
        if path := _stage(
            wanted, contents, _base(things), "keep-both" if steps_aside else args.on_conflict, view
        ):
            paths.append(path)
            files += sum(entry.kind == "file" for entry in contents)
    if not paths:
        return Result(output=tr("No archive is made.", "만들 압축 파일이 없습니다."))
    names = listed([context.label(path) for path in paths])
    return Result(
        done=tr(
            f"Packed {counted(files, 'file')} into {names}.",
            f"파일 {files:,}개를 압축했습니다: {names}",
        ),
        subjects=paths,
        offers=offers,
    )


def _stage(
    wanted: str, contents: list[Entry], base: str, on_conflict: OnConflict, view: View
) -> str | None:
    """Stage one archive and say where, unless it is skipped."""
    from sayso.documents.archives import Packed, pack

    members = [
        Packed(
            entry.path[len(base) :].lstrip(os.sep).replace(os.sep, "/"),
            view.source(entry) if entry.kind == "file" else None,
            entry.size,
            entry.modified,
        )
        for entry in contents
    ]
    view.stage_folders(split_path(wanted)[0])
    old = view.entry(wanted)
    replace = on_conflict == "replace" and old is not None and old.kind == "file"
    if path := wanted if replace else Placer(view, on_conflict).place(wanted):
        size, sources = sum(m.size for m in members), [m.source for m in members if m.source]
        view.stage(
            Write(path, partial(pack, members), size, replace, sources=sources, may_shrink=True)
        )
    return path


def _base(things: list[Entry]) -> str:
    """The folder that the names in an archive start from."""
    return os.path.commonpath([split_path(entry.path)[0] for entry in things])


def _one_for_each(
    chosen: list[Entry], args: ZipArguments, context: Context
) -> list[tuple[str, list[Entry]]]:
    """Where `a.doc` and `a.pdf` would both make `a.zip`, they keep their extensions."""
    if args.to.lower().endswith(".zip") and not names_folder(args.to, context):
        raise UsageError(
            tr(
                f"Separate archives go into a folder, and {args.to} is the name of a file.",
                f"따로 만든 압축 파일은 폴더에 둡니다. 파일 이름으로 보입니다: {args.to}",
            ),
            tr("Give --to a folder, or leave out --each.", "--to에 폴더를 쓰거나 --each를 빼세요."),
            offers=[
                Offer(tr("Put each beside its source", "각각 원본 옆에 두기"), values={"to": ""}),
                Offer(tr("Make one archive", "하나로 압축하기"), values={"each": False}),
            ],
        )
    into = context.resolve(args.to, follow=True) if args.to else ""
    things = []
    for entry in chosen:
        if entry.kind == "file" and entry.name.lower().endswith(".zip"):
            why = tr("Not packed: it is a zip already.", "이미 zip 파일이라서 뺐습니다.")
            context.view.notice("path.skipped", "info", why, entry.path)
        elif entry.kind not in ("file", "folder"):
            _contents([entry], args.hidden, context.view)  # for its warning
        elif entry.path != into or len(chosen) == 1:
            things.append(entry)
    folders = [into or _beside([entry], context) for entry in things]
    stems = [child(folder, _stem(entry)) for folder, entry in zip(folders, things, strict=True)]
    uses = Counter(map(folded, stems))
    return [
        (_zip_in(folder, _stem(entry) if uses[folded(stem)] == 1 else entry.name), [entry])
        for folder, stem, entry in zip(folders, stems, things, strict=True)
    ]


def _with_archive_first(args: ZipArguments) -> ZipArguments:
    """`zip out.zip a b`, as other programs have it."""
    zips = [path.lower().endswith(".zip") and not is_glob(path) for path in args.paths]
    if args.to or args.each or zips[:1] != [True] or (all(zips) and not args.filters):
        return args
    return structs.replace(args, to=args.paths[0], paths=args.paths[1:])


def _archive_path(args: ZipArguments, chosen: list[Entry], context: Context) -> str:
    place = context.resolve(args.to, follow=True) if args.to else _beside(chosen, context)
    if args.to and not names_folder(args.to, context):
        return place if place.lower().endswith(".zip") else context.resolve(args.to + ".zip")
    stem = _stem(chosen[0]) if len(chosen) == 1 else split_path(_base(chosen))[1] or "archive"
    return _zip_in(place, stem)


def _beside(things: list[Entry], context: Context) -> str:
    """The workspace itself has nothing beside it, so its archive goes inside."""
    base = _base(things)
    return base if context.view.bounds.contains(base) else things[0].path


def _stem(entry: Entry) -> str:
    return split_extension(entry.name)[0] if entry.kind == "file" else entry.name


def _zip_in(folder: str, stem: str) -> str:
    return child(folder, legal_name(stem + ".zip"))


def _contents(chosen: list[Entry], hidden: bool, view: View) -> tuple[list[Entry], bool]:
    """All that goes in, and whether something hidden does not.

    People delete what they have packed, so what stays out is said.
    """
    has_hidden = False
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
            if inner.is_clutter:
                continue
            if hidden or not inner.is_hidden:
                waiting.append(inner)
            else:
                why = tr("Not packed: it is hidden.", "숨김 파일이라서 뺐습니다.")
                remedy = tr("--hidden packs it too.", "--hidden을 붙이면 함께 넣습니다.")
                view.notice("zip.left_out", "warning", why, inner.path, remedy)
                has_hidden = True
    return contents, has_hidden


def explain(args: ZipArguments) -> str:
    args = _with_archive_first(args)
    what = in_words(args)
    if args.each:
        place = place_in_words(args.to)
        where = tr(f", in {place}", f" {place}에") if args.to else ""
        return tr(
            f"Packs {what}, each into a zip of its own{where}",
            f"{josa(what, '을/를')}{where} 하나씩 따로 압축합니다",
        )
    where = place_in_words(args.to) if args.to else tr("a zip file", "zip 파일")
    return tr(
        f"Packs {what} into {where}", f"{josa(what, '을/를')} {josa(where, '으로/로')} 압축합니다"
    )


COMMANDS = (
    Command(
        name="zip",
        arguments=ZipArguments,
        summary=Text("Pack files or folders into a zip", "파일이나 폴더를 zip으로 압축합니다"),
        examples=(
            "zip Contracts",
            "zip notes.zip report.txt todo.txt",
            "zip Contracts Specs --each",
        ),
        tasks=(Text("Pack files to send them", "파일을 압축하고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
