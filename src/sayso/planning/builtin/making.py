"""Steps that make something: a folder, a note, an archive, a converted copy."""

import re
from itertools import pairwise

from sayso.commands.framework.step import Step, make_step
from sayso.contract.errors import Missing, Refused
from sayso.contract.language import tr
from sayso.planning.builtin.destinations import as_folder, destination, new_path
from sayso.planning.builtin.grounding import ground
from sayso.planning.builtin.objects import place_of, referred, selection
from sayso.planning.builtin.picking import has_filters, picked
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Ambiguous, Scene, Unclear, Values
from sayso.planning.builtin.vocabulary import kind_of
from sayso.workspace.kinds import endings
from sayso.workspace.names import folded, split_extension

_UNLESS_THERE = re.compile(r"없으면|없다면|exist|needed|necessary|required|missing|already")
_A_FOLDER = r"폴|포[ㄹ더]|디렉|/|f[old]{2,3}er|dir"
_LISTED = (
    r"(?:[^\w~]|폴더|이?라는|이?랑|하고|[와과및도]|그리고|and|an?\b|one|folder|called|named)*+"
)
_SPARES_THE_NOTE = r"원본|사본|복사|저장|새 파일|따로|origin|cop[yi]|save|new file"
_BLANKS = r"비[워우]|empty|clear|blank|truncate"


def _icon(scene: Scene) -> Values:
    span = scene.take_one("icon")
    return {"icon": span.text} if span else {}


def _sent_to(scene: Scene, key: str) -> Values:
    folder = destination(scene, may_be_new=True)
    return {key: as_folder(scene, folder)} if folder else {}


def mkdir(scene: Scene) -> list[Step]:
    clause = scene.clause
    folder = place_of(scene, "in", "to") or (scene.take("it") and scene.referent.folder)
    spans = scene.take("new")
    if not spans:
        raise Unclear(tr("What should the folder be called?", "폴더 이름을 무엇으로 할까요?"))
    scene.doubts += [s.text for s in scene.take("count") if count_in(s.text) not in (1, len(spans))]
    # Names stand in a list. A range, or one folder inside another, is not understood.
    if not all(re.fullmatch(_LISTED, a.gap_to(b)) for a, b in pairwise(spans)):
        scene.doubts.append(spans[0].request[spans[0].start : spans[-1].end])
    is_spaced = any(not a.gap_to(b).strip() for a, b in pairwise(spans))
    scene.doubts += [span.text for span in spans if is_spaced and " " in span.text]  # one, or two?
    if not re.search(_A_FOLDER, spans[0].request.lower()) and scene.is_last and not folder:
        scene.doubts.append(clause.text)  # people make accounts and bookings too
    scene.take("empty", "deep")
    paths = [new_path(scene, span, folder or scene.paths.cwd) for span in spans]
    lenient = [span for span in clause.all("if", "why", "how") if _UNLESS_THERE.search(span.text)]
    scene.used.update(span.start for span in lenient)
    exist_ok = bool(lenient) or clause.says(_UNLESS_THERE.pattern)
    return [make_step("mkdir", paths=scene.labels(paths), exist_ok=exist_ok, **_icon(scene))]


def write(scene: Scene) -> list[Step]:
    clause = scene.clause
    texts = scene.take("text")
    body = "\n".join(span.plain for span in texts)
    if len(texts) > 1 and not all(span.is_quoted for span in texts):
        scene.doubts += clause.texts("text")  # only quotes show where each part starts and ends
    if clause.intent != "write" and not body and not clause.says(_BLANKS):
        raise Unclear(tr("What should it say?", "어떤 내용을 쓸까요?"))
    if clause.intent == "append" and clause.says(
        r"맨 ?[위앞]|첫 ?줄|\btop\b|beginning|prepend|start"
    ):
        scene.doubts.append(clause.text)
    is_marked = all(span.is_quoted for span in texts) or clause.says(
        r"□ ?[이으]?[라로]|with|say|:|put|read"
    )
    if clause.intent == "overwrite" and not is_marked:
        scene.doubts += clause.texts("text")
    if not body and scene.referent.intent == "replace":
        scene.doubts.append(clause.text)  # "and save it as b.txt" asks for no empty file
    scene.take("empty", "count")
    paths = _files_to_write(scene)
    if len(paths) > 1 and len(texts) > 1:
        scene.doubts.append(clause.text)
    adds = clause.intent == "append" or (body and not clause.all("new"))
    values = {"body": body} | _icon(scene)
    if clause.intent == "overwrite":
        values["replace"] = True
    elif adds and scene.paths.view.entry(paths[0]):
        values["append"] = True
    return [make_step("write", path=label, **values) for label in scene.labels(paths)]


