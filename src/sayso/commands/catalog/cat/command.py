from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from msgspec import field

from sayso.commands.common.paging import More, more_after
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
from sayso.contract.blocks import Document, Excerpt, Message
from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Summary
from sayso.workspace.entry import Entry

if TYPE_CHECKING:
    from sayso.commands.catalog.cat.lines import Line

_MOST_CHARACTERS = 12_000
# How far past the shown lines it reads to give a total. A huge file is not read to its end.
_LINES_COUNTED_ON, _CHARACTERS_COUNTED_ON = 20_000, 2_000_000
_PAGELESS = ("docx", "doc", "hwpx", "hwp", "html", "text")  # until a program lays them out


class CatArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The file to read", "읽을 파일", positional=True)]
    pages: Annotated[
        str,
        arg(
            "Only these pages or slides, such as 2 or 1,4-6",
            "이 쪽이나 슬라이드만 (예: 2 또는 1,4-6)",
            "--slides",
        ),
    ] = ""
    sheet: Annotated[str, arg("Only the sheet of this name", "이 이름의 시트만")] = ""
    from_: Annotated[
        str,
        arg(
            "Start at the heading or line that has this text",
            "이 글이 있는 제목이나 줄부터",
            narrows=True,
        ),
    ] = field(default="", name="from")
    head: Annotated[int, arg("Only the first N lines", "처음 N줄만", minimum=0, narrows=True)] = 0
    tail: Annotated[int, arg("Only the last N lines", "마지막 N줄만", minimum=0, narrows=True)] = 0
    limit: Limit = 2_000
    offset: Offset = 0


def run(args: CatArguments, context: Context) -> Result:
    from sayso.commands.catalog.cat.lines import head, lines_of, plain_lines, skip
    from sayso.documents.excerpt import excerpt, page_ranges
    from sayso.documents.model import ReadOptions
    from sayso.documents.read import open_document

    entry = context.existing(args.path)
    _check_readable(entry, args)
    source = context.source(entry)
    options = ReadOptions(pages=page_ranges(args.pages), across_pages=not args.pages)
    with open_document(source, options) as document:
        if options.pages and document.format in _PAGELESS:
            raise _no_pages(source.name)
        blocks = excerpt(document.blocks, options, args.sheet)
        is_part = args.head or args.tail or args.from_
        lines = _part(lines_of(blocks), args) if is_part else plain_lines(blocks)
        skipped = skip(lines, args.offset)
        wanted = head(lines, args.head) if args.head else lines
        taken = _take(wanted, args.limit, _MOST_CHARACTERS) if args.limit else list(wanted)
        left = len(_take(lines, _LINES_COUNTED_ON, _CHARACTERS_COUNTED_ON))
        has_ended = next(lines, None) is None
    end = skipped + len(taken)
    shown = [line.text for line in taken]
    if taken:
        shown[:0] = taken[0].under
    more = _more(skipped, end, end + left, has_ended) if left else More([], [])
    if args.limit and shown and len(shown[-1]) > _MOST_CHARACTERS:
        shown[-1] = shown[-1][:_MOST_CHARACTERS] + " …"
        cut = tr("The last line is cut.", "마지막 줄은 잘렸습니다.")
        hint = tr("--limit 0 shows all.", "전부 보려면 --limit 0")
        more.blocks.insert(0, Message(cut, hint, quiet=True))
        more.offers.append(Offer(tr("Show all of it", "전부 보기"), values={"limit": 0}))
    unit = "slide" if document.format in ("pptx", "ppt") else "page"
    start = Excerpt(
        context.view.bounds.show(entry.path),
        is_markdown=document.format != "text",
        place=f"{unit} {options.pages[0].start}" if options.pages else args.sheet,
        words=args.from_,
        is_continued=bool(args.offset or args.tail),
    )
    return Result(
        blocks=[Document("\n".join(shown), start), *more.blocks],
        data={
            "format": document.format,
            "lines": end + left if has_ended else None,
            "nextOffset": end if left else None,
        },
        findings=document.losses[:DEFAULT_LIMIT],
        summary=Summary.of(document.losses),
        subjects=[entry.path],
        offers=more.offers,
    )


