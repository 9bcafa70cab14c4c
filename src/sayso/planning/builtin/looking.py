"""Steps for the intents that only read."""

import os
import re

from sayso.commands import registry
from sayso.commands.step import Step, make_step
from sayso.contract.errors import Missing
from sayso.contract.language import tr
from sayso.planning.builtin.changing import folder_selection
from sayso.planning.builtin.grounding import ground
from sayso.planning.builtin.matching import matches
from sayso.planning.builtin.objects import has_filters, picked, place_of, selection
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Ambiguous, Scene, Unclear, Values
from sayso.workspace.kinds import endings
from sayso.workspace.names import is_within, split_extension

_MOST_SHOWN = 10
_NOT_TEXT = endings(["images", "video", "audio"])
_LEVELS = {
    "error": "err|에러|오류",
    "warn": "warn|경고",
    "debug": "debug|디버그",
    "info": "info|정보",
}


def cd(scene: Scene) -> list[Step]:
    scene.take("count")
    folder = place_of(scene, "to", "in", "file")
    if scene.take("it") or folder is None:
        folder = folder or scene.referent.folder
    if not folder:
        if not re.search(r"나가|올라|뒤로|\b(?:up|back|out|leave|exit)\b", scene.clause.filler):
            raise Unclear(tr("Which folder should I go to?", "어느 폴더로 갈까요?"))
        folder = scene.paths.folder("..")
    return [make_step("cd", path=scene.paths.view.bounds.show(folder))]


def _paths(scene: Scene) -> list[str]:
    """The files that a clause names or selects."""
    paths = picked(scene, selection(scene))
    if not paths:
        raise Unclear(tr("No file fits that.", "조건에 맞는 파일이 없습니다."))
    return paths


def cat(scene: Scene) -> list[Step]:
    if {span.role for span in scene.clause.spans} <= {"", "in", "all", "why"} and scene.clause.all(
        "in"
    ):
        return ls(scene)
    paths = _paths(scene)
    if len(paths) > _MOST_SHOWN:
        return [make_step("find", paths=scene.labels(paths))]

    def command(path: str) -> str:
        if scene.clause.intent == "open" or path.lower().endswith(_NOT_TEXT):
            return "open"
        return "ls" if scene.is_folder(path) else "cat"

    return [make_step(command(path), path=scene.paths.label(path)) for path in paths]


def open_(scene: Scene) -> list[Step]:
    if scene.clause.all("file", "it", "kind", "part", "top"):
        return cat(scene)
    return [
        make_step("open", path=scene.paths.label(place_of(scene, "in", "to") or scene.paths.cwd))
    ]


def ls(scene: Scene) -> list[Step]:
    scene.take("how", "both")
    for span in scene.clause.all("to"):
        span.role = "in"
    values = folder_selection(scene)
    if values.get("type") == "all" or (
        re.fullmatch("files", str(values.get("type"))) and len(values) == 2
    ):
        del values["type"]
    if has_filters(values) or values.get("recursive") or len(values["paths"]) != 1:
        return [make_step("find", **{"recursive": False} | values)]
    return [make_step("ls", path=values["paths"][0], hidden=values.get("hidden", False))]


def _located(scene: Scene) -> Values:
    """For "where is the budget?": everything of that name, wherever it is."""
    place = place_of(scene)
    scene.take("all", "deep", "count")
    paths = []
    for span in scene.take("file"):
        text = span.plain
        found = [match.path for match in matches(text, scene.names, [], scene.top)]
        found = [path for path in found if not place or is_within(path, place)]
        paths += found or (ground(scene, span, within=place) if "/" in text else [text])
    names = sorted({os.path.basename(path) for path in paths})
    return {"paths": scene.labels([place or scene.top]), "name": names}


def search(scene: Scene) -> Values:
    scene.take("how")
    if {span.role for span in scene.clause.spans} <= {
        "",
        "why",
        "wrong",
        "file",
        "in",
        "all",
        "deep",
    }:
        named = [span.plain for span in scene.clause.all("file")]
        if named and scene.clause.intent == "find" and not any("*" in text for text in named):
            return _located(scene)
    return {"recursive": True} | folder_selection(scene)


