"""Runs as plain text that keeps what their formatting means: `10⁶`, `~~struck out~~`."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from sayso.documents.model import Run, Script

STRIKE, HIDDEN_START = "~~", "(hidden: "
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎"

_LEVEL = "0123456789+-−=()"
_SCRIPTS = {"sup": str.maketrans(_LEVEL, RAISED), "sub": str.maketrans(_LEVEL, LOWERED)}
_SIGNS = {"sup": "^", "sub": "_"}
_LONGEST_REMARK = 60
_STRUCK = re.compile(r"~~.+?~~", re.DOTALL)
_MARKED = re.compile(r"~~(.+?)~~|\(hidden: (.+)\)", re.DOTALL)
# Programs raise these by themselves, and they mean the same on the line.
_ONLY_STYLE = re.compile(r"st|nd|rd|th|TM|[\W_]*")
_EXPONENT_START = re.compile(r"[-+−]?\w")
_UNREAD = ("note", "deleted")


def marked_text(runs: Sequence[Run]) -> str:
    """For comparing and checking values: two texts that mean different things are different."""
    if not has_marks(runs):
        return "".join([run.text for run in runs])
    parts = []
    read = (run for run in runs if run.kind not in _UNREAD)
    for (hidden, struck), alike in groupby(read, lambda r: (r.kind == "hidden", r.struck)):
        text = "".join(
            _scripted("".join(run.text for run in level), script)
            for script, level in groupby(alike, attrgetter("script"))
        )
        if core := text.strip():
            marked = f"{STRIKE}{core}{STRIKE}" if struck else core
            text = text.replace(core, f"{HIDDEN_START}{marked})" if hidden else marked, 1)
        parts.append(text)
    return "".join(parts)


def searchable_text(runs: Sequence[Run], *, all_scripts: bool = False) -> str:
    """The words as they are typed, but that two numbers never run into a third: 10⁶ is not 106.

    With `all_scripts`, m² is not m2 either.
    """
    if not has_marks(runs):
        return "".join([run.text for run in runs])
    text, was_struck = "", False
    read = (run for run in runs if run.kind not in _UNREAD)
    for (script, struck), alike in groupby(read, attrgetter("script", "struck")):
        part = "".join(run.text for run in alike)
        if script and (all_scripts or _is_exponent(text, part)):
            part = part.translate(_SCRIPTS[script])
        elif text[-1:].isdecimal() and part[:1].isdecimal() and struck != was_struck:
            part = " " + part
        text, was_struck = text + part, struck
    return text


def with_scripts(runs: Sequence[Run], *, everywhere: bool) -> list[str]:
    """The text of each run, with raised and lowered digits as in `searchable_text`."""
    texts: list[str] = []
    before = ""
    for script, alike in groupby(runs, attrgetter("script")):
        parts = [run.text for run in alike]
        if script and (everywhere or _is_exponent(before, "".join(parts))):
            parts = [part.translate(_SCRIPTS[script]) for part in parts]
        texts += parts
        before = "".join(parts) or before
    return texts


def has_scripts(text: str) -> bool:
    """Whether it is typed with raised or lowered digits."""
    return any(letter in RAISED + LOWERED for letter in text)


def _is_exponent(before: str, text: str) -> bool:
    return before[-1:].isdecimal() and bool(_EXPONENT_START.match(text))


def without_struck(text: str) -> str:
    """What `marked_text` gave, as it now stands: `900` for `~~1,000~~ 900`.

    A text that is struck out whole keeps its marks, as nothing stands in its place.
    """
    return (_STRUCK.sub("", text).strip() or text) if STRIKE in text else text


def is_struck(text: str) -> bool:
    return STRIKE in text and not _STRUCK.sub("", text).strip()


def remark(runs: Sequence[Run]) -> str:
    """What `searchable_text` does not show: `struck out`, or `hidden: these words`."""
    written = [run for run in runs if run.text.strip()]
    remarks = []
    for name, marked in (
        ("struck out", [run for run in written if run.struck]),
        ("hidden", [run for run in written if run.kind == "hidden"]),
    ):
        if len(marked) == len(written) > 0:
            remarks.append(name)
        elif marked:
            words = " ".join(" ".join(run.text for run in marked).split())
            cut = "…" if words[_LONGEST_REMARK:] else ""
            remarks.append(f"{name}: {words[:_LONGEST_REMARK]}{cut}")
    return "; ".join(remarks)


def unmarked(text: str) -> str:
    """What `marked_text` gave, without the marks for struck-out and hidden text."""
    if STRIKE not in text and HIDDEN_START not in text:
        return text
    return _MARKED.sub(lambda found: found[1] or unmarked(found[2]), text)


def has_marks(runs: Sequence[Run]) -> bool:
    """Whether the runs say anything that their joined text does not."""
    return any(run.script or run.struck or run.kind != "text" for run in runs)


def _scripted(text: str, script: Script) -> str:
    """Unicode has raised and lowered digits. Anything else is written `x^(n)` or `x_(n)`."""
    if not script or _ONLY_STYLE.fullmatch(core := text.strip()):
        return text
    if core.strip(_LEVEL + " ") == "":
        return text.translate(_SCRIPTS[script])
    return text.replace(core, f"{_SIGNS[script]}({core})", 1)
