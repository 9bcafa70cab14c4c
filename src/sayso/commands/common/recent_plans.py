"""The plans that ran lately in a workspace, each as a routine would keep it.

They hold the user's words, so they are private, go after a day, and go with `history clear`.
"""

import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from sayso.contract.language import Text
from sayso.contract.state import private_folder, state_folder

KEPT_SECONDS = 86_400
_MOST = 100


class RecentPlan(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str
    time: float
    title: str
    text: str = ""  # as a routine's file
    obstacle: Text | None = None  # why it has no `text`
    after: str = ""  # the id of the plan whose results it took
    entry: int = 0  # in the journal, if it changed files
    only_looks: bool = False
    is_frozen: bool = False  # it keeps names or dates that its words did not spell out
    is_draft: bool = False  # it has not run: it was asked for on a schedule


def _file(scope: str) -> Path:
    return Path(state_folder(), "recent", sha256(os.fsencode(scope)).hexdigest()[:32])


def recent_plans(scope: str) -> list[RecentPlan]:
    """Oldest first."""
    with suppress(OSError, msgspec.DecodeError):
        plans = msgspec.json.decode(_file(scope).read_bytes(), type=list[RecentPlan])
        return [plan for plan in plans if time.time() - plan.time < KEPT_SECONDS]
    return []


def remember(scope: str, plan: RecentPlan) -> None:
    """If that fails the earlier plans go too, or one of them would pass for the last."""
    file = _file(scope)
    fresh = file.with_suffix(f".{plan.id}")
    try:
        private_folder(state_folder())
        private_folder(str(file.parent))
        fresh.touch(mode=0o600)
        fresh.write_bytes(msgspec.json.encode([*recent_plans(scope), plan][-_MOST:]))
        fresh.replace(file)
    except (OSError, UnicodeError):
        forget_recent(scope)
    with suppress(OSError):
        for other in set(file.parent.iterdir()) - {file}:
            if other == fresh or time.time() - other.stat().st_mtime > KEPT_SECONDS:
                other.unlink()


def forget_recent(scope: str) -> None:
    with suppress(OSError):
        _file(scope).unlink()
