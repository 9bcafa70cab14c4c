"""The fields of an argument class, in the terms that front doors need."""

from types import UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec

from sayso.commands.framework.declaration import Arguments, Parameter


class Field(NamedTuple):
    name: str  # as schemas and stored plans have it
    attribute: str
    parameter: Parameter
    base: type  # str, int, float or bool
    many: bool
    choices: tuple[str, ...]  # with "" among them, where that stands for no choice
    required: bool
    default: Any

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.option, *self.parameter.flags)

    @property
    def named_choices(self) -> list[str]:
        return list(filter(None, self.choices))

    @property
    def negation(self) -> str:
        return "--no-" + self.option[2:]

    @property
    def shown(self) -> str:
        """How help and errors name it."""
        return self.name.upper() if self.parameter.positional else self.option


_known: dict[type[Arguments], tuple[Field, ...]] = {}


def fields_of(arguments: type[Arguments]) -> tuple[Field, ...]:
    if arguments not in _known:
        fields = map(_field, msgspec.structs.fields(arguments))
        _known[arguments] = tuple(sorted(fields, key=lambda field: not field.parameter.first))
    return _known[arguments]


def _field(info: msgspec.structs.FieldInfo) -> Field:
    base, meta = get_args(info.type)
    if get_origin(base) in (Union, UnionType):
        base = get_args(base)[0]
    many = get_origin(base) is list
    if many:
        base = get_args(base)[0]
    choices = get_args(base) if get_origin(base) is Literal else ()
    return Field(
        info.encode_name,
        info.name,
        meta.extra["parameter"],
        str if choices else base,
        many,
        choices,
        info.required,
        [] if many else info.default,
    )
