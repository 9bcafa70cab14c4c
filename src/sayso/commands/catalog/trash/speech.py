import os

from sayso.commands.common.restore_speech import brought_back
from sayso.commands.framework.speech import (
    Draft,
    Unclear,
)
from sayso.commands.framework.step import Step
from sayso.contract.language import tr
from sayso.workspace import journal
from sayso.workspace.standing import stands


def restore(draft: Draft) -> list[Step]:
    """With no name, it is everything if that is said, and else what was removed last."""
    if steps := brought_back(draft):
        return steps
    bounds = draft.paths.view.bounds
    if draft.request.all("all") and not draft.request.says("방금|just|last"):
        return [draft.step("trash restore", names=["*"])]
    for entry in (entry for entry in journal.entries() if stands(entry) and not entry.is_undo):
        removed = [
            a.path
            for a in journal.done_actions(entry.id)
            if a.kind == "trash" and os.path.lexists(a.to)
        ]
        if names := [
            bounds.show(path) for path in map(os.fsdecode, removed) if bounds.contains(path)
        ]:
            return [draft.step("trash restore", names=names)]
    raise Unclear(tr("Which file should come back?", "어느 파일을 되살릴까요?"), "file")
