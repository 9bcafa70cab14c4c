"""Staged changes as people and reports see them."""

from collections.abc import Iterable
from typing import Any

from sayso.contract.language import Text, counted, size_text, tr
from sayso.contract.screen import one_line
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Copy, Move, Staged, Write
from sayso.workspace.names import split_path

_FATES = {
    "mkdir": Text("created", "생성"),
    "write": Text("written", "새로 작성"),
    "replace": Text("rewritten, the old kept for undo", "고쳐 씀 (이전 내용은 보관)"),
    "move": Text("moved", "이동"),
    "rename": Text("renamed", "이름 바꿈"),
    "copy": Text("copied", "복사"),
    "trash": Text("to the trash", "휴지통으로"),
}
_SIGNS = {"replace": "~", "move": ">", "rename": ">", "trash": "-"}


def is_renaming(item: Staged) -> bool:
    change = item.change
    return isinstance(change, Move) and split_path(change.path)[0] == split_path(change.to)[0]


def _fate(item: Staged) -> str:
    if is_renaming(item):
        return "rename"
    return "replace" if isinstance(item.change, Write) and item.stamp else item.change.kind


def amount(staged: Iterable[Staged]) -> str:
    """`1 folder, 3 files, 12 MB`. Files inside the folders count."""
    folders = files = size = 0
    for item in staged:
        folders, files, size = folders + item.is_folder, files + item.files, size + item.size
    parts = [tr(counted(folders, "folder"), f"폴더 {folders:,}개")] if folders else []
    if files or not folders:
        parts += [tr(counted(files, "file"), f"파일 {files:,}개"), size_text(size)]
    return ", ".join(parts)


def trashed_text(staged: Iterable[Staged]) -> str:
    what = amount(staged)
    return tr(
        f"Moved to sayso's trash: {what}. `undo` brings it back.",
        f"sayso 휴지통으로 옮겼습니다: {what}. `undo`로 되돌릴 수 있습니다.",
    )


def effect_lines(staged: list[Staged]) -> list[str]:
    """One line for each fate: `3 files, 12 MB, to the trash`."""
    groups: dict[str, list[Staged]] = {}
    for item in staged:
        groups.setdefault(_fate(item), []).append(item)
    return [f"{amount(items)}, {_FATES[fate]}" for fate, items in groups.items()]


def change_line(item: Staged, bounds: Bounds) -> str:
    change, sign = item.change, _SIGNS.get(_fate(item), "+")
    line = f"{sign} {bounds.show(change.path)}{'/' if item.is_folder else ''}"
    if isinstance(change, Move | Copy):
        line += f" → {bounds.show(change.to)}"
    return one_line(line)


def change_records(staged: Iterable[Staged], bounds: Bounds) -> list[dict[str, Any]]:
    records = []
    for item in staged:
        change = item.change
        record: dict[str, Any] = {"kind": change.kind, "path": bounds.show(change.path)}
        if isinstance(change, Move | Copy):
            record["to"] = bounds.show(change.to)
        elif item.stamp and isinstance(change, Write):
            record["replaces"] = True
        records.append(record)
    return records
