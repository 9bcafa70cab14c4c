"""A plan that waits, and the edits that a person makes to it. Each is planned and shown anew."""

import os
from typing import NamedTuple

from msgspec import Struct, structs

from sayso.commands.framework.rehearsal import StepOutcome, rehearse, view_for
from sayso.commands.framework.step import Step
from sayso.contract.errors import Conflict, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.session.editing.conditions import Condition, conditions_of
from sayso.session.editing.items import Item, items_of
from sayso.session.editing.rewriting import (
    destination_field,
    redirected,
    ticked_steps,
    with_places,
    without_names,
)
from sayso.session.editing.ticks import Ticks, cannot_leave_out
from sayso.session.plan import Plan
from sayso.session.previews import footprint
from sayso.session.restating import with_values
from sayso.session.session import Session
from sayso.workspace.changes import MakeFolder, Staged
from sayso.workspace.names import lineage, split_path
from sayso.workspace.paths import Paths


class Edit(Struct, kw_only=True):
    """Paths are as the user sees them. `ticks` come first, and in their order."""

    ticks: list[tuple[str, bool]] = []
    remove: str = ""  # a condition's id
    flip: str = ""
    destination: tuple[int, str] | None = None  # a step, from 1, and a folder


class Destination(NamedTuple):
    step: int  # from 1
    folder: str  # as the user sees it


class _Whole(NamedTuple):
    """The plan with everything ticked."""

    steps: list[Step]
    outcomes: list[StepOutcome]
    ticks: Ticks


