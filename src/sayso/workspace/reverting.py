"""Undo: a plan from the journal, staged backwards as ordinary changes."""

from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.workspace import journal, obstacles
from sayso.workspace.changes import Move, Trash
from sayso.workspace.journal import Action
from sayso.workspace.names import is_within, split_path
from sayso.workspace.obstacles import Obstacle, Whereabouts
from sayso.workspace.placing import unused_path
from sayso.workspace.standing import ANY_STAMP, standing_actions
from sayso.workspace.view import View


def stage_reversal(
    view: View, entry: journal.Entry, *, force: bool, part: list[Action] | None = None
) -> None:
    """Stage the reverse of `entry`, or of a `part` of it. Without `force`, all that or nothing."""
    reversal = _Reversal(view, entry, force)
    actions = standing_actions(entry) if part is None else part
    first = len(view.staged)
    with view.restoring():
        for action in track(actions[::-1], tr("Planning", "계획하는 중")):
            reversal.reverse(action)
    # What is on an absent drive can be undone later, unless it is all that the user passes over.
    in_part = part is not None or (reversal.is_waiting and len(view.staged) > first)
    (view.reverted_in_part if in_part else view.reverted).append(entry.id)


class _Reversal:
    def __init__(self, view: View, entry: journal.Entry, force: bool) -> None:
        self._view = view
        self._force = force
        self._whereabouts = Whereabouts(view, entry)
        self._absent = entry.absent_volumes()
        self.is_waiting = False  # for an absent drive

    def reverse(self, action: Action) -> None:
        view, before, now = self._view, action.before, action.after
        for mount in self._absent:
            if is_within(now, mount) or (action.kind != "copy" and is_within(before, mount)):
                self.is_waiting = True
                self._meet(obstacles.ABSENT, mount)
                return
        restored = action.kind == "move" and view.bounds.is_trashed(before)
        appeared = restored or action.kind in ("mkdir", "write", "copy")
        entry = view.entry(now)
        if entry is None:
            if not appeared:
                known_as = before if view.bounds.is_trashed(now) else now
                self._meet(self._whereabouts.of(action), known_as)
            return
        is_checked = action.kind != "trash" and action.stamp != ANY_STAMP
        edited = is_checked and view.measure(entry).stamp != action.stamp
        if edited and action.kind == "mkdir":
            self._meet(obstacles.FILLED, now)
        elif appeared:
            if edited:
                self._meet(obstacles.EDITED, now)
            view.stage(Trash(now, before if restored else ""))
        elif now != before:
            self._move_back(now, before)
            if edited:
                message = tr(
                    "It goes back with its later edits.", "나중에 고친 내용 그대로 돌아갑니다."
                )
                view.notice("undo.edited", "info", message, before)

    def _move_back(self, now: str, before: str) -> None:
        view = self._view
        occupant = view.occupant(before)
        if occupant and occupant.path != now:
            self._meet(obstacles.TAKEN, before)
            before = unused_path(view, before)
        view.stage_folders(split_path(before)[0])
        view.stage(Move(now, before))

    def _meet(self, obstacle: Obstacle, path: str) -> None:
        shown = self._view.mention(path)
        if not self._force:
            raise obstacle.refusal(path, shown)
        self._view.notice("undo.forced", "warning", f"{obstacle.cause}: {shown}", path)
