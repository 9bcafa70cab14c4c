"""Running steps against a view, which shows what they would do and changes nothing."""

from collections.abc import Iterable

from msgspec import Struct, field

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.framework.doors import PEOPLE, Door
from sayso.commands.framework.notices import attach_notices
from sayso.commands.framework.step import Step, validate
from sayso.contract.blocks import Block, Message, as_text
from sayso.contract.errors import Cancelled, InputError, SaysoError, from_os_error
from sayso.contract.language import tr
from sayso.contract.memory import guard_imports, out_of_memory
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Staged
from sayso.workspace.upkeep import upkeep
from sayso.workspace.view import View


class StepOutcome(Struct):
    """What a step would do or, once `ran`, did."""

    step: Step
    result: Result = field(default_factory=Result)
    staged: list[Staged] = []
    error: SaysoError | None = None
    ran: bool = False
    reverts_in_part: bool = False
    left: list[Staged] = []  # what a step that broke off did not get to

    @property
    def needs_consent(self) -> bool:
        return bool(self.staged or (self.result.effect and self.result.effect.warning))

    @property
    def blocks(self) -> list[Block]:
        if self.error:
            return []
        done = self.result.done.splitlines() if self.ran else []
        return [*self.result.shown, *map(Message, done)]

    @property
    def output(self) -> str:
        return as_text(self.blocks)


def view_for(bounds: Bounds, door: Door) -> View:
    return View(bounds, guarded=door not in PEOPLE)


def rehearse(steps: Iterable[Step], view: View, cwd: str, door: Door) -> list[StepOutcome]:
    """Each step sees what the earlier ones would do. The first that would fail is the last."""
    guard_imports()
    upkeep(view.bounds.root or cwd)
    outcomes = []
    for step in steps:
        outcome = _rehearse_one(step, Context(view, cwd, door, step.command.name))
        outcomes.append(outcome)
        if outcome.error:
            break
        cwd = outcome.result.cwd or cwd
    return outcomes


def _rehearse_one(step: Step, context: Context) -> StepOutcome:
    view = context.view
    view.begin_step(context.cwd)
    first = len(view.staged)
    try:
        validate(step, context.door)
        result = step.command.run(step.arguments, context)
    except Cancelled:
        raise
    except SaysoError as error:
        return StepOutcome(step, error=error)
    except OSError as error:
        name = context.label(error.filename) if isinstance(error.filename, str) else step.name
        return StepOutcome(step, error=from_os_error(error, name))
    except MemoryError:
        return StepOutcome(step, error=out_of_memory())
    except RecursionError:
        return StepOutcome(step, error=_too_deep())
    attach_notices(result, view)
    in_part = result.reverts in view.reverted_in_part
    return StepOutcome(step, result, view.staged[first:], reverts_in_part=in_part)


def _too_deep() -> InputError:
    return InputError(
        tr("Something here is nested too deeply.", "너무 깊이 중첩되어 있습니다."),
        tr(
            "Name a folder further in, or fewer levels.",
            "더 안쪽 폴더나 더 적은 깊이를 지정하세요.",
        ),
        rule_id="input.too_large",
    )
