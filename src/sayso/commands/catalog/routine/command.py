from functools import partial
from typing import Annotated, Literal

from sayso.commands.catalog.routine.due import due_since, note_handled
from sayso.commands.catalog.routine.file import with_schedule
from sayso.commands.catalog.routine.saving import (
    WHEN_HELP,
    NameArguments,
    SaveArguments,
    outline,
    promise,
    save,
    schedule_in,
)
from sayso.commands.catalog.routine.store import find_file, load, routine_files, stage_text
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Effect, Result, arg
from sayso.commands.framework.doors import EVERYONE
from sayso.commands.framework.step import make_step
from sayso.contract.blocks import Column, Table
from sayso.contract.errors import Refused, SaysoError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.workspace.changes import Trash

_COLUMNS = (
    Column(Text("Routine", "루틴")),
    Column(Text("When", "일정")),
    Column(Text("Steps", "단계"), "name"),
)
_MOST_OFFERED = 5
_NONE = Text(
    'There are no routines here. Do a job, then say "save what I just did as month-end".',
    '저장한 루틴이 없습니다. 작업을 한 뒤 "방금 한 거 월말마감으로 저장해줘"라고 해 보세요.',
)


class RunArguments(NameArguments, kw_only=True):
    month: Annotated[
        str, arg("For this month, such as 2026-12", "이 달 기준으로 (예: 2026-12)", narrows=True)
    ] = ""
    on_conflict: Annotated[
        Literal["keep-both", "skip", "replace"] | None,
        arg("Where a step would stop at a name that is taken", "이름이 겹쳐 멈출 단계에서"),
    ] = None
    yes: Annotated[
        bool, arg("Run the plan without asking", "묻지 않고 실행", "-y", people_only=True)
    ] = False


class ScheduleArguments(NameArguments, kw_only=True):
    when: Annotated[
        str,
        arg(
            f"{WHEN_HELP.en}; or never", f"{WHEN_HELP.ko}. never는 끔", positional=True, prose=True
        ),
    ]


def list_routines(_: Arguments, context: Context) -> Result:
    rows, records, findings = [], [], []
    for entry in routine_files(context):
        try:
            name, _entry, text, routine = stored = load(entry, context)
        except SaysoError as error:
            findings.append(Finding(error.rule_id, "warning", error.message, error.location))
            continue
        when, is_due = routine.when, due_since(stored) is not None
        due = tr(" (due)", " (할 때가 됨)") if is_due else ""
        rows.append((name, when.in_words + due if when else "-", outline(routine)))
        path, written = context.view.bounds.show(entry.path), when.written if when else ""
        records.append({"name": name, "path": path, "when": written, "due": is_due, "text": text})
    return Result(
        blocks=[Table(Text("Routines", "루틴"), _COLUMNS, rows)] if rows else [],
        output="" if rows or findings else str(_NONE),
        data={"routines": records},
        findings=findings,
        offers=[_offer_to_plan(name) for name, *_ in rows[:_MOST_OFFERED]],
    )


def _offer_to_plan(name: str) -> Offer:
    label = tr(f"See the plan of {name}", f"실행 계획 보기: {name}")
    return Offer(label, make_step("routine run", name=name).line)


def show(args: NameArguments, context: Context) -> Result:
    name, entry, text, _ = load(find_file(args.name, context), context)
    return Result(
        output="\n".join([context.label(entry.path), "", *text.splitlines()]),
        data={"name": name, "path": context.view.bounds.show(entry.path), "text": text},
        offers=[_offer_to_plan(args.name)],
    )


def run(args: RunArguments, context: Context) -> Result:
    """A session puts the routine's own steps in place of this one, if it stands alone."""
    raise Refused(
        tr(
            "A routine is run on its own, and not as a step of something else.",
            "루틴은 따로 실행해야 하며, 다른 작업의 한 단계가 될 수 없습니다.",
        ),
        tr("Ask for it alone.", "루틴만 따로 요청하세요."),
        rule_id="routine.nested",
    )


def remove(args: NameArguments, context: Context) -> Result:
    context.view.stage(Trash(find_file(args.name, context).path))
    return Result(
        done=tr(f"The routine {args.name} is in the trash.", f"루틴을 지웠습니다: {args.name}")
    )


