"""Steps for the intents that change files."""

import os
import re
from typing import Any

from sayso.commands.step import Step, make_step
from sayso.contract.errors import Missing, Refused
from sayso.contract.language import tr
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.grounding import check_local, ground
from sayso.planning.builtin.objects import has_filters, picked, place_of, selection
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Ambiguous, Scene, Unclear, Values
from sayso.planning.builtin.vocabulary import kind_of, literal, manner
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_extension
from sayso.workspace.paths import Paths

_SAYS_NEW = re.compile(r"새 ?폴더|새로|만들|생성|없으면|\bnew\b|creat|called|named|라는")
_UNLESS_THERE = re.compile(r"없으면|없다면|exist|needed|necessary|required|missing|already")


def _new_path(scene: Scene, span: Span, folder: str, extension: str = "") -> str:
    """The label of something new. A name given without an extension gets `extension`."""
    name = span.plain
    check_local(name)
    name += "" if split_extension(name)[1] else extension
    return scene.paths.label(Paths(scene.paths.view, folder).resolve(name))


def _manners(scene: Scene, *keys: str) -> Values:
    values: Values = {}
    for span in scene.clause.all("how"):
        understood = manner(span.text)
        if understood and understood.keys() <= set(keys):
            scene.used.add(span.start)
            values |= understood
    return values


def _icon(scene: Scene) -> Values:
    return {"icon": span.text for span in scene.take("icon")}


def mkdir(scene: Scene) -> list[Step]:
    folder = place_of(scene, "in", "to") or scene.paths.cwd
    if scene.take("it") and scene.referent.folder:
        folder = scene.referent.folder
    spans = scene.take("new")
    if not spans:
        raise Unclear(tr("What should the folder be called?", "폴더 이름을 무엇으로 할까요?"))
    if any(count_in(span.text) != len(spans) for span in scene.take("count")):
        scene.doubts += scene.clause.texts("count")
    scene.take("dirs", "all", "empty", "deep")
    values: Values = {"paths": [_new_path(scene, span, folder) for span in spans]}
    for span in scene.clause.all("if", "why", "how"):
        if _UNLESS_THERE.search(span.text.lower()):
            scene.used.add(span.start)
            values["exist_ok"] = True
    return [make_step("mkdir", **values | _icon(scene))]


def write(scene: Scene) -> list[Step]:
    intent = scene.clause.intent
    body = "\n".join(span.plain for span in scene.take("text"))
    folder = place_of(scene, "in")
    scene.take("empty", "count")
    mode = {"append": {"append": True}, "overwrite": {"replace": True}}.get(intent, {})
    if (
        intent != "write"
        and not body
        and not re.search("비[워우]|empty|clear|blank|truncate", scene.clause.filler)
    ):
        raise Unclear(tr("What should it say?", "어떤 내용을 쓸까요?"))
    if intent == "write" and scene.clause.all("new"):
        folder = folder or place_of(scene, "to") or scene.paths.cwd
        kinds = [kind_of(span.text) for span in scene.take("kind")]
        extension = endings([kinds[0]])[0] if kinds and kinds[0] else ".txt"
        labels = [_new_path(scene, span, folder, extension) for span in scene.take("new")]
    else:
        labels = _files_to_write(scene, folder)
        exists = scene.paths.view.entry(scene.paths.resolve(labels[0]))
        mode = mode or ({"append": True} if body and exists else {})
    if len(labels) > 1 and len(scene.clause.all("text")) > 1:
        scene.doubts.append(scene.clause.text)
    return [make_step("write", path=label, body=body, **mode | _icon(scene)) for label in labels]


def _files_to_write(scene: Scene, folder: str | None) -> list[str]:
    spans = scene.take("file", "new")
    if not spans:
        if not (scene.take("it", "to") or scene.referent.intent) or not scene.referent.results:
            raise Unclear(tr("Which file should I write?", "어느 파일에 쓸까요?"))
        return scene.labels(scene.referent.results)
    try:
        return scene.labels(
            [path for span in spans for path in ground(scene, span, "file", folder)]
        )
    except (Ambiguous, Missing):
        name = spans[0].plain
        is_new = split_extension(name)[1] and not scene.names.has(name.casefold())
        if scene.clause.intent != "write" or len(spans) > 1 or not is_new:
            raise
        return [_new_path(scene, spans[0], folder or scene.paths.cwd)]


def rm(scene: Scene) -> list[Step]:
    for span in scene.clause.all("to"):
        if re.fullmatch(
            r"휴지통|(?:the )?(?:trash(?: ?can)?|(?:recycl\w+ )?bin)", span.text.lower()
        ):
            scene.used.add(span.start)
    return [make_step("rm", **selection(scene))]


