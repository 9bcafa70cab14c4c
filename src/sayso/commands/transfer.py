"""What `mv` and `cp` share: where each thing lands."""

import os
from typing import Annotated

from sayso.commands.context import Context
from sayso.commands.declaration import Result, arg
from sayso.commands.effects import amount
from sayso.commands.selection import Selection, outermost, select_some
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.workspace.changes import Copy, Move
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.names import child, is_within, nfc, split_extension, split_path
from sayso.workspace.placing import OnConflict, Placer

ConflictOption = Annotated[
    OnConflict, arg("What to do when the name is taken", "같은 이름이 이미 있을 때 할 일")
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
    in_bulk = len(sources) > 1 or bool(args.filters) or any(map(is_glob, args.paths))
    target = context.resolve(args.to, follow=True)
    respelled = not in_bulk and target == sources[0].path and change is Move
    into = (view.is_folder(target) or in_bulk or args.to.endswith(("/", os.sep))) and not respelled
    if into:
        _check_folder_name(target, args, context)
        if in_bulk:
            sources = [source for source in sources if not _is_there(source, target)]
    elif respelled:
        target = child(split_path(target)[0], nfc(os.path.basename(args.to.rstrip("/"))))
    else:
        target = context.resolve(args.to)
    view.stage_folders(target if into else split_path(target)[0])
    placer, first = Placer(view, args.on_conflict), len(view.staged)
    for source in outermost(sources):
        wanted = child(target, source.name) if into else target
        if wanted == source.path and change is Move:
            continue
        if free := placer.place(wanted, source.path):
            view.stage(change(source.path, free))
    staged = [item for item in view.staged[first:] if isinstance(item.change, change)]
    if not staged and not placer.skipped:
        return Result(output=tr("It is already there.", "이미 그 위치에 있습니다."))
    what, where = amount(staged), context.label(target)
    done = (
        tr(f"Moved {what} to {where}.", f"옮겼습니다: {what} → {where}")
        if change is Move
        else tr(f"Copied {what} to {where}.", f"복사했습니다: {what} → {where}")
    )
    return Result(done=done, findings=skipped_findings(placer, context))


def skipped_findings(placer: Placer, context: Context) -> list[Finding]:
    message = tr("Skipped: the name is taken.", "같은 이름이 있어 건너뛰었습니다.")
    return [Finding("path.skipped", "info", message, context.label(p)) for p in placer.skipped]


def _is_there(source: Entry, folder: str) -> bool:
    """In `mv * docs`, `docs` itself and what it holds stay where they are."""
    return is_within(source.path, folder)


def _check_folder_name(target: str, args: TransferArguments, context: Context) -> None:
    looks_like_file = split_extension(split_path(target)[1])[1] and not args.to.endswith("/")
    if looks_like_file and not context.view.is_folder(target):
        raise Refused(
            tr(
                f"A selection goes into a folder, and {args.to} is the name of a file.",
                f"여러 파일은 폴더로만 보낼 수 있습니다. 파일 이름으로 보입니다: {args.to}",
            ),
            tr("For a folder of that name, end it with /.", "폴더 이름이라면 끝에 /를 붙이세요."),
        )
