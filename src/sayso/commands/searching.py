"""The search behind `grep`, `--contains` and `--lacks`. What could not be searched is said."""

from collections.abc import Iterator

from sayso.commands.context import Context
from sayso.contract.batch import in_parallel
from sayso.contract.language import tr
from sayso.documents.model import Source
from sayso.documents.search import Found, Search
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import endings

# Nobody expects words in these, so they are passed over without a word.
_WORDLESS = endings(["images", "video", "audio", "installers", "fonts"])


def search_files(
    entries: list[Entry], search: Search, context: Context
) -> Iterator[tuple[Entry, Found | None]]:
    """Each file that may hold words, with what `search` finds in it."""
    view = context.view
    files = [e for e in entries if e.kind == "file" and not e.name.lower().endswith(_WORDLESS)]
    files = view.downloaded(files)
    sources = [Source(view.source(entry, depend=False), entry.name) for entry in files]
    answers = in_parallel(search, sources, tr("Searching", "검색하는 중"))
    for entry, found in zip(files, answers, strict=True):
        if found and (gap := found.gap):
            message = tr(f"Not fully searched: {gap.message}", f"다 검색하지 못함: {gap.message}")
            view.notice("search.skipped", "warning", message, entry.path, gap.suggestion)
        yield entry, found


def with_text(
    entries: list[Entry], contains: list[str], lacks: list[str], context: Context
) -> list[Entry]:
    """The files that hold all of `contains` and none of `lacks`. Unread text is never lacking."""
    for text in contains:
        searched = search_files(entries, Search(text), context)
        entries = [entry for entry, found in searched if found and found.total]
    for text in lacks:
        searched = search_files(entries, Search(text), context)
        entries = [entry for entry, found in searched if found is None]
    return entries
