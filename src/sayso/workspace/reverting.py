"""Undo: a plan from the journal, staged backwards as ordinary changes."""

import os

from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.workspace import journal
from sayso.workspace.changes import Move, Trash
from sayso.workspace.journal import Action
from sayso.workspace.names import split_path
from sayso.workspace.placing import unused_path
from sayso.workspace.view import View


def stage_reversal(view: View, entry: journal.Entry, *, force: bool) -> list[Finding]:
    """Stage the reverse of `entry`. Without `force`, all of it or nothing."""
    findings = []
    view.restoring = True
    try:
        for action in reversed(_standing_actions(entry)):
            if finding := _reverse(view, action, force):
                findings.append(finding)
    finally:
        view.restoring = False
    return findings


def _standing_actions(entry: journal.Entry) -> list[Action]:
    """What `entry` did and is still in effect, after any broken-off attempt to revert it."""
    related = journal.entries("id = ?1 OR reverts IN (?1, ?2)", entry.id, entry.reverts)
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


def _reverse(view: View, action: Action, force: bool) -> Finding | None:
    before, now = os.fsdecode(action.path), os.fsdecode(action.to or action.path)
    appeared = action.kind in ("mkdir", "write", "copy") or (
        action.kind == "move" and view.bounds.is_trashed(before)
    )
    entry = view.entry(now)
    if entry is None:
        if appeared:
            return None
        shown = view.bounds.show(before)
        gone = tr(
            f"It is gone, and cannot come back: {shown}", f"없어져서 되돌릴 수 없습니다: {shown}"
        )
        return _obstacle(gone, shown, force, tr("reverts the rest", "나머지만 되돌립니다"))
    edited = action.kind != "trash" and view.measure(entry)[2] != action.stamp
    if appeared:
        finding = _edit_at_stake(view.bounds.show(now), force) if edited else None
        view.stage(Trash(now))
        return finding
    return _move_back(view, now, before, force) or (
        _edit_kept(view.bounds.show(before)) if edited else None
    )


def _move_back(view: View, now: str, before: str, force: bool) -> Finding | None:
    finding = None
    occupant = view.occupant(before)
    if occupant and occupant.path != now:
        shown = view.bounds.show(before)
        taken = tr(f"Something else is now at {shown}", f"그 자리에 다른 것이 생겼습니다: {shown}")
        finding = _obstacle(taken, shown, force, tr("keeps both", "둘 다 남깁니다"))
        before = unused_path(view, before)
    view.stage_folders(split_path(before)[0])
    view.stage(Move(now, before))
    return finding


def _edit_at_stake(shown: str, force: bool) -> Finding:
    message = tr(f"It has been changed since: {shown}", f"그 뒤에 내용이 바뀌었습니다: {shown}")
    remedy = tr("sends it to the trash as it is now", "바뀐 상태 그대로 휴지통에 넣습니다")
    return _obstacle(message, shown, force, remedy)


def _edit_kept(shown: str) -> Finding:
    message = tr(
        f"It was edited since, and goes back with the edit: {shown}",
        f"그 뒤에 수정된 내용을 그대로 가지고 돌아갑니다: {shown}",
    )
    return Finding("undo.edited", "info", message, shown)


def _obstacle(message: str, shown: str, force: bool, remedy: str) -> Finding:
    if force:
        return Finding("undo.forced", "warning", message, shown)
    raise Refused(
        tr(f"Nothing was reverted. {message}", f"되돌리지 않았습니다. {message}"),
        tr(f"Adding --force {remedy}.", f"--force를 붙이면 {remedy}."),
        location=shown,
        rule_id="undo.refused",
    )
