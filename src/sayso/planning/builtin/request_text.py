"""What can be told from a request's characters, before the model reads it."""

import re

from sayso.planning.builtin.index import Names
from sayso.workspace.names import folded, nfc

_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|‘([^’]+)’|(?<![A-Za-z])\'([^\']+)\'(?![A-Za-z])')
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,6}(?![A-Za-z0-9]|\.[A-Za-z0-9])")
_PATTERN_OR_PATH = re.compile(r"%\w+%|(?<![^\s(])[\w.~*?/\[\]-]*[\w*/\]~](?![^\s,.)])", re.ASCII)
_SPOKEN_DOT = re.compile(
    r"""("[^"]*"|'[^']*')|"""
    r"(?<!the)(?<!all) dot (txt|csv|pdf|docx?|xlsx?|pptx?|md|zip|jpg|png)\b(?! files)"
)
_SHELL_SYNTAX = re.compile(
    r"`|\$\(|\|\s*(?:sh|bash|xargs|rm|sudo)\b|;\s*(?:rm|sudo|curl|wget|chmod) "
)


def tidy(request: str) -> str:
    """Composed and single-spaced, with `this' quoted as 'this' and "dot csv" as `.csv`."""
    spaced = re.sub(r"""("[^"]*"|'[^']*')|[ \t]+""", lambda found: found[1] or " ", nfc(request))
    return re.sub(
        r"`([^`']+)'", r"'\1'", _SPOKEN_DOT.sub(lambda found: found[1] or f".{found[2]}", spaced)
    )


def has_shell_syntax(request: str) -> bool:
    return _SHELL_SYNTAX.search(_QUOTED.sub("", request)) is not None


def whole_stretches(request: str, names: Names) -> list[tuple[int, int]]:
    """Quotations, patterns, paths, and the names of files that exist."""
    stretches = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(request)]
    stretches += [
        found.span()
        for found in _PATTERN_OR_PATH.finditer(request)
        if re.search(r"[*%]|^[.~]*/\w", found[0]) and not _overlaps(found.span(), stretches)
    ]
    starts = [found.end() for found in re.finditer(r"^|[\s,:(]", request)]
    for ending in _EXTENSION.finditer(request):
        end = ending.end()
        start = next((at for at in starts if at < end and names.has(folded(request[at:end]))), None)
        if start is not None and not _overlaps((start, end), stretches):
            stretches.append((start, end))
    return stretches


def _overlaps(one: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    return any(start < one[1] and one[0] < end for start, end in others)
