"""Mends a clause before it is resolved: its spans' edges, its intent, and each span's role."""

import re
from itertools import pairwise

from sayso.planning.builtin.boundaries import mend_boundaries
from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.evidence import role_of_a_noun, weigh_evidence
from sayso.planning.builtin.intents import settle_intent
from sayso.planning.builtin.labels import AMOUNT_ROLES, FILTER_ROLES
from sayso.planning.builtin.lists import set_aside_reasons
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.vocabulary import ABOUT_NAMES, kind_of
from sayso.planning.builtin.wording import read_wording
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, split_extension

_NARROWING = ("top", *AMOUNT_ROLES, "except", "has", "part")
_LOOKS_AT_MANY = ("find", "count", "ls", "grep", "organize", "duplicates", "dedupe", "diff")
_ONE_OF_A_KIND = re.compile(r"(?:\b(?:the|that|this|my)|(?<![가-힣])[그저]) $")
_MERE_GRAMMAR = re.compile(
    r"from|of|that|which|with|found|size|letters?|directory|folder|on|폴더|폴더째|통째로|받은지|만든지"
)
_NO_PLACE = re.compile(r"내용|본문|이름|파일 ?명|제목|names?|contents?|text|paths?")
_UNDER = re.compile(r" ?(?:폴더 ?)?(?:밑|아래|안)(?:에|의)?(?: 있는)? ")
_THE_EXTENSION = (
    r"확장자(?![는은도] )|(?<!same )(?<!keep the )(?<!leave the )(?<!keeping the )extension"
)
_RESULT_KINDS = {"zip": ("zip", "archives", ".zip"), "doc2md": ("md", ".md")}


def repair(scene: Scene) -> None:
    clause = scene.clause
    weigh_evidence(scene)
    mend_boundaries(scene)
    read_wording(clause)
    set_aside_reasons(scene)
    for span in clause.spans:
        if span.role not in ("", "dirs", "both", "new", "text", "it", "to") and _is_mere_grammar(
            scene, span
        ):
            span.role, span.confidence = "", 1
    settle_intent(scene)
    _settle_destination(clause)
    for span in clause.spans:
        span.role = _role_as_a_name(scene, span)
    alone = len(clause.all("file", *FILTER_ROLES)) == 1
    for span in clause.all("file", "part", "kind", "named"):
        span.role = _role_as_an_object(scene, span, alone)
    for span in clause.all("part"):
        span.role = role_of_a_noun(scene, span)


def _is_mere_grammar(scene: Scene, span: Span) -> bool:
    word = span.plain.lower()
    is_article = word in ("a", "the") and span.after[:1] == " "
    is_generic = _MERE_GRAMMAR.fullmatch(word) or (span.role == "in" and _NO_PLACE.fullmatch(word))
    opens_a_condition = span.role == "if" and word in ("that", "which", "with")
    is_mere = is_article or (is_generic and not opens_a_condition and not scene.names.has(word))
    return bool(is_mere and not span.is_quoted) or not span.text.strip("\"'“”‘’")


def _settle_destination(clause: Clause) -> None:
    if clause.intent not in ("mv", "cp"):
        return
    targets = [pointer(span.plain) for span in clause.all("to")]
    if len(targets) == 2 and (targets[0] == "here" or targets[1] == "there"):
        first = clause.all("to")[0]
        first.role, first.confidence = "in", 1
    for place, target in pairwise(clause.all("in", "to")):
        is_after_the_object = any(
            span.end <= place.start for span in clause.all("file", "kind", "part")
        )
        if is_after_the_object and target.role == "to" and _UNDER.fullmatch(place.gap_to(target)):
            place.role = "to"  # 사진은 SNS 밑에 인스타 폴더로
    for span in [] if clause.all("to", "new") else clause.all("in")[-1:]:
        if re.match(r" ?(?:폴더)?(?:에다|으?로 )", span.after):
            span.role = "to"


