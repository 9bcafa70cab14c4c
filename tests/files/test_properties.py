"""For random plans on random trees: a dry run writes nothing, the preview is what happens, and
undo restores every byte and modification time."""

import itertools
import os
import random
import unicodedata

import pytest

from sayso.commands.framework.words import quote
from sayso.session import Session
from tests.files.disks import contents, snapshot

NAMES = ["a.txt", "b.txt", "A.TXT", "1.pdf", "2.pdf", "R&D (1).md", "사진.jpg", "note"]
NAMES.append(unicodedata.normalize("NFD", "보고서.txt"))
FOLDERS = ["docs", "old", "자료", "x y"]
WRITTEN = object()


def random_tree(chance, workspace):
    for number in range(chance.randint(3, 14)):
        folders = chance.choices(FOLDERS, k=chance.randint(0, 3))
        name = chance.choice([*NAMES, ".hidden", "empty/"])
        workspace.make({"/".join([*folders, name]): chance.choice(["same", f"text {number}"])})
    if os.name != "nt":
        (workspace.root / "link").symlink_to(chance.choice([*FOLDERS, *NAMES]))
    for path in [workspace.root, *workspace.root.rglob("*")]:
        if not path.is_symlink():
            os.utime(path, ns=(0, chance.randrange(10**18, 17 * 10**17, 100)))


def random_step(chance, names):
    thing, other = (quote(name) for name in chance.choices(names, k=2))
    new = quote("/".join([*chance.choices(FOLDERS, k=chance.randint(0, 2)), chance.choice(NAMES)]))
    folder = quote("/".join(chance.choices(FOLDERS, k=chance.randint(1, 2))) + "/")
    selection = chance.choice(
        [
            thing,
            thing,
            f"{thing} {other}",
            "*",
            "**/*.txt",
            ". -r --kind pdf,txt",
            ". -r --type all",
        ]
    )
    conflict = "--on-conflict " + chance.choice(["refuse", "skip", "keep-both", "replace"])
    edit = chance.choice(
        [
            "--prefix p",
            "--number",
            "--stem s",
            "--case upper",
            "--fix-hangul",
            "--replace 1 --with 2",
        ]
    )
    return chance.choice(
        [
            f"mkdir {folder}",
            f"write {new} words --{chance.choice(['append', 'replace'])}",
            f"mv {selection} {chance.choice([folder, new, other, '.'])} {conflict}",
            f"mv {thing} {chance.choice([folder, new])} {conflict}",
            f"cp {selection} {chance.choice([folder, new, other])} {conflict}",
            f"rm {selection}",
            f"rename {selection} {edit} {conflict}",
            f"organize {chance.choice(['.', '. -r', thing])} --by extension {conflict}",
            "duplicates --trash",
            f"zip {selection} --to pack.zip {conflict}",
            f"unzip *.zip {chance.choice(['', '--to .'])} {conflict}",
        ]
    )


def foretold(before, changes):
    """The tree that `changes` describe, by a model that shares no code with sayso."""
    tree = dict(before)
    for change in changes:
        kind, path = change["kind"], change["path"][1:]
        if kind in ("mkdir", "write"):
            assert (path in tree) == change.get("replaces", False)
            tree[path] = None if kind == "mkdir" else WRITTEN
            continue
        taken = {n: data for n, data in tree.items() if n == path or n.startswith(path + "/")}
        assert taken
        if kind != "copy":
            tree = {name: data for name, data in tree.items() if name not in taken}
        if kind != "trash":
            to = change["to"][1:]
            assert to not in tree
            tree |= {to + name[len(path) :]: data for name, data in taken.items()}
    return tree


def random_plan(chance, session, before):
    """Grown a step at a time, each on the tree that the earlier ones would leave."""
    steps, tree, plan = [], before, None
    wanted = chance.randint(1, 5)
    for attempt in itertools.count():
        step = random_step(chance, sorted(tree))
        longer = session.preview(" && ".join([*steps, step]))
        if longer.outcome == "planned" and all(o.staged and not o.error for o in longer.outcomes):
            steps, plan = [*steps, step], longer
            tree = foretold(before, plan.report().data["changes"])
        if len(steps) == wanted or (steps and attempt > 25):
            return plan, tree
    raise AssertionError


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROPERTY_SEEDS", 40))))
def test_random_plans(workspace, seed):
    chance, session = random.Random(seed), Session(workspace.root)
    random_tree(chance, workspace)
    states = [snapshot(workspace.root)]
    for _ in range(2):
        plan, expected = random_plan(chance, session, contents(workspace.root))
        assert snapshot(workspace.root) == states[-1]
        done = session.confirm(plan.id)
        assert done.outcome == "ran", ([step.line for step in plan.steps], done.error)
        assert done.report().data["changes"] == plan.report().data["changes"]
        actual = contents(workspace.root)
        assert actual == {n: actual[n] if d is WRITTEN else d for n, d in expected.items()}
        states.append(snapshot(workspace.root))
    moves = [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2), ("undo", 1), ("undo", 0)]
    for command, state in moves:
        assert session.run(command).error is None
        assert snapshot(workspace.root) == states[state]
