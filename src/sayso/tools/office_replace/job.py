"""One file: its changed copy in a scratch folder, and what is left of the old text."""

import os
import re
from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field, structs

from sayso.contract.errors import InputError, SaysoError, explained
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.formats import ZIP, claimed_format, identify, package_format
from sayso.documents.model import Source
from sayso.documents.package import Package, read_whole
from sayso.documents.refusals import empty, too_large
from sayso.documents.text import encoding_of
from sayso.tools.office_replace.leftovers.findings import Findings
from sayso.tools.office_replace.leftovers.needles import needles_for
from sayso.tools.office_replace.leftovers.search import MAIL, PICTURES, WORDLESS, Search
from sayso.tools.office_replace.marks import unmarked
from sayso.tools.office_replace.replacing.editor import Editor, Hit
from sayso.tools.office_replace.replacing.package import Draft
from sayso.tools.office_replace.replacing.plain import edit_text
from sayso.tools.office_replace.rules import Rules
from sayso.tools.office_replace.shared_parts import unchanged_by
from sayso.tools.office_replace.zips import repack
from sayso.workspace.names import split_extension

_SCANS = (".tif", ".tiff")
_SMALL_BYTES = 4 * 1024**2


class Settings(NamedTuple):
    rules: Rules
    keep_previews: bool
    most_hits: int  # 0: all


class Job(NamedTuple):
    source: Source
    path: str  # beneath the output folder, with `/`


class Outcome(Struct):
    path: str = ""  # of the copy, once the rules have renamed it
    changed: bool = False  # the copy waits in the scratch file
    skipped: bool = False  # its format is not rewritten
    blanked: bool = False  # its preview picture
    pictures: int = 0
    hits: list[Hit] = []
    counts: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = []
    inside_words: int = 0  # matches that were passed over
    failed: bool = False


def replace_in(settings: Settings, job: Job, scratch: str) -> Outcome:
    """Whatever goes wrong is this file's finding, so that the rest of a batch goes on."""
    editor = Editor(settings.rules, job.source, settings.most_hits)
    search = Search(needles_for(settings.rules), Findings(job.source), job.source)
    try:
        outcome = _replace_contents(job.source, scratch, settings, editor, search)
    except Exception as caught:
        is_too_large = isinstance(caught, MemoryError)
        error = too_large(job.source) if is_too_large else explained(caught, job.source.name)
        if error.rule_id == "replace.refused":
            search.findings.errors.append(error.finding())
        else:
            search.findings.unchecked(error)
        editor, outcome = Editor(settings.rules, job.source, 0), Outcome(failed=True)
    path = _renamed(job.path, editor)
    search.in_name(path)
    outcome.path, outcome.pictures = unmarked(path), search.pictures
    outcome.hits, outcome.counts = editor.hits, editor.counts
    outcome.findings += search.findings.all() + editor.findings
    outcome.inside_words = search.findings.inside_words
    return outcome


def _replace_contents(
    source: Source, scratch: str, settings: Settings, editor: Editor, search: Search
) -> Outcome:
    if claimed_format(source.name) and not os.path.getsize(source.path):
        return Outcome(findings=[structs.replace(empty(source).finding(), severity="warning")])
    if claimed_format(source.name) and (data := _small_zip(source)):
        return _replace_package(Package(source, data), scratch, settings, editor, search)
    format = "other" if source.name.lower().endswith((*MAIL, *WORDLESS)) else _format(source)
    if format in ("docx", "xlsx", "pptx", "hwpx"):
        return _replace_package(Package(source), scratch, settings, editor, search)
    if format != "text":
        _search_other(source, format, search)
        return Outcome(skipped=True)
    old = read_whole(source)
    data, marked = edit_text(source, old, editor)
    search.in_lines(marked)
    if data != old:
        with open(scratch, "wb") as out:
            out.write(data)
    elif not (
        editor.edits or search.findings.seen or _needs_context(settings.rules) or _is_sure(old)
    ):
        search.in_bytes(old, "", "text")  # in case the encoding was misjudged
    return Outcome(changed=data != old)


def _small_zip(source: Source) -> bytes | None:
    """One read, where its members would take dozens."""
    if os.path.getsize(source.path) > _SMALL_BYTES or source.name.lower().endswith(MAIL):
        return None
    data = read_whole(source)
    return data if data.startswith(ZIP) else None


def _replace_package(
    package: Package, scratch: str, settings: Settings, editor: Editor, search: Search
) -> Outcome:
    with package:
        format = package_format(package)
        unchanged = unchanged_by(settings.rules)
        draft = Draft(package, editor, keep_previews=settings.keep_previews, unchanged=unchanged)
        search.in_package(package, draft.marked)
        if format == "xlsx":
            search.in_cell_fonts(package)
        if draft.parts:
            with open(scratch, "wb") as out:
                repack(package, draft.parts, out)
    return Outcome(changed=bool(draft.parts), blanked=draft.blanked)


def _is_sure(text: bytes) -> bool:
    return (encoding_of(text) or "").startswith("utf")


def _needs_context(rules: Rules) -> bool:
    return rules.regex or any(rule.whole for rule in rules.items)


def _format(source: Source) -> str:
    try:
        return identify(source)
    except InputError as error:
        if error.rule_id == "input.unsupported" and not claimed_format(source.name):
            return "other"
        raise


def _search_other(source: Source, format: str, search: Search) -> None:
    name = source.name.lower()
    if format != "other":
        search.in_document()
    elif not name.endswith(WORDLESS):
        data = read_whole(source)
        search.in_data(data, name)
        is_known = name.endswith((*MAIL, *PICTURES)) or data.startswith(ZIP)
        if name.endswith(_SCANS) or not (is_known or search.findings.errors):
            message = tr("Its format is not read.", "읽을 수 없는 형식입니다.")
            search.findings.unchecked(SaysoError(message))


def _renamed(path: str, editor: Editor) -> str:
    """The extension stays, and a name never becomes a path."""
    *folders, name = path.split("/")
    stem, extension = split_extension(name)
    names = [
        editor.text(part, lambda: ["file name"], "file", _in_name) for part in (*folders, stem)
    ]
    # An emptied name is refused later. With its extension it would pass, as a hidden file.
    return "/".join(names) + (extension if names[-1] else "")


def _in_name(text: str) -> str:
    return re.sub(r'[<>:"/\\|?*\t\r\n]', "_", text)
