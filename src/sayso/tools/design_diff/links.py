"""Links that lead somewhere else, or that words have gained or lost."""

from collections import deque
from collections.abc import Hashable, Iterator
from operator import attrgetter

from sayso.tools.design_diff.changes import Change
from sayso.tools.design_diff.content import Link, Part

# What two links must share to be one, the surest first.
_SAME = (
    ("words", "beside", "address"),
    ("words", "beside"),
    ("words", "address"),
    ("words",),
    ("address",),
    ("place",),
)


def link_changes(old: Part, new: Part, *, is_alike: bool) -> Iterator[Change]:
    """A link that came or went with its words is told with them. Another format may drop links."""
    gone, come = old.links, new.links
    for names in _SAME if is_alike else _SAME[:-1]:
        key = attrgetter(*names)
        waiting: dict[Hashable, deque[Link]] = {}
        for link in gone:
            waiting.setdefault(key(link), deque()).append(link)
        unpaired = []
        for now in come:
            if not waiting.get(key(now)):
                unpaired.append(now)
            elif (was := waiting[key(now)].popleft()).address != now.address:
                yield Change(
                    "link_changed", now.place, now.words, was.target, now.target, origin=was.place
                )
        gone, come = [link for links in waiting.values() for link in links], unpaired
    if is_alike:
        for link in _on_kept_words(gone, new):
            yield Change("link_changed", link.place, link.words, old=link.target)
        for link in _on_kept_words(come, old):
            yield Change("link_changed", link.place, link.words, new=link.target)


def _on_kept_words(links: list[Link], other: Part) -> list[Link]:
    if not links:
        return []
    texts = {line.text for line in other.lines} | {entry.text for entry in other.entries}
    for table in other.tables:
        texts.update(table.names, *(column.drop_nulls() for column in table.cells))
    return [link for link in links if link.beside in texts]
