"""`doc2md`: which files are converted, where each lands, and what is reported."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

from msgspec import Struct

from sayso.commands.common.outputs import gravest, output_folder, stage_made
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import DEFAULT_LIMIT, Result
from sayso.commands.selection.select import select_some
from sayso.commands.selection.wording import listed
from sayso.contract.batch import in_parallel
from sayso.contract.errors import InputError, SaysoError, UsageError
from sayso.contract.language import counted, josa, tr
from sayso.contract.report import Finding, Summary
from sayso.contract.screen import one_line
from sayso.documents.formats import claimed_format, is_diagram
from sayso.documents.model import ReadOptions
from sayso.tools.doc2md import Conversion, Job, convert
from sayso.workspace import journal
from sayso.workspace.changes import Trash
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import (
    child,
    folded,
    is_within,
    legal_name,
    nfc,
    split_extension,
    split_path,
)

if TYPE_CHECKING:
    from sayso.commands.catalog.doc2md.arguments import Doc2mdArguments

_OUTPUT = re.compile(r"\.md$|\.assets/")
_BYTES_A_SECOND = 4_000_000  # roughly; enough to tell whether a batch needs every core


class Converted(Struct):
    source: str
    output: str
    format: str
    pictures: int
    losses: int


def convert_all(args: "Doc2mdArguments", context: Context) -> Result:
    if not (args.paths or args.filters or args.recursive):
        raise UsageError(
            tr("Say which documents to convert.", "변환할 문서를 지정하세요."),
            tr("For this folder: doc2md . -d out", "현재 폴더 전체: doc2md . -d out"),
        )
    entries, findings = _documents(args, context)
    options = ReadOptions(args.track_changes, args.skip_hidden)
    targets = list(_targets(entries, args, context))
    jobs = [
        Job(
            context.source(entry),
            options,
            args.front_matter,
            split_path(_assets_of(target))[1],
            context.view.scratch(),
        )
        for entry, target in zip(entries, targets, strict=True)
    ]
    seconds = sum(entry.size for entry in entries) / _BYTES_A_SECOND
    conversions = in_parallel(convert, jobs, tr("Converting", "변환하는 중"), seconds)
    files, errors = [], []
    for conversion, entry, target, job in zip(conversions, entries, targets, jobs, strict=True):
        try:
            files.append(_stage(conversion, job, entry, target, context))
        except SaysoError as error:
            errors.append(error)
        else:
            findings += conversion.findings + _renaming(entry, target, context)
    # In a batch, bad files are findings. Anything else that stops them all is no fault of theirs.
    if errors and not files and not (errors[1:] and isinstance(errors[0], InputError)):
        raise errors[0]
    return _result(files, [*(error.finding() for error in errors), *findings], args)


def _documents(args: "Doc2mdArguments", context: Context) -> tuple[list[Entry], list[Finding]]:
    """Each file that is named outright, and the documents among those that are found."""
    named = {context.resolve(typed, follow=True) for typed in args.paths}
    documents, others, findings = [], [], []
    for entry in select_some(args, context, look_inside=True):
        label = context.label(entry.path)
        if entry.kind != "file" or not (entry.path in named or _is_document(entry, context)):
            others += [] if _OUTPUT.search(label) else [label]
        elif entry.is_in_cloud and entry.path not in named:
            message = tr("Skipped: it is only in the cloud.", "클라우드에만 있어 건너뛰었습니다.")
            suggestion = tr("Name it to download it.", "파일 이름을 직접 지정하면 내려받습니다.")
            findings.append(
                Finding("input.skipped", "warning", message, label, suggestion=suggestion)
            )
        else:
            documents.append(entry)
    if not (documents or findings):
        raise InputError(
            tr("There is no document to convert.", "변환할 문서가 없습니다."),
            tr(
                "doc2md reads Office, PDF, 한글 and draw.io files. -r looks in subfolders.",
                "Office, PDF, 한글, draw.io 파일을 읽습니다. 하위 폴더는 -r을 쓰세요.",
            ),
            rule_id="selection.empty",
        )
    if others:
        message = tr(
            f"Skipped, as not a format that doc2md reads: {listed(others, 10)}",
            f"변환하는 형식이 아니라 건너뛰었습니다: {listed(others, 10)}",
        )
        findings.append(Finding("input.skipped", "info", message))
    return documents, findings


def _is_document(entry: Entry, context: Context) -> bool:
    if entry.name.lower().endswith((".xml", ".svg")) and not entry.is_in_cloud:
        with suppress(OSError):
            return is_diagram(context.view.source(entry))
    return claimed_format(entry.name) is not None and not is_owner_file(entry.name)


def _targets(entries: list[Entry], args: "Doc2mdArguments", context: Context) -> Iterator[str]:
    """A path for each Markdown file. Subfolders of a named folder are mirrored under `-d`."""
    out = output_folder(args.out_dir, "-d", context) if args.out_dir else ""
    roots = sorted(context.folders_among(args.paths), key=len)
    taken: set[str] = set()
    for entry in entries:
        folder = split_path(entry.path)[0]
        if out:
            root = next((root for root in roots if is_within(folder, root)), folder)
            below = filter(None, folder[len(root) :].split(os.sep))
            folder = os.path.join(out, *map(legal_name, below))
        for name in _names(entry):
            path = child(folder, name)
            # Folded on every system, as the folder may be copied to one that ignores case.
            if folded(path) not in taken and _maker(path, context) in (None, entry.path):
                taken.add(folded(path))
                yield path
                break


def _names(entry: Entry) -> Iterator[str]:
    name = legal_name(nfc(entry.name))
    if not name.lower().endswith(".md"):
        yield split_extension(name)[0].removesuffix(".drawio") + ".md"
    yield f"{name}.md"
    yield from (f"{name} ({number}).md" for number in count(2))


def _maker(path: str, context: Context) -> str | None:
    """The document that `path` was converted from, if it is an unedited output."""
    old = context.view.occupant(path)
    return journal.made_from("doc2md", old.path, old.stamp) if old else None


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


def _stage(done: Conversion, job: Job, entry: Entry, target: str, context: Context) -> Converted:
    if done.error:
        raise done.error
    assets = _assets_of(target)
    pictures = {child(assets, name): path for name, path in done.pictures.items()}
    for path, scratch in {target: job.scratch, **pictures}.items():
        stage_made(context, path, scratch, entry.path)
    for old in context.view.children(assets) if context.view.is_folder(assets) else ():
        if old.path not in pictures and _maker(old.path, context) == entry.path:
            context.view.stage(Trash(old.path))  # the document no longer has this picture
    losses = sum(finding.rule_id.startswith("loss.") for finding in done.findings)
    return Converted(job.source.name, context.label(target), done.format, len(pictures), losses)


def _result(files: list[Converted], findings: list[Finding], args: "Doc2mdArguments") -> Result:
    lines = [one_line(f"{file.source} → {file.output}") for file in files[:DEFAULT_LIMIT]]
    if more := len(files) - len(lines):
        lines.append(tr(f"… and {more:,} more", f"… 외 {more:,}개"))
    summary = Summary.of(findings)
    return Result(
        title=listed(args.paths),
        output="\n".join(lines),
        done=tr(
            f"Converted {counted(len(files), 'document')}.",
            f"문서 {len(files):,}개를 변환했습니다.",
        ),
        meta={"converted": len(files), "failed": summary.error},
        data={"files": files},
        findings=gravest(findings, args.max_findings),
        summary=summary,
        fail_on="warning" if args.strict else "error",
    )
