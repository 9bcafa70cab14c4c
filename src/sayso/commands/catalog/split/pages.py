"""`split` of a PDF: which pages go into which piece, and where the pieces land."""

from itertools import pairwise

from msgspec import Struct, json, structs

from sayso.commands.batch.copies import stage_as
from sayso.commands.batch.destinations import Destinations
from sayso.commands.batch.running import FileJob, make_together
from sayso.commands.catalog.split.arguments import SplitArguments
from sayso.commands.common.outputs import check_not_input, gravest, output_folder
from sayso.commands.common.transfer import names_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.blocks import Column, Table
from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.progress import track
from sayso.contract.report import Finding, Summary
from sayso.documents.facts.model import Facts
from sayso.documents.model import Source
from sayso.tools.made import is_pdf
from sayso.tools.page_lists import page_list, pages_text
from sayso.tools.pdfs.opening import check_limits, open_pdf
from sayso.tools.pdfs.splitting import Splitter
from sayso.workspace.entry import Entry
from sayso.workspace.names import legal_name, nfc, split_extension, split_path

_COLUMNS = (Column(Text("Pages", "쪽")), Column(Text("New file", "새 파일"), "name"))
_CUTS = ("every", "parts", "after", "by")
_LONGEST_SUFFIX = 24


class _Split(Struct):
    """The piece at index n waits at the scratch path with `-n`."""

    pieces: list[list[int]]
    facts: list[Facts]  # of each, if they are to be named so
    count: int  # of the original's pages
    findings: list[Finding]
    failed: bool = False


class Written(Struct):
    pages: str
    output: str


def split_pages(args: SplitArguments, entry: Entry, context: Context) -> Result:
    source = context.source(entry) if entry.kind == "file" else None
    if not (source and is_pdf(source)):
        raise _not_a_pdf(args.path)
    if args.output and not args.out_dir and names_folder(args.output, context):
        args = structs.replace(args, out_dir=args.output, output="")
    _check(args)
    [(done, scratch)] = make_together(_split, json.encode(args), [FileJob(source)], context)
    names, report = _usual_names(done, args, entry), Result()
    if template := _template(args):
        from sayso.commands.catalog.split.page_names import names_by_facts

        names, report = names_by_facts(
            names, [*map(pages_text, done.pieces)], done.facts, template, entry, context
        )
    findings = done.findings + report.findings
    if joining := _joining(done, args):
        for finding in (one for one in report.findings if one.rule_id == "fact.missing"):
            finding.suggestion = finding.suggestion or f"{joining[0].label}: --continued"
    outputs = _stage(names, scratch, args, entry, context, findings)
    files = [Written(pages_text(p), o) for p, o in zip(done.pieces, outputs, strict=True)]
    return Result(
        title=args.path,
        blocks=[
            Table(Text("Pieces", "나눈 파일"), _COLUMNS, [(f.pages, f.output) for f in files]),
            *report.blocks,
        ],
        done=tr(f"Made {counted(len(files), 'PDF')}.", f"PDF {len(files):,}개를 만들었습니다."),
        offers=report.offers + joining + _other_turns(args),
        meta={"pages": done.count, "pieces": len(files)},
        data={"files": files} | report.data,
        findings=gravest(findings, args.max_findings),
        summary=Summary.of(findings),
    )


def _check(args: SplitArguments) -> None:
    if len(cuts := [f"--{name}" for name in _CUTS if getattr(args, name)]) > 1:
        raise UsageError(
            tr(
                f"Choose one way to cut it: {', '.join(cuts)}",
                f"하나만 고르세요: {', '.join(cuts)}",
            )
        )
    if args.continued and not args.by:
        raise UsageError(
            tr("--continued needs a label to cut by.", "--continued는 나눌 항목이 있어야 합니다."),
            tr("Add --by LABEL.", "--by 항목을 붙이세요."),
        )
    if args.degrees % 90 or (args.degrees != 90 and not args.rotate):
        raise UsageError(
            tr("Pages turn by 90, 180 or 270 degrees.", "쪽은 90, 180, 270도로 돌립니다."),
            tr("Say which pages, as in --rotate all.", "--rotate all처럼 돌릴 쪽을 정하세요."),
        )
    if args.output and (args.out_dir or args.to or not _is_one_piece(args)):
        raise UsageError(
            tr("One name is for one new file.", "이름 하나는 새 파일 하나에만 붙입니다."),
            tr("For several pieces, give a folder with -d.", "여러 조각은 -d로 폴더를 지정하세요."),
            offers=[
                Offer(
                    tr("Name the pieces by their pages", "쪽 번호로 이름 짓기"),
                    values={"output": ""},
                )
            ],
        )


def _is_one_piece(args: SplitArguments) -> bool:
    """With nothing said, each page is a piece."""
    return bool(args.pages or args.drop or args.rotate) and not any(getattr(args, n) for n in _CUTS)


def _template(args: SplitArguments) -> str:
    return args.to or (f"{{{args.by}}}" if args.by else "")