def _files_to_write(scene: Scene) -> list[str]:
    clause = scene.clause
    for span in clause.all("to"):
        span.role = "file" if split_extension(span.plain)[1] else span.role
    if clause.intent == "write" and clause.all("new"):
        folder = place_of(scene, "in", "to") or scene.paths.cwd
        kinds = [kind for span in scene.take("kind") if (kind := kind_of(span.text))]
        extension = min(endings(kinds)) if kinds else ".txt"
        return [new_path(scene, span, folder, extension) for span in scene.take("new")]
    spans = scene.take("file", "new")
    if not spans:
        if (
            not (scene.take("it", "to", "in") or scene.referent.intent)
            or not scene.referent.results
        ):
            raise Unclear(tr("Which file should I write?", "어느 파일에 쓸까요?"))
        return picked(scene, referred(scene))
    within = place_of(scene)
    try:
        return [path for span in spans for path in ground(scene, span, "file", within)]
    except (Ambiguous, Missing):
        name = spans[0].plain
        is_new = split_extension(name)[1] and not scene.names.has(folded(name))
        if clause.intent != "write" or len(spans) > 1 or not is_new:
            raise
        return [new_path(scene, spans[0], within or scene.paths.cwd)]


def zip_up(scene: Scene) -> list[Step]:
    if scene.clause.says(r"각각|따로|\beach\b|separate|individual"):
        scene.doubts.append(scene.clause.text)
    values = selection(scene)
    folder, name = destination(scene), scene.take_one("new")
    if name and not name.says_folder:
        if split_extension(name.plain)[1].lower() not in ("", ".zip"):
            raise Refused(
                tr("sayso makes only zip archives.", "sayso는 zip 파일만 만듭니다."),
                tr("Use a name that ends in .zip.", ".zip으로 끝나는 이름을 쓰세요."),
            )
        values["to"] = scene.paths.label(new_path(scene, name, folder or scene.paths.cwd, ".zip"))
    elif folder:
        values["to"] = as_folder(scene, folder)
    return [make_step("zip", **values)]


def unzip(scene: Scene) -> list[Step]:
    clause = scene.clause
    if clause.all("file") and clause.all("in") and not clause.all("to"):
        span = clause.all("in")[-1]
        span.role = "to" if re.match(r" ?(?:폴더)?(?:에다|에|다) (?!있|들)", span.after) else "in"
    if clause.has_only("in", "to", "new", "all") and not scene.referent.is_known:
        values = selection(scene, whole_place=True) | {"kind": ["zip"]}
        if len(picked(scene, values)) > 1 and not clause.all("all"):
            raise Unclear(tr("Which archive do you mean?", "어느 압축 파일인가요?"))
    else:
        values = selection(scene, "file")
    if has_filters(values):
        values["kind"] = ["zip"]
    target = _sent_to(scene, "to")
    if not target and (name := scene.take_one("new")):
        target = {"to": as_folder(scene, new_path(scene, name, scene.paths.cwd))}
    return [make_step("unzip", **values | target | scene.manners("on_conflict"))]


def organize(scene: Scene) -> list[Step]:
    for span in scene.clause.all("dirs"):
        span.role = "aside"  # the folders that it makes
    values = selection(scene, whole_place=True) | scene.manners("by")
    if "by" not in values:
        scene.doubts.append(scene.clause.text)  # tidying may mean many things
    values.pop("type", None)
    return [make_step("organize", **values | _sent_to(scene, "into"))]


def dedupe(scene: Scene) -> list[Step]:
    for span in scene.clause.all("count"):
        span.role = "aside" if count_in(span.text) == 1 else "count"  # "keep one of each"
    return [make_step("duplicates", **selection(scene, whole_place=True), trash=True)]


def doc2md(scene: Scene) -> list[Step]:
    values = selection(scene, whole_place=bool(scene.clause.all("in")))
    return [make_step("doc2md", **values | _sent_to(scene, "out_dir"))]


def replace(scene: Scene) -> list[Step]:
    old, new = scene.take_one("old"), scene.take_one("with")
    if not (old and new):
        raise Unclear(tr("Replace what with what?", "무엇을 무엇으로 바꿀까요?"))
    values = selection(scene, whole_place=bool(scene.clause.all("in")))
    paths = [] if has_filters(values) or scene.clause.all("to") else picked(scene, values)
    is_a_note = len(paths) == 1 and paths[0].lower().endswith((".txt", ".md"))
    if is_a_note and not re.search(_SPARES_THE_NOTE, old.request.lower()):
        # A note is edited where it is. Documents get changed copies.
        return [
            make_step(
                "write", path=scene.paths.label(paths[0]), body=new.plain, instead_of=old.plain
            )
        ]
    values |= {"from": old.plain, "to": new.plain} | _sent_to(scene, "out_dir")
    return [make_step("office-replace", **values)]
