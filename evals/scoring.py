"""Gives each case to a `Session` on a fresh copy of its workspace."""

import json
import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from evals import judge, workspaces
from sayso import Session
from sayso.contract.language import language_of, speaking

SETS = Path(__file__).parent / "sets"
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None  # spares the journal's flushes


class Scored(NamedTuple):
    case: dict
    verdict: str
    did: str  # the plan, or why there was none


def cases_in(folders: list[Path]) -> list[dict]:
    return [
        case | {"id": f"{folder.name}/{file.stem}/{case['id']}", "folder": folder}
        for folder in folders
        for file in sorted(folder.glob("*.jsonl"))
        for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
    ]


@contextmanager
def prepared(cases: list[dict]) -> Iterator[list[dict]]:
    """`cases`, each with the `template` of its workspace."""
    with tempfile.TemporaryDirectory(dir=_IN_MEMORY) as scratch:
        templates = {case["folder"]: Path(scratch, case["folder"].name) for case in cases}
        with _workers() as pool:
            list(pool.map(_build, templates.items()))
        yield [case | {"template": templates[case["folder"]]} for case in cases]


def _workers() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(mp_context=get_context("spawn"))


def _build(folders: tuple[Path, Path]) -> None:
    source, template = folders
    workspaces.build(json.loads((source / "workspace.json").read_bytes()), template)


def score(cases: list[dict]) -> list[Scored]:
    with prepared(cases) as ready, _workers() as pool:
        return list(pool.map(attempt, ready, chunksize=20))


def attempt(case: dict) -> Scored:
    start = _tree_of_template(case["template"])
    with tempfile.TemporaryDirectory(dir=case["template"].parent) as scratch:
        root = Path(scratch, "workspace")
        workspaces.link(start, root)
        settings = {
            "SAYSO_HOME": f"{scratch}/state",
            "HOME": f"{scratch}/home",
            "LC_ALL": "C.UTF-8",
        }
        with patch.dict(os.environ, settings):
            session = Session(root, cwd=case.get("cwd", "/"), planner="builtin")
            for turn in case.get("earlier", ()):
                _ask(session, turn["say"], yes=turn.get("run", False))
            before = _inodes(workspaces.tree_of(root) if "earlier" in case else start)
            plan = _ask(session, case["say"], yes=True)
        end = workspaces.tree_of(root)
        found = judge.verdict(case, plan.report(), start, end, changed=_inodes(end) != before)
    stopped_by = plan.question.text if plan.question else plan.error and plan.error.message
    return Scored(case, found, stopped_by or " && ".join(step.line for step in plan.steps))


_tree_of_template = cache(workspaces.tree_of)


def _ask(session: Session, line: str, *, yes: bool):
    with speaking(language_of(line)):
        return session.ask(line, yes=yes)


def _inodes(tree: workspaces.Tree) -> dict[str, int | None]:
    return {name: file and os.stat(file).st_ino for name, file in tree.items()}


def tally(results: list[Scored]) -> dict[str, Counter[str]]:
    """Verdicts by group. Cases that should run are never counted with those that should stop."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for case, verdict, _ in results:
        sort = "conversations" if "earlier" in case else "requests"
        groups[f"{sort}, {case['lang']}, to {case.get('expect', 'run')}"][verdict] += 1
    return dict(sorted(groups.items()))
