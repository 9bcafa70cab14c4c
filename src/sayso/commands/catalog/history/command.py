import os
from contextlib import suppress

from sayso.commands.common.listing import moment, when
from sayso.commands.common.paging import window
from sayso.commands.common.recent_plans import forget_recent
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Effect, Limit, Offset, Result
from sayso.commands.framework.doors import PEOPLE
from sayso.contract.blocks import Column, Table
from sayso.contract.language import Text, counted, tr
from sayso.contract.state import TYPED_LINES, state_file
from sayso.workspace import health, journal
from sayso.workspace.standing import stands

_STATES = {
    "done": Text("done", "완료"),
    "undone": Text("undone", "되돌림"),
    "running": Text("running", "실행 중"),
    "failed": Text("partly done", "일부 완료"),
    "interrupted": Text("interrupted", "중단됨"),
}
_COLUMNS = (
    Column(Text("No.", "번호")),
    Column(Text("Time", "시각")),
    Column(Text("State", "상태")),
    Column(Text("Plan", "작업"), "name"),
    Column(Text("Command", "명령어"), saved_only=True),
    Column(Text("Changes", "변경 수"), "count", saved_only=True),
)


class HistoryArguments(Arguments, kw_only=True):
    limit: Limit = 20
    offset: Offset = 0


def run(args: HistoryArguments, context: Context) -> Result:
    findings = health.check()
    entries = [entry for entry in journal.entries() if entry.concerns(context.scope)]
    shown, more = window(entries, args.limit, args.offset)
    plans = [
        {
            "id": entry.id,
            "time": when(entry.time),
            "state": _state(entry),
            "changes": entry.changes,
            "title": _title(entry),
            "said": entry.said,
            "undoable": stands(entry) and not entry.is_undo,
        }
        for entry in shown
    ]
    rows = [
        (
            f"#{e.id}",
            moment(e.time),
            str(_STATES[_state(e)]),
            e.said or _title(e),
            _title(e),
            e.changes,
        )
        for e in shown
    ]
    nothing = tr("No plan has changed files here.", "여기서 파일을 바꾼 작업이 없습니다.")
    return Result(
        blocks=[Table(Text("History", "작업 기록"), _COLUMNS, rows), *more.blocks],
        output="" if entries else nothing,
        data={"plans": plans, "total": len(entries), "said": sum(bool(e.said) for e in entries)},
        findings=findings,
        offers=more.offers,
    )


def clear(args: Arguments, context: Context) -> Result:
    plans = [entry.id for entry in journal.entries("said != ''") if entry.concerns(context.scope)]

    def forget() -> None:
        if plans:
            journal.forget_said(plans)
        forget_recent(context.scope)
        with suppress(FileNotFoundError):
            os.remove(state_file(TYPED_LINES))

    warning = tr(
        f"Erases your words from {counted(len(plans), 'row')} of the history, and the terminal's"
        " earlier lines. The commands stay, so that they can be undone.",
        f"작업 기록 {len(plans):,}건에서 입력한 말을 지우고, 터미널의 이전 입력도 지웁니다."
        " 되돌릴 수 있도록 명령어는 남깁니다.",
    )
    done = tr("What you said is erased.", "입력한 말을 지웠습니다.")
    return Result(done=done, effect=Effect(forget, warning))


def _title(entry: journal.Entry) -> str:
    if not entry.reverts:
        return entry.title
    verb = "undo" if entry.is_undo else "redo"
    if entry.in_part:
        verb += tr(" in part", " 일부")
    return f"{verb} ({journal.original(entry).title})"


def _state(entry: journal.Entry) -> str:
    return "undone" if entry.reverted_by else entry.state.replace("untold", "interrupted")


COMMANDS = (
    Command(
        name="history",
        arguments=HistoryArguments,
        summary=Text(
            "List the plans that changed files here", "파일을 바꾼 작업 기록을 보여 줍니다"
        ),
        examples=("history",),
        tasks=(Text("See what has been changed", "무엇을 바꿨는지 보고 싶다"),),
        run=run,
        explain=lambda _: tr("Lists the plans that changed files", "작업 기록을 표시합니다"),
    ),
    Command(
        name="history clear",
        arguments=Arguments,
        summary=Text(
            "Erase your own words from the history; undo still works",
            "작업 기록에서 입력한 말을 지웁니다 (되돌리기는 그대로 됨)",
        ),
        examples=("history clear",),
        run=clear,
        explain=lambda _: tr(
            "Erases what you said from the history", "작업 기록에서 입력한 말을 지웁니다"
        ),
        doors=PEOPLE | {"api"},
    ),
)
