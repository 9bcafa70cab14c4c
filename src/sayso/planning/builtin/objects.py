"""Which files a clause is about, as the values of a selection."""

import os
import re

from sayso.contract.language import tr
from sayso.planning.builtin.asides import names_in
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.filters import narrow
from sayso.planning.builtin.grounding import Want, folder_of, ground
from sayso.planning.builtin.labels import CHANGING, FILTER_ROLES
from sayso.planning.builtin.named import by_name, if_empty
from sayso.planning.builtin.numbers import borderline, count_of, miscounted
from sayso.planning.builtin.picking import has_filters, picked
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.scene import Scene, Unclear, Values
from sayso.planning.builtin.sparing import is_a_rank, spare, spare_by_rank
from sayso.workspace.names import is_within

_SOURCE_WORDS = re.compile(r"원본|원래|original|source|old one")
_RESULT_WORDS = re.compile(
    r"사본|결과|[풀푼]|새|만든|변환|cop(?:y|ies)|duplicate|result|extracted|new|content|backup"
)
_ARCHIVE_WORDS = re.compile(r"압축 ?(?:파일|본|한)|zip|archive")
_AND = re.compile(r",|\b(?:and|or)\b|랑|하고|[와과나] |및")
_PICK_NOTHING = ("except", "dirs", "both")
_ANYWHERE = r"\b(?:any|every)where\b|\bwherever\b|어디에? ?있든"
_INSIDE = r"파일|files|contents|inside|what's in|[든는] [것거]|내용물"
_ALSO = r"includ|also|too\b|as well|even|with|\band\b|도\b|까지|포함"


def place_of(scene: Scene, *roles: str) -> str | None:
    """The one folder that the clause names in these roles."""
    places = places_of(scene, *roles or ["in"])
    if len(places) > 1:
        scene.doubts += scene.clause.texts(*roles or ["in"])[1:]
    return places[0] if places else None


def places_of(scene: Scene, *roles: str) -> list[str]:
    """ "A and B" are two folders. "Projects 안의 Apollo" and "Apollo in Projects" are one."""
    spans = scene.take(*roles)
    spans = [span for span in spans if pointer(span.plain) != "here"] or spans[:1]
    gap = spans[0].gap_to(spans[1]) if len(spans) > 1 else ""
    if _AND.search(gap):
        return [folder_of(scene, span) for span in spans]
    place = None
    for span in reversed(spans) if re.search("[a-z]", gap) else spans:
        above, place = place, folder_of(scene, span, place)
        if above and not is_within(place, above):
            scene.doubts += [one.text for one in spans]
    return [place] if place else []


def selection(scene: Scene, want: Want = "any", *, whole_place: bool = False) -> Values:
    """With `whole_place`, a clause that names no file is about all in its folder."""
    clause = scene.clause
    count = count_of(scene)
    values = _unspared(scene, want, whole_place, count)
    if clause.intent == "rm" and _is_a_wipe(scene, values):
        scene.doubts += clause.texts("all") or [clause.text]
    spare(scene, values)
    if not scene.is_last and clause.intent in CHANGING:
        scene.chosen = picked(scene, values)
    scene.doubts += miscounted(scene, values, count)
    scene.doubts += borderline(scene, values) if clause.intent in CHANGING else ()
    return values


def _goes_on(scene: Scene) -> bool:
    """In "find the logs, and remove those over 5 MB", the second step narrows the first."""
    return scene.referent.search is not None


def _is_a_wipe(scene: Scene, values: Values) -> bool:
    """Whether it takes all that is in the workspace, a home, or a folder that was not named."""
    if values.keys() - {"paths", "recursive", "hidden", "type", "except"} or "type" not in values:
        return False
    bounds = scene.paths.view.bounds
    places = [scene.paths.resolve(label) for label in values["paths"]]
    is_vital = bounds.home in places or {"/", "/home"} & {*map(bounds.show, places)}
    return bool(is_vital) or not (scene.clause.all("in", "it", "file") or "except" in values)


def _unspared(scene: Scene, want: Want, whole_place: bool, count: int | None) -> Values:
    clause = scene.clause
    places, files, pronouns = places_of(scene, "in"), scene.take("file"), scene.take("it")
    # "From Downloads, move the PDFs to A and the photos to B."
    earlier, scene.places = scene.places, places
    if (
        earlier
        and not (places or files or pronouns or _goes_on(scene))
        and clause.all(*FILTER_ROLES)
    ):
        scene.places = places = earlier
    if files and clause.has_only("file", "both", "dirs", "all", "in", "to", "new"):
        scene.take("both", "dirs")  # "the files or folders a and b"
    elif len(files) == 1 and files[0].says_folder and clause.has_only("file", "empty", "in"):
        return if_empty(scene, by_name(scene, files, want, places, count))
    elif clause.all(*FILTER_ROLES):
        return _filtered(scene, files, places, count)
    if files:
        return by_name(scene, files, want, places, count)
    follows = scene.referent.intent and scene.referent.is_known and not (places or whole_place)
    follows = follows and not (scene.referent.intent == "mkdir" and clause.all("all"))
    if pronouns or follows:
        scene.take("deep")
        values = referred(scene)
        if places and scene.takes_search:
            values["paths"] = scene.labels(places)
        elif places and clause.intent in CHANGING and not _are_in(scene, values, places):
            scene.doubts += clause.texts("in")
        return values
    if whole_place or clause.all("all", "hidden"):
        return _contents(scene, places, whole_place)
    if places and clause.intent in ("zip", "cp") and not clause.says(_INSIDE):
        scene.take("deep")
        return {"paths": scene.labels(places)}
    if places and clause.says(r"비[워우]|empty|clear|clean|wipe|" + _INSIDE):
        return _contents(scene, places, whole_place=False)
    if clause.intent != "rm" and (mentioned := _mentioned(scene)):
        return {"paths": scene.labels(mentioned)}
    raise Unclear(tr("Which files do you mean?", "어느 파일을 말씀하시는 건가요?"))


