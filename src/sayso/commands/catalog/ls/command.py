from collections.abc import Callable
from functools import partial
from typing import Annotated

from sayso.commands.common.listing import (
    ReverseOption,
    SortOption,
    in_order,
    listing,
    order_in_words,
)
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
from sayso.commands.framework.step import make_step
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select_some
from sayso.commands.selection.wording import place_in_words
from sayso.contract.errors import Missing
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.workspace.changes import Write
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.names import child


class LsArguments(Arguments, kw_only=True):
    path: Annotated[
        str, arg("A folder, zip, file or glob", "폴더, zip, 파일 또는 패턴", positional=True)
    ] = "."
    hidden: Annotated[bool, arg("Include hidden files", "숨김 파일 포함", "-a", "-la", "-al")] = (
        False
    )
    sort: SortOption = None
    reverse: ReverseOption = False
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0


def run(args: LsArguments, context: Context) -> Result:
    path = context.resolve(args.path, follow=True)
    if context.view.is_folder(path):
        entries = context.view.children(path, hidden=args.hidden)
        result = _listing(entries, lambda entry: entry.name, args, context)
        if not entries:
            _say_empty(result, hidden=len(context.view.children(path, hidden=True)))
        return result
    if path.lower().endswith(".zip") and (archive := context.view.entry(path)):
        return _zip_listing(archive, args, context)
    entries = _matching(args, context) if is_glob(args.path) else [context.existing(args.path)]
    return _listing(entries, lambda entry: context.label(entry.path), args, context)


def _say_empty(result: Result, hidden: int) -> None:
    result.output = tr("This folder is empty.", "빈 폴더입니다.")
    if hidden:
        result.output = tr(
            f"This folder holds only {counted(hidden, 'hidden item')}.",
            f"숨김 항목만 {hidden:,}개 있는 폴더입니다.",
        )
        result.offers = [Offer(tr("Show hidden files", "숨김 파일 보기"), values={"hidden": True})]


def _matching(args: LsArguments, context: Context) -> list[Entry]:
    """`ls` cannot look in subfolders, so the offer to do so is one of `find`."""
    try:
        return select_some(Selection(paths=[args.path], hidden=args.hidden), context)
    except Missing as error:
        error.offers = [
            Offer(offer.label, make_step("find", paths=[args.path], **offer.values).line)
            for offer in error.offers
        ]
        raise


def _listing(
    entries: list[Entry], name: Callable[[Entry], str], args: LsArguments, context: Context
) -> Result:
    entries = in_order(entries, args.sort or "name", args.reverse, context.view)
    by_size = args.sort == "size"
    return listing(entries, context, name, args.limit, args.offset, measure_folders=by_size)


def _zip_listing(packed: Entry, args: LsArguments, context: Context) -> Result:
    """Its files and its empty folders, each as the entry that unpacking would make."""
    from sayso.documents.archives import Archive

    archive = Archive(context.source(packed))
    holders = {m.parts[:depth] for m in archive.members for depth in range(len(m.parts))}
    entries = []
    for member in archive.members:
        if member.parts not in holders:
            name = "/".join(member.parts)
            path, extract = child(packed.path, name), partial(archive.extract, member)
            write = Write(path, extract, member.info.file_size, modified=member.modified)
            entries.append(Entry(path, name, member.kind, None, write=write))
    result = _listing(entries, lambda entry: entry.name, args, context)
    result.subjects = [packed.path]
    if entries:
        unpacking = make_step("unzip", paths=[args.path]).line
        result.offers = [*result.offers, Offer(tr("Unpack it", "압축 풀기"), unpacking)]
    else:
        result.output = tr("This zip is empty.", "빈 압축 파일입니다.")
    return result


def explain(args: LsArguments) -> str:
    place, order = place_in_words(args.path), order_in_words(args.sort, args.reverse)
    return tr(f"Lists what is in {place}{order}", f"{place}의 파일 목록을 표시합니다{order}")


COMMANDS = (
    Command(
        name="ls",
        arguments=LsArguments,
        summary=Text("List what is in a folder or a zip", "폴더나 zip의 파일 목록을 보여 줍니다"),
        examples=("ls Downloads", "ls Downloads --sort size", "ls Downloads/templates.zip"),
        tasks=(Text("See what is in a folder", "폴더에 무엇이 있는지 보고 싶다"),),
        run=run,
        explain=explain,
    ),
)
