"""`shrink`: each file's limit, where its copy lands, and the sizes before and after."""

import math
import os
from typing import NamedTuple

from msgspec import Struct, structs

from sayso.commands.batch.copies import Copy, stage_copies, unless_failed
from sayso.commands.batch.destinations import Destinations, common_folder, mirrored
from sayso.commands.batch.inputs import choose, inputs_of, skipped
from sayso.commands.batch.running import make_all
from sayso.commands.catalog.shrink.arguments import ShrinkArguments
from sayso.commands.common.outputs import check_not_input, gravest, output_folder
from sayso.commands.common.transfer import names_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, size_text, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Summary
from sayso.documents.model import Source
from sayso.tools.made import PICTURES, Made, attempt, is_pdf
from sayso.tools.size_limits import Limits, OutOfReach
from sayso.workspace import journal
from sayso.workspace.amounts import parse_size
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import extension_of
from sayso.workspace.names import split_extension, split_path

_BYTES_A_SECOND = 20_000_000  # roughly; enough to tell whether a batch needs every core
_COLUMNS = (
    Column(Text("Before", "전"), "size"),
    Column(Text("After", "후"), "size"),
    Column(Text("Resolution", "해상도")),
    Column(Text("Copy", "사본"), "name"),
)


class Job(NamedTuple):
    source: Source
    size: int


class Shrunk(Struct):
    source: str
    output: str
    before: int
    after: int


def shrink_all(args: ShrinkArguments, context: Context) -> Result:
    if args.output and not args.out_dir and names_folder(args.output, context):
        args = structs.replace(args, out_dir=args.output, output="")
    chosen, destinations = choose(args, context), Destinations(context)
    written = {path for path, _ in journal.all_written(context.command)} - set(chosen.named)
    inputs = inputs_of(
        chosen,
        args,
        context,
        ignores=lambda e: e.path in written and bool(destinations.original_of(e.path)),
        takes=lambda entry: extension_of(entry.name) in (*PICTURES, "pdf"),
    )
    entries = inputs.files
    if args.output and (entries[1:] or args.out_dir):
        raise _one_name_for_many()
    each, total = (_size(text) for text in (args.max_size, args.total_size))
    sources = [context.source(entry) for entry in entries]
    sizes = [os.path.getsize(source.path) for source in sources]
    limit = min(filter(None, (each, total and _share(sizes, total))), default=0)
    answers = make_all(
        _shrink,
        Limits(0, args.width, args.height, args.percent),
        [Job(source, limit) for source in sources],
        context,
        label=tr("Shrinking", "줄이는 중"),
        seconds=sum(sizes) / _BYTES_A_SECOND,
    )
    made = [answer for answer, _ in answers]
    offers = _larger_limit(made, args)
    copies, findings = _stage(entries, made, chosen.folders, args, context)
    findings += inputs.unread + inputs.not_entered + skipped(inputs.others)
    before = dict(zip((entry.path for entry in entries), sizes, strict=True))
    return _result(copies, before, findings, offers + inputs.offers, args, context)


def _shrink(limits: Limits, job: Job, scratch: str) -> Made:
    def work() -> Made:
        if is_pdf(job.source):
            from sayso.tools.pdfs.shrinking import shrink_pdf

            return shrink_pdf(job.source, limits._replace(size=job.size), scratch)
        from sayso.tools.pictures.shrinking import shrink_picture

        return shrink_picture(job.source, limits._replace(size=job.size), scratch)

    return attempt(job.source, work)


def _size(text: str) -> int:
    """A bare number is refused: nobody means bytes."""
    if text and (text.strip()[-1:].isdigit() or not parse_size(text)):
        raise UsageError(
            tr(f"Not a size to shrink to: {text}", f"줄일 용량으로 읽을 수 없습니다: {text}"),
            tr("Write it like 500KB or 10MB.", "500KB, 10MB처럼 쓰세요."),
        )
    return parse_size(text) if text else 0


def _share(sizes: list[int], total: int) -> int:
    """The largest limit for each file that keeps them all within `total`."""
    for done, size in enumerate(sorted(sizes)):
        share = total // (len(sizes) - done)
        if size > share:
            return max(share, 1)
        total -= size
    return max(sizes, default=0)


