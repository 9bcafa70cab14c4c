"""The search behind `grep`, `--contains` and `--lacks`. What could not be searched is said."""

from collections.abc import Iterator

from sayso.commands.framework.context import Context
from sayso.contract.batch import in_parallel
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.formats import claimed_format
from sayso.documents.hits import ONLY_DELETED, Found
from sayso.documents.model import Source
from sayso.documents.search import Search
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import endings
from sayso.workspace.locks import is_owner_file

# Nobody expects words in these, so they are passed over without a word.
_WORDLESS = endings(["images", "video", "audio", "installers", "fonts"])
_ARCHIVES = endings(["archives"])


def search_files(
    entries: list[Entry], search: Search, context: Context
) -> Iterator[tuple[Entry, Found | None]]:
    """Each file that may hold words, with what `search` finds in it, as soon as that is known."""
    view = context.view
    files = [e for e in entries if e.kind == "file" and not e.name.lower().endswith(_WORDLESS)]
    files = view.downloaded([e for e in files if not is_owner_file(e.name)])
    sources = [Source(view.source(entry, depend=False), entry.name) for entry in files]
    with search.index.kept_small():
        answers = in_parallel(search, sources, tr("Searching", "검색하는 중"))
        yield from zip(files, answers, strict=True)


def unsearched(name: str, gap: Finding) -> Finding:
    """The warning for a file that was not searched, or not all of it."""
    message, remedy = (
        tr(f"Not searched: {gap.message}", f"검색 못 함: {gap.message}"),
        gap.suggestion,
    )
    if gap.rule_id == ONLY_DELETED:
        message = gap.message
    elif gap.rule_id.startswith("loss."):
        message = tr(f"Partly searched: {gap.message}", f"일부만 검색함: {gap.message}")
    elif name.lower().endswith(_ARCHIVES):
        message = tr("Not searched: an archive.", "검색 못 함: 압축 파일")
        remedy = tr("Unpack it first.", "먼저 압축을 푸세요.")
    elif gap.rule_id == "input.unsupported" and not claimed_format(name):
        message, remedy = tr("Not searched: not text.", "검색 못 함: 글이 아닌 파일"), ""
    return Finding("search.skipped", "warning", message, name, suggestion=remedy)


def with_text(
    entries: list[Entry], contains: list[str], lacks: list[str], context: Context
) -> list[Entry]:
    """The files that hold all of `contains` and none of `lacks`. Unread text is never lacking."""
    for text in contains:
        searched = _noting_gaps(entries, text, context)
        entries = [entry for entry, found in searched if found and found.total]
    for text in lacks:
        entries = [entry for entry, found in _noting_gaps(entries, text, context) if found is None]
    return entries


def _noting_gaps(
    entries: list[Entry], text: str, context: Context
) -> list[tuple[Entry, Found | None]]:
    searched = list(search_files(entries, Search(text), context))
    for entry, found in searched:
        if found and found.gap:
            gap = unsearched(entry.name, found.gap)
            context.view.notice(gap.rule_id, gap.severity, gap.message, entry.path, gap.suggestion)
    return searched
