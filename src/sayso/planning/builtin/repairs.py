"""The model cannot see the workspace. With it in view, some spans are better read another way."""

import re
from itertools import pairwise

from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.labels import FILTER_ROLES
from sayso.planning.builtin.matching import Fit, matches
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.vocabulary import kind_of
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, split_extension

ABOUT_NAMES = (
    r"들어[가간]|포함|붙은|관련|이름|파일명|제목|name|contain|with|title|match|related|having"
)

_PHRASES = ("older", "newer", "during", "bigger", "smaller", "top", "why", "if", "how", "wrong")
_NARROWING = ("top", "older", "newer", "during", "bigger", "smaller", "except", "has", "part")
_LOOKS_AT_MANY = ("find", "count", "ls", "grep", "organize", "duplicates", "dedupe", "diff")
_PLURAL_AFTER = re.compile(
    r"""["']?\s*(?:(?:파일|폴더|것|문서)?들|files|folders|directories|ones)"""
)
_ONE_OF_A_KIND = re.compile(r"(?:\b(?:the|that|this|my)|(?<![가-힣])[그저]) $")
_LISTS_AFTER = re.compile(
    r"\W*(?:파일|폴더|file|folder)?\s*(?:,|and\b|plus\b|이?랑|하고|와|과|및|그리고)"
)
_LISTS_BEFORE = re.compile(r"(?:,|and|랑|하고|와|과)(?: the| all| all the)? $")
_THERE = re.compile(r"거기|그 ?안|그 폴더|\b(?:in )?there\b(?! (?:is|are))|\bin(?:side|to)? it\b")


def repair(scene: Scene) -> None:
    clause = scene.clause
    _join_split_spans(scene)
    _mark_pointers(scene)
    _settle_intent(clause)
    _settle_places(clause)
    alone = len(clause.all("file", *FILTER_ROLES)) == 1
    for span in clause.all("file", "part", "kind"):
        span.role = _role_for(scene, span, alone)


def is_plural(span: Span) -> bool:
    return bool(_PLURAL_AFTER.match(span.after)) or span.text.endswith("들")


def is_listed(span: Span) -> bool:
    """Whether it is one of several things, as in "a.txt and the PDFs"."""
    return bool(_LISTS_AFTER.match(span.after) or _LISTS_BEFORE.search(span.before))


def is_literal(scene: Scene, text: str) -> bool:
    """Whether `text` is a name as it is stored, or a path, rather than a description."""
    written_out = "/" in text or split_extension(text)[1] or pointer(text)
    return bool(written_out) or scene.names.has(folded(text))


def _fit(scene: Scene, text: str) -> int:
    return max((match.fit for match in matches(text, scene.names, [], scene.top)), default=0)


def _join_split_spans(scene: Scene) -> None:
    spans = scene.clause.spans
    for first, second in reversed(list(pairwise(spans))):
        if first.gap_to(second).strip() or not (first.role and second.role):
            continue
        both = first.request[first.start : second.end]
        roles = (first.role, second.role)
        same = first.role == second.role
        if same and (first.role in _PHRASES or first.end == second.start or pointer(both)):
            joins = True
        elif roles == ("file", "kind"):
            joins = not (is_plural(second) or second.text.endswith("s") or scene.clause.all("all"))
            joins = joins and _fit(scene, both) > Fit.TYPO
        elif same and first.role in ("file", "in", "to"):
            apart = is_literal(scene, first.plain) and is_literal(scene, second.plain)
            joins = _fit(scene, both) >= (Fit.WHOLE if apart else Fit.PART)
        else:
            joins = False
        if joins:
            first.end, first.confidence = second.end, max(first.confidence, second.confidence)
            spans.remove(second)


def _mark_pointers(scene: Scene) -> None:
    """A "there" that was taken for filler still says where."""
    clause = scene.clause
    if scene.referent.folder and not clause.all("in", "to", "it"):
        for span in clause.all(""):
            if found := _THERE.search(span.text.lower()):
                start, end = span.start + found.start(), span.start + found.end()
                role = "to" if clause.intent in ("mv", "cp", "unzip", "cd") else "in"
                clause.spans.insert(
                    clause.spans.index(span), Span(role, start, end, 1, span.request)
                )
                return


def _settle_intent(clause: Clause) -> None:
    names = " ".join(clause.texts("file")).lower()
    if clause.intent == "diff" and len(re.findall(r"\.ya?ml\b", names)) == 1:
        clause.become("fieldcheck")
    elif clause.intent == "mv" and clause.has_only("to") and clause.shares["cd"] > 0.1:
        clause.become("cd")
    elif clause.intent == "ls" and clause.all("file") and not clause.all("in", *FILTER_ROLES):
        clause.become("cat")  # which lists a folder, and shows a file


def _settle_places(clause: Clause) -> None:
    if clause.intent in ("mv", "cp", "zip"):
        for span in clause.all("to"):
            extension = split_extension(span.plain)[1]
            if extension and kind_of(extension) and not span.says_folder:
                span.role = "new"  # in "copy a.txt to b.txt" the destination is a name
    if clause.intent in ("mv", "cp"):
        targets = clause.all("to")
        if len(targets) == 2 and pointer(targets[0].plain) == "here":
            targets[0].role = "in"
        for span in [] if clause.all("to", "new") else clause.all("in")[-1:]:
            if re.match(r" ?(?:폴더)?(?:에다|으?로 )", span.after):
                span.role = "to"
    if clause.intent in ("zip", "doc2md"):
        for span in clause.all("kind", "ext"):
            if (
                kind_of(span.text)
                in {"zip": ("zip", "archives"), "doc2md": ("md", ".md")}[clause.intent]
            ):
                span.role = "why"  # it names the result, which the command implies


def _role_for(scene: Scene, span: Span, alone: bool) -> str:
    clause, text = scene.clause, span.plain
    several = bool(clause.all("all", "count", "top", "deep", "except")) or is_plural(span)
    several = several or clause.intent in _LOOKS_AT_MANY or bool(re.search("[a-z]s$", text.lower()))
    if span.role == "kind":
        if not kind_of(text, any_extension=not _is_a_word(scene, text)):
            return "part" if several or not alone else "file"
        return "file" if alone and not several and _ONE_OF_A_KIND.search(span.before) else "kind"
    if span.role == "part":
        return "file" if alone and not several and not clause.says(ABOUT_NAMES) else "part"
    if is_glob(text) and "/" not in text and not scene.names.has(folded(text)):
        return "named"
    if is_literal(scene, text):
        is_everywhere = clause.all("deep") and not span.says_folder and split_extension(text)[1]
        return "named" if is_everywhere else "file"
    if several and kind_of(text):
        return "kind"
    narrowed = clause.all(*_NARROWING) or (clause.all("kind") and not is_listed(span))
    return "part" if narrowed and not span.says_folder else "file"


def _is_a_word(scene: Scene, text: str) -> bool:
    """Whether `text` is part of names here, and no extension."""
    return not any(scene.names.containing(f".{folded(text)}\0")) and _fit(scene, text) > Fit.TYPO
