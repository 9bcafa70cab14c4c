"""What `undo` and `redo` share."""

from typing import Annotated

from sayso.commands.context import Context
from sayso.commands.declaration import Arguments, Result, arg
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.workspace import journal
from sayso.workspace.reverting import stage_reversal


class ReversalArguments(Arguments, kw_only=True):
    plan: Annotated[
        int | None, arg("A number from `history`", "`history`에 나오는 번호", positional=True)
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
    finished = entry.state == "done" or (entry.reverts is None and entry.state != "running")
    return finished and entry.reverted_by is None


def revert(args: ReversalArguments, context: Context, *, redo: bool) -> Result:
    candidates = (
        entry
        for entry in journal.entries()
        if entry.is_undo == redo and stands(entry) and entry.concerns(context.scope)
    )
    entry = next((e for e in candidates if args.plan in (None, e.id, redo and e.reverts)), None)
    if entry is None:
        nothing = tr("There is nothing to undo here.", "되돌릴 작업이 없습니다.")
        raise UsageError(
            tr("There is nothing to redo here.", "다시 실행할 작업이 없습니다.")
            if redo
            else nothing,
            tr(
                "`history` lists the plans and their numbers.",
                "`history`로 작업 번호를 확인하세요.",
            ),
            rule_id="undo.nothing",
        )
    findings = stage_reversal(context.view, entry, force=args.force)
    title = original_title(entry)
    return Result(
        output=f"#{entry.id} {title}",
        done=tr("Redone.", "다시 실행했습니다.") if redo else tr("Undone.", "되돌렸습니다."),
        findings=findings,
        reverts=entry.id,
    )


def original_title(entry: journal.Entry) -> str:
    while entry.reverts and (earlier := journal.entry(entry.reverts)):
        entry = earlier
    return entry.title
