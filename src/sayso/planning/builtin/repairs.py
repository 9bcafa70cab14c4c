"""The model cannot see the workspace. With it in view, some spans are better read another way."""

import re

from sayso.planning.builtin.boundaries import mend_boundaries
from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.labels import FILTER_ROLES
from sayso.planning.builtin.lists import set_aside_reasons
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.vocabulary import ABOUT_NAMES, kind_of
from sayso.planning.builtin.wording import read_wording
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, is_within, split_extension

_NARROWING = ("top", "older", "newer", "during", "bigger", "smaller", "except", "has", "part")
_LOOKS_AT_MANY = ("find", "count", "ls", "grep", "organize", "duplicates", "dedupe", "diff")
_ONE_OF_A_KIND = re.compile(r"(?:\b(?:the|that|this|my)|(?<![가-힣])[그저]) $")
_MERE_GRAMMAR = re.compile(
    r"from|of|that|which|with|found|size|letters?|directory|folder|on|폴더|폴더째|통째로|받은지|만든지"
)
_NO_PLACE = re.compile(r"내용|본문|이름|파일 ?명|제목|names?|contents?|text")
_IN_BEFORE = re.compile(r"\b(?:[io]n|inside|under|within|from|out of) (?:the |my |our )?$")
_IN_AFTER = re.compile(r" ?(?:[에의]|안|속|밑|아래)")
_A_BARE_DATE = re.compile(r"(?:\d+ ?[년월]?도? ?)+|[a-z]{3,9}")
_NAME_WORDS = "이름|파일 ?명|제목|name|title|called"
_HOLDS = r"contain|들어 ?[있간가]|포함"
_RESULT_KINDS = {"zip": ("zip", "archives", ".zip"), "doc2md": ("md", ".md")}


def repair(scene: Scene) -> None:
    clause = scene.clause
    for span in clause.all("in", "file", "kind", "part", "during"):
        span.role = _role_in_the_workspace(scene, span)
    mend_boundaries(scene)
    read_wording(clause)
    set_aside_reasons(scene)
    for span in clause.spans:
        if span.role not in ("", "dirs", "both", "new", "text", "it", "to") and _is_mere_grammar(
            scene, span
        ):
            span.role, span.confidence = "", 1
    _settle_intent(scene)
    _settle_destination(clause)
    for span in clause.spans:
        span.role = _role_as_a_name(scene, span)
    alone = len(clause.all("file", *FILTER_ROLES)) == 1
    for span in clause.all("file", "part", "kind", "named"):
        span.role = _role_as_an_object(scene, span, alone)
    for span in clause.all("part"):
        span.role = _role_of_a_noun(scene, span)


def _role_of_a_noun(scene: Scene, span: Span) -> str:
    """ "The invoices" may be `inv_1.pdf` and `inv_2.pdf`, in a folder that is called so."""
    clause, found = scene.clause, scene.matching(span.plain)
    folders = [match.path for match in found if match.fit >= Fit.TRANSLATED]
    if span.is_quoted or clause.says(_NAME_WORDS) or len(folders) != 1:
        return "part"
    [folder] = folders
    is_in_a_name = any(is_within(match.path, folder) and match.path != folder for match in found)
    places = [one for one in clause.all("in") if pointer(one.plain) != "here"]
    is_there = (
        any(match.path == folder for one in places for match in scene.matching(one.plain))
        if places
        else folder == scene.paths.cwd
    )
    is_narrowed = len(clause.all("all", *FILTER_ROLES)) > 1
    return "aside" if is_there and is_narrowed and not is_in_a_name else "part"


def _role_in_the_workspace(scene: Scene, span: Span) -> str:
    """A place that is no folder, a thing that is one, or a date or a word that no name has."""
    clause, text = scene.clause, span.plain
    if pointer(text) or "/" in text or is_glob(text) or span.is_quoted:
        return span.role
    found = scene.matching(text)
    folders = [match for match in found if scene.is_folder(match.path)]
    is_a_place = span.says_folder or _IN_BEFORE.search(span.before) or _IN_AFTER.match(span.after)
    if span.role == "in":
        is_a_thing = not (folders or is_a_place) and (found or kind_of(text))
        return ("kind" if kind_of(text) else "part") if is_a_thing else "in"
    if span.role == "during":
        named = (
            scene.fit(f"{text} {other.plain}") >= Fit.PART and not span.gap_to(other).strip()
            for other in clause.all("part", "file")
            if other.start > span.start
        )
        return "part" if _A_BARE_DATE.fullmatch(text.lower()) and any(named) else "during"
    others = [other for other in clause.all("file", *FILTER_ROLES) if other is not span]
    if _IN_BEFORE.search(span.before) and others and not clause.all("in"):
        return "in" if any(match.fit >= Fit.WHOLE for match in folders) else span.role
    is_in_no_name = not (found or any(scene.names.containing(folded(text))))
    if span.role == "part" and is_in_no_name and not scene.removes and clause.says(_HOLDS):
        return "part" if clause.says(_NAME_WORDS) else "has"
    return span.role


