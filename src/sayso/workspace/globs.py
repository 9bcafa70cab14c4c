"""Wildcards, expanded by sayso itself so that they work quoted and on Windows."""

import re
from collections.abc import Callable

from sayso.workspace.entry import Entry
from sayso.workspace.names import folded, split_extension
from sayso.workspace.paths import SEPARATORS, Paths

# Only ranges make a class: in `[공지]*.pdf` and `[draft]*` the brackets are part of the name.
_RANGES = r"\[!?(?:[a-zA-Z0-9]-[a-zA-Z0-9])+\]"
_WILDCARD = re.compile(rf"[*?]|{_RANGES}")


def is_glob(text: str) -> bool:
    return _WILDCARD.search(text) is not None


def name_matcher(patterns: list[str]) -> Callable[[str], bool]:
    """Whether a name fits any pattern, in any case.

    A plain word fits a name that contains it. With an extension it must be the whole name, so
    that `a.txt` never picks `data.txt`. So must a word after `=`.
    """
    from fnmatch import translate

    def expression(pattern: str) -> str:
        if pattern.startswith("=") and len(pattern) > 1:
            return rf"\A{re.escape(pattern[1:])}\Z"
        if not (is_glob(pattern) or split_extension(pattern)[1]):
            return re.escape(pattern)
        return r"\A" + translate(re.sub(rf"(?!{_RANGES})\[", "[[]", pattern))

    search = re.compile("|".join(expression(folded(text)) for text in patterns) or "(?!)").search
    return lambda name: search(name.lower() if name.isascii() else folded(name)) is not None


def is_pattern(paths: Paths, typed: str) -> bool:
    """A file that is really called `*` is meant, not everything."""
    return is_glob(typed) and not paths.view.entry(paths.resolve(typed))


def matches(paths: Paths, typed: str, *, hidden: bool = False) -> list[Entry]:
    """What a name or a glob stands for. A link stands for itself."""
    if is_pattern(paths, typed):
        return expand(paths, typed, hidden=hidden)
    return [paths.existing(typed, follow=False)]


def expand(paths: Paths, pattern: str, *, hidden: bool = False) -> list[Entry]:
    """What `pattern` matches. `**` stands for any depth of folders."""
    parts = SEPARATORS.split(pattern.rstrip("/"))
    fixed = _fixed_folders(paths, parts)
    start = "/".join(parts[:fixed]) + "/" if fixed else "."
    view = paths.view
    folders, found = [paths.folder(start)], []
    for part in filter(None, parts[fixed:]):
        if part == "**":
            below = (entry for folder in folders for entry in view.walk(folder, hidden=hidden))
            found = list({entry.path: entry for entry in below}.values())
        else:
            fits = name_matcher([part]) if is_glob(part) else _named(part)
            shown = hidden or part.startswith(".")
            found = [
                e
                for f in folders
                for e in view.walk(f, hidden=shown, depth=1, named=fits)
                if fits(e.name)
            ]
        entered = [e.path for e in found if e.kind == "folder" and view.may_enter(e, hidden)]
        folders = list(dict.fromkeys(folders + entered)) if part == "**" else entered
    if pattern.endswith("/"):
        found = [entry for entry in found if entry.kind == "folder"]
    return [e for e in found if e.path not in view.bounds.unwalked]


def _fixed_folders(paths: Paths, parts: list[str]) -> int:
    """How many of the first parts are plain names. A folder really called `[1-2]분기` is one."""
    for number, part in enumerate(parts[:-1]):
        if is_glob(part) and not paths.view.is_folder(paths.place("/".join(parts[: number + 1]))):
            return number
    return len(parts) - 1


def _named(wanted: str) -> Callable[[str], bool]:
    return lambda name: folded(name) == folded(wanted)
