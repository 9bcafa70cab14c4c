from typing import Annotated, Literal

from sayso.commands.common.listing import (
    SIZE,
    ReverseOption,
    SortOption,
    in_order,
    kind_of,
    listing,
    nothing_found,
    order_in_words,
)
from sayso.commands.common.paging import window
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import DEFAULT_LIMIT, Command, Limit, Offset, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select
from sayso.commands.selection.wording import in_words
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.language import Text, counted, josa, tr
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import extension_of
from sayso.workspace.names import nfc, split_path

_GROUPINGS = {
    "kind": Text("Kind", "종류"),
    "extension": Text("Extension", "확장자"),
    "folder": Text("Folder", "폴더"),
}


class FindArguments(Selection, kw_only=True):
    count: Annotated[bool, arg("Say only how many", "개수만 표시")] = False
    count_by: Annotated[
        Literal["kind", "extension", "folder"] | None,
        arg("Say how many there are of each", "이 기준으로 나눠 개수를 표시"),
    ] = None
    sort: SortOption = None
    reverse: ReverseOption = False
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


def run(args: FindArguments, context: Context) -> Result:
    defaults = {"look_inside": True, "recursive": True, "folders": not args.count_by}
    entries = select(args, context, **defaults)
    folders = sum(entry.kind == "folder" for entry in entries)
    files = len(entries) - folders
    if args.count_by:
        result = _counts(entries, args, context, _tally(files, folders))
    elif args.count:
        result = Result(output=_tally(files, folders))
    else:
        entries = in_order(entries, args.sort, args.reverse, context.view)
        result = listing(
            entries,
            context,
            lambda entry: context.label(entry.path),
            args.limit,
            args.offset,
            measure_folders=args.sort == "size",
        )
    result.subjects = [entry.path for entry in entries]
    result.data |= {"total": len(entries), "files": files, "folders": folders}
    if not entries:
        missed = nothing_found(args, context, **defaults)
        result.findings, result.offers = missed.findings, missed.offers
    return result


def _tally(files: int, folders: int) -> str:
    parts = [tr(counted(files, "file"), f"파일 {files:,}개")] if files or not folders else []
    if folders:
        parts.append(tr(counted(folders, "folder"), f"폴더 {folders:,}개"))
    return ", ".join(parts)


def _counts(entries: list[Entry], args: FindArguments, context: Context, tally: str) -> Result:
    """The most numerous first, unless it is sorted otherwise."""
    members: dict[str, list[Entry]] = {}
    for entry in entries:
        members.setdefault(_group(entry, args, context), []).append(entry)
    groups = [
        (name, len(group), sum(context.view.measure(entry).size for entry in group))
        for name, group in sorted(members.items())
    ]
    if args.sort == "modified":
        groups.sort(key=lambda group: -max(entry.modified for entry in members[group[0]]))
    elif args.sort in (None, "size"):
        groups.sort(key=lambda group: -group[2] if args.sort else -group[1])
    shown, more = window(groups[::-1] if args.reverse else groups, args.limit, args.offset)
    columns = (
        Column(_GROUPINGS[str(args.count_by)], "name"),
        Column(Text("Count", "개수"), "count"),
        SIZE,
    )
    rows = [(_with_extensions(name, members[name], args), n, size) for name, n, size in shown]
    return Result(
        blocks=[Table(Text("Counts", "개수"), columns, rows), *more.blocks, Message(tally)],
        data={"groups": [{"name": n, "count": count, "size": size} for n, count, size in shown]},
        offers=more.offers,
    )


def _with_extensions(name: str, group: list[Entry], args: FindArguments) -> str:
    """A kind says which extensions it counts."""
    found = sorted({extension_of(entry.name) for entry in group if entry.kind == "file"} - {""})
    return f"{name} ({', '.join(found)})" if args.count_by == "kind" and found else name


def _group(entry: Entry, args: FindArguments, context: Context) -> str:
    if args.count_by == "folder":
        return nfc(context.label(split_path(entry.path)[0]))
    if args.count_by == "kind" or entry.kind == "folder":
        return kind_of(entry)
    return extension_of(entry.name) or tr("(none)", "(없음)")


def explain(args: FindArguments) -> str:
    what, order = in_words(args, inside=True, deep=True), order_in_words(args.sort, args.reverse)
    if args.count_by:
        by = _GROUPINGS[args.count_by].ko
        return tr(f"Counts {what} by {args.count_by}", f"{what}의 개수를 {by}별로 셉니다")
    if args.count:
        return tr(f"Counts {what}", f"{what}의 개수를 셉니다")
    return tr(f"Finds {what}{order}", f"{josa(what, '을/를')} 찾습니다{order}")


COMMANDS = (
    Command(
        name="find",
        arguments=FindArguments,
        summary=Text(
            "Find or count files by name, kind, size or age",
            "이름, 종류, 크기, 날짜로 파일을 찾거나 셉니다",
        ),
        examples=(
            "find --name report",
            "find Downloads --kind pdf --count",
            "find --largest 3",
            "find --count-by kind",
        ),
        tasks=(Text("Find a file by its name, kind, size or age", "조건에 맞는 파일을 찾고 싶다"),),
        run=run,
        explain=explain,
    ),
)
