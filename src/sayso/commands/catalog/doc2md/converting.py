"""`doc2md`: which files are converted, where each lands, and what is reported."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.commands.batch.copies import unless_failed
from sayso.commands.batch.destinations import Destinations, mirrored
from sayso.commands.batch.inputs import Chosen, choose, inputs_of, skipped
from sayso.commands.batch.running import Failures, make_all
from sayso.commands.common.outputs import gravest, output_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import DEFAULT_LIMIT, Result
from sayso.commands.selection.wording import listed
from sayso.contract.language import counted, josa, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Summary
from sayso.contract.screen import one_line
from sayso.documents.formats import claimed_format, is_document
from sayso.documents.model import ReadOptions, Source
from sayso.tools.doc2md import Conversion, Job, Settings, convert
from sayso.workspace.changes import Trash
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, legal_name, nfc, split_extension, split_path

if TYPE_CHECKING:
    from sayso.commands.catalog.doc2md.arguments import Doc2mdArguments

_OUTPUT = re.compile(r"\.md$|\.assets(?:$|[/\\])")
_BYTES_A_SECOND = 4_000_000  # roughly; enough to tell whether a batch needs every core


class Converted(Struct):
    source: str
    output: str
    format: str
    pictures: int
    losses: int


def convert_all(args: "Doc2mdArguments", context: Context) -> Result:
    chosen = choose(args, context)
    out = output_folder(args.out_dir, "-d", context) if args.out_dir else ""
    inputs = inputs_of(
        chosen,
        args,
        context,
        ignores=partial(_is_output, chosen, out),
        takes=partial(_is_document, context),
    )
    entries, destinations = inputs.files, Destinations(context)
    targets = []
    for entry in entries:
        folder = split_path(entry.path)[0]
        folder = mirrored(folder, chosen.folders, out) if out else folder
        targets.append(destinations.first_free(folder, _names(entry), entry.path))
    jobs = [
        Job(context.source(entry), split_path(_assets_of(target))[1])
        for entry, target in zip(entries, targets, strict=True)
    ]
    made = make_all(
        convert,
        Settings(
            ReadOptions(args.track_changes, args.skip_hidden, across_pages=True), args.front_matter
        ),
        jobs,
        context,
        label=tr("Converting", "변환하는 중"),
        seconds=sum(entry.size for entry in entries) / _BYTES_A_SECOND,
    )
    files, failures = [], Failures()
    findings = inputs.unread + inputs.not_entered + skipped(inputs.others)
    for (done, scratch), entry, target, job in zip(made, entries, targets, jobs, strict=True):
        with failures.of(job.source):
            _stage(done, scratch, entry, target, destinations, context)
            losses = sum(finding.rule_id.startswith("loss.") for finding in done.findings)
            output = context.label(target)
            files.append(
                Converted(job.source.name, output, done.format, len(done.pictures), losses)
            )
            findings += done.findings + _renaming(entry, target, context)
    return _result(files, failures.findings(made=len(files)) + findings, inputs.offers, args)


def _is_output(chosen: Chosen, out: str, entry: Entry) -> bool:
    """Markdown needs no converting, unless it is named outright."""
    if entry.path in chosen.named or claimed_format(entry.name):
        return False
    return entry.path == out or _OUTPUT.search(entry.path) is not None


def _is_document(context: Context, entry: Entry) -> bool:
    if claimed_format(entry.name) or entry.is_in_cloud:
        return claimed_format(entry.name) is not None
    return is_document(Source(context.view.source(entry, depend=False), entry.name))


def _names(entry: Entry) -> Iterator[str]:
    name = legal_name(nfc(entry.name))
    if not name.lower().endswith(".md"):
        yield split_extension(name)[0].removesuffix(".drawio") + ".md"
    yield f"{name}.md"
    yield from (f"{name} ({number}).md" for number in count(2))


def _assets_of(target: str) -> str:
    return target.removesuffix(".md") + ".assets"


def _renaming(entry: Entry, target: str, context: Context) -> list[Finding]:
    usual = next(_names(entry))
    if split_path(target)[1] == usual:
        return []
    actual = context.label(target)
    message = tr(
        f"{usual} is another document's, so this one is {actual}.",
        f"{josa(usual, '은/는')} 다른 문서의 결과라 다음 이름으로 저장합니다: {actual}",
    )
    return [Finding("output.renamed", "info", message, context.label(entry.path), actual=actual)]


def _stage(
    done: Conversion,
    markdown: str,
    entry: Entry,
    target: str,
    destinations: Destinations,
    context: Context,
) -> None:
    if done.error:
        raise done.error
    assets = _assets_of(target)
    pictures = {child(assets, name): path for name, path in done.pictures.items()}
    for path, made in {target: markdown, **pictures}.items():
        destinations.stage(path, made, entry.path)
    for old in context.view.children(assets) if context.view.is_folder(assets) else ():
        if old.path not in pictures and destinations.original_of(old.path) == entry.path:
            context.view.stage(Trash(old.path))  # the document no longer has this picture


def _result(
    files: list[Converted], findings: list[Finding], offers: list[Offer], args: "Doc2mdArguments"
) -> Result:
    lines = [one_line(f"{file.source} → {file.output}") for file in files[:DEFAULT_LIMIT]]
    if more := len(files) - len(lines):
        lines.append(tr(f"… and {more:,} more", f"… 외 {more:,}개"))
    summary = Summary.of(findings)
    converted = counted(len(files), "document")
    done = tr(f"Converted {converted}.", f"문서 {len(files):,}개를 변환했습니다.")
    return Result(
        title=listed(args.paths),
        output="\n".join(lines),
        done=unless_failed(done, findings),
        offers=offers,
        meta={"converted": len(files), "failed": summary.error},
        data={"files": files},
        findings=gravest(findings, args.max_findings),
        summary=summary,
        fail_on="warning" if args.strict else "error",
    )