def _are_in(scene: Scene, values: Values, places: list[str]) -> bool:
    return all(os.path.dirname(path) in places for path in picked(scene, values))


def referred(scene: Scene) -> Values:
    referent, pronoun = scene.referent, " ".join(scene.clause.texts("it")).lower()
    if referent.search is not None:
        scene.takes_search = True
        return dict(referent.search)
    if _SOURCE_WORDS.search(pronoun or scene.clause.filler):
        wants_source = True
    elif _ARCHIVE_WORDS.search(pronoun) and referent.intent in ("zip", "unzip"):
        wants_source = referent.intent == "unzip"
    else:  # nobody makes a thing in order to remove it
        wants_source = scene.clause.intent == "rm" and not _RESULT_WORDS.search(pronoun)
    paths = (referent.sources if wants_source else []) or _mentioned(scene) or referent.results
    if not paths:
        raise Unclear(tr("Which files do you mean?", "어느 파일을 말씀하시는 건가요?"))
    return {"paths": scene.labels(paths)}


def _mentioned(scene: Scene) -> list[str]:
    """In "I have sent a.txt, so delete it", the one file that the aside names."""
    named = list(names_in(scene, scene.clause.all("why")))
    return named[0] if [*map(len, named)] == [1] and not scene.referent.intent else []


def _reach(scene: Scene) -> Values:
    values: Values = {}
    is_anywhere = "everywhere" in map(pointer, scene.clause.texts("in"))
    if scene.take("deep") or is_anywhere or scene.clause.says(_ANYWHERE):
        values["recursive"] = True
    if flat := scene.take("flat"):
        is_deep = any(text.lower() != "under" for text in scene.clause.texts("deep"))
        scene.doubts += [span.text for span in flat if is_deep or is_anywhere]
        values["recursive"] = False
    if hidden := scene.take("hidden"):
        values["hidden"] = True
        words = f"{scene.clause.filler} {hidden[0].text}".lower()
        if scene.clause.intent != "ls" and not re.search(_ALSO, words):
            values["name"] = [".*"]
    return values


def _contents(scene: Scene, places: list[str], whole_place: bool) -> Values:
    clause = scene.clause
    values = {"paths": scene.labels(places or [scene.paths.cwd])} | _reach(scene)
    if whole_place:
        return values
    words = " ".join([clause.filler, *clause.texts("all")]).lower()
    only_files = re.search(r"파일|files?\b", words) and not re.search("폴더도|폴더까지", words)
    return values | {"type": "files" if only_files else "all"}


def _look_further(scene: Scene, values: Values) -> None:
    """Files said by name that are not here are meant where they are, if that is one folder."""
    may_look = "name" in values and "recursive" not in values and scene.names.complete
    if may_look and scene.clause.intent in CHANGING and not picked(scene, values):
        folders = {*map(os.path.dirname, picked(scene, values | {"recursive": True}))}
        if len(folders) == 1:
            values["paths"] = scene.labels([*folders])


def _filtered(scene: Scene, files: list[Span], places: list[str], count: int | None) -> Values:
    within = places[0] if len(places) == 1 else None
    beside: list[str] = []
    among: list[str] = []
    picks = scene.clause.all(*(role for role in FILTER_ROLES if role not in _PICK_NOTHING))
    for span in files:
        (beside if span.is_listed and picks else among).extend(ground(scene, span, "any", within))
    values: Values = {"paths": scene.labels(among or places or [scene.paths.cwd])}
    if (
        (scene.clause.all("it") or _goes_on(scene))
        and not (files or places)
        and scene.referent.is_known
    ):
        values = referred(scene)
        if not has_filters(values) and scene.referent.intent not in ("mkdir", "unzip"):
            # "The PDFs among them" does not reach into the folders among them.
            loose = [
                name for name in values["paths"] if not scene.is_folder(scene.paths.resolve(name))
            ]
            values["paths"] = loose or values["paths"]
    values |= _reach(scene)
    ranks = [span for span in scene.clause.all("except") if not files and is_a_rank(scene, span)]
    for span in ranks:
        span.role = "aside"
    narrow(scene, values, count)
    if not (files or scene.clause.all("in", "it") or scene.removes or scene.takes_search):
        _look_further(scene, values)
    for span in ranks:
        spare_by_rank(scene, span, values)
    return {"paths": scene.labels(beside + picked(scene, values))} if beside else values
