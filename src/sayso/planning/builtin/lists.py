"""Two files in one clause are acted on together only if the words between them say so."""

import os
import re
from itertools import pairwise

from sayso.planning.builtin import cues
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.labels import AMOUNT_ROLES
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.vocabulary import kind_of

_GENERIC = r"(?:파일|폴더|files?|folders?|director(?:y|ies)|the|my|also|too|in|from|□|[들은는을를])"
_JOINS = (
    r"(?:and|or|plus|with|as well as|along|together|n\b"
    r"|이?랑|하[고구]|[와과및도]|그리고|또는?|이?나|에서?|있는|의|요|중)"
)
_LIST = re.compile(rf"(?:\W|{_GENERIC}|{_JOINS})*+")
_QUALIFY = ("in", "all", "deep", "count")
_RANGE = re.compile(r"\W*(?:파일)? ?(?:부터|에서|~|through|thru|up to(?: and including)?)\W*")
_REASON = re.compile(r"(?:니까|[어아해와라]서|는데|\bso)\W*(?:please )?(?:\w+ )?(?:the )?$")


def is_range(first: Span, second: Span) -> bool:
    return _RANGE.fullmatch(first.gap_to(second)) is not None


def set_aside_reasons(scene: Scene) -> None:
    """In "b.txt replaces it, so delete a.txt", only a.txt is meant."""
    for first, second in pairwise(scene.clause.all("file")):
        if _REASON.search(first.gap_to(second)):
            first.role = "aside"


def unlisted(scene: Scene) -> list[str]:
    """The stretches in which two files or kinds stand in some other relation than "and"."""
    found = []
    for first, second in pairwise(scene.clause.all("file", "kind")):
        if first.role == second.role == "kind" and (
            first.text == second.text or not first.gap_to(second).strip()
        ):
            continue
        between = [span for span in scene.clause.spans if first.end <= span.start < second.start]
        words = " ".join("□" if span.role in _QUALIFY else span.text for span in between).lower()
        is_added = re.match(r" ?(?:파일|file)? ?(?:도|too|as well)", second.after)
        is_mended = any(span.role == "wrong" and scene.fit(span.plain) for span in between)
        if is_mended or (is_added and not re.search(cues.NEGATES, words)):
            continue
        is_a_choice = first.role == "file" and (
            re.search(r"\bor\b|또는|나$", words)
            or re.search(r"[.!?]", words)
            or re.match(" ?(?:파일)? ?(?:둘 )?중", second.after)
            or (not words and kind_of(second.text))  # one name, cut in two
        )
        if (
            is_a_choice
            or _are_apart(scene, between, second)
            or not (_LIST.fullmatch(words) or is_range(first, second))
        ):
            found.append(first.request[first.start : second.end])
    return found


def _are_apart(scene: Scene, between: list[Span], second: Span) -> bool:
    """In "the PDFs from A and the photos from B", each has its own place or condition."""
    later = [span.role for span in scene.clause.spans if span.start > second.start]
    roles = {span.role for span in between}
    has_own_place = "in" in roles and len(scene.clause.all("in")) > 1
    has_own_condition = "all" in roles and not {*later}.isdisjoint(AMOUNT_ROLES)
    return second.role == "kind" and (has_own_place or has_own_condition)


def numbered_between(scene: Scene, first: str, last: str) -> list[str] | None:
    """`week8.csv` to `week11.csv`, if their names differ in one number alone."""
    parts, others = (re.split(r"(\d+)", os.path.basename(path)) for path in (first, last))
    differing = [at for at, pair in enumerate(zip(parts, others, strict=False)) if len({*pair}) > 1]
    folder = os.path.dirname(first)
    if len(parts) != len(others) or len(differing) != 1 or folder != os.path.dirname(last):
        return None
    [at] = differing
    shape = re.escape("".join(parts[:at])) + r"(\d+)" + re.escape("".join(parts[at + 1 :]))
    if not parts[at].isdigit() or int(parts[at]) > int(others[at]):
        return None
    return sorted(
        entry.path
        for entry in scene.paths.view.children(folder)
        if (found := re.fullmatch(shape, entry.name))
        and int(parts[at]) <= int(found[1]) <= int(others[at])
    )