class Editor:
    """`plan` is the latest. It has no `id` while nothing is ticked."""

    def __init__(self, session: Session, plan: Plan) -> None:
        self._session = session
        self.plan = plan
        with view_for(plan.bounds, plan.door) as view:
            placed = list(with_places(plan.steps, plan.outcomes, Paths(view, plan.cwd)))
            off = [
                paths.resolve(name)
                for step, paths in placed
                for name in getattr(step.arguments, "omit", ())
            ]
            if not off:
                self._whole = _Whole(plan.steps, plan.outcomes, Ticks(items_of(plan.outcomes)))
                return
            steps = [with_values(s, {"omit": []}) if "omit" in s.values else s for s in plan.steps]
            self._whole = self._rehearsed(steps, set())
            for path in off:
                try:
                    self._whole.ticks.set(path, False, view)
                except SaysoError:  # it stays out, if a wider condition comes to pick it
                    self._whole.ticks.off.add(path)

    @classmethod
    def of(cls, session: Session, plan: Plan) -> "Editor | None":
        """None unless `plan` waits to change files."""
        waits = plan.id and plan.outcome == "planned" and any(o.staged for o in plan.outcomes)
        return cls(session, plan) if waits else None

    @property
    def step_count(self) -> int:
        """With everything ticked. Conditions and destinations count steps that way."""
        return len(self._whole.steps)

    @property
    def conditions(self) -> list[Condition]:
        return list(conditions_of(self._whole.steps))

    @property
    def destinations(self) -> list[Destination]:
        """For each step whose files can be sent elsewhere, where they go now."""
        found = []
        for at, outcome in enumerate(self._whole.outcomes):
            if outcome.staged and destination_field(outcome.step):
                found.append(Destination(at + 1, self.plan.bounds.show(_landing(outcome))))
        return found

    @property
    def ticked(self) -> list[Item]:
        """Those of `plan`'s changes that can be unticked."""
        ticks = self._whole.ticks
        if self.plan.outcomes is self._whole.outcomes:
            return ticks.items
        known = {item.key for item in ticks.items}
        return [i for i in items_of(self.plan.outcomes) if i.key in known or ticks.holder(i.key)]

    @property
    def unticked(self) -> list[Item]:
        with view_for(self.plan.bounds, self.plan.door) as view:
            return list(self._whole.ticks.left_out(view))

    @property
    def unneeded_folders(self) -> list[Staged]:
        """The new folders that only unticked things would have gone into."""
        made = {item.destination for o in self.plan.outcomes for item in o.staged}
        made |= self._whole.ticks.off
        staged = (item for outcome in self._whole.outcomes for item in outcome.staged)
        return [i for i in staged if isinstance(i.change, MakeFolder) and i.destination not in made]

    def apply(self, edit: Edit) -> Plan:
        """The edited plan, or its question about a name that is taken.

        Any other edit that would fail is refused by raising, and `plan` waits as it was.
        """
        with view_for(self.plan.bounds, self.plan.door) as view:
            start = Paths(view, self.plan.cwd)
            whole = self._edited(edit, start)
            sure, short = ticked_steps(*whole, start)
        if [s.line for s in short] != [s.line for s in sure]:
            is_same = [*map(footprint, self._tried(short))] == [*map(footprint, self._tried(sure))]
            sure = short if is_same else sure
        before, plan = self.plan, self._shown(sure)
        error = plan.outcomes[-1].error if plan.outcomes else plan.error
        if isinstance(error, Conflict) and (plan.question or plan.offers):
            return plan
        if error and not (before.outcomes and before.outcomes[-1].error and plan.id):
            self._shown(before.steps)
            raise error
        if stray := _stray(plan, whole.ticks):
            self._shown(before.steps)
            raise cannot_leave_out(plan.bounds.show(stray))
        self._whole = whole
        return plan

    def _edited(self, edit: Edit, start: Paths) -> _Whole:
        steps, outcomes, ticks = self._whole
        ticks = Ticks(ticks.items, ticks.off)
        for shown, is_on in edit.ticks:
            ticks.set(self._real(shown), is_on, start.view)
        steps = list(steps)
        for wanted, way in ((edit.remove, "removed"), (edit.flip, "flipped")):
            if wanted:
                found = next((one for one in self.conditions if one.id == wanted), None)
                if not (found and (values := getattr(found, way))):
                    raise _not_there(wanted)
                steps[found.step] = with_values(steps[found.step], values)
        if edit.destination:
            steps = self._redirected(steps, *edit.destination, start)
        if steps == self._whole.steps:
            return _Whole(steps, outcomes, ticks)
        return self._rehearsed(steps, ticks.off)

    def _redirected(self, steps: list[Step], number: int, folder: str, start: Paths) -> list[Step]:
        """A step that made the old folder for this one alone is dropped."""
        if number not in dict(self.destinations):
            raise _not_there(str(number))
        _, outcomes, ticks = self._whole
        old = _landing(outcomes[number - 1])
        others = (o for at, o in enumerate(outcomes, 1) if at != number and o.step.name != "mkdir")
        is_used = any(old in lineage(item.destination) for o in others for item in o.staged)
        edited: list[Step | None] = []
        for at, (step, paths) in enumerate(with_places(steps, outcomes, start)):
            if at == number - 1:
                own = [item for item in ticks.items if item.step == at]
                edited.append(redirected(step, own, start.resolve(folder, follow=True), paths))
            else:
                drops = step.name == "mkdir" and not is_used
                edited.append(without_names(step, {old}, paths) if drops else step)
        return [step for step in edited if step]

    def _real(self, shown: str) -> str:
        """The inverse of `Bounds.show`. It is only compared, so no link is followed."""
        root = self.plan.bounds.root
        return os.path.normpath(root + shown) if root else shown

    def _rehearsed(self, steps: list[Step], off: set[str]) -> _Whole:
        """A name that is taken must not hide the items, as it may be an unticked one's."""
        lenient = [
            with_values(step, {"on_conflict": "keep-both"})
            if getattr(step.arguments, "on_conflict", "") == "refuse"
            else step
            for step in steps
        ]
        outcomes = self._tried(lenient)
        return _Whole(steps, outcomes, Ticks(items_of(outcomes), off))

    def _tried(self, steps: list[Step]) -> list[StepOutcome]:
        with view_for(self.plan.bounds, self.plan.door) as view:
            return rehearse(steps, view, self.plan.cwd, self.plan.door)

    def _shown(self, steps: list[Step]) -> Plan:
        """The plan before it can no longer be agreed to."""
        self._session.cancel(self.plan)
        if any(step.may_change_files for step in steps):
            self.plan = self._session.revise(steps, self.plan.planner)
        else:
            self.plan = structs.replace(
                self.plan, id="", steps=[], outcomes=[], offers=[], notices=[], error=None
            )
            self.plan.outcome, self.plan.question = "planned", None
        return self.plan


def _landing(outcome: StepOutcome) -> str:
    arrivals = [i for i in outcome.staged if i.change.kind not in ("mkdir", "trash")]
    folders = {split_path(item.destination)[0] for item in arrivals or outcome.staged}
    return os.path.commonpath(list(folders))


def _stray(plan: Plan, ticks: Ticks) -> str:
    """Something unticked that the plan would change all the same."""
    inside = {path for path in ticks.off if ticks.holder(path)}
    holders = {above: path for path in inside for above in lineage(path)}
    for item in items_of(plan.outcomes):
        if item.key in ticks.off or item.key in holders:
            return holders.get(item.key, item.key)
    return ""


def _not_there(name: str) -> UsageError:
    return UsageError(
        tr(f"The plan has no such part to change: {name}", f"계획에 없는 부분입니다: {name}"),
        tr("Look at the plan again.", "계획을 다시 확인하세요."),
        rule_id="edit.refused",
    )
