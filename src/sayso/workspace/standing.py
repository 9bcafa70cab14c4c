"""What is still in effect of a plan, after undos that were broken off or took only a part."""

import os
from collections import defaultdict
from itertools import count

from msgspec import structs

from sayso.workspace import journal
from sayso.workspace.journal import Action
from sayso.workspace.names import lineage

ANY_STAMP = "*"  # of an action that is reversed only on the way to reversing an earlier one


def stands(entry: journal.Entry) -> bool:
    """Whether `entry` is in effect and can be reverted. A broken-off undo is retried instead."""
    if entry.state == "running" or entry.reverted_by is not None:
        return False
    target = journal.entry(entry.reverts) if entry.reverts else None
    if target is None:
        return True
    if entry.state != "done":
        return not entry.is_undo and target.reverted_by is None
    if entry.in_part:
        return target.reverted_by is None
    if target.in_part:  # with that part redone, it is the plan itself that stands, whole
        return False
    # Once a broken-off redo has been undone, the next redo starts over, with the whole plan.
    return target.state == "done" or target.reverts is None


def standing_actions(entry: journal.Entry) -> list[Action]:
    """The actions which, reversed from last to first, revert `entry`."""
    where = "reverted_by IS NULL AND (id = ?1 OR reverts IN (?1, ?2))"
    related = list(journal.entries(where, entry.id, None if entry.in_part else entry.reverts))
    if len(related) == 1:
        return journal.done_actions(entry.id)
    ledger = _Ledger()
    for plan in reversed(related):
        for action in journal.done_actions(plan.id):
            if plan.reverts != entry.id:
                ledger.add(action)
            elif not ledger.cancel(action):
                moves = action.kind == "move"
                ledger.add(structs.replace(action, stamp=ANY_STAMP) if moves else action)
    return list(ledger.actions.values())


class _Ledger:
    """Actions in order. One cancels another if it reverses it, and none between concerns them."""

    def __init__(self) -> None:
        self.actions: dict[int, Action] = {}
        self._numbers = count()
        self._at: defaultdict[str, list[int]] = defaultdict(list)
        self._within: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, action: Action) -> None:
        number = next(self._numbers)
        self.actions[number] = action
        for path in (action.before, action.after):
            self._at[path].append(number)
            for place in lineage(path):
                self._within[place].append(number)

    def cancel(self, action: Action) -> bool:
        paths = (action.before, action.after)
        concerned = [self._within[path] for path in paths]
        concerned += [self._at[place] for path in paths for place in lineage(path)]
        number = max(map(self._latest, concerned))
        if number < 0 or not _reverses(action, self.actions[number]):
            return False
        del self.actions[number]
        return True

    def _latest(self, numbers: list[int]) -> int:
        while numbers and numbers[-1] not in self.actions:
            numbers.pop()
        return numbers[-1] if numbers else -1


def _reverses(action: Action, earlier: Action) -> bool:
    if action.before != earlier.after:
        return False
    if action.kind == "trash":
        return earlier.kind in ("mkdir", "write", "copy") or action.to == earlier.path
    return action.kind == "move" and action.to == earlier.path


def net_effect(actions: list[Action]) -> list[Action]:
    """One action for each thing, from where it was at first to where it is now.

    A thing that was made has a `write` or a `mkdir` at its present place.
    """
    things: dict[str, Action] = {}
    holders: set[str] = set()
    for action in actions:
        before, after = action.before, action.after
        if action.kind not in ("move", "trash"):
            kind = "mkdir" if action.kind == "mkdir" else "write"
            moved = {after: structs.replace(action, kind=kind, path=os.fsencode(after), to=b"")}
        else:
            moved = {after: things.pop(before, action)}
            inside = (
                [path for path in things if path.startswith(before + os.sep)]
                if before in holders
                else []
            )
            moved |= {after + path[len(before) :]: things.pop(path) for path in inside}
        for path, first in moved.items():
            field = "to" if first.to else "path"
            things[path] = structs.replace(first, **{field: os.fsencode(path)})
            holders.update(list(lineage(path))[1:])
    return [thing for thing in things.values() if thing.to != thing.path]
