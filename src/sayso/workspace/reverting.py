"""Undo: a plan from the journal, staged backwards as ordinary changes."""

import os
from typing import NamedTuple

from sayso.contract.errors import Refused
from sayso.contract.language import Text, tr
from sayso.contract.progress import track
from sayso.workspace import journal
from sayso.workspace.changes import Move, Trash
from sayso.workspace.journal import Action
from sayso.workspace.names import split_path
from sayso.workspace.placing import unused_path
from sayso.workspace.view import View


class Obstructed(Refused):
    """What has happened to the real `path` since stands in the way of an undo."""

    rule_id = "undo.refused"
    path = ""


class _Obstacle(NamedTuple):
    cause: Text
    forced: Text  # what --force does about it


_GONE = _Obstacle(
    Text("It is gone, and cannot come back", "없어져서 되돌릴 수 없습니다"),
    Text("reverts the rest", "나머지만 되돌립니다"),
)
_FILLED = _Obstacle(
    Text("Something else has been put in this folder", "그 뒤에 다른 것이 들어온 폴더입니다"),
    Text("leaves the folder and reverts the rest", "이 폴더는 남기고 나머지를 되돌립니다"),
)
_EDITED = _Obstacle(
    Text("It has been changed since", "그 뒤에 내용이 바뀌었습니다"),
    Text("sends it to the trash as it is now", "바뀐 상태 그대로 휴지통에 넣습니다"),
)
_TAKEN = _Obstacle(
    Text("Something else is in its place now", "그 자리에 다른 것이 생겼습니다"),
    Text("keeps both", "둘 다 남깁니다"),
)


def stage_reversal(view: View, entry: journal.Entry, *, force: bool) -> None:
    """Stage the reverse of `entry`. Without `force`, all of it or nothing."""
    with view.restoring():
        for action in track(_standing_actions(entry)[::-1], tr("Planning", "계획하는 중")):
            _reverse(view, action, force)
    view.reverted.append(entry.id)


def _standing_actions(entry: journal.Entry) -> list[Action]:
    """What `entry` did and is still in effect, after any broken-off attempt to revert it."""
    where = "reverted_by IS NULL AND (id = ?1 OR reverts IN (?1, ?2))"
    related = journal.entries(where, entry.id, entry.reverts)
    standing: list[Action] = []
    for plan in reversed(list(related)):
        for action in journal.done_actions(plan.id):
            if plan.reverts == entry.id and standing and _cancels(action, standing[-1]):
                standing.pop()
            else:
                standing.append(action)
    return standing


def _cancels(action: Action, earlier: Action) -> bool:
    return action.path == (earlier.to or earlier.path) and (
        action.kind == "trash" or action.to == earlier.path
    )


def _reverse(view: View, action: Action, force: bool) -> None:
    before, now = os.fsdecode(action.path), os.fsdecode(action.to or action.path)
    restored = action.kind == "move" and view.bounds.is_trashed(before)
    appeared = restored or action.kind in ("mkdir", "write", "copy")
    entry = view.entry(now)
    if entry is None:
        if not appeared:
            _obstacle(view, _GONE, before if action.kind == "trash" else now, force)
        return
    edited = action.kind != "trash" and view.measure(entry).stamp != action.stamp
    if edited and action.kind == "mkdir":
        _obstacle(view, _FILLED, now, force)
    elif appeared:
        if edited:
            _obstacle(view, _EDITED, now, force)
        view.stage(Trash(now, before if restored else ""))
    else:
        _move_back(view, now, before, force)
        if edited:
            message = tr(
                "It goes back with its later edits.", "나중에 고친 내용 그대로 돌아갑니다."
            )
            view.notice("undo.edited", "info", message, before)


def _move_back(view: View, now: str, before: str, force: bool) -> None:
    occupant = view.occupant(before)
    if occupant and occupant.path != now:
        _obstacle(view, _TAKEN, before, force)
        before = unused_path(view, before)
    view.stage_folders(split_path(before)[0])
    view.stage(Move(now, before))


def _obstacle(view: View, obstacle: _Obstacle, path: str, force: bool) -> None:
    shown = view.mention(path)
    message = f"{obstacle.cause}: {shown}"
    if not force:
        error = Obstructed(
            tr(f"Nothing was reverted. {message}", f"되돌리지 않았습니다. {message}"),
            tr(f"Adding --force {obstacle.forced}.", f"--force를 붙이면 {obstacle.forced}."),
            location=shown,
        )
        error.path = path
        raise error
    view.notice("undo.forced", "warning", message, path)
