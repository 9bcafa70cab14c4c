"""`--omit`: exact paths that are taken out of what a selection picks, as unticking does.

Unlike `--except` it is no condition. It opens no folder and lets no other file into a rank, so
what is left is always a part of what was picked.
"""

from collections.abc import Iterator

from sayso.commands.selection.arguments import Selection
from sayso.workspace.entry import Entry
from sayso.workspace.names import PathSet, lineage
from sayso.workspace.paths import Paths


def omitted_paths(selection: Selection, paths: Paths) -> frozenset[str]:
    """A name that is not there is an error, as a slip would give up what was to be spared."""
    return frozenset(paths.existing(typed, follow=False).path for typed in selection.omit)


def without_omitted(entries: list[Entry], omitted: frozenset[str]) -> list[Entry]:
    """A folder that only holds something omitted stays among them."""
    return [e for e in entries if omitted.isdisjoint(lineage(e.path))] if omitted else entries


def around_omitted(entries: list[Entry], selection: Selection, paths: Paths) -> list[Entry]:
    """`entries`, with each folder that holds something omitted replaced by the rest of it."""
    omitted = omitted_paths(selection, paths)
    concerned = PathSet(omitted)

    def parts(entry: Entry) -> Iterator[Entry]:
        if not concerned.overlaps(entry.path):
            yield entry
        elif entry.path not in omitted:
            for inner in sorted(paths.view.children(entry.path, hidden=True), key=lambda e: e.name):
                yield from parts(inner)

    return [part for entry in entries for part in parts(entry)] if omitted else entries
