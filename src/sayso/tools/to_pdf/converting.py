"""Documents to PDF: each goes to the best converter that is here, and to the next if that fails."""

import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.progress import tell
from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.tools.made import Made, MadeFile, attempt
from sayso.tools.to_pdf import verdicts
from sayso.tools.to_pdf.checking import gaps_in
from sayso.tools.to_pdf.copies import make_copy
from sayso.tools.to_pdf.embedded import DXPDF, RHWP
from sayso.tools.to_pdf.expected import Expected, expected_of
from sayso.tools.to_pdf.libreoffice import LIBREOFFICE
from sayso.tools.to_pdf.microsoft import OFFICE
from sayso.tools.to_pdf.printed import printed_text
from sayso.tools.to_pdf.running import Converter, Outcome, pdf_of, run
from sayso.workspace.scratch import scratch_folder

CONVERTERS = (*OFFICE, LIBREOFFICE, RHWP, DXPDF)
MAX_BYTES = 300 * 1024**2
_MOST_AT_ONCE = 100  # their names must fit on Windows' command line


@dataclass
class _Task:
    source: Source
    path: str  # for the PDF
    expected: Expected
    made: Made = field(default_factory=Made)

    @property
    def is_done(self) -> bool:
        return bool(self.made.files) and not verdicts.is_unfaithful(self.made)


def make_pdfs(jobs: Sequence[tuple[Source, str]], *, allow_loss: bool = False) -> Iterator[Made]:
    """For each source, its PDF at the path beside it. A program starts once for many files."""
    installed = [converter for converter in CONVERTERS if converter.is_installed()] if jobs else []
    for start in range(0, len(jobs), _MOST_AT_ONCE):
        tasks: list[_Task] = []
        for source, path in jobs[start : start + _MOST_AT_ONCE]:
            tell(tr("Reading", "읽는 중"), start + len(tasks), len(jobs))
            tasks.append(_task(source, path, installed))
        for converter in installed:
            takes = [task for task in tasks if task.expected.format in converter.formats]
            if waiting := [task for task in takes if not task.is_done]:
                _convert(converter, waiting, start, len(jobs))
        for task in tasks:
            yield task.made if allow_loss else verdicts.refusing_unfaithful(task.made)


def _task(source: Source, path: str, installed: list[Converter]) -> _Task:
    task = _Task(source, path, Expected("", [], []))

    def read() -> Made:
        if os.path.getsize(source.path) > MAX_BYTES:
            raise verdicts.too_large(source, MAX_BYTES)
        format = identify(source)
        is_plain = format != "text" or source.name.lower().endswith((".txt", ".log"))
        if not (is_plain and any(format in converter.formats for converter in CONVERTERS)):
            raise verdicts.not_for_pdf(source)
        if not any(format in converter.formats for converter in installed):
            raise verdicts.no_converter(source, format)
        task.expected = expected_of(source)
        return Made()

    task.made = attempt(source, read)
    return task


def _convert(converter: Converter, tasks: list[_Task], before: int, total: int) -> None:
    label = tr(f"Converting with {converter.name}", f"변환하는 중 ({converter.name})")
    with scratch_folder() as name:
        folder, taken = Path(name).resolve(), set[str]()
        (folder / "out").mkdir()
        (folder / "in").mkdir()
        copied = [(task, copy) for task in tasks if (copy := _try_copy(task, folder, taken))]
        tasks, copies = [task for task, _ in copied], [copy for _, copy in copied]
        outcomes = list(run(converter, folder, copies, lambda n: tell(label, before + n, total)))
        for done, (task, copy, outcome) in enumerate(zip(tasks, copies, outcomes, strict=True)):
            tell(tr("Checking the PDFs", "PDF를 확인하는 중"), before + done, total)
            _judge(task, converter, outcome, pdf_of(folder, copy))


def _try_copy(task: _Task, folder: Path, taken: set[str]) -> Path | None:
    """Damage may lie in a part that reading the text did not need."""
    try:
        return make_copy(task.source, task.expected.format, folder / "in", taken)
    except InputError as error:
        task.made = Made(error=error)
        return None


def _judge(task: _Task, converter: Converter, outcome: Outcome, pdf: Path) -> None:
    """Of converters that fall short, the first one's result stands."""
    source = task.source
    try:
        printed, pages = printed_text(Source(str(pdf), "a.pdf")) if outcome == "made" else ("", 0)
    except InputError:
        pages = 0
    if not pages:
        if not (task.made.files or task.made.error):
            task.made = Made(error=verdicts.no_pdf(source, converter.name, outcome))
        return
    findings = verdicts.of_gaps(source, converter.name, gaps_in(printed, task.expected.pieces))
    if task.expected.has_deleted_text and converter.name != "Word":  # which prints the final text
        findings.append(verdicts.deleted_text(source))
    made = Made([MadeFile(task.path, ".pdf", converter.name)], findings + task.expected.findings)
    if not (task.made.files and verdicts.is_unfaithful(made)):
        shutil.move(pdf, task.path)
        task.made = made
