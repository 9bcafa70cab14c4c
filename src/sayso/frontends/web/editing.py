"""What can be edited in a waiting plan, as the API gives it, and an edit as the editor takes it."""

import secrets
from collections.abc import Sequence
from typing import cast

from sayso.commands.framework.change_text import change_records
from sayso.frontends.web import shapes
from sayso.frontends.web.odd_names import as_stored, readable
from sayso.session import Plan
from sayso.session.editing import Edit, Editor
from sayso.session.editing.items import Item
from sayso.workspace.changes import Staged
from sayso.workspace.paths import Paths


def changes(staged: Sequence[Staged], plan: Plan, ticked: dict[int, Item]) -> list[shapes.Change]:
    """`ticked` has the items of those that can be unticked, by the identity of their change."""
    records = change_records(staged, plan.bounds)
    for record, one in zip(records, staged, strict=True):
        record.update(isFolder=one.is_folder, files=one.files, size=one.size)
        record.update({key: readable(record[key]) for key in ("path", "to") if key in record})
        if item := ticked.get(id(one)):
            record["tick"] = readable(plan.bounds.show(item.key))
            record.update({"splits": True} if item.splits else {})
    return cast(list[shapes.Change], records)


def by_change(items: list[Item]) -> dict[int, Item]:
    return {id(item.staged): item for item in items}


def editing(editor: Editor) -> shapes.Editing:
    unticked = editor.unticked
    left_out = [*editor.unneeded_folders, *(item.staged for item in unticked)]
    return shapes.Editing(
        id=secrets.token_hex(8),
        steps=editor.step_count,
        conditions=[
            shapes.Condition(
                id=one.id,
                step=one.step + 1,
                label=one.label,
                canRemove=one.removed is not None,
                canFlip=one.flipped is not None,
            )
            for one in editor.conditions
        ],
        destinations=[
            shapes.Destination(step=step, folder=readable(folder))
            for step, folder in editor.destinations
        ],
        unticked=changes(left_out, editor.plan, by_change(unticked)),
    )


def edit_of(body: shapes.Edit, top: Paths) -> Edit:
    def stored(shown: str) -> str:
        return as_stored(shown, top).removeprefix(".") or "/"

    chosen = body.destination
    return Edit(
        ticks=[(stored(tick.path), tick.on) for tick in body.ticks],
        remove=body.remove,
        flip=body.flip,
        destination=(chosen.step, as_shown(chosen.folder, top)) if chosen else None,
    )


def as_shown(folder: str, top: Paths) -> str:
    return top.view.bounds.show(top.folder(as_stored(folder, top)))
