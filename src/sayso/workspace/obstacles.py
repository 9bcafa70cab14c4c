"""What can stand in the way of an undo, and the true reason why a file is not where it was left."""

from functools import cached_property
from typing import NamedTuple

from sayso.contract.errors import Refused
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.workspace import journal
from sayso.workspace.journal import Action
from sayso.workspace.names import lineage, split_path
from sayso.workspace.standing import standing_actions, stands
from sayso.workspace.view import View


class Obstructed(Refused):
    """What has happened to the real `path` since stands in the way of an undo.

    There is no `path` where undoing a later plan would not help.
    """

    rule_id = "undo.refused"
    path = ""


class Obstacle(NamedTuple):
    cause: Text
    forced: Text  # what --force does about it
    offer: Text  # the same, as something to choose

    def refusal(self, path: str, shown: str) -> Obstructed:
        message = f"{self.cause}: {shown}"
        error = Obstructed(
            tr(f"Nothing was reverted. {message}", f"되돌리지 않았습니다. {message}"),
            tr(f"Adding --force {self.forced}.", f"--force를 붙이면 {self.forced}."),
            location=shown,
            offers=[Offer(str(self.offer), values={"force": True})],
        )
        error.path = "" if self in (_RESTORED, _BACK, ABSENT) else path
        if self is ABSENT:
            connect = tr("Connect it and try again.", "연결한 뒤 다시 시도하세요.")
            error.suggestion = f"{connect} {error.suggestion}"
        return error


def _missing(en: str, ko: str) -> Obstacle:
    return Obstacle(
        Text(en, ko),
        Text("reverts the rest", "나머지만 되돌립니다"),
        Text("Revert the rest", "나머지만 되돌리기"),
    )


FILLED = Obstacle(
    Text("Something else has been put in this folder", "그 뒤에 다른 것이 들어온 폴더입니다"),
    Text("leaves the folder and reverts the rest", "이 폴더는 남기고 나머지를 되돌립니다"),
    Text("Leave the folder and revert the rest", "폴더는 남기고 나머지 되돌리기"),
)
EDITED = Obstacle(
    Text("It has been changed since", "그 뒤에 내용이 바뀌었습니다"),
    Text("sends it to the trash as it is now", "바뀐 상태 그대로 휴지통에 넣습니다"),
    Text("Send it to the trash as it is now", "바뀐 상태 그대로 휴지통에 넣기"),
)
TAKEN = Obstacle(
    Text("Something else is in its place now", "그 자리에 다른 것이 생겼습니다"),
    Text("keeps both", "둘 다 남깁니다"),
    Text("Keep both", "둘 다 남기기"),
)
ABSENT = Obstacle(
    Text("Its drive is not connected", "드라이브가 연결되어 있지 않습니다"),
    Text("reverts what is not on it", "그 드라이브 밖의 것만 되돌립니다"),
    Text("Revert what is not on that drive", "그 드라이브 밖의 것만 되돌리기"),
)
_RESTORED = _missing("It has been restored from the trash already", "이미 휴지통에서 되살렸습니다")
_BACK = _missing("It is back in its place already", "이미 제자리에 돌아와 있습니다")
_EMPTIED = _missing(
    "It was deleted from the trash, and cannot come back", "휴지통에서 삭제되어 되돌릴 수 없습니다"
)
_REMOVED = _missing("It has been put in the trash since", "그 뒤에 휴지통으로 옮겼습니다")
_NO_FOLDER = _missing(
    "Its folder was moved or deleted, or is on a drive that is not connected",
    "들어 있던 폴더가 옮겨졌거나 지워졌거나, 연결되지 않은 드라이브에 있습니다",
)
_ELSEWHERE = _missing(
    "It has been moved, renamed or deleted outside sayso",
    "sayso 밖에서 옮겼거나 이름을 바꿨거나 지웠습니다",
)


class Whereabouts:
    """What became of the things that the plan `entry` left somewhere."""

    def __init__(self, view: View, entry: journal.Entry) -> None:
        self._view = view
        self._entry = entry

    def of(self, action: Action) -> Obstacle:
        """Why nothing is where `action` left it."""
        view, path = self._view, action.after
        later = next((self._taken_later[p] for p in lineage(path) if p in self._taken_later), None)
        if view.bounds.is_trashed(path):
            return _RESTORED if later else _EMPTIED
        if later and later.kind == "trash":
            return _REMOVED
        if later:
            to = view.mention(later.after + path[len(later.before) :])
            return _missing(f"It has since become {to}", f"그 뒤에 바뀌었습니다 (→ {to})")
        if (home := view.entry(action.before)) and view.measure(home).stamp == action.stamp:
            return _BACK
        return _ELSEWHERE if view.is_folder(split_path(path)[0]) else _NO_FOLDER

    @cached_property
    def _taken_later(self) -> dict[str, Action]:
        """For each path, the first action of a later plan that took something from it."""
        return {
            action.before: action
            for plan in journal.entries("id > ? AND NOT is_undo", self._entry.id)
            if stands(plan)
            for action in reversed(standing_actions(plan))
            if action.kind in ("move", "trash")
        }
