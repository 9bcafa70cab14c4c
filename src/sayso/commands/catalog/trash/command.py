from functools import partial
from typing import Annotated

from sayso.commands.common.listing import when
from sayso.commands.common.paging import window
from sayso.commands.common.transfer import ConflictOption
from sayso.commands.framework.change_text import amount
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Arguments,
    Command,
    Effect,
    Limit,
    Offset,
    Result,
    arg,
)
from sayso.commands.framework.doors import PEOPLE
from sayso.commands.framework.words import quote
from sayso.commands.selection.wording import listed
from sayso.contract.errors import Missing, Refused, nearest
from sayso.contract.language import Text, counted, josa, size_text, tr
from sayso.contract.screen import columns
from sayso.workspace.changes import Move
from sayso.workspace.globs import is_glob, name_matcher
from sayso.workspace.names import folded, is_private, is_within, nfc, split_path
from sayso.workspace.placing import Placer
from sayso.workspace.trash import Trashed, delete_for_good, trashed

_MOST_OFFERED = 9
_NOTHING = Text(
    "sayso's trash holds nothing from here. It is not the system's Recycle Bin.",
    "sayso 휴지통에 여기서 지운 것이 없습니다. 컴퓨터의 휴지통과는 별개입니다.",
)


class TrashArguments(Arguments, kw_only=True):
    all: Annotated[
        bool, arg("Also what was removed in other folders", "다른 폴더에서 지운 것도 포함")
    ] = False


class ListArguments(TrashArguments, kw_only=True):
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


class RestoreArguments(TrashArguments, kw_only=True):
    names: Annotated[
        list[str],
        arg(
            "Numbers from `trash list`, names or globs",
            "`trash list`의 번호, 이름, 패턴",
            positional=True,
        ),
    ]
    on_conflict: ConflictOption = "refuse"


class EmptyArguments(TrashArguments, kw_only=True):
    yes: Annotated[
        bool, arg("Needed on the command line", "명령줄에서는 이것이 있어야 비움", "-y")
    ] = False


def _items(args: TrashArguments, context: Context) -> list[Trashed]:
    """What was removed in this folder or from it, newest first."""
    view, scope = context.view, context.scope
    return [
        item
        for item in trashed()
        if (args.all or is_within(item.path, scope) or is_within(item.cwd, scope))
        and view.bounds.contains(item.path)
        and not (view.guarded and is_private(item.name))
        and view.entry(item.slot)
    ]


def _size(item: Trashed, context: Context) -> int:
    entry = context.view.entry(item.slot)
    return context.view.measure(entry).size if entry else 0


def _marked(item: Trashed, context: Context) -> str:
    return nfc(context.label(item.path)) + "/" * context.view.is_folder(item.slot)


def _tally(items: int, size: int) -> str:
    return tr(counted(items, "item"), f"{items:,}개") + f", {size_text(size)}"


def list_trash(args: ListArguments, context: Context) -> Result:
    items = [(item, _size(item, context)) for item in _items(args, context)]
    shown, more = window(items, args.limit, args.offset)
    show, total = context.view.bounds.show, sum(size for _, size in items)
    records = [
        {"id": item.id, "path": show(item.path), "size": size, "time": when(item.time)}
        for item, size in shown
    ]
    rows = [
        (f"#{item.id}", when(item.time), size_text(size), _marked(item, context))
        for item, size in shown
    ]
    tally = _tally(len(items), total)
    last = tr(
        f"{tally} in sayso's trash, which is not the system's Recycle Bin.",
        f"sayso 휴지통: {tally}. 컴퓨터의 휴지통과는 별개입니다.",
    )
    return Result(
        output="\n".join([columns(rows, right=[2]), *more.lines, last]) if items else str(_NOTHING),
        data={"entries": records, "total": len(items), "size": total},
        offers=more.offers,
    )


def restore(args: RestoreArguments, context: Context) -> Result:
    view, items = context.view, _items(args, context)
    chosen = {item for typed in args.names for item in _meant(typed, items, context)}
    placer, first = Placer(view, args.on_conflict), len(view.staged)
    with view.restoring():
        # A folder comes back before what was removed from it.
        for item in sorted(chosen, key=lambda item: (item.path, -item.id)):
            view.stage_folders(split_path(item.path)[0])
            if free := placer.place(item.path):
                view.stage(Move(item.slot, free))
    what = amount(item for item in view.staged[first:] if isinstance(item.change, Move))
    return Result(done=tr(f"Restored {what}.", f"되살렸습니다: {what}"))


