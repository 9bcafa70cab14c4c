"""Spans whose role the words around them, or the workspace, settle better than the model can."""

import os
import re
from itertools import combinations

from sayso.planning.builtin.boundaries import mend_boundaries
from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.labels import FILTER_ROLES
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.vocabulary import ABOUT_NAMES, kind_of, literal
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, split_extension

_NARROWING = ("top", "older", "newer", "during", "bigger", "smaller", "except", "has", "part")
_LOOKS_AT_MANY = ("find", "count", "ls", "grep", "organize", "duplicates", "dedupe", "diff")
_ONE_OF_A_KIND = re.compile(r"(?:\b(?:the|that|this|my)|(?<![가-힣])[그저]) $")
_CORRECTION = re.compile(
    r"\W*(?:폴더|파일|folder|file)?(?:으?로|[을를이가])?\W*"
    r"(?:말고|아니[라고다지]?|(?:(?:no|sorry|wait|oops|actually|i meant?)\W*)+)\W*(?:(?:to|the) )*"
)
_LEFT_OUT = re.compile(
    r"\W?[이가]?\s?(?:들어간|붙은|포함된)?\s?(?:건|것|거|파일|폴더)?[은는만을를]?\s?(?:빼고|제외|남기고|남겨)"
)
_LEAVES_OUT = re.compile(r"\b(?:but|except(?: for)?|other than|apart from)(?: the)? \W?$")
_MERE_GRAMMAR = frozenset(
    "from of the found size letter letters directory folder 폴더째 통째로 받은지 만든지".split()
)
_NO_CONDITION = re.compile(
    r"그대로|통째로|폴더째로?|혹시|가능하면|(?:다 )?(?:되면|끝나면)|if|if (?:you \w+|possible|any)"
    r"|(?:once|when|after) (?:that|it|you)(?:'s|'re| is| are)? (?:done|finished)|as (?:it )?is"
    r"|non-?hidden|visible"
)
_AND = re.compile(r"\W*(?:,|and|or)\W*(?:the )?\W?")
_NO_PLACE = re.compile(r"내용|본문|이름|파일 ?명|제목|names?|contents?|text")
_RESULT_KINDS = {"zip": ("zip", "archives", ".zip"), "doc2md": ("md", ".md")}


def repair(scene: Scene) -> None:
    clause = scene.clause
    mend_boundaries(scene)
    _settle_retractions(clause)
    _settle_name_parts(scene)
    _settle_intent(clause)
    _settle_places(scene)
    _settle_new_names(scene)
    alone = len(clause.all("file", *FILTER_ROLES)) == 1
    for span in clause.all("file", "part", "kind", "named"):
        span.role = _role_for(scene, span, alone)


def _settle_retractions(clause: Clause) -> None:
    everything = clause.all("all", "kind")
    for first, second in combinations(clause.all("file", "to", "in", "new", "old", "with"), 2):
        if _CORRECTION.fullmatch(first.gap_to(second)) and not (
            everything and first.role == "file"
        ):
            first.role, first.confidence = "wrong", 1
    for span in clause.all("file", "part", "kind", "named") if everything else ():
        is_next = any(_AND.fullmatch(left.gap_to(span)) for left in clause.all("except"))
        if is_next or _LEFT_OUT.match(span.after) or _LEAVES_OUT.search(span.before):
            span.role, span.confidence = "except", 1


def _settle_name_parts(scene: Scene) -> None:
    """Which end of a name is meant, and whether it is wanted, stands in plain words beside it."""
    for span in scene.clause.spans:
        lead = " ".join(span.before.split()[-6:])
        if (
            span.role
            and span.role not in ("dirs", "both", "new", "text")
            and _is_mere_grammar(scene, span)
        ):
            span.role, span.confidence = "", 1
        elif span.role == "if" and _NO_CONDITION.fullmatch(span.text.lower()):
            span.role, span.confidence = "why", 1
        elif span.role == "if" and re.search("overwrit|clobber|덮어", span.text):
            span.role, span.confidence = "how", 1
        elif span.role == "part" and re.search(r"(?:내용|본문)\S* \W?$", span.before):
            span.role, span.confidence = "has", 1
        elif (
            span.role in ("dirs", "has")
            and is_glob(span.plain)
            and not scene.clause.says("contain|내용")
        ):
            span.role = "named"
        elif span.role == "has" and literal(span.plain) == " ":
            span.role = "part"
        elif (
            span.role in ("prefix", "suffix")
            and scene.clause.all("old")
            and " with " in lead[-8:] + " "
        ):
            span.role, span.confidence = "with", 1
        elif span.role in ("starts", "ends"):
            cues = re.findall(r"(start|begin|prefix)|\bend|suffix", lead)
            if cues or (korean := re.match(r"\W?으?로 ?(?:(시작)|끝)", span.after)):
                at_start = cues[-1] if cues else korean and korean[1]
                span.role, span.confidence = "starts" if at_start else "ends", 1


def _is_mere_grammar(scene: Scene, span: Span) -> bool:
    word = span.plain.lower()
    is_article = word in ("a", "the") and span.after[:1] == " "
    is_mere = is_article or (word in _MERE_GRAMMAR and not scene.names.has(word))
    return (is_mere and not span.is_quoted) or not span.text.strip("\"'“”‘’")


