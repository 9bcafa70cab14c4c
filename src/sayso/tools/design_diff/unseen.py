"""Changes that no text shows: where a link leads, and which sheets, slides or rows are hidden."""

from collections.abc import Iterator

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.tools.design_diff.changes import Change
from sayso.tools.design_diff.content import Link, Part


def link_changes(old: Part, new: Part) -> Iterator[Change]:
    """A link is known by its words."""
    ours, theirs = _by_words(old.links), _by_words(new.links)
    for words, links in theirs.items():
        earlier = ours.get(words, {})
        gone = [link for target, link in earlier.items() if target not in links]
        come = [link for target, link in links.items() if target not in earlier]
        for was, now in zip(gone, come, strict=False):
            yield Change("link_changed", now.place, words, was.target, now.target, origin=was.place)


def _by_words(links: list[Link]) -> dict[str, dict[str, Link]]:
    found: dict[str, dict[str, Link]] = {}
    for link in links:
        found.setdefault(link.words, {}).setdefault(link.target.rstrip("/"), link)
    return found


def hiding_notes(old: Part, new: Part) -> Iterator[Finding]:
    """Their contents are compared all the same, and a filter hides rows, so this is a note."""
    before, now = (
        listed((place for key, place in ours.items() if key not in theirs), most=10)
        for ours, theirs in ((old.hidden, new.hidden), (new.hidden, old.hidden))
    )
    if now:
        message = tr(f"Hidden only in the new version: {now}", f"새 버전에서만 숨겨진 곳: {now}")
        yield Finding("hidden_differs", "info", message, new.name, actual=now)
    if before:
        message = tr(
            f"Hidden only in the old version: {before}", f"이전 버전에서만 숨겨진 곳: {before}"
        )
        yield Finding("hidden_differs", "info", message, new.name, expected=before)
