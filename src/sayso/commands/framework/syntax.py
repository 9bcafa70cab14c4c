"""Between a command's words and its typed arguments, both ways."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from sayso.commands.framework.declaration import Args, Arguments, Declaration
from sayso.commands.framework.fields import Field, fields_of
from sayso.commands.framework.options import take_options
from sayso.commands.framework.words import quote
from sayso.contract.errors import UsageError, did_you_mean, nearest
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer

_LARGEST_NUMBER = 10**12
_TYPES: dict[type, Text] = {
    str: Text("text", "문자열"),
    int: Text("a whole number", "정수"),
    float: Text("a number", "숫자"),
    bool: Text("true or false", "true 또는 false"),
}


def parse_arguments(declaration: Declaration[Args], words: list[str]) -> Args:
    fields = fields_of(declaration.arguments)
    values, rest = take_options(fields, words)
    cut = rest.index("--") if "--" in rest else len(rest)
    for word in rest[:cut]:
        if re.match(r"--?[^\W\d][\w-]*(=|$)", word):
            raise _unknown_option(declaration, word.partition("=")[0])
    operands = rest[:cut] + rest[cut + 1 :]
    positionals = [f for f in fields if f.parameter.positional and (f.many or f.name not in values)]
    for number, field in enumerate(positionals):
        if not operands:
            break
        later = sum(other.required for other in positionals[number + 1 :])
        taken = max(len(operands) - later, 0) if field.many or field.parameter.prose else 1
        if field.many:
            values[field.name] = operands[:taken] + values.get(field.name, [])
        else:
            values[field.name] = " ".join(operands[:taken])
        operands = operands[taken:]
    if operands:
        raise UsageError(
            tr(f"One word too many: {operands[0]}", f"필요 없는 낱말이 있습니다: {operands[0]}"),
            tr("Put a name with spaces in quotes. ", "공백이 있는 이름은 따옴표로 감싸세요. ")
            + usage(declaration),
        )
    return typed_arguments(declaration, values)


def _sample(declaration: Declaration[Args]) -> str:
    if not declaration.examples:
        return usage(declaration)
    return tr("For example: ", "예: ") + declaration.examples[0]


def typed_arguments(declaration: Declaration[Args], values: dict[str, Any]) -> Args:
    """Check named values, from a command line or from JSON, against the argument class."""
    fields = {field.name: field for field in fields_of(declaration.arguments)}
    for name in values.keys() - fields.keys():
        raise UsageError(
            tr(
                f"{declaration.name} has no argument {name}.",
                f"{declaration.name}에 없는 인자입니다: {name}",
            ),
            did_you_mean(nearest(name, fields, 1)) or _one_of(fields),
        )
    for field in fields.values():
        if field.required and values.get(field.name) in (None, []):
            raise UsageError(
                tr(
                    f"{declaration.name} needs {field.shown}.", f"빠진 값이 있습니다: {field.shown}"
                ),
                f"{field.parameter.help}. {_sample(declaration)}",
            )
    # One text will do for an option that can be repeated.
    repeated = {f.name for f in fields.values() if f.many and not f.parameter.positional}
    values = {k: [v] if k in repeated and isinstance(v, str) else v for k, v in values.items()}
    try:
        arguments = msgspec.convert(values, declaration.arguments, strict=False)
    except msgspec.ValidationError as error:
        place = re.search(r"`\$\.(\w+)", str(error))
        raise _bad_value(fields[place[1]], values) if place else UsageError(str(error)) from error
    for field in fields.values():
        is_given = field.base is int and values.get(field.name) is not None
        if is_given and not _in_range(getattr(arguments, field.attribute), field):
            raise _bad_value(field, values)
    return arguments


def _in_range(number: int | None, field: Field) -> bool:
    """msgspec reads the word `null` as None, which would make `undo null` a plain `undo`."""
    least = -_LARGEST_NUMBER if field.parameter.minimum is None else field.parameter.minimum
    return number is not None and least <= number <= _LARGEST_NUMBER


def _one_of(choices: Iterable[str]) -> str:
    allowed = ", ".join(choices)
    return tr(f"Use one of: {allowed}", f"쓸 수 있는 값: {allowed}") if allowed else ""


def _bad_value(field: Field, values: dict[str, Any]) -> UsageError:
    value = str(values[field.name])
    wanted = str(_TYPES[field.base])
    if field.many:
        wanted = tr(f"a list, each item {wanted}", f"{wanted}의 목록")
    return UsageError(
        tr(f"{field.shown} cannot be {value}.", f"{field.shown}에 쓸 수 없는 값입니다: {value}"),
        did_you_mean(nearest(value, field.named_choices, 1))
        or _one_of(field.named_choices)
        or f"{field.shown} ({wanted}): {field.parameter.help}",
    )


def _unknown_option(declaration: Declaration[Any], option: str) -> UsageError:
    known = [field.option for field in fields_of(declaration.arguments)]
    name = declaration.name
    if option == "--dry-run":  # as in the examples of `help`, which are for the command line
        return UsageError(
            tr(
                "--dry-run is not part of a typed line.",
                "입력한 명령어 안에는 --dry-run을 쓰지 않습니다.",
            ),
            tr(
                "Leave it out: the terminal always shows the plan first."
                " With `ask`, put it outside the quotes.",
                "터미널은 항상 계획부터 보여 주니 빼고 쓰세요. `ask`에서는 따옴표 밖에 쓰세요.",
            ),
        )
    if option in ("-f", "--format"):
        return UsageError(
            tr(
                f"{option} is not part of a typed line.",
                f"입력한 명령어 안에는 쓰지 않는 옵션입니다: {option}",
            ),
            tr(
                f"Leave it out, or run `sayso {name}` in your system's terminal.",
                f"빼고 쓰거나, 컴퓨터의 터미널에서 `sayso {name}` 명령으로 실행하세요.",
            ),
        )
    return UsageError(
        tr(f"{name} has no option {option}.", f"{name}에 없는 옵션입니다: {option}"),
        did_you_mean(
            nearest(option, {*known, "--dry-run", "--format", "--workspace"} - {option}, 1)
        )
        or tr(
            f"See `help {name}`. A file with that name is written ./{option}",
            f"`help {name}`에서 옵션을 확인하세요. 파일 이름이라면 ./{option}처럼 쓰세요.",
        ),
        offers=[Offer(tr(f"Show how {name} is used", f"{name} 사용법 보기"), f"help {name}")],
    )


def usage(declaration: Declaration[Any]) -> str:
    fields = fields_of(declaration.arguments)
    words = [declaration.name]
    for field in fields:
        if field.parameter.positional:
            word = f"{field.shown}..." if field.many else field.shown
            words.append(word if field.required else f"[{word}]")
        elif field.required:
            words.append(f"{field.option} {field.name.upper()}")
    if any(not field.parameter.positional and not field.required for field in fields):
        words.append(tr("[options]", "[옵션]"))
    return " ".join(words)


def arguments_text(arguments: Arguments) -> str:
    """What one would type to give exactly these arguments."""
    operands: list[str] = []
    options: list[str] = []
    in_order = True
    for field in fields_of(type(arguments)):
        value = getattr(arguments, field.attribute)
        if not field.required and value == field.default:
            in_order &= field.many or field.parameter.first or not field.parameter.positional
            continue
        for item in value if field.many else [value]:
            text = quote(str(item))
            if field.base is bool:
                options.append(field.option if item else field.negation)
            elif field.parameter.positional and in_order:
                operands.append(text)
            else:
                options.append(field.option + ("=" if str(item).startswith("-") else " ") + text)
    if any(word.lstrip('"').startswith("-") for word in operands):
        return " ".join([*options, "--", *operands])
    return " ".join([*operands, *options])
