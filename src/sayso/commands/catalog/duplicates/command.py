import os
from collections.abc import Callable, Hashable
from typing import Annotated

from sayso.commands.catalog.duplicates.originals import original_first
from sayso.commands.common.listing import NAME, SIZE
from sayso.commands.common.paging import window
from sayso.commands.framework.change_text import trashed_text
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Limit, Offset, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select
from sayso.commands.selection.wording import in_words
from sayso.contract.blocks import (
    Column,
    Message,
    Table,
)
from sayso.contract.errors import from_os_error
from sayso.contract.language import Text, counted, size_text, tr
from sayso.contract.progress import track
from sayso.contract.screen import one_line
from sayso.workspace.changes import Trash
from sayso.workspace.entry import Entry
from sayso.workspace.names import nfc
from sayso.workspace.view import View

_COLUMNS = (Column(Text("Set", "묶음"), "count"), NAME, SIZE, Column(Text("Copy", "구분")))
_ORIGINAL, _EXTRA = Text("original", "원본"), Text("extra", "중복")
_HEAD_BYTES = 16 * 1024


class DuplicatesArguments(Selection, kw_only=True):
    trash: Annotated[bool, arg("Trash all but one of each", "하나만 남기고 휴지통으로")] = False
    limit: Limit = 50
    offset: Offset = 0


def run(args: DuplicatesArguments, context: Context) -> Result:
    view = context.view
    groups = _groups(select(args, context, look_inside=True, recursive=True), view)
    extras = [entry for group in groups for entry in group[1:]]
    wasted = sum(entry.size for entry in extras)
    shown, more = window(groups, args.limit, args.offset)
    lines, records, rows = [], [], []
    for number, group in enumerate(shown, args.offset + 1):
        kept, *others = (one_line(nfc(context.label(entry.path))) for entry in group)
        lines += [f"{kept} ({size_text(group[0].size)})", *(f"  = {name}" for name in others)]
        rows += [
            (
                number,
                nfc(context.label(e.path)),
                e.size,
                str(_ORIGINAL if e is group[0] else _EXTRA),
            )
            for e in group
        ]
        records += [
            {"set": number, "path": view.bounds.show(e.path), "size": e.size, "keep": e is group[0]}
            for e in group
        ]
    tally = tr(
        f"{counted(len(extras), 'extra copy', 'extra copies')}, {size_text(wasted)}",
        f"중복 파일 {len(extras):,}개, {size_text(wasted)}",
    )
    table = Table(Text("Duplicates", "중복 파일"), _COLUMNS, rows, "\n".join(lines))
    result = Result(
        blocks=[table, *more.blocks, Message(tally)],
        data={"entries": records, "total": len(groups), "extra": len(extras), "wasted": wasted},
        subjects=[entry.path for entry in extras],
        offers=more.offers,
    )
    if args.trash and extras:
        for group in groups:
            _stage_trashing(group, view)
        result.done = trashed_text(view.staged[-len(extras) :])
    return result


def _stage_trashing(group: list[Entry], view: View) -> None:
    kept, *extras = group
    view.source(kept)  # the plan is stale once the one that stays is not as it was
    shown = nfc(view.mention(kept.path))
    message = tr(f"The same as {shown}, which stays.", f"같은 내용으로 남는 파일: {shown}")
    for entry in extras:
        view.stage(Trash(entry.path))
        view.notice("duplicates.kept", "info", message, entry.path)


def _groups(entries: list[Entry], view: View) -> list[list[Entry]]:
    """Sets of equal files, the most wasteful first. Each starts with the likely original."""
    groups = [view.downloaded([entry for entry in entries if entry.kind == "file" and entry.size])]
    groups = _split(groups, lambda entry: entry.size)
    groups = _split(groups, lambda entry: _digest(entry, view, whole=False))
    groups = _split(groups, lambda e: e.size <= _HEAD_BYTES or _digest(e, view, whole=True))
    groups = [_separate_files(original_first(group)) for group in groups]
    groups = [group for group in groups if len(group) > 1]
    return sorted(groups, key=lambda group: (-group[0].size * (len(group) - 1), group[0].path))


def _separate_files(group: list[Entry]) -> list[Entry]:
    """A folder that is mounted twice shows one file under two paths. That is no copy."""
    files: dict[Hashable, Entry] = {}
    for entry in group:
        # Not `entry.status`: a listing on Windows gives no inode. Some disks have none.
        status = os.lstat(entry.path) if entry.origin == entry.path else None
        key = (status.st_dev, status.st_ino) if status and status.st_ino else entry.path
        files.setdefault(key, entry)
    return list(files.values())


def _split(groups: list[list[Entry]], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    parts: dict[tuple[int, Hashable], list[Entry]] = {}
    members = [(number, entry) for number, group in enumerate(groups) for entry in group]
    for number, entry in track(members, tr("Comparing", "비교하는 중")):
        parts.setdefault((number, key(entry)), []).append(entry)
    return [part for part in parts.values() if len(part) > 1]


def _digest(entry: Entry, view: View, *, whole: bool) -> str:
    """A file that cannot be read equals no other."""
    from hashlib import file_digest, sha256

    try:
        with open(view.source(entry, depend=False), "rb") as file:
            digest = file_digest(file, sha256) if whole else sha256(file.read(_HEAD_BYTES))
            return digest.hexdigest()
    except OSError as error:
        cause = from_os_error(error, entry.name)
        view.notice("path.unreadable", "warning", cause.message, entry.path)
        return entry.path


def explain(args: DuplicatesArguments) -> str:
    what = in_words(args, inside=True, deep=True)
    if args.trash:
        return tr(
            f"Among {what}, keeps one of each set with the same contents and trashes the rest",
            f"{what}에서 내용이 같은 파일은 하나만 남기고 휴지통으로 옮깁니다",
        )
    return tr(
        f"Among {what}, finds those with the same contents",
        f"{what}에서 내용이 같은 파일을 찾습니다",
    )


COMMANDS = (
    Command(
        name="duplicates",
        arguments=DuplicatesArguments,
        summary=Text(
            "Find files with the same contents, and trash the extra ones on request",
            "내용이 같은 파일을 찾고, 원하면 하나만 남깁니다",
        ),
        examples=("duplicates Downloads", "duplicates Downloads --trash --dry-run"),
        tasks=(Text("Find or remove duplicate files", "중복 파일을 찾거나 지우고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
        changing_options=("trash",),
    ),
)
