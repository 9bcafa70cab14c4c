"""Steps that only read."""

import os
import re

from sayso.commands.framework import registry
from sayso.commands.framework.step import Step, make_step
from sayso.contract.errors import Missing
from sayso.contract.language import tr
from sayso.planning.builtin.grounding import check_local, ground
from sayso.planning.builtin.objects import place_of, selection
from sayso.planning.builtin.picking import has_filters, picked
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.quantities import count_in
from sayso.planning.builtin.scene import Ambiguous, Scene, Unclear, Values
from sayso.workspace.kinds import endings
from sayso.workspace.names import is_within

_MOST_SHOWN = 10
_A_GREETING = 25  # characters; more is a story that help is wanted with
_NOT_TEXT = endings(["images", "video", "audio"])
_LEVELS = {"error": "err|에러|오류", "warn": "warn|경고", "debug": "debug|디버그", "info": "info"}
_RULES = re.compile(r"(?:검증 ?)?(?:규칙|룰)(?: ?파일)?|(?:validation )?rules?(?: file)?")


def cd(scene: Scene) -> list[Step]:
    scene.take("count")
    pointers = map(pointer, scene.clause.texts("to", "in", "file"))
    folder = place_of(scene, "to", "in", "file")
    if not folder and not scene.clause.says(r"나가|올라|뒤로|위로|\b(?:up|back|out|leave|exit)\b"):
        folder = scene.referent.folder
        if not folder:
            raise Unclear(tr("Which folder should I go to?", "어느 폴더로 갈까요?"))
    is_up = not folder or (folder == os.path.dirname(scene.paths.cwd) and "up" in pointers)
    return [make_step("cd", path=".." if is_up else scene.paths.view.bounds.show(folder or ""))]


def _paths(scene: Scene) -> list[str]:
    """The files that a clause names or selects."""
    paths = picked(scene, selection(scene))
    if not paths:
        raise Unclear(tr("No file fits that.", "조건에 맞는 파일이 없습니다."))
    return paths


def cat(scene: Scene) -> list[Step]:
    clause = scene.clause
    follows = scene.referent.intent and scene.referent.is_known and clause.has_only()
    if clause.intent == "open" and clause.has_only("in", "to") and not follows:
        if not (clause.all("in", "to") or clause.says("폴더|탐색기|파인더|folder|explorer|finder")):
            raise Unclear(tr("Which file should I open?", "어느 파일을 열까요?"))
        folder = place_of(scene, "in", "to") or scene.paths.cwd
        return [make_step("open", path=scene.paths.label(folder))]
    paths = _paths(scene)
    if clause.says(r"^(?:please )?print (?:out )?(?:the |my )?□$") and not paths[0].endswith(
        ".txt"
    ):
        scene.doubts.append(clause.text)  # on paper, perhaps
    if len(paths) > _MOST_SHOWN:
        raise Unclear(
            tr(f"{len(paths)} files fit. Which one?", f"{len(paths)}개가 맞습니다. 어느 것인가요?")
        )

    def command(path: str) -> str:
        if clause.intent == "open" or path.lower().endswith(_NOT_TEXT):
            return "open"
        return "ls" if scene.is_folder(path) else "cat"

    return [make_step(command(path), path=scene.paths.label(path)) for path in paths]


def ls(scene: Scene) -> list[Step]:
    scene.take("how")
    values = selection(scene, whole_place=True)
    if values.get("type") == "all":
        del values["type"]
    if has_filters(values) or values.get("recursive") or len(values["paths"]) != 1:
        return [make_step("find", **{"recursive": False} | values)]
    return [make_step("ls", path=values["paths"][0], hidden=values.get("hidden", False))]


def _located(scene: Scene) -> Values:
    """For "where is the budget?": everything of that name, wherever it is."""
    place = place_of(scene) or scene.top
    scene.take("deep")
    names = set()
    for span in scene.take("file"):
        check_local(span.plain)
        found = [match.path for match in scene.matching(span.plain) if is_within(match.path, place)]
        names |= {os.path.basename(path) for path in found or [span.plain]}
    return {"paths": scene.labels([place]), "name": sorted(names)}


