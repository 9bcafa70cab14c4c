from collections.abc import Iterator
from typing import Annotated

from sayso.commands.common.listing import folders_first, kind_of, marked
from sayso.commands.common.paging import window
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Arguments,
    Command,
    Limit,
    Offset,
    Result,
    arg,
)
from sayso.commands.selection.wording import place_in_words
from sayso.contract.blocks import Column, Table
from sayso.contract.language import Text, tr
from sayso.contract.screen import one_line
from sayso.workspace.entry import Entry
from sayso.workspace.icons import all_icons
from sayso.workspace.names import nfc, split_path

_COLUMNS = (
    Column(Text("Path", "경로"), saved_only=True),
    Column(Text("Kind", "종류"), saved_only=True),
)


class TreeArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The folder", "보여 줄 폴더", positional=True)] = "."
    depth: Annotated[
        int, arg("Levels to show (0: all)", "표시할 깊이 (0: 전부)", "-L", minimum=0)
    ] = 3
    hidden: Annotated[bool, arg("Include hidden files", "숨김 파일 포함", "-a")] = False
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


def run(args: TreeArguments, context: Context) -> Result:
    top = context.folder(args.path)
    contents: dict[str, list[Entry]] = {}
    for entry in context.view.walk(top, hidden=args.hidden, depth=args.depth):
        contents.setdefault(split_path(entry.path)[0], []).append(entry)
    branches = list(_branches(contents, top, ""))
    shown, more = window(branches, args.limit, args.offset)
    icons, show = all_icons(), context.view.bounds.show
    lines = [stem + marked(entry, entry.name, icons) for stem, entry in shown]
    drawing = "\n".join(map(one_line, [context.label(top), *lines]))
    rows = [(nfc(context.label(entry.path)), kind_of(entry)) for _, entry in shown]
    return Result(
        blocks=[Table(Text("Tree", "폴더 구조"), _COLUMNS, rows, drawing), *more.blocks],
        data={
            "entries": [{"path": show(entry.path), "type": entry.kind} for _, entry in shown],
            "total": len(branches),
        },
        offers=more.offers,
    )


def _branches(
    contents: dict[str, list[Entry]], folder: str, indent: str
) -> Iterator[tuple[str, Entry]]:
    entries = sorted(contents.get(folder, ()), key=folders_first)
    for entry in entries:
        fork, trunk = ("└── ", "    ") if entry is entries[-1] else ("├── ", "│   ")
        yield indent + fork, entry
        yield from _branches(contents, entry.path, indent + trunk)


def explain(args: TreeArguments) -> str:
    place = place_in_words(args.path)
    return tr(f"Shows {place} as a tree", f"{place}의 구조를 표시합니다")


COMMANDS = (
    Command(
        name="tree",
        arguments=TreeArguments,
        summary=Text(
            "Show a folder and its subfolders as a tree", "폴더 구조를 트리로 보여 줍니다"
        ),
        examples=("tree --depth 2",),
        tasks=(Text("See how a folder is laid out", "폴더 구조를 한눈에 보고 싶다"),),
        run=run,
        explain=explain,
    ),
)