def schedule(args: ScheduleArguments, context: Context) -> Result:
    stored = load(find_file(args.name, context), context)
    when = None if args.when == "never" else schedule_in(args.when)
    stage_text(stored.entry.path, with_schedule(stored.text, when), context)
    ended = tr("It is no longer offered.", "이제 따로 알리지 않습니다.")
    return Result(done=promise(when) if when else ended)


def skip(args: NameArguments, context: Context) -> Result:
    return Result(
        done=tr(f"Skipped {args.name} this time.", f"이번에는 건너뜁니다: {args.name}"),
        effect=Effect(partial(note_handled, find_file(args.name, context).path)),
    )


def _explain_save(args: SaveArguments) -> str:
    what = tr(f"the last {counted(args.last, 'plan')}", f"최근 작업 {args.last}개를")
    if args.last == 1:
        what = tr("the last plan", "방금 한 작업을")
    if args.draft:
        what = tr("this request, without running it,", "이 요청을 지금 실행하지 않고")
    kept = tr(f"Keeps {what} in the routine {args.name}", f"{what} 루틴에 담습니다: {args.name}")
    return f"{kept} ({_in_words(args.when)})" if args.when else kept


def _explain_schedule(args: ScheduleArguments) -> str:
    if args.when == "never":
        return tr(f"Stops offering the routine {args.name}", f"루틴 알림을 끕니다: {args.name}")
    when = _in_words(args.when)
    return tr(f"Offers the routine {args.name} {when}", f"{when}에 루틴을 알립니다: {args.name}")


def _in_words(when: str) -> str:
    try:
        return schedule_in(when).in_words
    except SaysoError:
        return when


# A routine's steps come through the planner's door, so none of them can be about routines.
_command = partial(Command, doors=EVERYONE - {"planner"})

COMMANDS = (
    _command(
        name="routine list",
        arguments=Arguments,
        summary=Text("List the routines, with their steps", "저장한 루틴과 그 단계를 보여 줍니다"),
        examples=("routine list",),
        run=list_routines,
        explain=lambda _: tr("Lists the routines", "루틴 목록을 표시합니다"),
    ),
    _command(
        name="routine show",
        arguments=NameArguments,
        summary=Text("Show a routine's file", "루틴 파일의 내용을 보여 줍니다"),
        examples=("routine show weekly-check",),
        run=show,
        explain=lambda args: tr(f"Shows the routine {args.name}", f"루틴을 봅니다: {args.name}"),
    ),
    _command(
        name="routine save",
        arguments=SaveArguments,
        summary=Text("Keep the last plans as a routine", "방금 한 작업을 루틴으로 저장합니다"),
        examples=("routine save month-end",),
        run=save,
        explain=_explain_save,
        changes_files=True,
    ),
    _command(
        name="routine run",
        arguments=RunArguments,
        summary=Text("Plan a routine afresh, for today", "루틴을 오늘 기준으로 다시 계획합니다"),
        examples=("routine run weekly-check --dry-run",),
        tasks=(Text("Repeat a job that was kept", "저장해 둔 작업을 다시 하고 싶다"),),
        run=run,
        explain=lambda args: tr(
            f"Plans the routine {args.name}", f"루틴을 계획합니다: {args.name}"
        ),
        changes_files=True,
    ),
    _command(
        name="routine remove",
        arguments=NameArguments,
        summary=Text("Move a routine to the trash", "루틴을 휴지통으로 옮깁니다"),
        examples=("routine remove weekly-check",),
        run=remove,
        explain=lambda args: tr(
            f"Removes the routine {args.name}", f"루틴을 지웁니다: {args.name}"
        ),
        changes_files=True,
    ),
    _command(
        name="routine schedule",
        arguments=ScheduleArguments,
        summary=Text("Set when a routine is offered", "루틴을 언제 알려 줄지 정합니다"),
        examples=("routine schedule weekly-check friday 17:00",),
        run=schedule,
        explain=_explain_schedule,
        changes_files=True,
    ),
    _command(
        name="routine skip",
        arguments=NameArguments,
        summary=Text("Skip a routine that is due", "할 때가 된 루틴을 이번에는 건너뜁니다"),
        examples=("routine skip weekly-check",),
        run=skip,
        explain=lambda args: tr(
            f"Skips {args.name} this time", f"이번에는 건너뜁니다: {args.name}"
        ),
    ),
)
