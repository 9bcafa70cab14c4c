"""The plan so far. Each of a model's steps is simulated on top of the ones before it."""

from sayso.commands.framework.rehearsal import rehearse
from sayso.commands.framework.step import Step
from sayso.contract.errors import Conflict, Missing, SaysoError, UsageError
from sayso.planning.reading import Situation
from sayso.planning.remote.context import result_of
from sayso.planning.remote.wires import Json
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Staged, Trash
from sayso.workspace.entry import Entry
from sayso.workspace.names import folded
from sayso.workspace.view import View

_NAME_BY_CONTENTS = ("rename", "organize", "split", "fill")


class _WatchedView(View):
    """Knows whether a file was opened, after which an error might quote it."""

    def __init__(self, bounds: Bounds) -> None:
        super().__init__(bounds, guarded=True)
        self.opened = False

    def source(self, entry: Entry, *, depend: bool = True) -> str:
        self.opened = True
        return super().source(entry, depend=depend)


class Draft:
    """`obstacle` is why one of `steps` would fail, where that is for the user to settle."""

    def __init__(self, request: str, situation: Situation) -> None:
        self.steps: list[Step] = []
        self.obstacle: SaysoError | None = None
        self.discards = False  # whether a step trashes a file or writes over it
        self.request = request
        self.situation = situation
        self._cwd = situation.cwd
        self._has_private_names = False  # made of contents, so no later path or error is told
        self._view = _WatchedView(situation.bounds)

    def close(self) -> None:
        self._view.close()

    def add(self, step: Step) -> Json:
        """Returns what the model is told. Raises a mistake that the model may correct."""
        if self.obstacle:
            return self.add_unsimulated(step)
        self._view.opened = False
        (outcome,) = rehearse([step], self._view, self._cwd, "planner")
        if outcome.error and self._is_models_mistake(outcome.error):
            self._start_over()
            raise outcome.error
        if outcome.error:
            self.obstacle = outcome.error
            return self.add_unsimulated(step)
        self.steps.append(step)
        self.discards |= _discards(step, outcome.staged)
        self._cwd = outcome.result.cwd or self._cwd
        self._has_private_names |= self._view.opened and step.name in _NAME_BY_CONTENTS
        if self._has_private_names:
            return {"success": True}
        return result_of(outcome, self.situation.bounds)

    @property
    def is_doomed(self) -> bool:
        """Whether no answer of the user's could save the plan."""
        return self.obstacle is not None and not isinstance(self.obstacle, Missing | Conflict)

    def add_unsimulated(self, step: Step) -> Json:
        # The rest is still needed: the user's answer should lead to the whole plan.
        self.steps.append(step)
        self.discards |= _discards(step, [])
        return {"planned": True}

    def _is_models_mistake(self, error: SaysoError) -> bool:
        """Told of a taken name or a protected folder, a model would find its own way round."""
        if self._view.opened or self._has_private_names:
            return False
        if isinstance(error, Missing):
            return folded(error.name).strip("/") not in folded(self.request)
        return isinstance(error, UsageError)

    def _start_over(self) -> None:
        """A step that failed may have staged some of its changes."""
        self._view.close()
        self._view = _WatchedView(self.situation.bounds)
        rehearse(self.steps, self._view, self.situation.cwd, "planner")


def _discards(step: Step, staged: list[Staged]) -> bool:
    if step.name == "rm" or step.values.get("replace") is True:
        return True
    trashes = any(isinstance(item.change, Trash) for item in staged)
    return trashes and step.name not in ("undo", "redo")
