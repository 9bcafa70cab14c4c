"""`combine` into a PDF: which files go in, and what the preview shows."""

import os
from collections.abc import Hashable
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from sayso.commands.batch import cache
from sayso.commands.batch.destinations import common_folder
from sayso.commands.batch.inputs import Chosen, inputs_of, left_out_results, own_outputs, skipped
from sayso.commands.batch.running import make_together
from sayso.commands.catalog.combine.arguments import CombineArguments
from sayso.commands.catalog.combine.ordering import in_order, other_orders
from sayso.commands.common.outputs import check_not_input, gravest, stage_made
from sayso.commands.common.pdf_copies import pdfs_of
from sayso.commands.common.transfer import names_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.errors import SaysoError, UsageError
from sayso.contract.language import Text, counted, size_text, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Summary
from sayso.documents.model import Source
from sayso.tools.made import PICTURES
from sayso.tools.page_lists import pages_text
from sayso.tools.pdfs.combining import Combined, combine
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import KINDS, extension_of
from sayso.workspace.names import child, split_extension, split_path
from sayso.workspace.placing import unused_path

_COLUMNS = (Column(Text("Pages", "쪽")), Column(Text("File", "파일"), "name"))


class _Job(NamedTuple):
    source: Source  # the first, by which the batch's cache looks for changes
    sources: tuple[tuple[Source, Hashable], ...]


class Part(Struct):
    source: str
    first_page: int
    pages: int


def combine_pages(args: CombineArguments, chosen: Chosen, context: Context) -> Result:
    earlier = own_outputs(chosen, ["combine"], lambda name: extension_of(name) == "pdf")
    inputs = inputs_of(
        chosen,
        args,
        context,
        ignores=lambda entry: entry.path in earlier,
        takes=lambda entry: _is_page(entry) or bool(args.kind),
    )
    files = in_order(inputs.files, args, context)
    _check_whole(inputs.unread, files, args)
    target = _target(args.output, files, context)
    sources, findings = _as_pdfs_and_pictures(files, context)
    job = _Job(sources[0], tuple((source, cache.identity(source.path)) for source in sources))
    [(done, made)] = make_together(_combine, None, [job], context)
    if done.errors:
        raise _unreadable(done.errors, files, args)
    stage_made(context, target, made, "")
    findings += done.findings + inputs.not_entered + skipped(inputs.others)
    findings += left_out_results(earlier, target, context)
    starts = accumulate(done.pages, initial=1)
    parts = [Part(s.name, *pair) for s, *pair in zip(sources, starts, done.pages, strict=False)]
    rows = [(pages_text(range(p.first_page, p.first_page + p.pages)), p.source) for p in parts]
    output, pages, size = context.label(target), sum(done.pages), size_text(os.path.getsize(made))
    total = tr(f"{output}: {counted(pages, 'page')}, {size}", f"{output}: {pages:,}쪽, {size}")
    return Result(
        title=listed(args.paths),
        blocks=[Table(Text("Order", "순서"), _COLUMNS, rows), Message(total)],
        done=tr(f"Combined {counted(len(files), 'file')}.", f"파일 {len(files):,}개를 합쳤습니다."),
        offers=other_orders(files, args, context) + inputs.offers,
        meta={"output": output, "pages": pages},
        data={"files": parts},
        findings=gravest(findings, args.max_findings),
        summary=Summary.of(findings),
    )


def _combine(_: None, tasks: list[tuple[_Job, str]]) -> list[Combined]:
    return [combine([source for source, _ in job.sources], path) for job, path in tasks]


def _is_page(entry: Entry) -> bool:
    return extension_of(entry.name) in PICTURES or extension_of(entry.name) == "pdf"


def _is_office(entry: Entry) -> bool:
    return not _is_page(entry) and extension_of(entry.name) in KINDS["documents"].extensions


def _check_whole(unread: list[Finding], files: list[Entry], args: CombineArguments) -> None:
    """A PDF with a part missing looks complete, and Word files are not to become a PDF unasked."""
    for finding in unread:
        if finding.severity == "error" or not files:
            raise SaysoError(finding.message, finding.suggestion, rule_id=finding.rule_id)
    ending = split_extension(args.output)[1].lower()
    if ending != ".pdf" and (ending or all(map(_is_office, files))):
        name = (split_extension(args.output)[0] if ending else args.output + _stem()) + ".pdf"
        raise UsageError(
            tr(
                "These files can only be combined into a PDF.",
                "이 파일들은 PDF로만 합칠 수 있습니다.",
            ),
            tr(f"Name the result {name}.", f"결과 파일 이름을 이렇게 정하세요: {name}"),
            offers=[
                Offer(tr("Make one PDF of them", "PDF 하나로 합치기"), values={"output": name})
            ],
        )


def _stem() -> str:
    return tr("combined", "합본")


def _target(typed: str, files: list[Entry], context: Context) -> str:
    path = context.resolve(typed, follow=True) if typed else ""
    if path and not names_folder(typed, context):
        path = path if split_extension(typed)[1] else path + ".pdf"
        check_not_input(path, [file.path for file in files], context)
        return path
    folder = path or common_folder(split_path(file.path)[0] for file in files)
    return unused_path(context.view, child(folder, f"{_stem()}.pdf"))


def _as_pdfs_and_pictures(
    files: list[Entry], context: Context
) -> tuple[list[Source], list[Finding]]:
    documents = {file.path: context.source(file) for file in files if _is_office(file)}
    findings = []
    for path, made in zip(documents, pdfs_of([*documents.values()], context), strict=True):
        if error := made.error:
            raise SaysoError(
                error.message, error.suggestion, location=error.location, rule_id=error.rule_id
            )
        documents[path] = documents[path]._replace(path=made.files[0].path)
        findings += made.findings
    return [documents.get(file.path) or context.source(file) for file in files], findings


def _unreadable(errors: list[SaysoError], files: list[Entry], args: CombineArguments) -> SaysoError:
    first, *others = errors
    first.others, bad = others, [error.location for error in errors]
    if len(bad) < len(files):
        label = tr(f"Combine them without {listed(bad)}", f"빼고 합치기: {listed(bad)}")
        first.offers = [Offer(label, values={"omit": [*args.omit, *bad]})]
    return first