def _check_readable(entry: Entry, args: CatArguments) -> None:
    if args.head and args.tail:
        raise UsageError(
            tr("Ask for the first lines or the last.", "처음과 마지막 중 하나만 볼 수 있습니다."),
            tr("Leave out --head or --tail.", "--head나 --tail을 빼세요."),
            offers=[
                Offer(tr("The first lines", "처음 부분"), values={"tail": 0}),
                Offer(tr("The last lines", "마지막 부분"), values={"head": 0}),
            ],
        )
    if entry.kind == "folder" or entry.name.lower().endswith(".zip"):
        listing = make_step("ls", path=args.path).line
        raise InputError(
            tr(
                f"{args.path} holds files, and has no text of its own.",
                f"글이 아니라 파일이 들어 있습니다: {args.path}",
            ),
            tr(f"`{listing}` lists them.", f"목록 보기: `{listing}`"),
            location=args.path,
            rule_id="" if entry.kind == "folder" else "input.unsupported",
            offers=[Offer(tr("List what is in it", "안에 든 파일 보기"), listing)],
        )


def _part(lines: Iterator["Line"], args: CatArguments) -> Iterator["Line"]:
    from sayso.commands.catalog.cat.lines import starting_at, tail

    if args.from_:
        if (found := starting_at(lines, args.from_)) is None:
            raise UsageError(
                tr(
                    f'"{args.from_}" is not in the text that was read of {args.path}.',
                    f'{args.path}에서 읽은 글에는 없습니다: "{args.from_}"',
                ),
                tr("Try other words, or leave out --from.", "다른 말로 찾거나 --from을 빼세요."),
                rule_id="text.absent",
                offers=[Offer(tr("Show it from the start", "처음부터 보기"), values={"from": ""})],
            )
        lines = found
    return tail(lines, args.tail) if args.tail else lines


def _no_pages(name: str) -> UsageError:
    return UsageError(
        tr(
            f"{name} has no pages: its format does not store where they begin.",
            f"쪽 구분이 저장되지 않는 형식입니다: {name}",
        ),
        tr(
            "Read it by lines with --offset and --limit, or around a word with `grep TEXT -C 3`.",
            "--offset과 --limit으로 줄 단위로 읽거나, `grep 찾을글 -C 3`으로 그 앞뒤를 읽으세요.",
        ),
        offers=[Offer(tr("Show it from the start", "처음부터 보기"), values={"pages": ""})],
    )


def _take(lines: Iterator["Line"], most: int, characters: int) -> list["Line"]:
    taken = []
    for line in islice(lines, most):
        taken.append(line)
        if (characters := characters - len(line.text)) <= 0:
            break
    return taken


def _more(start: int, end: int, counted_lines: int, has_ended: bool) -> More:
    span, of = f"{start + 1:,}-{end:,}", f"{counted_lines:,}{'' if has_ended else '+'}"
    return more_after(end, tr(f"lines {span} of {of}", f"전체 {of}줄 중 {span}"))


def explain(args: CatArguments) -> str:
    english, korean = f"what {args.path} says", f"{args.path} 내용을"
    if count := args.head or args.tail:
        end = Text("first", "처음") if args.head else Text("last", "마지막")
        english = f"the {end} {counted(count, 'line')} of {args.path}"
        korean = f"{args.path}의 {end} {count:,}줄을"
    if args.from_:
        english, korean = f'{english}, from "{args.from_}"', f'{korean} "{args.from_}"부터'
    return tr(f"Shows {english}", f"{korean} 표시합니다")


COMMANDS = (
    Command(
        name="cat",
        arguments=CatArguments,
        summary=Text(
            "Show what a file says, also a Word, Excel, PowerPoint, PDF or 한글 file",
            "파일 내용을 보여 줍니다 (Word, Excel, PowerPoint, PDF, 한글 문서 포함)",
        ),
        examples=(
            "cat report.txt",
            "cat Expenses/경비내역.xlsx --sheet 직원",
            "cat report.txt --tail 5",
        ),
        tasks=(Text("Read a file", "파일 내용을 읽고 싶다"),),
        run=run,
        explain=explain,
    ),
)
