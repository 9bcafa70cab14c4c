"""The steps that do what a plan did, less what is unticked or to another folder."""

from collections.abc import Iterator
from contextlib import suppress

from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.commands.framework.speech import speeches
from sayso.commands.framework.step import Step
from sayso.commands.selection.arguments import Selection
from sayso.contract.errors import SaysoError
from sayso.session.editing.items import Item, holders_of
from sayso.session.editing.ticks import Ticks
from sayso.session.restating import naming, with_values
from sayso.workspace.changes import MakeFolder
from sayso.workspace.names import lineage, split_path
from sayso.workspace.paths import Paths

_FEW = 20  # omitted paths, which are then named one by one


def ticked_steps(
    steps: list[Step], outcomes: list[StepOutcome], ticks: Ticks, start: Paths
) -> tuple[list[Step], list[Step]]:
    """Two wordings. The first is always right; the second may be shorter, and must be checked."""
    left_out = list(ticks.left_out(start.view))
    gone = {item.staged.destination for item in left_out if item.key in ticks.off}
    gone -= {item.staged.destination for item in ticks.items if item.key not in ticks.off}
    idle = _idle_folders(outcomes, gone)
    sure, short = [], []
    for at, (step, paths) in enumerate(with_places(steps, outcomes, start)):
        own = [item for item in ticks.items if item.step == at]
        kept = list(dict.fromkeys(item.key for item in own if item.key not in ticks.off))
        off = list(dict.fromkeys(item.key for item in left_out if item.step == at))
        earlier = {item.staged.destination for item in left_out if item.step < at} & gone
        unwanted = gone | idle if step.name == "mkdir" else earlier | idle
        if (own and not kept and step.name != "mkdir") or not (
            rest := without_names(step, unwanted, paths)
        ):
            continue
        if not (off and isinstance(rest.arguments, Selection)):
            sure.append(rest)
            short.append(rest)
            continue
        omit = [paths.label(path) for path in _outermost(off, kept)]
        sure.append(with_values(rest, {"omit": omit}))
        is_shorter = len(kept) < len(rest.arguments.paths) + len(omit)
        is_split = not {item.key for item in own}.issuperset(off)
        short.append(naming(rest, kept, paths) if is_shorter and not is_split else sure[-1])
    return sure, short


def with_places(
    steps: list[Step], outcomes: list[StepOutcome], start: Paths
) -> Iterator[tuple[Step, Paths]]:
    """Each step, with the folder that it starts in."""
    cwd = start.cwd
    for at, step in enumerate(steps):
        yield step, Paths(start.view, cwd)
        cwd = (at < len(outcomes) and outcomes[at].result.cwd) or cwd


def without_names(step: Step, unwanted: set[str], paths: Paths) -> Step | None:
    """`step` without those of its names that mean an `unwanted` path. None if that is all."""
    names = getattr(step.arguments, "paths", None)
    if not (names and unwanted):
        return step
    kept = [name for name in names if _resolved(name, paths) not in unwanted]
    return with_values(step, {"paths": kept}) if kept else None


def _resolved(name: str, paths: Paths) -> str:
    with suppress(SaysoError):
        return paths.resolve(name)
    return ""


def _idle_folders(outcomes: list[StepOutcome], gone: set[str]) -> set[str]:
    """The new folders that were only for what is `gone`."""
    staged = [item for outcome in outcomes for item in outcome.staged]
    folders = {item.destination for item in staged if isinstance(item.change, MakeFolder)}
    if not folders:
        return set()
    holders = holders_of(staged)
    leaves = (item for item in staged if item.destination not in holders)
    return (folders & holders) - holders_of([i for i in leaves if i.destination not in gone])


def _outermost(off: list[str], kept: list[str]) -> list[str]:
    """Where there are many, a folder in which nothing is kept stands for all that it holds."""
    if len(off) <= _FEW:
        return sorted(off)
    needed = {above for path in kept for above in lineage(path)}

    def top(path: str) -> str:
        while (above := split_path(path)[0]) not in needed:
            path = above
        return path

    return sorted(set(map(top, off)))


def destination_field(step: Step) -> str | None:
    """The argument that says which folder the step's files go to, as its speech declares it."""
    slots = (
        slot
        for speech in speeches().values()
        if speech.command == step.command.name
        for slot in speech.slots
    )
    wanted = {slot.argument for slot in slots if slot.sort == "destination"}
    if not isinstance(step.arguments, Selection) or step.name == "rename":
        return None
    return next((f.attribute for f in fields_of(type(step.arguments)) if f.name in wanted), None)


def redirected(step: Step, items: list[Item], folder: str, paths: Paths) -> Step:
    """`step` to the real `folder`. A name that it gives its one thing is kept."""
    field = destination_field(step) or ""
    typed, name = getattr(step.arguments, field), ""
    if typed and [item.staged.destination for item in items] == [_resolved(typed, paths)]:
        name = split_path(items[0].staged.destination)[1]
    return with_values(step, {field: f"{paths.label(folder).rstrip('/')}/{name}"})