def _meant(typed: str, items: list[Trashed], context: Context) -> list[Trashed]:
    """Of several versions of one path, a name means the latest."""
    latest = {item.path: item for item in reversed(items)}.values()
    wanted, fits = folded(typed.rstrip("/")), name_matcher([typed])
    named = [
        item
        for item in latest
        if wanted
        in map(folded, (item.name, context.label(item.path), context.view.bounds.show(item.path)))
    ]
    if numbered := [item for item in items if str(item.id) == typed.removeprefix("#")]:
        if others := [item for item in named if item not in numbered]:
            raise _number_or_name(typed, numbered[0], others[0], context)
        return numbered
    found = named or [item for item in latest if fits(item.name)]
    if len(found) > 1 and (named or not is_glob(typed)):
        raise _ambiguous(typed, found, context)
    if not found:
        message = tr(f"Not in sayso's trash: {typed}", f"sayso 휴지통에 없습니다: {typed}")
        near = [] if is_glob(typed) else nearest(typed, {item.name for item in latest})
        look = tr("`trash list` shows what is there.", "`trash list`로 확인하세요.")
        raise Missing(message, typed, near, suggestion="" if near else look)
    return found


def _number_or_name(typed: str, numbered: Trashed, named: Trashed, context: Context) -> Refused:
    label = nfc(context.label(numbered.path))
    message = tr(
        f"In sayso's trash, {typed} is both a name and the number of {label}.",
        f"sayso 휴지통에 그 이름인 것도 있고, 그 번호인 것({label})도 있습니다: {typed}",
    )
    number = numbered.id if typed.startswith("#") else f'"#{numbered.id}"'
    path = quote(context.view.bounds.show(named.path))
    remedy = tr(
        f"For the name: `trash restore {path}`. For {label}: `trash restore {number}`.",
        f"이름이라면 `trash restore {path}`, 번호라면 `trash restore {number}`",
    )
    return Refused(message, remedy, rule_id="trash.ambiguous")


def _ambiguous(typed: str, items: list[Trashed], context: Context) -> Missing:
    items = sorted(items, key=lambda item: -item.id)
    which = listed([f"#{item.id} {nfc(context.label(item.path))}" for item in items], _MOST_OFFERED)
    message = tr(
        f"Several in sayso's trash are called {typed}: {which}",
        f"sayso 휴지통에 같은 이름이 여럿 있습니다: {which}",
    )
    paths = (context.view.bounds.show(item.path) for item in items[:_MOST_OFFERED])
    example = f'trash restore "#{items[0].id}"'
    remedy = tr(f"Give its number: `{example}`", f"번호로 고르세요: `{example}`")
    return Missing(message, typed, paths, suggestion=remedy, rule_id="trash.ambiguous")


def empty(args: EmptyArguments, context: Context) -> Result:
    items = _items(args, context)
    if not items:
        return Result(output=str(_NOTHING))
    tally = _tally(len(items), sum(_size(item, context) for item in items))
    warning = tr(
        f"Deletes {tally} from sayso's trash for good. This cannot be undone.",
        f"sayso 휴지통에서 영구히 삭제합니다: {tally}. 되돌릴 수 없습니다.",
    )
    if context.door == "cli" and not args.yes:
        remedy = tr(
            "`trash list` shows them. To go ahead, add --yes.",
            "`trash list`로 확인한 뒤, 그래도 비우려면 --yes를 붙이세요.",
        )
        raise Refused(warning, remedy, rule_id="trash.unconfirmed")
    about = " ".join(str(item.id) for item in items)
    return Result(
        done=tr(f"Deleted for good: {tally}.", f"영구히 삭제했습니다: {tally}"),
        effect=Effect(partial(delete_for_good, items), warning, about),
    )


def explain_restore(args: RestoreArguments) -> str:
    what = listed(args.names)
    return tr(
        f"Brings {what} back from sayso's trash",
        f"{josa(what, '을/를')} sayso 휴지통에서 되살립니다",
    )


COMMANDS = (
    Command(
        name="trash list",
        arguments=ListArguments,
        summary=Text("List what is in sayso's own trash", "sayso 휴지통에 있는 것을 보여 줍니다"),
        examples=("trash list",),
        tasks=(Text("See what was removed", "지운 파일을 보고 싶다"),),
        run=list_trash,
        explain=lambda _: tr("Lists what is in sayso's trash", "sayso 휴지통을 표시합니다"),
    ),
    Command(
        name="trash restore",
        arguments=RestoreArguments,
        summary=Text("Bring something back from sayso's trash", "sayso 휴지통에서 되살립니다"),
        examples=("trash restore todo.txt",),
        tasks=(Text("Get a removed file back", "지운 파일을 되살리고 싶다"),),
        run=restore,
        explain=explain_restore,
        changes_files=True,
    ),
    Command(
        name="trash empty",
        arguments=EmptyArguments,
        summary=Text(
            "Delete what is in sayso's trash for good; this cannot be undone",
            "sayso 휴지통을 비웁니다 (되돌릴 수 없음)",
        ),
        examples=("trash empty --yes",),
        run=empty,
        explain=lambda _: tr("Empties sayso's trash, for good", "sayso 휴지통을 영구히 비웁니다"),
        changes_files=True,
        doors=PEOPLE,
    ),
)
