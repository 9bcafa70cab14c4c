from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from sayso.commands.context import Context
from sayso.commands.declaration import DEFAULT_LIMIT, Arguments, Command, Limit, Offset, Result, arg
from sayso.contract.language import Text, tr
from sayso.contract.report import Summary

_MOST_CHARACTERS = 60_000
_LINES_COUNTED_ON = 20_000  # to give a total, without reading a huge file to its end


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
    from sayso.documents.model import ReadOptions, Source
    from sayso.documents.read import open_document

    entry = context.existing(args.path)
    source = Source(context.view.source(entry), context.label(entry.path))
    options = ReadOptions(pages=page_ranges(args.pages))
    with open_document(source, options) as document:
        pieces = markdown(excerpt(document.blocks, options, args.sheet))
        lines = (line for piece in pieces for line in piece[:-1].split("\n"))
        skipped = sum(1 for _ in islice(lines, args.offset))
        shown, is_cut = _page(lines, args.limit)
        left = sum(1 for _ in islice(lines, _LINES_COUNTED_ON))
    end = skipped + len(shown)
    total = end + left if left < _LINES_COUNTED_ON else None
    if is_cut:
        shown[-1] += tr(" … (cut; --limit 0 shows all)", " … (잘림. 전부 보려면 --limit 0)")
    return Result(
        output="\n".join([*shown, _more(skipped, end, total)] if left else shown),
        data={"format": document.format, "lines": total, "nextOffset": end if left else None},
        findings=document.losses[:DEFAULT_LIMIT],
        summary=Summary.of(document.losses),
        subjects=[entry.path],
    )


def _page(lines: Iterator[str], limit: int) -> tuple[list[str], bool]:
    """The lines to show, and whether the last had to be cut."""
    if not limit:
        return list(lines), False
    shown, size = [], 0
    for line in islice(lines, limit):
        shown.append(line[:_MOST_CHARACTERS])
        if (size := size + len(line)) >= _MOST_CHARACTERS:
            return shown, len(line) > _MOST_CHARACTERS
    return shown, False


def _more(start: int, end: int, total: int | None) -> str:
    span, least = f"{start + 1:,}-{end:,}", f"{end + _LINES_COUNTED_ON:,}+"
    of = least if total is None else f"{total:,}"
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
        examples=("cat report.txt", "cat report.txt --offset 2 --limit 5"),
        tasks=(Text("Read a file", "파일 내용을 읽고 싶다"),),
        run=run,
        explain=lambda args: tr(f"Shows what {args.path} says", f"{args.path} 내용을 표시합니다"),
    ),
)
