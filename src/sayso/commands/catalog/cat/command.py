from collections.abc import Iterator
from itertools import islice
from typing import Annotated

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
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.contract.report import Summary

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
    limit: Limit = 2_000
    offset: Offset = 0


def run(args: CatArguments, context: Context) -> Result:
    from sayso.documents.excerpt import excerpt, page_ranges
    from sayso.documents.markdown import markdown
    from sayso.documents.model import ReadOptions
    from sayso.documents.read import open_document

    entry = context.existing(args.path)
    source = context.source(entry)
    options = ReadOptions(pages=page_ranges(args.pages))
    with open_document(source, options) as document:
        if options.pages and document.format in _PAGELESS:
            raise _no_pages(source.name)
        pieces = markdown(excerpt(document.blocks, options, args.sheet))
        lines = (line for piece in pieces for line in piece[:-1].split("\n"))
        skipped = sum(1 for _ in islice(lines, args.offset))
        shown = _take(lines, args.limit, _MOST_CHARACTERS) if args.limit else list(lines)
        left = len(_take(lines, _LINES_COUNTED_ON, _CHARACTERS_COUNTED_ON))
        has_ended = next(lines, None) is None
    end = skipped + len(shown)
    total = end + left if has_ended else None
    if args.limit and shown and len(shown[-1]) > _MOST_CHARACTERS:
        cut = tr(" … (cut; --limit 0 shows all)", " … (잘림. 전부 보려면 --limit 0)")
        shown[-1] = shown[-1][:_MOST_CHARACTERS] + cut
    if left:
        shown.append(_more(skipped, end, f"{end + left:,}" + "+" * (not has_ended)))
    return Result(
        output="\n".join(shown),
        data={"format": document.format, "lines": total, "nextOffset": end if left else None},
        findings=document.losses[:DEFAULT_LIMIT],
        summary=Summary.of(document.losses),
        subjects=[entry.path],
    )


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
    )


def _take(lines: Iterator[str], most: int, characters: int) -> list[str]:
    taken = []
    for line in islice(lines, most):
        taken.append(line)
        if (characters := characters - len(line)) <= 0:
            break
    return taken


def _more(start: int, end: int, of: str) -> str:
    span = f"{start + 1:,}-{end:,}"
    return tr(
        f"… lines {span} of {of}. For more: --offset {end}, or --limit 0",
        f"… 전체 {of}줄 중 {span}. 더 보기: --offset {end}, --limit 0",
    )


COMMANDS = (
    Command(
        name="cat",
        arguments=CatArguments,
        summary=Text(
            "Show what a file says, also a Word, Excel, PowerPoint, PDF or 한글 file",
            "파일 내용을 보여 줍니다 (Word, Excel, PowerPoint, PDF, 한글 문서 포함)",
        ),
        examples=("cat report.txt", "cat Expenses/경비내역.xlsx --sheet 직원"),
        tasks=(Text("Read a file", "파일 내용을 읽고 싶다"),),
        run=run,
        explain=lambda args: tr(f"Shows what {args.path} says", f"{args.path} 내용을 표시합니다"),
    ),
)
