"""What `undo` and `redo` share."""

import os
from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Result, arg
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.contract.screen import one_line
from sayso.workspace import journal
from sayso.workspace.names import is_within
from sayso.workspace.reverting import Obstructed, stage_reversal

_NOTHING_TO_UNDO = Text("There is nothing to undo here.", "되돌릴 작업이 없습니다.")
_NOTHING_TO_REDO = Text("There is nothing to redo here.", "다시 실행할 작업이 없습니다.")


class ReversalArguments(Arguments, kw_only=True):
    plan: Annotated[
        int | None,
        arg("A number from `history`", "`history`에 나오는 번호", positional=True, minimum=1),
    ] = None
    force: Annotated[
        bool,
        arg(
            "Go on although files have changed since; nothing is deleted",
            "그 뒤에 바뀐 파일이 있어도 진행 (지워지는 것은 없음)",
        ),
    ] = False


def stands(entry: journal.Entry) -> bool:
    """Whether `entry` is in effect and can be reverted. A broken-off undo is retried instead."""
    if entry.state == "running" or entry.reverted_by is not None:
        return False
    target = journal.entry(entry.reverts) if entry.reverts else None
    if target is None:
        return True
    if entry.state != "done":
        return not entry.is_undo and target.reverted_by is None
    # Once a broken-off redo has been undone, the next redo starts over, with the whole plan.
    return target.state == "done" or target.reverts is None


def revert(args: ReversalArguments, context: Context, *, redo: bool) -> Result:
    view = context.view
    if view.staged and not view.reverted:
        raise UsageError(
            tr("A plan cannot revert itself.", "한 계획 안에서 방금 한 일은 되돌릴 수 없습니다."),
            tr("Run `undo` or `redo` on its own.", "`undo`나 `redo`를 따로 실행하세요."),
        )
    candidates = (
        entry
        for entry in journal.entries()
        if entry.is_undo == redo and entry.concerns(context.scope) and stands(entry)
        if entry.id not in view.reverted
        if args.plan in (None, entry.id) or args.plan == journal.original(entry).id
    )
    entry = next(candidates, None)
    if entry is None:
        nothing = str(_NOTHING_TO_REDO if redo else _NOTHING_TO_UNDO)
        raise UsageError(
            f"#{args.plan}: {nothing}" if args.plan else nothing,
            tr(
                "`history` lists the plans and their numbers.",
                "`history`로 작업 번호를 확인하세요.",
            ),
            rule_id="undo.nothing",
        )
    try:
        stage_reversal(view, entry, force=args.force)
    except Obstructed as error:
        if later := _later_plan_on(error.path, entry, context):
            title = one_line(journal.original(later).title)
            first = tr(
                f"Plan #{later.id} ({title}) came later: `undo {later.id}` first.",
                f"그 뒤에 한 #{later.id} 작업({title})을 `undo {later.id}`로 먼저 되돌리세요.",
            )
            error.suggestion = f"{first} {error.suggestion}"
        raise
    return Result(
        output=one_line(f"#{entry.id} {journal.original(entry).title}"),
        done=tr("Redone.", "다시 실행했습니다.") if redo else tr("Undone.", "되돌렸습니다."),
        reverts=entry.id,
    )


def _later_plan_on(path: str, entry: journal.Entry, context: Context) -> journal.Entry | None:
    """The latest plan after `entry` that changed `path`, and can be undone from here."""
    for later in journal.entries("id > ? AND NOT is_undo", entry.id):
        if later.concerns(context.scope) and stands(later):
            actions = journal.done_actions(later.id)
            touched = (os.fsdecode(p) for action in actions for p in (action.path, action.to) if p)
            if any(is_within(place, path) or is_within(path, place) for place in touched):
                return later
    return None
