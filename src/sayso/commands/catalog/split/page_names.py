"""Pieces of a PDF that are cut, or named, by what their pages say."""

from sayso.commands.common.templates import Template
from sayso.commands.facts.files import OWN, FileFacts
from sayso.commands.facts.naming import named
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.facts.model import Fact, Facts
from sayso.documents.facts.reading import read_facts
from sayso.documents.model import Source
from sayso.tools.page_lists import spans_of
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, split_path


def cut_by_label(
    source: Source, pages: list[int], label: str, *, continued: bool
) -> list[list[int]]:
    """Pages in a row with one value stay together. One without a value may be anybody's.

    With `continued` it is that of the page before, unless it could not be read.
    """
    pieces: list[list[int]] = []
    last: object = None
    for page in track(pages, tr("Reading", "읽는 중")):
        gaps: list[Finding] = []
        facts = read_facts(source, [label], spans_of([page]), gaps)[label]
        value = facts[0].value if len(facts) == 1 else object()
        if continued and pieces and not (facts or gaps):
            value = last
        if value != last:
            pieces.append([])
        pieces[-1].append(page)
        last = value
    return pieces


def facts_of_pieces(source: Source, pieces: list[list[int]], template: str) -> list[Facts]:
    names = [name for name in Template(template).names if name not in OWN]
    each = track(pieces, tr("Reading", "읽는 중"))
    return [read_facts(source, names, spans_of(pages)) if names else {} for pages in each]


def names_by_facts(
    usual: list[str],
    pages: list[str],
    facts: list[Facts],
    template: str,
    original: Entry,
    context: Context,
) -> tuple[list[str], Result]:
    """A piece with a fact in doubt keeps its `usual` name, so that no page goes missing."""
    parsed, folder = Template(template), split_path(original.path)[0]
    values = {name: OWN[name](original) for name in parsed.names if name in OWN}
    own = {name: [] if value is None else [Fact(value)] for name, value in values.items()}
    files = [
        FileFacts(Entry(child(folder, name), name, "file", None), read | own)
        for name, read in zip(usual, facts, strict=True)
    ]
    result = named(files, parsed, "to", context)
    names = ["_".join(result.names.get(file.entry, ())) for file in files]
    names = [
        name.removesuffix(".pdf") + ".pdf" if name else old
        for name, old in zip(names, usual, strict=True)
    ]
    # The pieces are no files yet, so a finding is at the pages of the original.
    places = {context.label(file.entry.path): at for file, at in zip(files, pages, strict=True)}
    for finding in result.report.findings:
        if at := places.get(finding.location):
            finding.location = f"{context.label(original.path)}: {tr(f'page {at}', f'{at}쪽')}"
    return names, result.report
