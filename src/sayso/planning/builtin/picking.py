"""A selection's values, tried on the workspace as it would be."""

import msgspec

from sayso.commands.framework.context import Context
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select
from sayso.planning.builtin.scene import Scene, Values


def picked(scene: Scene, values: Values, **defaults: bool) -> list[str]:
    """The paths that a selection picks now."""
    context = Context(scene.paths.view, scene.paths.cwd, "planner", "")
    values = {key: value for key, value in values.items() if key != "on_conflict"}
    return [entry.path for entry in select(msgspec.convert(values, Selection), context, **defaults)]


def has_filters(values: Values) -> bool:
    return bool(values.keys() - {"paths", "recursive", "hidden"})
