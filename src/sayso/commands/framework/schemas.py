"""A command as a tool that a model or an agent can call: its name and its JSON Schema.

Schemas use only `type`, `description`, `enum`, `items`, `properties` and `required`, which every
provider accepts and Ollama keeps. So defaults are told in the description, and an optional value
is left out, never null.
"""

from typing import Any

from sayso.commands.framework.declaration import Declaration
from sayso.commands.framework.doors import PEOPLE, Door
from sayso.commands.framework.fields import Field, fields_of

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


def tool_name(name: str) -> str:
    """`trash restore` is `trash_restore`, and `design-diff` is `design_diff`."""
    return name.replace(" ", "_").replace("-", "_")


def arguments_schema(declaration: Declaration[Any], door: Door) -> dict[str, Any]:
    """The named values that `make_step` takes, as far as `door` offers them."""
    fields = [
        field
        for field in fields_of(declaration.arguments)
        if door in PEOPLE or not field.parameter.people_only
    ]
    schema = {"type": "object", "properties": {field.name: _property(field) for field in fields}}
    required = [field.name for field in fields if field.required]
    return {**schema, "required": required} if required else schema


def _property(field: Field) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": _JSON_TYPES[field.base]}
    if field.choices:
        schema["enum"] = list(field.choices)
    if field.many:
        schema = {"type": "array", "items": schema}
    description = field.parameter.help.en
    if field.default and not field.required:
        description += f" (default: {'true' if field.default is True else field.default})"
    return schema | {"description": description}
