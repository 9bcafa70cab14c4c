"""Wildcards, expanded by sayso itself so that they work quoted and on Windows."""

import re
from collections.abc import Callable

from sayso.workspace.entry import Entry
from sayso.workspace.names import folded, split_extension
from sayso.workspace.paths import Paths

# Only ranges make a class: in `[공지]*.pdf` and `[draft]*` the brackets are part of the name.
_RANGES = r"\[!?(?:[a-zA-Z0-9]-[a-zA-Z0-9])+\]"
_WILDCARD = re.compile(rf"[*?]|{_RANGES}")


def is_glob(text: str) -> bool:
    return _WILDCARD.search(text) is not None


def name_matcher(patterns: list[str]) -> Callable[[str], bool]:
    """Whether a name fits any pattern, in any case.

    A plain word fits a name that contains it. With an extension it must be the whole name, so
    that `a.txt` never picks `data.txt`.
    """
    from fnmatch import translate

    def as_glob(pattern: str) -> str:
        whole = is_glob(pattern) or split_extension(pattern)[1]
        literal = re.sub(rf"(?!{_RANGES})\[", "[[]", folded(pattern))
        return literal if whole else f"*{literal}*"

    match = re.compile("|".join(translate(as_glob(pattern)) for pattern in patterns)).match
    return lambda name: match(name.lower() if name.isascii() else folded(name)) is not None


def expand(paths: Paths, pattern: str, *, hidden: bool = False) -> list[Entry]:
    """What `pattern` matches. `**` stands for any depth of folders."""
    parts = re.split(r"[\\/]", pattern.rstrip("/"))
    fixed = next(number for number, part in enumerate(parts) if is_glob(part))
    start = "/".join(parts[:fixed]) + "/" if fixed else "."
    view = paths.view
    folders, found = [paths.folder(start)], []
    for number, part in enumerate(parts[fixed:], fixed):
        if part == "**":
            found = [entry for folder in folders for entry in view.walk(folder, hidden=hidden)]
            folders += [entry.path for entry in found if entry.kind == "folder"]
            continue
        fits = name_matcher([part]) if is_glob(part) else _named(part)
        shown = hidden or part.startswith(".")
        found = [e for f in folders for e in view.children(f, hidden=shown) if fits(e.name)]
        if number < len(parts) - 1 or pattern.endswith("/"):
            found = [entry for entry in found if entry.kind == "folder"]
        folders = [entry.path for entry in found if entry.path not in view.bounds.unwalked]
    return found


def _named(wanted: str) -> Callable[[str], bool]:
    return lambda name: folded(name) == folded(wanted)
