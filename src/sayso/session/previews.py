"""Plans that were shown and wait for a say-so, perhaps from another process."""

import os
import time

import msgspec

from sayso.commands.framework.doors import Door
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.contract.errors import Failure, Stale
from sayso.contract.language import Language, tr
from sayso.planning.reading import Planner
from sayso.workspace import reserve
from sayso.workspace.store import database
from sayso.workspace.upkeep import PREVIEW_SECONDS
from sayso.workspace.view import View

_MOST_STAMPS = 2_000


class Facts(msgspec.Struct):
    """`digest` differs when a change, or a file that the plan moves, removes or reads, differs."""

    digest: str = ""
    stamps: dict[bytes, str] = {}  # of those files, to name the one; not kept for a huge plan

    def changed_in(self, now: "Facts") -> str | None:
        """The real path of a file that differs, where that can be told."""
        if not (self.stamps and now.stamps):
            return None
        differing = self.stamps.items() ^ now.stamps.items()
        return os.fsdecode(min(differing)[0]) if differing else None


class Preview(msgspec.Struct):
    root: bytes  # empty when unconfined
    cwd: bytes
    owner: Door  # the front door that showed it
    door: Door  # the one whose rules its steps follow
    planner: Planner
    lines: list[bytes]
    facts: Facts
    language: Language  # names that a plan makes up, such as `organize`'s folders, depend on it


_unstored: dict[str, Preview] = {}  # what the journal could not take; this process can confirm it


def facts_of(outcomes: list[StepOutcome], view: View) -> Facts:
    from hashlib import sha256

    if not any(outcome.needs_consent for outcome in outcomes):
        return Facts()
    staged = [item for outcome in outcomes for item in outcome.staged]
    facts = [
        [footprint(outcome) for outcome in outcomes],
        [item.stamp for item in staged],
        sorted(view.read.items()),
    ]
    digest = sha256(ascii(facts).encode()).hexdigest()
    if len(staged) + len(view.read) > _MOST_STAMPS:
        return Facts(digest)
    stamps = {item.change.path: item.stamp for item in staged if item.stamp} | view.read
    return Facts(digest, {os.fsencode(path): stamp for path, stamp in stamps.items()})


def footprint(outcome: StepOutcome) -> list[object]:
    effect = outcome.result.effect
    return [
        outcome.error is None,
        outcome.result.reverts,
        effect and effect.about,
        *((item.change.kind, item.change.path, item.destination) for item in outcome.staged),
    ]


def keep(preview: Preview) -> str:
    """Looking needs no journal, and a full disk must not stop the plan that would free it."""
    plan_id = os.urandom(8).hex()
    try:
        with database() as db:
            db.execute(
                "INSERT INTO previews VALUES (?, ?, ?, 0)",
                (plan_id, time.time(), msgspec.msgpack.encode(preview)),
            )
    except Failure:
        if preview.facts.digest and not reserve.is_needed():
            raise
        _unstored[plan_id] = preview
    return plan_id


def find(plan_id: str) -> Preview:
    if plan_id in _unstored:
        return _unstored[plan_id]
    with database() as db:
        query = "SELECT plan FROM previews WHERE id = ? AND NOT used AND time >= ?"
        row = db.execute(query, (ascii(plan_id)[1:-1], time.time() - PREVIEW_SECONDS)).fetchone()
    if row is None:
        raise not_waiting()
    return msgspec.msgpack.decode(row[0], type=Preview)


def use_up(plan_id: str) -> bool:
    """True for exactly one caller. Its text is overwritten, not just unlinked."""
    if _unstored.pop(plan_id, None):
        return True
    with database() as db:
        query = "DELETE FROM previews WHERE id = ? AND NOT used"
        return db.execute(query, (ascii(plan_id)[1:-1],)).rowcount == 1


def not_waiting() -> Stale:
    return Stale(
        tr(
            "That plan is not waiting: it has run already, was cancelled, or is unknown.",
            "대기 중인 계획이 아닙니다. 이미 실행했거나, 취소했거나, 없는 계획입니다.",
        ),
        tr(
            "`history` shows what ran. Ask again for a new plan.",
            "`history`를 보거나 다시 요청하세요.",
        ),
    )