def _stage(
    entries: list[Entry],
    made: list[Made],
    roots: list[str],
    args: ShrinkArguments,
    context: Context,
) -> tuple[list[Copy], list[Finding]]:
    folders = [split_path(entry.path)[0] for entry in entries]
    if args.output:
        return _stage_named(entries[0], made[0], args.output, context)
    if args.out_dir or entries[1:]:
        above = common_folder(folders)
        out = (
            output_folder(args.out_dir, "-d", context)
            if args.out_dir
            else Destinations(context).new_folder(above, tr("small", "줄인 파일"))
        )
        folders = [mirrored(one, roots if args.out_dir else [above], out) for one in folders]
        return stage_copies(zip(entries, made, folders, strict=True), context)
    # Beside its original, the same file again is of no use.
    made = [structs.replace(one, files=[]) if _is_unchanged(one) else one for one in made]
    return stage_copies(zip(entries, made, folders, strict=True), context, tr("_small", "_축소"))


def _is_unchanged(made: Made) -> bool:
    return any(finding.rule_id == "shrink.unchanged" for finding in made.findings)


def _stage_named(
    entry: Entry, made: Made, typed: str, context: Context
) -> tuple[list[Copy], list[Finding]]:
    if made.error:
        raise made.error
    [file], (stem, ending) = made.files, split_extension(typed)
    if ending.lower().replace("jpeg", "jpg") not in (
        "",
        file.ending.lower().replace("jpeg", "jpg"),
    ):
        right = stem + file.ending
        raise UsageError(
            tr(f"The copy is a {file.ending} file.", f"사본은 {file.ending} 파일입니다."),
            tr(f"Name it {right}.", f"이 이름을 쓰세요: {right}"),
            offers=[Offer(tr(f"Name it {right}", f"이름: {right}"), values={"output": right})],
        )
    path = context.resolve(stem + (ending or file.ending))
    check_not_input(path, [entry.path], context)
    output = Destinations(context).stage(path, file.path, entry.path)
    return [Copy(entry, output, file)], list(made.findings)


def _larger_limit(made: list[Made], args: ShrinkArguments) -> list[Offer]:
    errors = [one.error for one in made if isinstance(one.error, OutOfReach)]
    if not (errors and (args.max_size or args.total_size)):
        return []
    size = f"{math.ceil(max(error.least for error in errors) / 1024)}KB"
    label = tr(f"Allow {size} for each file", f"파일마다 {size}까지 허용")
    offers = [Offer(label, values={"max_size": size, "total_size": ""})]
    errors[0].offers = offers
    return offers


def _one_name_for_many() -> UsageError:
    return UsageError(
        tr("One name is for the copy of one file.", "이름 하나는 파일 하나의 사본에만 붙입니다."),
        tr("For more, give a folder with -d.", "여러 파일은 -d로 폴더를 지정하세요."),
        offers=[Offer(tr("Keep their own names", "원래 이름 그대로"), values={"output": ""})],
    )


def _result(
    copies: list[Copy],
    sizes: dict[str, int],
    findings: list[Finding],
    offers: list[Offer],
    args: ShrinkArguments,
    context: Context,
) -> Result:
    files = [
        Shrunk(context.label(entry.path), output, sizes[entry.path], os.path.getsize(file.path))
        for entry, output, file in copies
    ]
    rows = [
        (one.before, one.after, copy.file.detail, one.output)
        for one, copy in zip(files, copies, strict=True)
    ]
    before, after = sum(one.before for one in files), sum(one.after for one in files)
    change = f"{size_text(before)} → {size_text(after)}"
    if not args.total_size and 0 < _size(args.max_size) < after:
        label = tr(f"Under {args.max_size} all together", f"모두 합쳐서 {args.max_size} 이하로")
        offers = [Offer(label, values={"max_size": "", "total_size": args.max_size}), *offers]
    done = tr(
        f"Made {counted(len(files), 'copy', 'copies')}.", f"사본 {len(files):,}개를 만들었습니다."
    )
    table = Table(Text("Smaller copies", "줄인 사본"), _COLUMNS, rows)
    total = Message(tr(f"In all: {change}", f"모두: {change}"))
    nothing = Message(tr("No copy was made.", "사본을 만들지 않았습니다."))
    return Result(
        title=listed(args.paths),
        blocks=[table, total] if files[1:] else [table] if files else [nothing],
        done=unless_failed(done, findings) if files else "",
        offers=offers,
        meta={"before": before, "after": after},
        data={"files": files},
        findings=gravest(findings, args.max_findings),
        summary=Summary.of(findings),
    )