def _destination(scene: Scene, *, may_be_new: bool = False) -> str | None:
    """The label of the folder that the clause sends things to."""
    spans = scene.clause.all("to") or [s for s in scene.clause.all("new") if s.says_folder]
    if not spans:
        return None
    last = next((span for span in spans if span.role == "new"), None)
    if not last and pointer(spans[0].plain) == "same":
        scene.take("to")
        return None
    try:
        folder = last and scene.paths.resolve(_new_path(scene, last, scene.paths.cwd))
        folder = folder or place_of(scene, "to") or scene.paths.cwd
    except (Ambiguous, Missing) as error:
        unknown = isinstance(error, Missing) or error.unknown
        if (
            len(spans) > 1
            or not unknown
            or not (may_be_new or _SAYS_NEW.search(scene.clause.filler))
        ):
            raise
        folder = scene.paths.resolve(_new_path(scene, spans[0], scene.paths.cwd))
    for span in [span for span in scene.clause.all("new") if span.says_folder][:1]:
        scene.used.add(span.start)
        if span is not last:
            folder = scene.paths.resolve(_new_path(scene, span, folder))
    return scene.paths.label(folder).rstrip("/") + "/"


def transfer(scene: Scene) -> list[Step]:
    command = scene.clause.intent
    values = selection(scene)
    folder = _destination(scene)
    values |= _manners(scene, "on_conflict")
    name = next((s for s in scene.clause.all("new") if s.start not in scene.used), None)
    if name:
        scene.used.add(name.start)
        return [_under_new_name(scene, command, values, name, folder)]
    if folder is None and command == "cp":
        parents = {os.path.dirname(path) for path in picked(scene, values)}
        if len(parents) == 1:
            folder = scene.paths.label(parents.pop()).rstrip("/") + "/"
            values["on_conflict"] = "keep-both"
    if folder is None and scene.referent.intent == "mkdir":
        folder = scene.paths.label(scene.referent.folder) + "/"
    if folder is None:
        raise Unclear(tr("Where should it go?", "어디로 보낼까요?"))
    return [make_step(command, **values, to=folder)]


def _under_new_name(
    scene: Scene, command: str, values: Values, name: Span, folder: str | None
) -> Step:
    conflict = {key: values.pop(key) for key in values.keys() & {"on_conflict"}}
    paths = picked(scene, values)
    if len(paths) != 1:
        if folder or split_extension(name.plain)[1]:
            raise Unclear(
                tr("Which one file should get that name?", "어느 파일에 그 이름을 붙일까요?")
            )
        return make_step(command, **values, to=_new_path(scene, name, scene.paths.cwd) + "/")
    source = paths[0]
    extension = "" if scene.is_folder(source) else split_extension(os.path.basename(source))[1]
    place = scene.paths.resolve(folder) if folder else os.path.dirname(source)
    target = _new_path(scene, name, scene.paths.cwd if "/" in name.plain else place, extension)
    if (
        scene.clause.intent == "rename"
        and scene.is_folder(scene.paths.resolve(target))
        and target.lower() != scene.paths.label(source).lower()
    ):
        raise Unclear(
            tr(f"There is a folder {target} already.", f"이미 있는 폴더 이름입니다: {target}")
        )
    return make_step(command, paths=scene.labels(paths), to=target, **conflict)


def rename(scene: Scene) -> list[Step]:
    pattern = _manners(scene, "case", "number", "date", "fix_hangul", "on_conflict")
    for role, key in (
        ("prefix", "prefix"),
        ("suffix", "suffix"),
        ("old", "replace"),
        ("with", "with"),
    ):
        if span := scene.take_one(role):
            pattern[key] = literal(span.plain)
    if span := scene.take_one("ext"):
        pattern["extension"] = span.plain.lstrip("*.")
    if "replace" in pattern:
        pattern.setdefault("with", "")
    elif "with" in pattern:
        scene.doubts.append(pattern.pop("with"))
    name = scene.take_one("new")
    if not (name or pattern):
        raise Unclear(tr("What should the new name be?", "새 이름을 무엇으로 할까요?"))
    implied = (
        bool(pattern) and not scene.clause.all("file", "it") and scene.referent.intent in ("", "cd")
    )
    values = selection(scene, whole_place=implied)
    if implied and not has_filters(values):
        named = pattern.keys() & {"replace", "fix_hangul"}
        if not (
            named or scene.clause.all("in", "all") or re.search("파일|file", scene.clause.filler)
        ):
            scene.doubts.append(scene.clause.text)
        values["type"] = "files"
    if name and not pattern.keys() - {"on_conflict"} and len(picked(scene, values)) == 1:
        return [_under_new_name(scene, "mv", values | pattern, name, None)]
    if name and "number" not in pattern:
        scene.doubts.append(name.text)  # several files cannot share it, so they would be numbered
    if date_at_end(scene) and "date" in pattern:
        scene.doubts += scene.clause.texts("how")
    return [make_step("rename", **values | pattern | ({"stem": name.plain} if name else {}))]


