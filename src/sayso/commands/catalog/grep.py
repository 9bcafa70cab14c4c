from typing import Annotated

from sayso.commands.context import Context, window
from sayso.commands.declaration import Command, Limit, Offset, Result, arg
from sayso.commands.expressions import typed_expression
from sayso.commands.listing import nothing_found
from sayso.commands.selection import Selection, check_not_blank, select
from sayso.commands.selection_words import in_words
from sayso.contract.language import Text, counted, tr
from sayso.contract.screen import one_line
from sayso.workspace.names import nfc

_DEFAULTS = {"look_inside": True, "recursive": True}


class GrepArguments(Selection, kw_only=True):
    text: Annotated[str, arg("The text to look for", "찾을 글", positional=True, first=True)]
    regex: Annotated[bool, arg("The text is a regular expression", "정규식으로 찾음", "-E")] = False
    ignore_case: Annotated[bool, arg("Match in any case", "대소문자를 가리지 않음", "-i")] = True
    per_file: Annotated[
        int, arg("Matches shown of each file (0: all)", "파일마다 표시할 개수 (0: 전부)", minimum=0)
    ] = 5
    limit: Limit = 40
    offset: Offset = 0


def run(args: GrepArguments, context: Context) -> Result:
    from sayso.commands.searching import search_files
    from sayso.documents.search import Search

    check_not_blank("TEXT", [args.text])
    with typed_expression():
        search = Search(
            args.text, regex=args.regex, ignore_case=args.ignore_case, most=args.per_file
        )
    entries = select(args, context, **_DEFAULTS)
    searched = search_files(entries, search, context)
    matching = [(entry, found) for entry, found in searched if found and found.total]
    shown, more = window(matching, args.limit, args.offset)
    lines, records = [], []
    for entry, found in shown:
        lines.append(one_line(nfc(context.label(entry.path))))
        lines += [one_line(f"  {hit.place}: {hit.text}") for hit in found.hits]
        if left := found.total - len(found.hits):
            lines.append(
                tr(f"  … {left:,} more (--per-file 0)", f"  … 외 {left:,}곳 (--per-file 0)")
            )
        path = context.view.bounds.show(entry.path)
        records += [{"path": path, "place": hit.place, "text": hit.text} for hit in found.hits]
    total = sum(found.total for _, found in matching)
    tally = tr(
        f"{counted(total, 'match', 'matches')} in {counted(len(matching), 'file')}",
        f"파일 {len(matching):,}개에서 {total:,}곳을 찾았습니다",
    )
    return Result(
        output="\n".join([*lines, *more, tally]),
        data={"matches": records, "total": total, "files": len(matching)},
        findings=[] if entries else [nothing_found(args, context, **_DEFAULTS)],
        subjects=[entry.path for entry, _ in matching],
    )


def explain(args: GrepArguments) -> str:
    what = in_words(args, inside=True)
    return tr(f'Looks for "{args.text}" in {what}', f'내용에서 "{args.text}" 검색: {what}')


COMMANDS = (
    Command(
        name="grep",
        arguments=GrepArguments,
        summary=Text(
            "Search inside text files and documents, naming the line, page, slide or cell",
            "텍스트 파일과 문서의 내용을 검색해 줄, 쪽, 슬라이드, 셀을 알려 줍니다",
        ),
        examples=("grep 한빛전자 Contracts", "grep report --kind txt"),
        tasks=(
            Text("Find which documents mention something", "어느 문서에 그 말이 있는지 찾고 싶다"),
        ),
        run=run,
        explain=explain,
    ),
)
