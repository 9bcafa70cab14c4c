"""The model cannot see the workspace. What is there shows whether a word is a place or a thing."""

import re
from itertools import chain

from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.labels import AMOUNT_ROLES, FILTER_ROLES
from sayso.planning.builtin.matching import Fit
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene
from sayso.planning.builtin.vocabulary import kind_of
from sayso.workspace.globs import is_glob
from sayso.workspace.names import folded, is_within

_IN_BEFORE = re.compile(r"\b(?:[io]n|inside|under|within|from|out of) (?:the |my |our )?$")
_IN_AFTER = re.compile(r" ?(?:[에의]|안|속|밑|아래)")
_A_BARE_DATE = re.compile(r"(?:\d+ ?[년월]?도? ?)+|[a-z]{3,9}")
_NAME_WORDS = "이름|파일 ?명|제목|name|title|called"
_HOLDS = r"contain|들어 ?[있간가]|포함"


def weigh_evidence(scene: Scene) -> None:
    clause = scene.clause
    for span in clause.all("it"):
        is_here = span.text.endswith("these") and not (scene.referent.is_known or scene.removes)
        span.role = "in" if is_here and not clause.all("in", "file") else "it"
    for span in clause.all("in", "file", "kind", "part", "during", "if"):
        if pointer(span.plain) or "/" in span.plain or is_glob(span.plain):
            continue
        if _is_a_folder_looked_in(scene, span):
            span.role, span.confidence = "in", 1
        elif span.role == "in" and not span.is_quoted:
            span.role = _role_of_a_place(scene, span)
        elif span.role == "during" and _is_of_a_name(scene, span):
            span.role = "part"
        elif span.role == "part" and _is_inside_files(scene, span):
            span.role = "has"


def role_of_a_noun(scene: Scene, span: Span) -> str:
    """ "The invoices" may be `inv_1.pdf` and `inv_2.pdf`, in a folder that is called so."""
    clause, places = scene.clause, _places(scene)
    is_narrowed = clause.all("all", "top", "has", "kind", "except", *AMOUNT_ROLES)
    if span.is_quoted or clause.says(_NAME_WORDS) or not is_narrowed:
        return "part"
    found = [match.path for match in scene.matching(span.plain)]
    is_one_folder = len(found) == 1 and _folder_fit(scene, span.plain) >= Fit.TRANSLATED
    if is_one_folder and found != places and not (clause.all("in") or scene.removes):
        return "in"
    # "The reports that mention mould" may be listed by their text, whatever they are called.
    is_what_they_are = {*found} & {*places} or (clause.all("has") and scene.only_looks)
    return "aside" if is_what_they_are and not _is_in_a_name(scene, span.plain) else "part"


def _folder_fit(scene: Scene, text: str) -> int:
    return max((one.fit for one in scene.matching(text) if scene.is_folder(one.path)), default=0)


def _is_a_folder_looked_in(scene: Scene, span: Span) -> bool:
    """In "pull the invoice out of Paid", Paid is not moved."""
    clause = scene.clause
    if span.is_quoted or not _IN_BEFORE.search(span.before):
        return False
    has_an_object = any(other is not span for other in clause.all("file", *FILTER_ROLES))
    may_be = span.role == "in" or (has_an_object and not clause.all("in"))
    return may_be and _folder_fit(scene, span.plain) >= Fit.WHOLE


def _role_of_a_place(scene: Scene, span: Span) -> str:
    """In "KakaoTalk 사진", no folder is called KakaoTalk, but some files are."""
    text, fit = span.plain, scene.fit(span.plain)
    if _folder_fit(scene, text):
        return "in"
    if fit == Fit.EXACT or (fit >= Fit.WHOLE and scene.clause.intent == "grep"):
        return "in" if scene.clause.all("file") else "file"
    if span.says_folder or _IN_BEFORE.search(span.before) or _IN_AFTER.match(span.after):
        return "in"
    return "kind" if kind_of(text) else "part" if fit else "in"


def _is_of_a_name(scene: Scene, span: Span) -> bool:
    """In "10월 수강료", the month is in the name, not the time of a change."""
    return bool(_A_BARE_DATE.fullmatch(span.plain.lower())) and any(
        other.start > span.start
        and not span.gap_to(other).strip()
        and scene.fit(f"{span.plain} {other.plain}") >= Fit.PART
        for other in scene.clause.all("part", "file")
    )


def _is_inside_files(scene: Scene, span: Span) -> bool:
    """ "Logs containing ERROR" means their text where no name has that word."""
    clause = scene.clause
    if clause.all("has") or clause.says(_NAME_WORDS) or (scene.removes and not clause.all("kind")):
        return False
    return clause.says(_HOLDS) and not _is_in_a_name(scene, span.plain)


def _places(scene: Scene) -> list[str]:
    """Every folder that the clause may be looking in."""
    named = [span.plain for span in scene.clause.all("in") if pointer(span.plain) != "here"]
    found = [match.path for text in named for match in scene.matching(text)]
    return found or [scene.top if named else scene.paths.cwd]


def _is_in_a_name(scene: Scene, text: str) -> bool:
    matched = (match.path for match in scene.matching(text))
    paths, places = chain(matched, scene.names.containing(folded(text))), _places(scene)
    return any(path != place and is_within(path, place) for path in paths for place in places)
