"""Which of a plan's changes can be unticked, and what each one stands for."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sayso.commands.framework.rehearsal import StepOutcome
from sayso.commands.selection.arguments import Selection
from sayso.workspace.changes import MakeFolder, Staged, Trash, Write
from sayso.workspace.names import lineage, split_path

_SPLIT_FOLDERS = ("mv", "cp", "rm")


class Item(NamedTuple):
    """A change that can be unticked, known by `key`: the real path that it starts from.

    It is something that its step has `picked`, one of the folders that the step has `named`, or
    the `whole` step. A folder that `splits` can go without some of what it holds.
    """

    key: str
    step: int
    staged: Staged
    sort: Literal["picked", "named", "whole"]
    splits: bool = False


def items_of(outcomes: list[StepOutcome]) -> list[Item]:
    """What only follows from another change, such as a second move of one file, is no item."""
    filled = holders_of([item for outcome in outcomes for item in outcome.staged])
    made: set[str] = set()
    items: list[Item] = []
    for at, outcome in enumerate(outcomes):
        if outcome.step.name == "mkdir":
            leaves = (item for item in outcome.staged if item.destination not in filled)
            items += [Item(item.destination, at, item, "named") for item in leaves]
        else:
            items += _of_step(at, outcome, made)
    return items


def holders_of(staged: list[Staged]) -> set[str]:
    """The folders that `staged` puts something in, at any depth."""
    folders = {split_path(item.destination)[0] for item in staged}
    return {above for folder in folders for above in lineage(folder)}


def _of_step(at: int, outcome: StepOutcome, made: set[str]) -> Iterator[Item]:
    things = [item for item in outcome.staged if not isinstance(item.change, MakeFolder)]
    # Beside other changes, what goes to the trash was replaced or emptied by them.
    things = [item for item in things if not isinstance(item.change, Trash)] or things
    selects = isinstance(outcome.step.arguments, Selection)
    is_alone = len(things) == 1 and (not selects or isinstance(things[0].change, Write))
    for item in things:
        change = item.change
        source = change.made_from if isinstance(change, Write) else change.path
        if is_alone:
            yield Item(item.destination, at, item, "whole")
        elif selects and source and not _is_among(source, made):
            splits = item.is_folder and outcome.step.name in _SPLIT_FOLDERS
            yield Item(source, at, item, "picked", splits)
        if not isinstance(change, Trash):
            made.add(item.destination)


def _is_among(path: str, made: set[str]) -> bool:
    return bool(made) and not made.isdisjoint(lineage(path))
