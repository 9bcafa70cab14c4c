"""Which file of the old folder each file of the new one was."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from hashlib import file_digest
from typing import NamedTuple

from sayso.contract.errors import InputError
from sayso.documents.model import Source
from sayso.tools.design_diff.matching import match, text_likeness
from sayso.tools.design_diff.parts import contents
from sayso.tools.design_diff.reading import read_version
from sayso.workspace.names import folded
from sayso.workspace.version_marks import marks_of

Files = Mapping[str, Source]  # by the path within the folder

_SHARED, _SHARED_WITH_A_LIKE_NAME, _LIKE_NAME = 0.6, 0.35, 0.7


class Earlier(NamedTuple):
    name: str
    is_renamed: bool = False  # beyond its case, format and version marks


class _Sample(NamedTuple):
    name: str
    texts: frozenset[Hashable]


def earlier_files(old: Files, new: Files) -> dict[str, Earlier]:
    """By each new name that has one. A way of pairing counts only where it leaves no choice."""
    found = {name: Earlier(name) for name in new if name in old}

    def left() -> tuple[list[str], list[str]]:
        taken = {earlier.name for earlier in found.values()}
        return sorted(old.keys() - taken), sorted(new.keys() - found.keys())

    for key in (folded, _stem, _series_and_format, _series):
        for ours, theirs in _groups(*left(), key, key):
            if pair := _latest(ours, theirs):
                found[pair[1]] = Earlier(pair[0])
    for old_key, new_key in (
        (lambda name: _digest(old[name]), lambda name: _digest(new[name])),
        (_own_series, _own_series),
    ):
        for ours, theirs in _groups(*left(), old_key, new_key):
            if len(ours) == len(theirs) == 1:
                found[theirs[0]] = Earlier(ours[0], is_renamed=True)
    for was, now in _by_contents(*left(), old, new):
        found[now] = Earlier(was, is_renamed=_series(was) != _series(now))
    return found


def _stem(name: str) -> str:
    return folded(os.path.splitext(name)[0])


def _series(name: str) -> tuple[str, ...]:
    return tuple(marks_of(part).series for part in name.split("/"))


def _series_and_format(name: str) -> tuple[str, ...]:
    return *_series(name), os.path.splitext(name)[1].lower()


def _own_series(name: str) -> tuple[str, ...] | None:
    """For a file that went to another subfolder."""
    return _series_and_format(name)[-2:] if _series(name)[-1] else None


def _digest(source: Source) -> bytes | None:
    with open(source.path, "rb") as file:
        return file_digest(file, "sha256").digest() if os.path.getsize(source.path) else None


def _groups(
    old: list[str],
    new: list[str],
    old_key: Callable[[str], Hashable],
    new_key: Callable[[str], Hashable],
) -> Iterable[tuple[list[str], list[str]]]:
    groups: dict[Hashable, tuple[list[str], list[str]]] = {}
    for side, (names, key) in enumerate(((old, old_key), (new, new_key)) if old and new else ()):
        for name in names:
            groups.setdefault(key(name), ([], []))[side].append(name)
    return [group for key, group in groups.items() if key is not None and all(group)]


def _latest(ours: list[str], theirs: list[str]) -> tuple[str, str] | None:
    """Where a folder keeps several numbered versions of a file, its highest one stands for it."""
    pair = []
    for names in (ours, theirs):
        numbered = {marks_of(os.path.basename(name)).number: name for name in names}
        if len(numbered) < len(names):
            return None
        pair.append(numbered[max(numbered)])
    return pair[0], pair[1]


def _by_contents(
    ours: list[str], theirs: list[str], old: Files, new: Files
) -> list[tuple[str, str]]:
    if not (ours and theirs):
        return []
    gone = [_Sample(name, _texts(old[name])) for name in ours]
    come = [_Sample(name, _texts(new[name])) for name in theirs]
    files = match(gone, come, lambda one: one.name, lambda one: one.texts, _score)
    return [(ours[a], theirs[b]) for a, b in files.pairs]


def _texts(source: Source) -> frozenset[Hashable]:
    try:
        version = read_version(source, None, as_table=False)
    except InputError:
        return frozenset()
    return frozenset().union(*map(contents, version.parts))


def _score(old: _Sample, new: _Sample, _: bool) -> float:
    """Files from one template share much, so a name that says otherwise asks for more."""
    shared = len(old.texts & new.texts) / max(len(old.texts | new.texts), 1)
    names = text_likeness(_series(old.name)[-1], _series(new.name)[-1])
    enough = _SHARED_WITH_A_LIKE_NAME if names >= _LIKE_NAME else _SHARED
    return shared + names / 10 if shared >= enough else 0