def date_at_end(scene: Scene) -> bool:
    return (
        re.search(r"뒤에|끝에|\bend\b|suffix|append|after", scene.clause.text.lower()) is not None
    )


def zip_up(scene: Scene) -> list[Step]:
    values = selection(scene)
    folder, name = _destination(scene), scene.take_one("new")
    if name:
        if split_extension(name.plain)[1].lower() not in ("", ".zip"):
            raise Refused(
                tr("sayso makes only zip archives.", "sayso는 zip 파일만 만듭니다."),
                tr("Use a name that ends in .zip.", ".zip으로 끝나는 이름을 쓰세요."),
            )
        values["to"] = _new_path(scene, name, scene.paths.resolve(folder or "."), ".zip")
    elif folder:
        values["to"] = folder
    return [make_step("zip", **values)]


def unzip(scene: Scene) -> list[Step]:
    values = selection(scene, "file") if scene.clause.all("file", "it", "kind", "part") else None
    if values is None and not scene.referent.results:
        place = place_of(scene) or scene.paths.cwd
        values = {"paths": scene.labels([place]), "kind": ["zip"]}
        if len(picked(scene, values)) > 1 and not scene.take("all"):
            raise Unclear(tr("Which archive do you mean?", "어느 압축 파일인가요?"))
    values = values or selection(scene, "file")
    if has_filters(values):
        values["kind"] = ["zip"]
    folder = _destination(scene, may_be_new=True)
    if folder is None and (name := scene.take_one("new")):
        folder = _new_path(scene, name, scene.paths.cwd)
    return [
        make_step(
            "unzip", **values | _manners(scene, "on_conflict"), **({"to": folder} if folder else {})
        )
    ]


def folder_selection(scene: Scene) -> Values:
    """For commands that work through a folder: one that is named as a thing is the place."""
    return selection(scene, whole_place=True)


def organize(scene: Scene) -> list[Step]:
    values = folder_selection(scene) | _manners(scene, "by")
    if "by" not in values:
        scene.doubts.append(scene.clause.filler.strip())  # tidy may mean many things
    if folder := _destination(scene):
        values["into"] = folder
    scene.take("dirs")
    if values.get("type") in ("folders", "all"):
        del values["type"]
    return [make_step("organize", **values)]


def dedupe(scene: Scene) -> list[Step]:
    return [make_step("duplicates", **folder_selection(scene), trash=True)]


def doc2md(scene: Scene) -> list[Step]:
    values = selection(scene, whole_place=bool(scene.clause.all("in")))
    folder = _destination(scene, may_be_new=True)
    return [make_step("doc2md", **values, **({"out_dir": folder} if folder else {}))]


def replace(scene: Scene) -> list[Step]:
    old, new = scene.take_one("old"), scene.take_one("with")
    if not (old and new):
        raise Unclear(tr("Replace what with what?", "무엇을 무엇으로 바꿀까요?"))
    values: dict[str, Any] = selection(scene, whole_place=bool(scene.clause.all("in", "all")))
    if folder := _destination(scene, may_be_new=True):
        values["out_dir"] = folder
    return [make_step("office-replace", **values | {"from": old.plain, "to": new.plain})]


def restore(scene: Scene) -> list[Step]:
    from sayso.planning.builtin.matching import matches
    from sayso.workspace.trash import trashed

    spans = scene.take("file")
    scene.used.update(
        s.start for s in scene.clause.all("in") if re.search("휴지통|trash|bin", s.text.lower())
    )
    if not spans:
        scene.take("it")
        scene.doubts += (
            [] if re.search("방금|just|last", scene.clause.text.lower()) else [scene.clause.text]
        )
        return [make_step("undo")]
    gone = [item.path for item in trashed() if scene.paths.view.bounds.contains(item.path)]
    names = []
    for span in spans:
        found = {
            m.path for m in matches(span.plain, scene.names, gone, scene.top) if m.path in gone
        }
        names.append(os.path.basename(found.pop()) if len(found) == 1 else span.plain)
    return [make_step("trash restore", names=names)]
