"""What "undo" and "restore" share: files that are named come back, and no others."""

import os
import re

from sayso.commands.framework.request import OBJECTS
from sayso.commands.framework.speech import Draft, Unclear
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import tr
from sayso.workspace import journal
from sayso.workspace.names import split_path
from sayso.workspace.standing import stands
from sayso.workspace.trash import trashed


def brought_back(draft: Draft) -> list[Step] | None:
    """Named files come out of the trash, or else back to how they were before the last plan."""
    named = [p for p in draft.request.all(*OBJECTS) if p.role != "it"]
    bounds = draft.paths.view.bounds
    gone = [
        item.path for item in trashed() if bounds.contains(item.path) and os.path.lexists(item.slot)
    ]
    last = next((e for e in journal.entries() if not e.is_undo and stands(e)), None)
    actions = journal.done_actions(last.id) if last else []
    touched = [os.fsdecode(path) for action in actions for path in (action.path, action.to) if path]
    touched = [path for path in touched if not bounds.is_trashed(path)]
    restored, undone = [], []
    for phrase in named:
        if re.fullmatch(r"#?\d{1,3}번?", phrase.plain):
            restored.append(phrase.plain.rstrip("번"))
        elif found := draft.lookup(phrase, touched) or draft.lookup(phrase, gone):
            is_set = phrase.role != "file" or draft.request.all("all") or phrase.plain.endswith("s")
            if len({split_path(path)[1] for path in found}) > 1 and not is_set:
                question = tr("Which one should come back?", "어느 것을 되살릴까요?")
                raise Unclear(question, phrase.role, phrase, [[path] for path in found])
            restored += [bounds.show(path) for path in found if path in gone]
            undone += [bounds.show(path) for path in found if path not in gone]
        else:
            restored.append(phrase.plain)
    steps = [make_step("undo", only=undone)] if undone else []
    return steps + ([draft.step("trash restore", names=restored)] if restored else []) or None
