from typing import Annotated

from sayso.commands.common.listing import folders_first, listing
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
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select_some
from sayso.commands.selection.wording import place_in_words
from sayso.contract.language import Text, tr
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob


class LsArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("A folder, file or glob", "폴더, 파일 또는 패턴", positional=True)] = (
        "."
    )
    hidden: Annotated[bool, arg("Include hidden files", "숨김 파일 포함", "-a", "-la", "-al")] = (
        False
    )
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


def run(args: LsArguments, context: Context) -> Result:
    folder = context.resolve(args.path, follow=True)
    is_folder = context.view.is_folder(folder)
    if is_folder:
        entries = context.view.children(folder, hidden=args.hidden)
    elif is_glob(args.path):
        entries = select_some(Selection(paths=[args.path], hidden=args.hidden), context)
    else:
        entries = [context.existing(args.path)]
    entries.sort(key=folders_first)

    def name(entry: Entry) -> str:
        return entry.name if is_folder else context.label(entry.path)

    result = listing(entries, context, name, args.limit, args.offset)
    if not entries:
        result.output = tr("This folder is empty.", "빈 폴더입니다.")
    return result


def explain(args: LsArguments) -> str:
    place = place_in_words(args.path)
    return tr(f"Lists what is in {place}", f"{place}의 파일 목록을 표시합니다")


COMMANDS = (
    Command(
        name="ls",
        arguments=LsArguments,
        summary=Text("List what is in a folder", "폴더의 파일 목록을 보여 줍니다"),
        examples=("ls Downloads",),
        tasks=(Text("See what is in a folder", "폴더에 무엇이 있는지 보고 싶다"),),
        run=run,
        explain=explain,
    ),
)
