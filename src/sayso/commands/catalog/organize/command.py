import time
from functools import cache
from typing import Annotated, Literal

from msgspec import structs

from sayso.commands.common.transfer import ConflictOption
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import outermost, select_some
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, counted, josa, tr
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import kind_label
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import child, is_within, legal_name, split_extension, split_path
from sayso.workspace.placing import Placer

_OTHER = Text("Other", "기타")
_DATE_FORMATS = {"month": "%Y-%m", "year": "%Y"}
_WAYS = {"kind": "종류", "extension": "확장자", "month": "월", "year": "연도"}


class OrganizeArguments(Selection, kw_only=True):
    by: Annotated[
        Literal["kind", "extension", "month", "year"], arg("What to sort by", "나눌 기준")
    ] = "kind"
    into: Annotated[
        str, arg("Where the folders go, if not beside the files", "분류 폴더를 만들 다른 위치")
    ] = ""
    on_conflict: ConflictOption = "refuse"


def run(args: OrganizeArguments, context: Context) -> Result:
    view = context.view
    entries = outermost(select_some(structs.replace(args, type=args.type or "files"), context))
    into = context.resolve(args.into, follow=True) if args.into else ""
    starts = context.folders_among(args.paths)

    @cache
    def home(folder: str, group: Text) -> str:
        """A folder that an earlier run made is used again, whichever language it was in."""
        base = into or next((start for start in starts if is_within(folder, start)), folder)
        if split_path(base)[1] in group:
            return base
        made = (view.occupant(child(base, name)) for name in (str(group), *group))
        return next((e.path for e in made if e and e.kind == "folder"), child(base, str(group)))

    moves = {}
    for entry in entries:
        folder = split_path(entry.path)[0]
        target = home(folder, _group(entry, args.by))
        if target == folder or is_within(target, entry.path):
            continue
        if reason := _reason_to_stay(entry):
            message = tr(f"Left in place: {reason}.", f"그대로 두었습니다: {reason}")
            view.notice("path.skipped", "info", message, entry.path)
        else:
            moves[entry.path] = child(target, entry.name)
    folders = sorted({split_path(target)[0] for target in moves.values()})
    for folder in folders:
        view.stage_folders(folder)
    moved = Placer(view, args.on_conflict).move_all(moves)
    if not moved:
        return Result(output=tr("There is nothing to sort.", "더 정리할 파일이 없습니다."))
    return Result(
        done=tr(
            f"Sorted {counted(moved, 'file')} into {counted(len(folders), 'folder')}.",
            f"파일 {moved:,}개를 폴더 {len(folders):,}개로 정리했습니다.",
        )
    )


def _reason_to_stay(entry: Entry) -> str:
    """Shortcuts belong where they were put. Downloads and open documents would break."""
    name = entry.name.lower()
    if entry.kind == "link" or name.endswith((".lnk", ".url")):
        return tr("a shortcut", "바로 가기")
    if name.endswith((".crdownload", ".part", ".download")):
        return tr("an unfinished download", "다 내려받지 않은 파일")
    if is_owner_file(name):
        return tr("Office's mark that a document is open", "문서가 열려 있다는 Office의 표시")
    return ""


def _group(entry: Entry, by: str) -> Text:
    if by in _DATE_FORMATS:
        name = time.strftime(_DATE_FORMATS[by], time.localtime(max(entry.modified, 0)))
        return Text(name, name)
    extension = split_extension(entry.name)[1][1:].lower()
    if by == "kind":
        return kind_label(extension.rpartition(".")[2]) or _OTHER
    name = legal_name(extension)  # Windows reserves `aux` and `prn`
    return Text(name, name) if name else _OTHER


def explain(args: OrganizeArguments) -> str:
    what, place = in_words(args, inside=True), place_in_words(args.into)
    where = tr(f", in {place}", f"{place} 안의 ") if args.into else ""
    return tr(
        f"Sorts {what} into folders by {args.by}{where}",
        f"{josa(what, '을/를')} {where}{_WAYS[args.by]}별 폴더로 정리합니다",
    )


COMMANDS = (
    Command(
        name="organize",
        arguments=OrganizeArguments,
        summary=Text(
            "Sort files into folders by kind, extension, month or year",
            "파일을 종류, 확장자, 월, 연도별 폴더로 정리합니다",
        ),
        examples=("organize Downloads --dry-run", "organize Pictures --by month"),
        tasks=(Text("Tidy a folder", "어질러진 폴더를 정리하고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
