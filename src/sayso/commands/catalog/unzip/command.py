from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import structs

from sayso.commands.common.transfer import ConflictOption
from sayso.commands.framework.change_text import amount
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select_some
from sayso.commands.selection.wording import in_words, listed, place_in_words
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.workspace.changes import Write
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, legal_name, nfc, split_extension, split_path
from sayso.workspace.placing import Placer, unused_path
from sayso.workspace.view import View

if TYPE_CHECKING:
    from sayso.documents.archives import Archive


class UnzipArguments(Selection, kw_only=True):
    to: Annotated[
        str,
        arg(
            "The folder to unpack into; by default a new one",
            "풀어 놓을 폴더 (기본: 새 폴더)",
            "-d",
        ),
    ] = ""
    encoding: Annotated[
        Literal["utf-8", "cp949", "cp932", "gb18030", "cp950", "cp850", "cp852", "cp866"] | None,
        arg(
            "The encoding of the names, if they come out garbled",
            "이름이 깨져 나올 때 지정하는 인코딩",
        ),
    ] = None
    on_conflict: ConflictOption = "refuse"


def run(args: UnzipArguments, context: Context) -> Result:
    from sayso.documents.archives import Archive

    view, first = context.view, len(context.view.staged)
    placer, places = Placer(view, args.on_conflict), []
    guesses: list[Finding] = []
    for entry in _archives(args, context):
        archive = Archive(context.source(entry), args.encoding or "")
        view.on_close(archive.close)
        if not args.encoding and archive.encoding not in ("utf-8", "cp949"):
            guesses.append(_guessed(archive, context.label(entry.path)))
        if args.to:
            folder = context.resolve(args.to, follow=True)
        else:
            name = legal_name(nfc(split_extension(entry.name)[0]))
            folder = unused_path(view, child(split_path(entry.path)[0], name))
            archive.drop_top_folder(name)
        _stage(archive, folder, placer, view)
        places.append(context.label(folder))
    what = amount(item for item in view.staged[first:] if isinstance(item.change, Write))
    where = listed([*dict.fromkeys(places)])
    as_korean = Offer(
        tr("Read the names as Korean", "이름을 한국어로 읽기"), "", {"encoding": "cp949"}
    )
    return Result(
        done=tr(f"Unpacked {what} into {where}.", f"압축을 풀었습니다: {what} → {where}"),
        findings=guesses,
        offers=[as_korean] if guesses else [],
    )


def _guessed(archive: "Archive", label: str) -> Finding:
    """A few letters may fit several code pages, and only a person can tell."""
    names = (part for member in archive.members for part in member.parts if not part.isascii())
    sample = next(names, "")
    message = tr(
        f"The archive does not state its names' encoding. Read as {archive.encoding}: {sample}",
        f"이름의 인코딩이 적혀 있지 않아 {archive.encoding}로 읽었습니다: {sample}",
    )
    remedy = tr(
        "If that is garbled, give --encoding, such as cp949 for Korean.",
        "깨져 보이면 --encoding을 지정하세요 (한국어는 cp949).",
    )
    return Finding("unzip.encoding", "info", message, label, suggestion=remedy)


def _archives(args: UnzipArguments, context: Context) -> list[Entry]:
    """A folder or a filter stands for the zips in it, although Office files are zips too."""
    entries = select_some(args, context)
    if args.kind or not (args.filters or any(entry.kind == "folder" for entry in entries)):
        return entries
    return select_some(structs.replace(args, kind=["zip"]), context)


def _stage(archive: "Archive", top: str, placer: Placer, view: View) -> None:
    view.stage_folders(top)
    # Two members of one name are no conflict of the user's making, so both are kept.
    taken, twins = set(), Placer(view, "keep-both")
    for member in track(archive.members, tr("Planning", "계획하는 중")):
        path, parts = top, tuple(map(legal_name, member.parts))
        for part in parts:
            path = child(path, view.stored_name(path, part) or part)
        if member.kind == "link":
            why = tr("Not unpacked: it is a link.", "링크라서 풀지 않았습니다.")
            view.notice("unzip.left_out", "warning", why, path)
            continue
        if parts != member.parts:
            why = tr(
                "Renamed, to be legal on Windows.", "Windows에서 쓸 수 있게 이름을 바꿨습니다."
            )
            view.notice("unzip.renamed", "info", why, path)
        view.stage_folders(path if member.kind == "folder" else split_path(path)[0])
        if member.kind == "file" and (free := (twins if path in taken else placer).place(path)):
            produce = partial(archive.extract, member)
            size, runs = member.info.file_size, bool(member.info.external_attr >> 16 & 0o100)
            view.stage(Write(free, produce, size, modified=member.modified, executable=runs))
            taken.add(path)


def explain(args: UnzipArguments) -> str:
    what = in_words(args)
    where = place_in_words(args.to) if args.to else tr("a new folder", "새 폴더")
    return tr(f"Unpacks {what} into {where}", f"{what}의 압축을 {where}에 풉니다")


COMMANDS = (
    Command(
        name="unzip",
        arguments=UnzipArguments,
        summary=Text(
            "Unpack a zip, with Korean names readable", "한글 이름이 깨지지 않게 zip을 풉니다"
        ),
        examples=("unzip Downloads/templates.zip", "unzip Downloads/templates.zip --to Desktop"),
        tasks=(Text("Unpack a zip", "압축을 풀고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
