from typing import TYPE_CHECKING

from sayso.commands.catalog.grep.arguments import GrepArguments
from sayso.commands.common.expressions import typed_expression
from sayso.commands.common.listing import nothing_found
from sayso.commands.common.paging import window
from sayso.commands.common.personal import kinds_in_words
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.select import check_not_blank, select
from sayso.commands.selection.wording import in_words
from sayso.contract.blocks import (
    Column,
    Message,
    Table,
)
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, josa, tr
from sayso.contract.offers import Offer
from sayso.contract.progress import show_early
from sayso.contract.report import Summary
from sayso.contract.screen import one_line
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import nfc

if TYPE_CHECKING:
    from sayso.documents.hits import Found

_DEFAULTS = {"look_inside": True, "recursive": True}
_MOST_WARNINGS = 20
_COLUMNS = (
    Column(Text("File", "파일"), "file"),
    Column(Text("Place", "위치"), "place"),
    Column(Text("Text", "내용")),
)


def run(args: GrepArguments, context: Context) -> Result:
    from sayso.commands.selection.searching import search_files, unsearched
    from sayso.documents.search import Search

    _check_options(args)
    if args.personal:
        from sayso.commands.catalog.grep.personal import find_personal

        return find_personal(args, context)
    check_not_blank("TEXT", [args.text])
    with typed_expression([args.text] if args.regex else [], ignore_case=args.ignore_case):
        search = Search(
            args.text,
            regex=args.regex,
            ignore_case=args.ignore_case,
            most=args.per_file,
            context=args.context,
        )
    entries = select(args, context, **_DEFAULTS)
    searched, matching = [], []
    lines, records, rows = [], [], []
    end = args.offset + (args.limit or len(entries))
    for entry, found in search_files(entries, search, context):
        searched.append((entry, found))
        if not (found and found.total):
            continue
        matching.append((entry, found))
        if args.offset < len(matching) <= end:
            name, path = nfc(context.label(entry.path)), context.view.bounds.show(entry.path)
            lines.append(_outline(name, found))
            show_early(lines[-1])
            rows += _rows(name, found)
            records += [{"path": path, "place": hit.place, "text": hit.text} for hit in found.hits]
    shown, more = window(matching, args.limit, args.offset)
    if left := sum(found.total - len(found.hits) for _, found in shown):
        cut = tr(f"… {left:,} more in these files.", f"… 이 파일들에 {left:,}곳이 더 있습니다.")
        more.blocks.insert(
            0, Message(cut, tr("For all: --per-file 0", "모두 보기: --per-file 0"), quiet=True)
        )
        more.offers.append(
            Offer(tr("Show every match", "찾은 곳 모두 보기"), values={"per_file": 0})
        )
    total = sum(found.total for _, found in matching)
    tally = tr(
        f"{counted(total, 'match', 'matches')} in {counted(len(matching), 'file')}",
        f"파일 {len(matching):,}개에서 {total:,}곳을 찾았습니다",
    )
    # Pictures and the like get no warning each, but "0 matches" must not vouch for them.
    files = sum(e.kind == "file" and not is_owner_file(e.name) for e in entries)
    if unread := files - sum(not (found and found.gap) for _, found in searched):
        tally += tr(
            f"; {counted(unread, 'file')} not searched, or only in part",
            f" (검색하지 못했거나 일부만 검색한 파일 {unread:,}개)",
        )
    gaps = [
        unsearched(nfc(context.label(entry.path)), found.gap)
        for entry, found in searched
        if found and found.gap
    ]
    missed = Result() if entries else nothing_found(args, context, **_DEFAULTS)
    findings = gaps + missed.findings
    return Result(
        blocks=[
            Table(Text("Matches", "검색 결과"), _COLUMNS, rows, "\n".join(lines), search.pattern),
            *more.blocks,
            Message(tally),
        ],
        data={"matches": records, "total": total, "files": len(matching)},
        findings=findings[:_MOST_WARNINGS],
        summary=Summary.of(findings),
        subjects=[entry.path for entry, _ in matching],
        offers=more.offers + missed.offers,
    )


def _check_options(args: GrepArguments) -> None:
    if args.personal and (args.regex or args.context):
        raise UsageError(
            tr(
                "--personal takes no expression, and shows no text around a value.",
                "--personal에는 정규식을 쓸 수 없고, 값의 앞뒤 글도 보여 주지 않습니다.",
            ),
            tr("Leave out -E and -C.", "-E와 -C를 빼세요."),
        )
    if args.only and not args.personal:
        raise UsageError(
            tr("--only goes with --personal.", "--only는 --personal과 함께 씁니다."),
            tr("For example: ", "예: ") + "grep --personal --only rrn",
        )


def _rows(name: str, found: "Found") -> list[tuple[str, str, str]]:
    if not found.passages:
        return [(name, hit.place, hit.text) for hit in found.hits]
    nearby = tr(" (nearby)", " (앞뒤)")
    hits = (hit for passage in found.passages for hit in passage)
    return [(name, hit.place + nearby if hit.is_context else hit.place, hit.text) for hit in hits]


def _outline(name: str, found: "Found") -> str:
    """As in grep, `:` follows the place of a match, and `-` that of its context."""
    lines = [name]
    for passage in found.passages or [found.hits]:
        if len(lines) > 1:
            lines.append("  --")
        lines += [f"  {hit.place}{'-' if hit.is_context else ':'} {hit.text}" for hit in passage]
    if left := found.total - len(found.hits):
        lines.append(tr(f"  … {left:,} more", f"  … 외 {left:,}곳"))
    return "\n".join(lines if "".join(lines).isprintable() else map(one_line, lines))


def explain(args: GrepArguments) -> str:
    what, text = in_words(args, inside=True, deep=True), f'"{args.text}"'
    text = kinds_in_words(args.only) if args.personal else text
    return tr(f"Looks for {text} inside {what}", f"{what}에서 {josa(text, '을/를')} 찾습니다")


COMMANDS = (
    Command(
        name="grep",
        arguments=GrepArguments,
        summary=Text(
            "Search inside text files and documents, naming the line, page, slide or cell",
            "텍스트 파일과 문서의 내용을 검색해 줄, 쪽, 슬라이드, 셀을 알려 줍니다",
        ),
        examples=(
            "grep 한빛전자 Contracts",
            "grep 한빛전자 Contracts --per-file 1 -C 2",
            "grep --personal Contracts",
            "grep report --kind txt",
        ),
        tasks=(
            Text("Find which documents mention something", "어느 문서에 그 말이 있는지 찾고 싶다"),
            Text("Read what stands around a match", "찾은 곳의 앞뒤를 읽고 싶다"),
            Text("Find the files that hold personal data", "개인정보가 든 파일을 찾고 싶다"),
        ),
        run=run,
        explain=explain,
    ),
)
