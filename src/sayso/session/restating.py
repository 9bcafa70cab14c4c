"""A step with other arguments."""

from typing import Any

from msgspec import structs

from sayso.commands.framework.step import Step
from sayso.commands.selection.arguments import UNSET
from sayso.workspace.paths import Paths

Values = dict[str, Any]  # by the names of the attributes


def with_values(step: Step, values: Values) -> Step:
    return Step(step.command, structs.replace(step.arguments, **values))


def naming(step: Step, sources: list[str], paths: Paths) -> Step:
    """`step` on just these real paths, with no conditions. Rehearse it: a folder may now open."""
    names = [paths.label(source) for source in dict.fromkeys(sources)]
    return with_values(step, UNSET | {"recursive": None, "omit": [], "paths": names})
