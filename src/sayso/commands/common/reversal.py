"""What `undo` and `redo` share."""

from collections.abc import Iterator
from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Result, arg
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.screen import one_line
from sayso.workspace import health, journal
from sayso.workspace.changes import Move, Staged
from sayso.workspace.names import PathSet
from sayso.workspace.obstacles import Obstructed
from sayso.workspace.reverting import stage_reversal
from sayso.workspace.standing import standing_actions, stands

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


def revertible(context: Context, *, redo: bool) -> Iterator[journal.Entry]:
    """The plans that `undo` can revert from here, or the undos that `redo` can. Newest first."""
    return (
        entry
        for entry in journal.entries()
        if entry.is_undo == redo and entry.concerns(context.scope) and stands(entry)
        if entry.id not in context.view.reverted
    )


def plan_to_revert(args: ReversalArguments, context: Context, *, redo: bool) -> journal.Entry:
    view, losses = context.view, health.check()
    numbered = (
        entry
        for entry in revertible(context, redo=redo)
        if args.plan in (None, entry.id) or args.plan == journal.original(entry).id
    )
    entry = next(numbered, None)
    follows_changes = view.staged and not (view.reverted or view.reverted_in_part)
    if follows_changes or (entry and entry.id in view.reverted_in_part):
        raise UsageError(
            tr("A plan cannot revert itself.", "한 계획 안에서 방금 한 일은 되돌릴 수 없습니다."),
            tr("Run `undo` or `redo` on its own.", "`undo`나 `redo`를 따로 실행하세요."),
        )
    if entry is None and losses and not redo:
        offer = Offer(tr("Show what is in the trash", "휴지통에 있는 것 보기"), "trash list")
        raise UsageError(
            losses[0].message, losses[0].suggestion, rule_id="undo.nothing", offers=[offer]
        )
    if entry is None:
        nothing = str(_NOTHING_TO_REDO if redo else _NOTHING_TO_UNDO)
        raise UsageError(
            f"#{args.plan}: {nothing}" if args.plan else nothing,
            tr(
                "`history` lists the plans and their numbers.",
                "`history`로 작업 번호를 확인하세요.",
            ),
            rule_id="undo.nothing",
            offers=[Offer(tr("Show what has been done", "작업 기록 보기"), "history")],
        )
    return entry


def revert(
    entry: journal.Entry, context: Context, *, force: bool, part: list[journal.Action] | None = None
) -> Result:
    view, first = context.view, len(context.view.staged)
    try:
        stage_reversal(view, entry, force=force, part=part)
    except Obstructed as error:
        _point_to_later_plans(error, entry, context, whole=part is None)
        raise
    done = tr("Redone.", "다시 실행했습니다.") if entry.is_undo else tr("Undone.", "되돌렸습니다.")
    if entry.id in view.reverted_in_part:
        done = tr(
            "That part is undone. The rest of the plan can still be undone.",
            "그 부분만 되돌렸습니다. 나머지도 나중에 되돌릴 수 있습니다.",
        )
    return Result(
        output=one_line(f"#{entry.id} {journal.original(entry).title}"),
        done=done,
        subjects=_arrivals(view.staged[first:]),
        reverts=entry.id,
    )


def _arrivals(staged: list[Staged]) -> list[str]:
    """Where the things that were moved end up."""
    places: dict[str, None] = {}
    for item in staged:
        places.pop(item.change.path, None)
        if isinstance(item.change, Move):
            places[item.change.to] = None
    return sorted(places)


def _point_to_later_plans(
    error: Obstructed, entry: journal.Entry, context: Context, *, whole: bool
) -> None:
    later = _later_plans_on(error.path, entry, context)
    if not later:
        return
    number, title = later[0].id, one_line(journal.original(later[0]).title)
    first = tr(
        f"Plan #{number} ({title}) came later: `undo {number}` first.",
        f"그 뒤에 한 #{number} 작업({title})을 `undo {number}`로 먼저 되돌리세요.",
    )
    error.suggestion = f"{first} {error.suggestion}"
    lines = [f"undo {plan.id}" for plan in later]
    if whole:
        lines.append(f"{'redo' if entry.is_undo else 'undo'} {entry.id}")
    label = tr(f"First undo what came later ({title})", f"그 뒤에 한 작업부터 되돌리기 ({title})")
    error.offers.insert(0, Offer(label, " && ".join(lines)))


def _later_plans_on(path: str, entry: journal.Entry, context: Context) -> list[journal.Entry]:
    """The plans after `entry` that changed `path`, and those that built on them. Newest first."""
    if not path:
        return []
    later = [plan for plan in revertible(context, redo=False) if plan.id > entry.id]
    concerned, found = PathSet([path]), []
    for plan in reversed(later):
        touched = [p for action in standing_actions(plan) for p in (action.before, action.after)]
        if any(map(concerned.overlaps, touched)):
            concerned.update(touched)
            found.append(plan)
    return found[::-1]
