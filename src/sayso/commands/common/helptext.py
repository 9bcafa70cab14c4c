"""Help, from declarations."""

from collections.abc import Iterable
from typing import Any

from sayso.commands.framework.declaration import Declaration
from sayso.commands.framework.fields import Field, fields_of
from sayso.commands.framework.syntax import usage
from sayso.commands.selection.arguments import Selection
from sayso.contract.language import tr
from sayso.contract.screen import columns


def spelling(field: Field) -> str:
    if field.parameter.positional:
        return field.shown
    negation = [field.negation] if field.base is bool and field.default is not False else []
    flags = ", ".join([*field.parameter.flags, field.option, *negation])
    if field.base is bool:
        return flags
    return f"{flags} {'|'.join(field.named_choices) or ('TEXT' if field.base is str else 'N')}"


def option_table(fields: Iterable[Field]) -> str:
    return columns([("", spelling(field), str(field.parameter.help)) for field in fields])


def help_for(declaration: Declaration[Any], prefix: str = "") -> str:
    shared = Selection.__struct_fields__ if issubclass(declaration.arguments, Selection) else ()
    fields = sorted(
        fields_of(declaration.arguments),
        key=lambda field: 0 if field.parameter.positional else 1 + (field.attribute in shared),
    )
    examples = "\n".join(f"  {prefix}{example}" for example in declaration.examples)
    parts = [
        f"{prefix}{usage(declaration)}\n{declaration.summary}",
        option_table(fields),
        examples and tr("Examples:\n", "예:\n") + examples,
    ]
    return "\n\n".join(filter(None, parts))


def overview(declarations: Iterable[Declaration[Any]]) -> str:
    return columns([("", declared.name, str(declared.summary)) for declared in declarations])