def _settle_intent(clause: Clause) -> None:
    names = " ".join(clause.texts("file")).lower()
    if clause.intent == "diff" and len(re.findall(r"\.ya?ml\b", names)) == 1:
        clause.become("fieldcheck")
    elif clause.intent == "mv" and clause.has_only("to") and clause.shares["cd"] > 0.1:
        clause.become("cd")
    elif clause.intent == "ls" and clause.all("file") and not clause.all("in", *FILTER_ROLES):
        clause.become("cat")  # which lists a folder, and shows a file
    elif clause.intent == "replace" and clause.all("with") and not clause.all("old"):
        if re.search(r"everything|contents?|내용", clause.text.lower()):
            clause.all("with")[0].role = "text"
            clause.become("overwrite")
    elif clause.intent == "grep" and clause.all("named") and not clause.all("has"):
        clause.become("find")
    elif clause.intent == "cat" and not clause.all("file", "it", "top"):
        is_listing = clause.has_only("in", "all") or clause.says("□ 파일[만들]")
        if is_listing and clause.all("in", "kind") and not clause.says("내용|읽|content|read"):
            clause.become("ls")


def _settle_places(scene: Scene) -> None:
    clause = scene.clause
    for span in clause.all("in"):
        if _NO_PLACE.fullmatch(span.plain.lower()) and not scene.is_literal(span.plain):
            span.role = "why"
    for span in clause.all("in") if clause.intent in ("mv", "cp", "rm", "zip") else ():
        if re.search(r"\b(?:whole|entire) $", span.before) or re.match(
            " ?(?:폴더)? ?(?:통째|째)", span.after
        ):
            span.role = "file"  # the folder itself, not what is in it
    if clause.intent in ("mv", "cp"):
        targets = clause.all("to")
        if len(targets) == 2 and (
            pointer(targets[0].plain) == "here" or pointer(targets[1].plain) == "there"
        ):
            targets[0].role, targets[0].confidence = "in", 1
        for span in [] if clause.all("to", "new") else clause.all("in")[-1:]:
            if re.match(r" ?(?:폴더)?(?:에다|으?로 )", span.after):
                span.role = "to"
    if clause.intent == "ls":
        for span in clause.all("to"):
            span.role = "in"
        named = [match for span in clause.all("in") for match in scene.matching(span.plain)]
        is_file = named and not any(scene.is_folder(match.path) for match in named)
        if is_file and clause.has_only("in") and not pointer(clause.all("in")[0].plain):
            clause.all("in")[0].role = "file"  # "show me my to-do list"
            clause.become("cat")


def _settle_new_names(scene: Scene) -> None:
    clause, intent = scene.clause, scene.clause.intent
    for span in clause.spans:
        text, extension = span.plain.lower(), split_extension(span.plain)[1]
        if span.role == "to" and intent in ("mv", "cp", "zip", "rename") and not span.says_folder:
            # In "copy a.txt to b.txt" the destination is a name.
            is_name = kind_of(extension) if extension else intent == "rename"
            span.role = "new" if is_name and (extension or not clause.all("new")) else "to"
        elif span.role in ("kind", "ext") and kind_of(text) in _RESULT_KINDS.get(intent, ()):
            span.role = "why"  # it names the result, which the command implies
        elif span.role == "file" and intent == "zip" and extension == ".zip":
            span.role = "file" if scene.names.has(folded(text)) else "new"
        elif span.role == "new" and text in ("새", "new") and len(clause.all("new")) > 1:
            span.role = "why"
        elif span.role in ("with", "new") and intent == "rename" and not clause.all("old"):
            is_extension = clause.says("확장자|extension") and not split_extension(text)[1]
            span.role, span.confidence = "ext" if is_extension else "new", max(span.confidence, 0.5)


def _role_for(scene: Scene, span: Span, alone: bool) -> str:
    clause, text = scene.clause, span.plain
    several = bool(clause.all("all", "count", "top", "deep", "except")) or span.is_plural
    several = several or clause.intent in _LOOKS_AT_MANY or bool(re.search("[a-z]s$", text.lower()))
    if span.role == "named":
        is_ending = re.fullmatch(r"\.\w+", text) and not os.path.lexists(scene.paths.resolve(text))
        return "kind" if is_ending and any(scene.names.containing(f"{folded(text)}\0")) else "named"
    if span.role == "kind":
        if not kind_of(text, any_extension=not _is_a_word(scene, text)):
            return "part" if several or not alone else "file"
        is_one = alone and not several and not scene.places and _ONE_OF_A_KIND.search(span.before)
        return "file" if is_one else "kind"
    if span.role == "part":
        if span.is_quoted and span.is_plural and scene.names.has(folded(text)):
            return "named"
        if not clause.says(ABOUT_NAMES) and any(scene.names.containing(f".{folded(text)}\0")):
            return "kind"
        return "file" if alone and not several and not clause.says(ABOUT_NAMES) else "part"
    if is_glob(text) and "/" not in text and not scene.names.has(folded(text)):
        return "named"
    if scene.is_literal(text):
        is_everywhere = clause.all("deep") and not span.says_folder and split_extension(text)[1]
        return "named" if is_everywhere else "file"
    if several and kind_of(text):
        return "kind"
    narrowed = clause.all(*_NARROWING) or (clause.all("kind") and not span.is_listed)
    return "part" if narrowed and not span.says_folder else "file"


def _is_a_word(scene: Scene, text: str) -> bool:
    """Whether `text` is part of names here, and no extension."""
    return not any(scene.names.containing(f".{folded(text)}\0")) and scene.fit(text) > Fit.LOOSE
