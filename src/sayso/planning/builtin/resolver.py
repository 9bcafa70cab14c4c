"""Clauses to steps, one after another, each on the workspace as the earlier ones would leave it."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from sayso.commands.framework.rehearsal import StepOutcome, rehearse, view_for
from sayso.commands.framework.step import Step, make_step
from sayso.contract.errors import Missing
from sayso.planning.builtin import cues, looking, making, moving
from sayso.planning.builtin.clause import Clause
from sayso.planning.builtin.doubts import unplaced
from sayso.planning.builtin.grounding import ground
from sayso.planning.builtin.index import Names
from sayso.planning.builtin.labels import CHANGING, FILTER_ROLES
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.repairs import repair
from sayso.planning.builtin.scene import Ambiguous, Referent, Scene
from sayso.planning.builtin.sequence import misjoined
from sayso.planning.reading import Situation
from sayso.workspace.changes import Copy, MakeFolder, Move, Trash
from sayso.workspace.paths import Paths


def _plain(command: str) -> Callable[[Scene], list[Step]]:
    def build(scene: Scene) -> list[Step]:
        scene.used.update(span.start for span in scene.clause.all("in") if pointer(span.plain))
        moving.take_trash(scene, "in")
        return [make_step(command)]

    return build


_BUILDERS: dict[str, Callable[[Scene], list[Step]]] = {
    "mkdir": making.mkdir,
    **dict.fromkeys(("write", "append", "overwrite"), making.write),
    "rm": moving.rm,
    **dict.fromkeys(("mv", "cp"), moving.transfer),
    "rename": moving.rename,
    "zip": making.zip_up,
    "unzip": making.unzip,
    "organize": making.organize,
    "dedupe": making.dedupe,
    "doc2md": making.doc2md,
    "replace": making.replace,
    "undo": moving.undo,
    "restore": moving.restore,
    "cd": looking.cd,
    "ls": looking.ls,
    "tree": looking.tree,
    "du": looking.du,
    **dict.fromkeys(("find", "count"), looking.find),
    "grep": looking.grep,
    "duplicates": looking.duplicates,
    "cat": looking.cat,
    "open": looking.cat,
    "exec": looking.run_script,
    "fieldcheck": looking.fieldcheck,
    "diff": looking.diff,
    "log": looking.log,
    "help": looking.show_help,
    "trash": _plain("trash list"),
    "purge": _plain("trash empty"),
    **{name: _plain(name) for name in ("pwd", "date", "uname", "clear", "redo", "history")},
}


class Resolved(NamedTuple):
    steps: list[Step]
    doubts: list[str]


def resolve(
    clauses: list[Clause], situation: Situation, names: Names, pins: dict[int, list[str]]
) -> Resolved:
    actions = [clause for clause in clauses if clause.intent != "dont"]
    changes = any(clause.intent in CHANGING for clause in actions)
    selects = any(clause.all("all", *FILTER_ROLES) for clause in actions)
    steps: list[Step] = []
    with view_for(situation.bounds, "planner") as view:
        scene = Scene(Paths(view, situation.cwd), names, _last_time(situation), pins, clauses[0])
        scene.removes = any(clause.intent == "rm" for clause in actions)
        scene.spared = [
            span for c in clauses if c.intent == "dont" for span in c.all("file", "kind")
        ]
        for clause in clauses:
            scene.clause, scene.takes_search = clause, False
            scene.is_last = clause is actions[-1]
            if clause.intent == "dont":
                _note_forbidden(scene, is_last=clause is clauses[-1], selects=selects)
                continue
            repair(scene)
            built = _BUILDERS[clause.intent](scene)
            scene.doubts += unplaced(scene, changes=changes)
            steps = steps[: -1 if scene.takes_search else None] + built
            if not scene.is_last and not _advance(scene, built):
                break  # the session will show which step fails, and ask
        scene.doubts += misjoined(clauses) if changes else ()
    return Resolved(steps, list(dict.fromkeys(filter(None, scene.doubts))))


def _last_time(situation: Situation) -> Referent:
    paths = [path for path in situation.last_paths if os.path.lexists(path)]
    folder = paths[0] if len(paths) == 1 and os.path.isdir(paths[0]) else ""
    return Referent(results=paths, folder=folder)


def _note_forbidden(scene: Scene, *, is_last: bool, selects: bool) -> None:
    """In "don't move a.txt, copy it", the file is the next step's object."""
    spans = scene.clause.all("file")
    # Only a file or a kind can be left out; "leave the biggest" would be dropped.
    scene.doubts += scene.clause.texts("if", *(role for role in FILTER_ROLES if role != "kind"))
    is_placed = scene.clause.all("file", "kind") or re.fullmatch(
        cues.ONLY_A_VERB, scene.clause.filler
    )
    if selects and not is_placed:
        scene.doubts.append(scene.clause.text)
    if spans and not is_last and not scene.referent.intent:
        try:
            paths = [path for span in spans for path in ground(scene, span)]
            scene.referent = Referent("dont", paths, folder=paths[0] * scene.is_folder(paths[0]))
        except (Ambiguous, Missing):
            scene.referent = Referent()


def _advance(scene: Scene, built: list[Step]) -> bool:
    """Rehearse the clause's steps, so that the next clause sees their result."""
    intent, values = scene.clause.intent, built[-1].values
    if intent == "duplicates":
        scene.referent = Referent(intent, search=values)
        return True
    if intent in ("find", "grep"):
        search = {"recursive": True} | {
            key: value for key, value in values.items() if key != "text"
        }
        search |= {"contains": [values["text"]]} if intent == "grep" else {}
        filtered = search.keys() - {"paths", "recursive"}
        scene.referent = Referent(intent, search=search if filtered else search | {"type": "files"})
        return True
    outcomes = rehearse(built, scene.paths.view, scene.paths.cwd, "planner")
    scene.paths.cwd = outcomes[-1].result.cwd or scene.paths.cwd
    scene.referent = _referent(scene, outcomes)
    return outcomes[-1].error is None


def _referent(scene: Scene, outcomes: list[StepOutcome]) -> Referent:
    intent, earlier = scene.clause.intent, scene.referent
    if intent == "cd":
        scene.places = []
        return Referent(intent, folder=scene.paths.cwd)
    changes = [item.change for outcome in outcomes for item in outcome.staged]
    made = [change.path for change in changes if isinstance(change, MakeFolder)]
    landed = [
        change.to if isinstance(change, Move | Copy) else change.path
        for change in changes
        if not isinstance(change, MakeFolder | Trash)
    ]
    subjects = [path for outcome in outcomes for path in outcome.result.subjects]
    results = made[:1] if intent == "unzip" and made else landed or subjects
    sources = []
    if intent in ("cp", "zip", "unzip", "doc2md", "replace"):
        sources = [path for path in scene.chosen if scene.paths.view.entry(path)]
    folders = {
        path if intent in ("mkdir", "unzip") and made else os.path.dirname(path) for path in results
    }
    if intent == "rename" and len(results) == 1 and scene.is_folder(results[0]):
        folders = {results[0]}
    folder = folders.pop() if len(folders) == 1 else "" if folders else earlier.folder
    if not folder and len(scene.places) == 1:
        [folder] = scene.places
    return Referent(intent, results, sources, folder)