def find(scene: Scene) -> list[Step]:
    values = search(scene)
    if not scene.clause.all("in", "it", "file", "flat") and scene.paths.cwd != scene.top:
        # Someone who does not say where has lost it.
        if scene.clause.intent == "find" and not picked(
            scene, values, look_inside=True, folders=True
        ):
            values["paths"] = scene.labels([scene.top])
    if scene.clause.intent == "count":
        if re.search(r"파일|files", scene.clause.filler):
            values.setdefault("type", "files")
        values["count"] = True
    if values["recursive"]:
        del values["recursive"]
    return [make_step("find", **values)]


def grep(scene: Scene) -> list[Step]:
    spans = scene.clause.all("has") or scene.clause.all("text", "part", "old")
    if not spans:
        raise Unclear(tr("What text should I look for?", "어떤 글을 찾을까요?"))
    spans[0].role = "why"
    scene.take("how")
    return [make_step("grep", text=spans[0].plain, **folder_selection(scene))]


def tree(scene: Scene) -> list[Step]:
    scene.take("deep", "all", "both", "dirs")
    depths = [depth for span in scene.take("how", "count") if (depth := count_in(span.text))]
    folder = place_of(scene, "in", "file", "to") or (scene.take("it") and scene.referent.folder)
    values = {"depth": depths[0]} if depths else {}
    return [make_step("tree", path=scene.paths.label(folder or scene.paths.cwd), **values)]


def du(scene: Scene) -> list[Step]:
    scene.take("how", "deep")
    for span in scene.clause.all("dirs", "both", "top"):
        span.role = "why"  # `du` lists what is inside, largest first
    return [make_step("du", **folder_selection(scene))]


def duplicates(scene: Scene) -> list[Step]:
    return [make_step("duplicates", **folder_selection(scene))]


def exec_(scene: Scene) -> list[Step]:
    return [make_step("exec", path=label) for label in scene.labels(_paths(scene))]


def fieldcheck(scene: Scene) -> list[Step]:
    place = place_of(scene)
    paths = []
    for span in scene.take("file"):
        try:
            paths += ground(scene, span, "file", place)
        except (Ambiguous, Missing):
            if not re.fullmatch(
                r"(?:검증 ?)?(?:규칙|룰)|(?:validation )?rules?", span.plain.lower()
            ):
                raise
    rules = [path for path in paths if split_extension(path)[1].lower() in (".yaml", ".yml")]
    tables = [path for path in paths if path not in rules]
    if not tables:
        for span in scene.clause.all("file"):
            span.role = "why"
        tables = _paths(scene)
    values = {"rules": scene.paths.label(rules[0])} if rules else {}
    return [
        make_step("fieldcheck validate", data=label, **values) for label in scene.labels(tables)
    ]


def diff(scene: Scene) -> list[Step]:
    spans = scene.clause.all("file")
    if len(spans) == 2:
        scene.take("file", "count", "all")
        place = place_of(scene) if len(scene.clause.all("in")) == 1 else None
        first = ground(scene, spans[0], within=place)
        paths = first + _counterpart(scene, first[0], place)
    else:
        for span in spans:
            span.role = "part" if not scene.clause.all("it") else span.role
        scene.take("count")
        earlier = scene.referent.results if len(spans) == 1 and scene.take("it") else []
        paths = earlier + _paths(scene)
    if len(paths) != 2:
        raise Unclear(tr("Which two should I compare?", "어느 두 개를 비교할까요?"))
    return [make_step("design-diff", files=scene.labels(paths))]


def _counterpart(scene: Scene, first: str, place: str | None) -> list[str]:
    """In "보고서 v1과 최종" the second name leans on the first."""
    try:
        return ground(scene, scene.clause.all("file")[1], within=place)
    except Ambiguous as doubt:
        options = [
            paths[0] for paths in doubt.options.values() if len(paths) == 1 and paths != [first]
        ]
        shared = {path: len(os.path.commonprefix([path, first])) for path in options}
        best = [path for path in options if shared[path] == max(shared.values())]
        if len(best) != 1 or doubt.unknown:
            raise
        return best


def log(scene: Scene) -> list[Step]:
    words = " ".join(span.text for span in scene.take("how")).lower()
    levels = [level for level, cue in _LEVELS.items() if re.search(cue, words)]
    return [make_step("log", **({"level": levels[0]} if levels else {}))]


def help_(scene: Scene) -> list[Step]:
    named = [
        span.text.lower() for span in scene.take("how") if span.text.lower() in registry.names()
    ]
    return [make_step("help", **({"command": named[0]} if named else {}))]
