"""`convert` to PDF, to pictures and to text: which files it takes, and what is reported."""

import os
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct, structs

from sayso.commands.batch.copies import Copy, stage_copies, unless_failed
from sayso.commands.batch.destinations import mirrored
from sayso.commands.batch.inputs import choose, inputs_of, skipped
from sayso.commands.batch.running import FileJob, make_all
from sayso.commands.catalog.convert.arguments import ConvertArguments
from sayso.commands.common.outputs import gravest, output_folder
from sayso.commands.common.pdf_copies import pdfs_of
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.wording import listed
from sayso.contract.blocks import Column, Table
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Summary
from sayso.documents.formats import claimed_format
from sayso.documents.model import Source
from sayso.tools.made import PICTURES, Made, attempt, is_pdf
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import extension_of
from sayso.workspace.names import split_path

_FORMATS = {"png": "PNG", "jpg": "JPEG"}
_OFFICE = ("docx", "doc", "rtf", "xlsx", "xls", "pptx", "ppt", "hwp", "hwpx")
_BYTES_A_SECOND = 2_000_000  # roughly; enough to tell whether a batch needs every core
_COLUMNS = (
    Column(Text("Size", "크기"), "size"),
    Column(Text("Note", "비고")),
    Column(Text("New file", "새 파일"), "name"),
)


class _Settings(NamedTuple):
    to: str
    pages: str
    dpi: int


class Converted(Struct):
    source: str
    output: str
    note: str


def convert_pages(args: ConvertArguments, context: Context) -> Result:
    return convert_files(args, context, _takes, _make)


def convert_files(
    args: ConvertArguments,
    context: Context,
    takes: Callable[[str, ConvertArguments], bool],
    make: Callable[[list[Entry], ConvertArguments, Context], list[Made]],
) -> Result:
    chosen = choose(args, context)
    out = output_folder(args.out_dir, "-d", context) if args.out_dir else ""
    inputs = inputs_of(
        chosen,
        args,
        context,
        ignores=lambda entry: entry.path not in chosen.named and _is_already(entry.name, args.to),
        takes=lambda entry: takes(entry.name, args),
    )
    made = make(inputs.files, args, context)
    folders = [split_path(entry.path)[0] for entry in inputs.files]
    folders = [mirrored(folder, chosen.folders, out) if out else folder for folder in folders]
    copies, findings = stage_copies(zip(inputs.files, made, folders, strict=True), context)
    findings += inputs.unread + inputs.not_entered + skipped(inputs.others)
    offers = [offer for one in made if one.error for offer in one.error.offers]
    return _result(copies, findings, offers[:1] + inputs.offers, args, context)


def _is_already(name: str, to: str) -> bool:
    return extension_of(name).replace("jpeg", "jpg") == to


def _takes(name: str, args: ConvertArguments) -> bool:
    """Of the files in a folder. Where pictures are wanted, documents must be asked for."""
    format, is_picture = claimed_format(name), extension_of(name) in PICTURES
    if args.to == "txt":
        return format is not None
    is_document = format in _OFFICE or extension_of(name) == "txt"
    if args.to == "pdf":
        return is_picture or is_document
    return is_picture or format == "pdf" or (is_document and bool(args.kind))


def _make(entries: list[Entry], args: ConvertArguments, context: Context) -> list[Made]:
    """An office document becomes pictures by way of its checked PDF."""
    sources = [context.source(entry) for entry in entries]
    documents = [one for one in sources if args.to != "txt" and _is_laid_out_first(one)]
    pdfs = dict(
        zip(documents, pdfs_of(documents, context, allow_loss=args.allow_loss), strict=True)
    )
    jobs = {
        source: FileJob(
            source._replace(path=pdfs[source].files[0].path) if source in pdfs else source
        )
        for source in sources
        if source not in pdfs or (args.to != "pdf" and not pdfs[source].failed)
    }
    answers = make_all(
        _convert,
        _Settings(args.to, args.pages, args.dpi),
        [*jobs.values()],
        context,
        label=tr("Converting", "변환하는 중"),
        seconds=sum(entry.size for entry in entries) / _BYTES_A_SECOND,
    )
    made = dict(pdfs)
    for source, (answer, _) in zip(jobs, answers, strict=True):
        earlier = pdfs[source].findings if source in pdfs else []
        made[source] = structs.replace(answer, findings=earlier + answer.findings)
    return [made[source] for source in sources]


def _is_laid_out_first(source: Source) -> bool:
    extension = extension_of(source.name)
    return extension not in PICTURES and extension != "pdf"


def _convert(settings: _Settings, job: FileJob, scratch: str) -> Made:
    source, to = job.source, settings.to

    def work() -> Made:
        if to == "pdf" and is_pdf(source):
            return _as_it_is(source, to)
        if to == "txt":
            from sayso.tools.to_text import write_text

            return write_text(source, scratch)
        if to == "pdf":
            from sayso.tools.pdfs.picture_pages import picture_as_pdf

            return picture_as_pdf(source, scratch)
        if is_pdf(source):
            from sayso.tools.pictures.of_pages import pictures_of_pages

            return pictures_of_pages(source, _FORMATS[to], settings.pages, settings.dpi, scratch)
        from sayso.tools.pictures.converting import convert_picture, is_in_format

        if _is_already(source.name, to) and is_in_format(source, _FORMATS[to]):
            return _as_it_is(source, to)
        return convert_picture(source, _FORMATS[to], settings.pages, scratch)

    return attempt(source, work)


def _as_it_is(source: Source, to: str) -> Made:
    message = tr(f"It is {to.upper()} already.", f"이미 {to.upper()} 파일입니다.")
    return Made(findings=[Finding("convert.same_format", "info", message, source.name)])


def _result(
    copies: list[Copy],
    findings: list[Finding],
    offers: list[Offer],
    args: ConvertArguments,
    context: Context,
) -> Result:
    files = [Converted(context.label(c.original.path), c.output, c.file.detail) for c in copies]
    rows = [(os.path.getsize(copy.file.path), copy.file.detail, copy.output) for copy in copies]
    summary, converted = Summary.of(findings), len({file.source for file in files})
    done = tr(f"Converted {counted(converted, 'file')}.", f"파일 {converted:,}개를 변환했습니다.")
    return Result(
        title=listed(args.paths),
        blocks=[Table(Text("Converted", "변환한 파일"), _COLUMNS, rows)],
        done=unless_failed(done, findings),
        offers=offers,
        meta={"converted": converted, "failed": summary.error},
        data={"files": files},
        findings=gravest(findings, args.max_findings),
        summary=summary,
    )
