import os

from sayso.commands.common.reversal import stands
from sayso.commands.common.speech import (
    CONFLICTS,
    PAGING,
    UNDOING,
    brought_back,
)
from sayso.commands.framework.request import OBJECTS
from sayso.commands.framework.speech import (
    Draft,
    Slot,
    Speech,
    Unclear,
)
from sayso.commands.framework.step import Step
from sayso.contract.language import Text, tr
from sayso.workspace import journal


def _restore(draft: Draft) -> list[Step]:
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


_TRASH = r"trash|\bbin\b|delet|remov|휴지통|지[운웠]|삭제"

SPEECH = (
    Speech(
        verb="trash",
        is_everyday=True,
        command="trash list",
        sample=Text("what's in the trash?", "휴지통에 뭐 있어?"),
        words=_TRASH,
        slots=(Slot("part", "text"),),
        reads_as={"file": "part", "named": "part", "kind": "part", "top": ""},
        typed_only=("all", *PAGING),
    ),
    Speech(
        verb="restore",
        command="trash restore",
        sample=Text("bring back what I just deleted", "방금 지운 거 살려줘"),
        words=rf"\brestor|\brecover|\b(?:bring|get)\b.*\bback\b|복원|복구|살[려리]|{UNDOING}",
        also_said=("rm", "mv", "rename"),
        reads_as={"top": ""},
        options=CONFLICTS,
        finish=_restore,
        finish_roles=OBJECTS,
        finished=("names",),
        typed_only=("all",),
    ),
    Speech(
        verb="purge",
        command="trash empty",
        sample=Text("empty the trash", "휴지통 비워줘"),
        words=r"empty|purge|clear|for good|permanent|비[워우]|영구|완전",
        also_said=("rm",),
        removes=True,
        typed_only=("all", "yes"),
    ),
)