def _split(settings: bytes, tasks: list[tuple[FileJob, str]]) -> list[_Split]:
    args = json.decode(settings, type=SplitArguments)
    return [_split_one(args, job.source, scratch) for job, scratch in tasks]


def _split_one(args: SplitArguments, source: Source, scratch: str) -> _Split:
    with open_pdf(source) as pdf:
        count, splitter = len(pdf.pages), Splitter(pdf, source)
        dropped = set(page_list(args.drop, count) if args.drop else ())
        pages = [page for page in page_list(args.pages or "all", count) if page not in dropped]
        if not pages:
            raise UsageError(
                tr("No page would be left.", "남는 쪽이 없습니다."),
                tr("Keep at least one.", "한 쪽은 남기세요."),
            )
        check_limits(source.name, pages=len(pages))
        if args.rotate:
            splitter.turn(page_list(args.rotate, count), args.degrees)
        pieces, facts = _cut(pages, count, args), []
        if template := _template(args):
            from sayso.commands.catalog.split.page_names import cut_by_label, facts_of_pieces

            pieces = (
                cut_by_label(source, pages, args.by, continued=args.continued)
                if args.by
                else pieces
            )
            facts = facts_of_pieces(source, pieces, template)
        for index, piece in enumerate(track(pieces, tr("Splitting", "나누는 중"))):
            splitter.write(piece, f"{scratch}-{index}")
        return _Split(pieces, facts, count, splitter.findings())


def _cut(pages: list[int], count: int, args: SplitArguments) -> list[list[int]]:
    if _is_one_piece(args):
        return [pages]
    if args.after:
        last = set(page_list(args.after, count))
        starts = [at for at, page in enumerate(pages, 1) if page in last]
    elif args.parts:
        parts = min(args.parts, len(pages))
        starts = [-(-len(pages) * part // parts) for part in range(parts)]
    else:
        starts = list(range(0, len(pages), args.every or 1))
    edges = sorted({0, *starts, len(pages)})
    return [pages[start:end] for start, end in pairwise(edges)]


def _usual_names(done: _Split, args: SplitArguments, entry: Entry) -> list[str]:
    suffixes = [pages_text(pages, len(str(done.count))) for pages in done.pieces]
    if _is_one_piece(args) and not args.pages:
        suffixes = [tr("edited", "수정")]
    stem = nfc(split_extension(entry.name)[0])
    return [legal_name(f"{stem}_{suffix[:_LONGEST_SUFFIX]}.pdf") for suffix in suffixes]


def _stage(
    names: list[str],
    scratch: str,
    args: SplitArguments,
    entry: Entry,
    context: Context,
    findings: list[Finding],
) -> list[str]:
    destinations, folder = Destinations(context), split_path(entry.path)[0]
    if args.output:
        return [
            destinations.stage(_output(args.output, entry, context), f"{scratch}-0", entry.path)
        ]
    if args.out_dir:
        folder = output_folder(args.out_dir, "-d", context)
    elif names[1:]:
        folder = destinations.new_folder(folder, legal_name(split_extension(entry.name)[0]))
    return [
        stage_as(name, f"{scratch}-{index}", folder, entry, destinations, context, findings)
        for index, name in enumerate(names)
    ]


def _output(typed: str, entry: Entry, context: Context) -> str:
    ending = split_extension(typed)[1].lower()
    if ending not in ("", ".pdf"):
        raise UsageError(
            tr(f"The pages make a PDF, not {typed}.", f"PDF 파일 이름이 아닙니다: {typed}"),
            tr("End the name in .pdf.", "이름을 .pdf로 끝내세요."),
        )
    path = context.resolve(typed if ending else typed + ".pdf", follow=True)
    check_not_input(path, [entry.path], context)
    return path


def _joining(done: _Split, args: SplitArguments) -> list[Offer]:
    if args.continued or not any(facts.get(args.by) == [] for facts in done.facts[1:]):
        return []
    label = tr(
        f"Keep a page without {args.by} with the one before",
        f"{args.by} 항목이 없는 쪽은 앞쪽에 붙이기",
    )
    return [Offer(label, values={"continued": True})]


def _other_turns(args: SplitArguments) -> list[Offer]:
    labels = {
        90: tr("Turn right instead", "오른쪽으로 돌리기"),
        270: tr("Turn left instead", "왼쪽으로 돌리기"),
        180: tr("Turn upside down instead", "180도 돌리기"),
    }
    others = (degrees for degrees in labels if args.rotate and degrees != args.degrees % 360)
    return [Offer(labels[degrees], values={"degrees": degrees}) for degrees in others]


def _not_a_pdf(name: str) -> InputError:
    return InputError(
        tr(f"Only a table or a PDF can be split: {name}", f"표나 PDF만 나눌 수 있습니다: {name}"),
        tr("Convert it to PDF first.", "먼저 PDF로 바꾸세요."),
        location=name,
        rule_id="input.unsupported",
    )
