from functools import partial
from typing import Annotated

from sayso.commands.catalog.trash.choosing import (
    choose,
    containing,
    in_trash,
    note_absent,
    offer_to_list,
    offer_to_merge,
)
from sayso.commands.common.listing import NAME, SIZE, moment, when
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
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import (
    Column,
    Message,
    Table,
)
from sayso.contract.errors import Conflict, Refused
from sayso.contract.language import Text, counted, josa, size_text, tr
from sayso.workspace.changes import Move
from sayso.workspace.globs import is_glob
from sayso.workspace.names import lineage, nfc, split_path
from sayso.workspace.placing import Placer
from sayso.workspace.trash import Trashed, delete_for_good

_COLUMNS = (Column(Text("No.", "번호")), NAME, Column(Text("Removed", "지운 때")), SIZE)
_NOTHING = Text(
    "sayso's trash holds nothing from here. It is not the system's Recycle Bin.",
    "sayso 휴지통에 여기서 지운 것이 없습니다. 컴퓨터의 휴지통과는 별개입니다.",
)


class TrashArguments(Arguments, kw_only=True):
    all: Annotated[
        bool, arg("Also what was removed in other folders", "다른 폴더에서 지운 것도 포함")
    ] = False


class ListArguments(TrashArguments, kw_only=True):
    text: Annotated[
        str,
        arg(
            'Only names that contain this or fit this glob; "#12/" opens a removed folder',
            '이름의 일부나 패턴 ("#12/"는 지운 폴더의 내용)',
            positional=True,
        ),
    ] = ""
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


class RestoreArguments(TrashArguments, kw_only=True):
    names: Annotated[
        list[str],
        arg(
            'Numbers from `trash list`, names or globs; "*" is everything',
            '`trash list`의 번호, 이름, 패턴 ("*"는 전부)',
            positional=True,
        ),
    ]
    on_conflict: ConflictOption = "refuse"


class EmptyArguments(TrashArguments, kw_only=True):
    yes: Annotated[
        bool, arg("Needed on the command line", "명령줄에서는 이것이 있어야 비움", "-y")
    ] = False


def _size(item: Trashed, context: Context) -> int:
    entry = context.view.entry(item.slot)
    return context.view.measure(entry).size if entry else 0


def _marked(item: Trashed, context: Context) -> str:
    return nfc(context.label(item.path)) + ("/" if context.view.is_folder(item.slot) else "")


def _tally(items: int, size: int) -> str:
    return tr(counted(items, "item"), f"{items:,}개") + f", {size_text(size)}"


def list_trash(args: ListArguments, context: Context) -> Result:
    note_absent(context, everywhere=args.all)
    held = in_trash(context, everywhere=args.all)
    found = containing(args.text, held, context) if args.text else held
    items = [(item, _size(item, context)) for item in found]
    shown, more = window(items, args.limit, args.offset)
    show, slots = context.view.bounds.show, {item.slot for item in found}
    total = sum(n for item, n in items if slots.isdisjoint(lineage(split_path(item.slot)[0])))
    records = [
        {
            "id": item.id,
            "number": item.number,
            "path": show(item.path),
            "isFolder": context.view.is_folder(item.slot),
            "size": size,
            "time": when(item.time),
        }
        for item, size in shown
    ]
    result = Result(
        data={"entries": records, "total": len(items), "size": total}, offers=more.offers
    )
    if not held:
        result.output = str(_NOTHING)
    elif not items:
        result.output = tr(
            f"No name in sayso's trash fits {args.text}.",
            f"sayso 휴지통에 그런 이름이 없습니다: {args.text}",
        )
        result.offers = [offer_to_list()]
    else:
        rows = [
            (item.number, _marked(item, context), moment(item.time), size) for item, size in shown
        ]
        tally = _tally(len(items), total)
        last = tr(
            f"{tally} in sayso's trash, which is not the system's Recycle Bin.",
            f"sayso 휴지통: {tally}. 컴퓨터의 휴지통과는 별개입니다.",
        )
        result.blocks = [
            Table(Text("Trash", "휴지통"), _COLUMNS, rows),
            *more.blocks,
            Message(last),
        ]
    return result


def restore(args: RestoreArguments, context: Context) -> Result:
    view, chosen = context.view, choose(args.names, context, everywhere=args.all)
    if any(map(is_glob, args.names)):
        note_absent(context, everywhere=args.all)
    placer, first = Placer(view, args.on_conflict), len(view.staged)
    # Versions of one path are no conflict of the user's making, so all are kept.
    versions, latest = Placer(view, "keep-both"), {item.path: item for item in sorted(chosen)}
    # A folder comes back before what was removed from it, and older versions take what is left.
    order = sorted(chosen, key=lambda item: (latest[item.path] != item, item.path, -item.id))
    try:
        with view.restoring():
            for item in order:
                view.stage_folders(split_path(item.path)[0])
                if free := (placer if latest[item.path] == item else versions).place(item.path):
                    view.stage(Move(item.slot, free))
    except Conflict as error:
        error.offers += offer_to_merge(chosen, context)
        raise
    back = [item for item in view.staged[first:] if isinstance(item.change, Move)]
    what = amount(back)
    return Result(
        done=tr(f"Restored {what}.", f"되살렸습니다: {what}"),
        subjects=[item.destination for item in back],
    )


def empty(args: EmptyArguments, context: Context) -> Result:
    note_absent(context, everywhere=args.all)
    items = in_trash(context, everywhere=args.all)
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
        raise Refused(warning, remedy, rule_id="trash.unconfirmed", offers=[offer_to_list()])
    about = " ".join(str(item.id) for item in items)
    return Result(
        done=tr(f"Deleted for good: {tally}.", f"영구히 삭제했습니다: {tally}"),
        effect=Effect(partial(delete_for_good, items), warning, about),
    )


def explain_list(args: ListArguments) -> str:
    if args.text:
        return tr(
            f"Looks for {args.text} among the names in sayso's trash",
            f"sayso 휴지통에서 이름으로 찾습니다: {args.text}",
        )
    return tr("Lists what is in sayso's trash", "sayso 휴지통을 표시합니다")


def _in_words(name: str) -> str:
    number, _, inside = name.partition("/")
    if not (name.startswith("#") and number[1:].isdigit()):
        return name
    return inside.rstrip("/") or tr(f"item {number}", f"{number} 항목")


def explain_restore(args: RestoreArguments) -> str:
    what = (
        tr("everything", "모든 항목")
        if args.names == ["*"]
        else listed([*map(_in_words, args.names)])
    )
    return tr(
        f"Brings {what} back from sayso's trash",
        f"{josa(what, '을/를')} sayso 휴지통에서 되살립니다",
    )


COMMANDS = (
    Command(
        name="trash list",
        arguments=ListArguments,
        summary=Text("List what is in sayso's own trash", "sayso 휴지통에 있는 것을 보여 줍니다"),
        examples=("trash list", "trash list todo"),
        tasks=(Text("See what was removed", "지운 파일을 보고 싶다"),),
        run=list_trash,
        explain=explain_list,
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