def _role_as_a_name(scene: Scene, span: Span) -> str:
    """What is to be made, or renamed to, does not exist yet."""
    clause, intent, role = scene.clause, scene.clause.intent, span.role
    text, extension = span.plain.lower(), split_extension(span.plain)[1]
    if role == "to" and intent in ("mv", "cp", "zip", "rename") and not span.says_folder:
        # In "copy a.txt to b.txt" the destination is a name.
        is_name = kind_of(extension) if extension else intent == "rename" and not clause.all("new")
        is_a_landmark = re.match(r"[이가]? ?(?:있는|옆|[와과랑] 같은)", span.after)
        is_a_folder = extension and any(map(scene.is_folder, scene.names.called(text)))
        return "new" if is_name and not (pointer(text) or is_a_landmark or is_a_folder) else "to"
    if role in ("kind", "ext") and kind_of(text) in _RESULT_KINDS.get(intent, ()):
        return "aside"  # it names the result, which the command implies
    if role == "file" and (intent, extension) == ("zip", ".zip"):
        return "file" if scene.names.has(folded(text)) else "new"
    if role == "file" and intent == "cp" and extension and re.match("으?로", span.after):
        return "file" if scene.names.has(folded(text)) else "new"
    if role == "file" and intent == "replace" and span.is_quoted and not clause.all("old"):
        return "file" if scene.fit(text) else "old"
    if role == "new" and text in ("새", "new") and len(clause.all("new")) > 1:
        return "aside"
    if role in ("with", "new") and intent == "rename" and not clause.all("old"):
        span.confidence = max(span.confidence, 0.5)
        is_an_ending = re.search(_THE_EXTENSION, clause.text.lower())
        return "ext" if is_an_ending and text.isascii() and not extension else "new"
    return role


def _role_as_an_object(scene: Scene, span: Span, alone: bool) -> str:
    """One file, or a condition on several."""
    clause, text = scene.clause, span.plain
    several = bool(clause.all("all", "count", "top", "deep", "except")) or span.is_plural
    several = several or clause.intent in _LOOKS_AT_MANY or bool(re.search(r"\ws$", text.lower()))
    is_an_ending = any(scene.names.containing(f".{folded(text).removeprefix('.')}\0"))
    if span.role == "named":
        is_here = scene.paths.view.stored_name(scene.paths.cwd, text)
        return "kind" if text[0] == "." and is_an_ending and not is_here else "named"
    if span.role == "kind":
        if _is_a_whole_name(scene, text, is_an_ending):
            return "named"
        if not kind_of(text, any_extension=is_an_ending or scene.fit(text) <= Fit.LOOSE):
            return "part" if several or not alone else "file"
        is_one = alone and not several and not scene.places and _ONE_OF_A_KIND.search(span.before)
        return "file" if is_one and scene.fit(text) else "kind"
    if span.role == "file":
        return _role_of_a_file(scene, span, several)
    if span.is_quoted and span.is_plural and scene.names.has(folded(text)):
        return "named"
    if clause.says(ABOUT_NAMES):
        return "part"
    return "kind" if is_an_ending else "file" if alone and not several else "part"


def _is_a_whole_name(scene: Scene, text: str, is_an_ending: bool) -> bool:
    """As in "the core files", "the CVS directories" and "all .svn folders"."""
    are_folders = {*map(scene.is_folder, scene.names.called(folded(text)))}
    if text.startswith("."):
        return bool(are_folders and scene.clause.all("dirs", "both"))
    return are_folders == {bool(scene.clause.all("dirs"))} and not (kind_of(text) or is_an_ending)


def _role_of_a_file(scene: Scene, span: Span, several: bool) -> str:
    clause, text = scene.clause, span.plain
    if is_glob(text) and "/" not in text and not scene.names.has(folded(text)):
        return "named"
    if scene.is_literal(text):
        is_everywhere = clause.all("deep") and not span.says_folder and split_extension(text)[1]
        return "named" if is_everywhere and "/" not in text else "file"
    if (several or clause.all("empty")) and kind_of(text):
        return "kind"
    narrowed = clause.all(*_NARROWING) or (clause.all("kind") and not span.is_listed)
    return "part" if narrowed and not span.says_folder else "file"
