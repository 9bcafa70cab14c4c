"""Steps that move, copy, rename or remove."""

import os
import re
from itertools import islice

from sayso.commands.common.reversal import stands
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.planning.builtin.clause import Span
from sayso.planning.builtin.destinations import as_folder, destination, new_path
from sayso.planning.builtin.grounding import ground
from sayso.planning.builtin.matching import matches
from sayso.planning.builtin.objects import place_of, places_of, selection
from sayso.planning.builtin.picking import has_filters, picked
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Scene, Unclear, Values
from sayso.planning.builtin.vocabulary import kind_of, literal
from sayso.workspace import journal
from sayso.workspace.amounts import parse_moment
from sayso.workspace.names import folded, split_extension
from sayso.workspace.trash import trashed

_TRASH = re.compile(r"휴지통|쓰레기통|(?:the )?(?:trash(?: ?can)?|(?:recycl\w+ )?bin)")
_THE_LOT = r"^(?!.*(?:방금|just|last))(?=.*(?:전부|모두|모든|싹|다 |everything|\ball\b|the lot))"
_NAMES_IT = r"\bas\b|nam|call|titl|label|이름|파일명|라[는고]|으?로.*□.*[로에]|에.*□ 으?로"
_GOES_ELSEWHERE = r"\bto\b|\binto\b|어디|somewhere"
_EXTENSION_TOO = r"extensions? (?:too|as well|included)|확장자 ?(?:도|까지|포함)"
_ONLY_EXTENSIONS = r"^(?!.*\bnames?\b)(?!.*(?:이름|파일 ?명)).*(?:extension|확장자)"
_PATTERN_ROLES = {"prefix": "prefix", "suffix": "suffix", "old": "replace", "with": "with"}


def take_trash(scene: Scene, role: str) -> bool:
    """Whether the clause names the trash in `role`, and no folder is called that."""
    spans = [
        span
        for span in scene.clause.all(role)
        if _TRASH.fullmatch(span.plain.lower()) and not scene.names.has(folded(span.plain))
    ]
    scene.used.update(span.start for span in spans)
    return bool(spans)


def rm(scene: Scene) -> list[Step]:
    take_trash(scene, "to")
    return [make_step("rm", **selection(scene))]


def transfer(scene: Scene) -> list[Step]:
    command = scene.clause.intent
    if command == "mv" and take_trash(scene, "to"):
        scene.clause.become("rm")
        return rm(scene)
    values = selection(scene) | scene.manners("on_conflict")
    is_to_several = command == "cp" and len(scene.clause.all("to")) > 1
    if is_to_several and len(folders := places_of(scene, "to")) > 1:
        return [make_step("cp", **values, to=as_folder(scene, folder)) for folder in folders]
    folder = destination(scene)
    if name := next((s for s in scene.clause.all("new") if s.start not in scene.used), None):
        scene.used.add(name.start)
        if folder and not scene.clause.says(_NAMES_IT):
            scene.doubts.append(name.text)  # it may be one more file to send
        return [_under_new_name(scene, command, values, name, folder)]
    if folder is None and scene.referent.intent == "mkdir":
        folder = scene.referent.folder
    if folder is None and command == "cp":
        paths = picked(scene, values)
        parents = {os.path.dirname(path) for path in paths}
        is_in_place = len(paths) == 1 or scene.clause.says("duplicat|each|복제|사본|씩")
        if len(parents) == 1 and is_in_place and not scene.clause.says(_GOES_ELSEWHERE):
            folder, values["on_conflict"] = parents.pop(), "keep-both"
    if not folder:
        raise Unclear(tr("Where should it go?", "어디로 보낼까요?"))
    return [make_step(command, **values, to=as_folder(scene, folder))]


def _under_new_name(
    scene: Scene, command: str, values: Values, name: Span, folder: str | None
) -> Step:
    paths = picked(scene, values)
    if len(paths) != 1:
        if folder or split_extension(name.plain)[1]:
            raise Unclear(
                tr("Which one file should get that name?", "어느 파일에 그 이름을 붙일까요?")
            )
        return make_step(
            command, **values, to=as_folder(scene, new_path(scene, name, scene.paths.cwd))
        )
    [source] = paths
    extension = "" if scene.is_folder(source) else split_extension(os.path.basename(source))[1]
    place = folder or (scene.paths.cwd if "/" in name.plain else os.path.dirname(source))
    target = new_path(scene, name, place, extension)
    label = scene.paths.label(target)
    if scene.is_folder(target) and folded(target) != folded(source):
        raise Unclear(
            tr(f"There is a folder {label} already.", f"이미 있는 폴더 이름입니다: {label}")
        )
    conflict = scene.manners("on_conflict")
    return make_step(command, paths=scene.labels(paths), to=label, **conflict)


def rename(scene: Scene) -> list[Step]:
    clause = scene.clause
    if len(clause.all("file")) == len(clause.all("new")) > 1:
        return _in_pairs(scene)
    pattern, name = _pattern(scene), scene.take_one("new")
    if not (name or pattern):
        raise Unclear(tr("What should the new name be?", "새 이름을 무엇으로 할까요?"))
    follows = scene.referent.intent not in ("", "cd")
    implied = bool(pattern) and not clause.all("file", "it") and not follows
    values = selection(scene, whole_place=implied)
    is_about_jpeg = values.get("kind") in (["jpg,jpeg"], [".jpeg"]) and "name" not in values
    if "extension" in pattern and is_about_jpeg:
        values["name"] = ["*.jpeg"]  # as a kind it is also .jpg, but here the spelling is meant
    if implied and not has_filters(values):
        only_some = pattern.keys() & {"replace", "fix_hangul"}
        if not (only_some or clause.all("in", "all") or clause.says("파일|file")):
            scene.doubts.append(clause.text)
        values.setdefault("type", "files")
    if name and not pattern and len(picked(scene, values)) == 1:
        return [_under_new_name(scene, "mv", values, name, destination(scene))]
    if name:
        pattern["stem"] = name.plain
        if not pattern.pop("number", False):
            scene.doubts.append(name.text)  # several files cannot share it, so they get numbers
    return [make_step("rename", **values | pattern | scene.manners("on_conflict"))]