def find(scene: Scene) -> list[Step]:
    clause = scene.clause
    scene.take("how")
    named = [span.plain for span in clause.all("file")]
    if named and clause.intent == "find" and clause.has_only("file", "in", "all", "deep"):
        return [make_step("find", **_located(scene))]
    values = selection(scene, whole_place=True)
    if clause.intent == "count":
        files_only = {"type": "files"} if clause.says("파일|files") else {}
        return [make_step("find", **files_only | values, count=True)]
    # Someone who does not say where may have lost it.
    if (
        scene.is_last
        and scene.paths.cwd != scene.top
        and not clause.all("in", "it", "file", "flat")
    ):
        here = picked(scene, values, look_inside=True, recursive=True, folders=True)
        values |= {} if here else {"paths": scene.labels([scene.top])}
    return [make_step("find", **values)]


def grep(scene: Scene) -> list[Step]:
    spans = scene.clause.all("has") or scene.clause.all("text", "part", "old")
    if not spans:
        raise Unclear(tr("What text should I look for?", "어떤 글을 찾을까요?"))
    if quoted := [span for span in spans if span.is_quoted]:
        for span in spans:
            span.role = span.role if span.is_quoted else "aside"
        spans = quoted
    spans[0].role = "aside"
    scene.take("how")
    return [make_step("grep", text=spans[0].plain, **selection(scene, whole_place=True))]


def tree(scene: Scene) -> list[Step]:
    scene.take("deep", "both")
    depths = [depth for span in scene.take("how", "count") if (depth := count_in(span.text))]
    folder = place_of(scene, "in", "file", "to") or (scene.take("it") and scene.referent.folder)
    values = {"depth": depths[0]} if depths else {}
    return [make_step("tree", path=scene.paths.label(folder or scene.paths.cwd), **values)]


def du(scene: Scene) -> list[Step]:
    scene.take("how")
    for span in scene.clause.all("dirs", "both", "top", "count", "deep"):
        span.role = "aside"  # `du` lists what is inside, largest first
    return [make_step("du", **selection(scene, whole_place=True))]


def duplicates(scene: Scene) -> list[Step]:
    return [make_step("duplicates", **selection(scene, whole_place=True))]


def run_script(scene: Scene) -> list[Step]:
    return [make_step("exec", path=label) for label in scene.labels(_paths(scene))]


def fieldcheck(scene: Scene) -> list[Step]:
    values = {}
    for span in scene.clause.all("file", "if", "part", "named"):
        is_yaml = span.plain.lower().endswith((".yaml", ".yml"))
        if is_yaml or _RULES.fullmatch(span.plain.lower()):
            span.role = "aside"
            if is_yaml or len(scene.matching(span.plain)) == 1:
                values["rules"] = scene.paths.label(ground(scene, span, "file")[0])
    tables = scene.labels(_paths(scene))
    return [make_step("fieldcheck validate", data=table, **values) for table in tables]


def diff(scene: Scene) -> list[Step]:
    spans = scene.clause.all("file")
    if len(spans) == 2:
        scene.take("file", "count")
        place = place_of(scene)
        first = ground(scene, spans[0], within=place)
        paths = first + _counterpart(scene, first[0], place)
    elif spans and scene.clause.all("it"):
        paths = scene.referent.results + _paths(scene)
    else:
        for span in spans:
            span.role = "part"
        paths = _paths(scene)
    if len(paths) != 2:
        raise Unclear(tr("Which two should I compare?", "어느 두 개를 비교할까요?"))
    return [make_step("design-diff", files=scene.labels(paths))]


def _counterpart(scene: Scene, first: str, place: str | None) -> list[str]:
    """In "보고서 v1과 최종" the second name leans on the first."""
    from rapidfuzz.distance import Prefix

    try:
        return ground(scene, scene.clause.all("file")[1], within=place)
    except (Ambiguous, Missing) as doubt:
        if isinstance(doubt, Missing) or doubt.unknown:
            raise
        options = [paths[0] for paths in doubt.options.values() if len(paths) == 1]
        shared = {path: Prefix.similarity(path, first) for path in options if path != first}
        best = [path for path in shared if shared[path] == max(shared.values())]
        if len(best) != 1:
            raise
        return best


def log(scene: Scene) -> list[Step]:
    words = scene.clause.text.lower()
    levels = [level for level, cue in _LEVELS.items() if re.search(cue, words)]
    scene.take("how", "top", "count")
    return [make_step("log", **({"level": levels[0]} if levels else {}))]


def show_help(scene: Scene) -> list[Step]:
    named = [word for span in scene.take("how") if (word := span.text.lower()) in registry.names()]
    scene.take("in")
    scene.doubts += [text for text in scene.clause.texts("why") if len(text) > _A_GREETING]
    return [make_step("help", **({"command": named[0]} if named else {}))]
