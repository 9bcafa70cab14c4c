"""Steps that have no file to work on today, and the later steps that cannot run without them."""

from collections.abc import Iterator
from typing import NamedTuple

from sayso.commands.catalog.routine.file import FILES, THOSE, Job
from sayso.commands.framework.context import Context
from sayso.commands.framework.step import Step
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.session.routines.job_kinds import INPUTS, inner_steps
from sayso.workspace.globs import is_glob
from sayso.workspace.names import is_within, lineage, split_path

# These make no new file, and leave the files that they do not pick fit for any later step.
_TIDYING = frozenset({"mv", "rm", "rename", "organize", "flatten", "duplicates"})
_TO_IS_A_PATH = frozenset({"mv", "cp", "zip", "unzip", "flatten"})


class NoFiles(Refused):
    """The step looked, and no file fits."""


class IdleStep(NamedTuple):
    """Paths are real."""

    number: int
    outputs: list[str]  # where it would have put something
    untreated: list[str]  # where it would have masked, copied or converted something

    @classmethod
    def of(cls, number: int, step: Step, job: Job, context: Context) -> "IdleStep":
        if not step.may_change_files:
            return cls(number, [], [])
        options = ["output", "out_dir", "into", *(["to"] if step.name in _TO_IS_A_PATH else [])]
        named = filter(None, [job.makes, *map(step.values.get, options)])
        outputs = [*map(context.resolve, named)]
        if step.name in _TIDYING:
            return cls(number, outputs, [])
        sources = [*_inputs(step, context), *map(context.resolve, job.within)]
        if step.name == "convert":  # it writes beside each original
            outputs += [
                one if context.view.is_folder(one) else split_path(one)[0] for one in sources
            ]
        # An output whose name is not known could be anything that a later step reads.
        return cls(number, outputs or [context.scope], sources)

    def is_needed_by(self, step: Step, context: Context) -> bool:
        """Whether `step` would take an earlier run's output, or files that were not treated."""
        if step.name in ("cd", "mkdir"):
            return False
        places = self.outputs + (self.untreated if step.may_change_files else [])
        is_deep = step.values.get("recursive") or not getattr(step.arguments, "filters", None)
        return any(
            is_within(path, place) or (is_deep and is_within(place, path))
            for path in _inputs(step, context)
            for place in places
        )

    def refusal(self) -> Refused:
        return Refused(
            tr(
                f"It depends on step {self.number}, which has nothing to do today.",
                f"{self.number}단계에 이어지는 일인데, 오늘은 그 단계에서 할 일이 없습니다.",
            )
        )


def _inputs(step: Step, context: Context) -> Iterator[str]:
    """The files and folders that `step` names. A pattern stands for the folder that it is in."""
    values = step.values
    for inner in inner_steps(step):
        yield from _inputs(inner, context)
    if hasattr(step.arguments, "filters") and not values.get("paths"):
        yield context.cwd
    for value in (values[name] for name in INPUTS if values.get(name)):
        for name in value if isinstance(value, list) else [value]:
            if name not in (FILES, THOSE):
                path = context.resolve(name)
                patterns = [one for one in lineage(path) if is_glob(split_path(one)[1])]
                is_a_pattern = patterns and not context.view.entry(path)
                yield split_path(min(patterns, key=len))[0] if is_a_pattern else path