def _in_pairs(scene: Scene) -> list[Step]:
    """ "Call scan1 and scan2 front and back"."""
    within = place_of(scene)
    olds = [scene.labels(ground(scene, span, within=within)) for span in scene.take("file")]
    return [
        _under_new_name(scene, "mv", {"paths": old}, new, None)
        for old, new in zip(olds, scene.take("new"), strict=True)
    ]


def _shape(scene: Scene) -> Values:
    """What "*.jpg to *_small.png" adds to each name."""
    for span in scene.clause.all("ext", "with", "new", "to"):
        if shape := re.fullmatch(r"([^*]*)\*([^*.]*)\.(\w+)", span.plain):
            span.role = "aside"
            scene.doubts += scene.clause.texts("named", "part") if shape[1] or shape[2] else []
            parts = zip(("prefix", "suffix", "extension"), shape.groups(), strict=True)
            return {key: part for key, part in parts if part}
    return {}


def _pattern(scene: Scene) -> Values:
    pattern = scene.manners("case", "number", "date", "fix_hangul") | _shape(scene)
    if pattern.get("case") == "lower":  # which lowers extensions too
        scene.used.update(
            s.start for s in scene.clause.all("how") if re.match(_EXTENSION_TOO, s.text + s.after)
        )
    if "case" in pattern and re.search(_ONLY_EXTENSIONS, scene.clause.text.lower()):
        scene.doubts.append(scene.clause.text)  # `rename` would change the rest of the name too
    for role, key in _PATTERN_ROLES.items():
        if span := scene.take_one(role):
            pattern[key] = literal(span.plain)
    if span := scene.take_one("ext"):
        pattern["extension"] = span.plain.lstrip("*.")
        scene.doubts += [] if pattern["extension"].isalnum() else [span.text]
        if pattern.get("replace", "").lstrip("*.").isalnum():  # "change .jpeg to .jpg"
            scene.clause.all("old")[0].role = "kind"
            del pattern["replace"]
    if _is_the_extension(scene, pattern.get("replace", "")) and pattern.get("with"):
        del pattern["replace"]
        scene.clause.all("old")[0].role = "kind"
        pattern["extension"] = pattern.pop("with").lstrip("*.")
    if "extension" in pattern and scene.clause.says(r"\b(?:add|append)"):
        pattern["suffix"] = "." + pattern.pop("extension")
    if pattern.get("suffix", "").startswith("."):
        pattern["append"] = pattern.pop("suffix")  # a suffix would go before the extension
        if not scene.clause.says(r"\b(?:add|append)|붙|추가"):
            scene.doubts.append(pattern["append"])
    if "replace" in pattern:
        pattern.setdefault("with", "")
    elif "with" in pattern:
        scene.doubts.append(pattern.pop("with"))
    if "date" in pattern and re.search(
        r"뒤에|끝에|\bend\b|suffix|append", scene.clause.text.lower()
    ):
        scene.doubts += scene.clause.texts("how")  # `rename` puts a date only in front
    return pattern


def _is_the_extension(scene: Scene, text: str) -> bool:
    """ "Replace php with html in the names of the .php files" is about their extension."""
    kinds = [
        *map(kind_of, scene.clause.texts("kind")),
        *(scene.referent.search or {}).get("kind", []),
    ]
    ending = "." + text.lstrip("*.").lower()
    is_said = scene.clause.says("suffix|extension|확장자") and kind_of(text) == ending
    stems = (
        split_extension(os.path.basename(path))[0] for path in scene.names.containing(ending[1:])
    )
    return is_said or (kinds == [ending] and not any(ending[1:] in folded(stem) for stem in stems))


def undo(scene: Scene) -> list[Step]:
    """ "All of it" is all that was done here today."""
    count = next((count_in(span.text) for span in scene.take("count")), None)
    if not (count or re.search(_THE_LOT, scene.clause.text.lower())):
        return [make_step("undo")]
    scene.used.update(
        span.start for span in scene.clause.all("during") if re.search("오늘|today", span.text)
    )
    since = 0 if count else parse_moment("today")
    plans = (
        entry.id
        for entry in journal.entries("changes > 0 AND NOT is_undo AND time >= ?", since)
        if entry.concerns(scene.top) and stands(entry)
    )
    return [make_step("undo", plan=plan) for plan in islice(plans, count)] or [make_step("undo")]


def restore(scene: Scene) -> list[Step]:
    take_trash(scene, "in")
    spans = scene.take("file")
    if not spans:
        if not re.search("방금|just|last", scene.clause.text.lower()):
            scene.doubts.append(scene.clause.text)
        return [make_step("undo")]
    gone = [item.path for item in trashed() if scene.paths.view.bounds.contains(item.path)]
    names = []
    for span in spans:
        found = {match.path for match in matches(span.plain, scene.names, gone, scene.top)} & {
            *gone
        }
        names.append(os.path.basename(found.pop()) if len(found) == 1 else span.plain)
    return [make_step("trash restore", names=names)]