def _is_mere_grammar(scene: Scene, span: Span) -> bool:
    word = span.plain.lower()
    is_article = word in ("a", "the") and span.after[:1] == " "
    is_generic = _MERE_GRAMMAR.fullmatch(word) or (span.role == "in" and _NO_PLACE.fullmatch(word))
    opens_a_condition = span.role == "if" and word in ("that", "which", "with")
    is_mere = is_article or (is_generic and not opens_a_condition and not scene.names.has(word))
    return bool(is_mere and not span.is_quoted) or not span.text.strip("\"'“”‘’")


def _settle_intent(scene: Scene) -> None:
    clause, intent = scene.clause, scene.clause.intent
    names = " ".join(clause.texts("file")).lower()
    if intent == "diff" and len(re.findall(r"\.ya?ml\b", names)) == 1:
        clause.become("fieldcheck")
    elif intent == "mv" and clause.has_only("to") and clause.shares["cd"] > 0.1:
        clause.become("cd")
    elif intent == "rm" and scene.referent.intent == "duplicates" and clause.has_only("it", "all"):
        clause.become("dedupe")
    elif intent == "date" and clause.says("위치|경로"):
        clause.become("pwd")
    elif intent == "grep" and clause.all("named") and not clause.all("has"):
        clause.become("find")
    elif intent == "ls" and _names_a_file(scene):
        clause.become("cat")  # which lists a folder, and shows a file
    elif intent == "cat" and _asks_for_a_list(clause):
        clause.become("ls")
    elif intent == "replace" and clause.all("with") and _replaces_everything(clause):
        clause.all("with")[0].role = "text"
        clause.become("overwrite")


def _names_a_file(scene: Scene) -> bool:
    """In "show me my to-do list", the place turns out to be a file."""
    clause = scene.clause
    for span in clause.all("in") if clause.has_only("in") else ():
        found = [] if pointer(span.plain) else scene.matching(span.plain)
        if found and not any(scene.is_folder(match.path) for match in found):
            span.role = "file"
    return bool(clause.all("file")) and not clause.all("in", *FILTER_ROLES)


def _asks_for_a_list(clause: Clause) -> bool:
    if clause.all("file", "it", "top") or clause.says("내용|읽|content|read"):
        return False
    is_listing = clause.has_only("in", "all") or clause.says("□ 파일[만들]")
    return is_listing and bool(clause.all("in", "kind"))


def _replaces_everything(clause: Clause) -> bool:
    return not clause.all("old") and bool(
        re.search("everything|contents|내용", clause.text.lower())
    )


def _settle_destination(clause: Clause) -> None:
    if clause.intent not in ("mv", "cp"):
        return
    targets = [pointer(span.plain) for span in clause.all("to")]
    if len(targets) == 2 and (targets[0] == "here" or targets[1] == "there"):
        first = clause.all("to")[0]
        first.role, first.confidence = "in", 1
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
        is_a_folder = extension and any(map(scene.is_folder, scene.names.containing(f"\0{text}\0")))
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
        return "ext" if clause.says("확장자|extension") and not extension else "new"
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
        if not kind_of(text, any_extension=is_an_ending or scene.fit(text) <= Fit.LOOSE):
            return "part" if several or not alone else "file"
        is_one = alone and not several and not scene.places and _ONE_OF_A_KIND.search(span.before)
        return "file" if is_one else "kind"
    if span.role == "file":
        return _role_of_a_file(scene, span, several)
    if span.is_quoted and span.is_plural and scene.names.has(folded(text)):
        return "named"
    if clause.says(ABOUT_NAMES):
        return "part"
    return "kind" if is_an_ending else "file" if alone and not several else "part"


def _role_of_a_file(scene: Scene, span: Span, several: bool) -> str:
    clause, text = scene.clause, span.plain
    if is_glob(text) and "/" not in text and not scene.names.has(folded(text)):
        return "named"
    if scene.is_literal(text):
        is_everywhere = clause.all("deep") and not span.says_folder and split_extension(text)[1]
        return "named" if is_everywhere and "/" not in text else "file"
    if several and kind_of(text):
        return "kind"
    narrowed = clause.all(*_NARROWING) or (clause.all("kind") and not span.is_listed)
    return "part" if narrowed and not span.says_folder else "file"
