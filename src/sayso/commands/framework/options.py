"""The options among a command's words, and the ways to type them that would do something else."""

import argparse
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from sayso.commands.framework.declaration import Arguments
from sayso.commands.framework.fields import Field, fields_of
from sayso.commands.framework.words import quote
from sayso.contract.errors import UsageError
from sayso.contract.language import tr


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        option = max(re.sub(r"^argument |: .*", "", message).split("/"), key=len)
        if "ignored explicit argument" in message:
            raise UsageError(
                tr(f"{option} takes no value.", f"값을 받지 않는 옵션입니다: {option}"),
                tr(f"Write {option} alone.", f"{option}만 쓰세요."),
            )
        raise UsageError(
            tr(f"{option} needs a value.", f"값이 빠졌습니다: {option}"),
            tr(
                f"Write {option} VALUE, or {option}=VALUE if it starts with a dash.",
                f"'{option} 값'처럼 쓰세요. -로 시작하는 값은 '{option}=값'으로 씁니다.",
            ),
        )

    def _get_formatter(self) -> argparse.HelpFormatter:
        # Asking for the terminal's width would import shutil. Help is not printed from here.
        return argparse.HelpFormatter("", width=100)


def take_options(
    fields: Sequence[Field], words: list[str], *, last_wins: bool = False
) -> tuple[dict[str, Any], list[str]]:
    """The values of the options among `words`, and the other words in their order.

    Without `last_wins`, an option that takes one value cannot be given two.
    """
    cut = words.index("--") if "--" in words else len(words)
    spelled = {word.partition("=")[0] for word in words[:cut] if word.startswith("-")}
    parser = _Parser(add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS)
    for field in fields:
        action: Any = "append"
        if field.base is bool:
            action = "store_true" if field.default is False else argparse.BooleanOptionalAction
        # Only the options that are spelled out, or argparse would read `-force` as `-f orce`.
        if spelled & {*field.spellings, field.negation}:
            parser.add_argument(*field.spellings, dest=field.name, action=action)
    parsed, rest = parser.parse_known_args(words[:cut])
    values = vars(parsed)
    for field in fields:
        if field.name in values and field.base is not bool:
            # Before Python 3.13, argparse gives [] for the value of `--to=--`.
            typed = ["--" if text == [] else text for text in values[field.name]]
            values[field.name] = typed if field.many else _one_value(field, typed, last_wins)
    return values, rest + words[cut:]


def _one_value(field: Field, typed: list[str], last_wins: bool) -> str:
    option, value = field.option, typed[-1]
    if len(set(typed)) > 1 and not last_wins:
        raise UsageError(
            tr(f"{option} is given more than once.", f"한 번만 쓸 수 있는 옵션입니다: {option}"),
            tr(
                "Give it one value, and run the command again for the next.",
                "값을 하나만 쓰고, 나머지는 명령어를 따로 실행하세요.",
            ),
        )
    if field.parameter.narrows and not value.strip(" 0" if field.base is int else " "):
        raise UsageError(
            tr(f'{option} cannot be "{value}".', f'{option}에 쓸 수 없는 값입니다: "{value}"'),
            tr("Give it a value, or leave it out.", "값을 넣거나 옵션을 빼세요."),
        )
    return value


def check_spared_apart(arguments: Arguments, words: list[str]) -> None:
    """In `rm --except a.pdf b.pdf`, as a shell makes of `*.pdf`, b.pdf would be what is removed."""
    fields = fields_of(type(arguments))
    sparing = {word for field in fields if field.parameter.spares for word in field.spellings}
    subjects = set(getattr(arguments, "paths", ())) - {".", "--"}
    for option, following in zip(words, words[2:], strict=False):
        if option in sparing and following in subjects:
            name = quote(following)
            raise UsageError(
                tr(
                    f"{option} takes one value, so it is unclear whether {name} is left out.",
                    f"{option} 뒤에는 값을 하나만 씁니다. 뺄 것인지 분명하지 않습니다: {name}",
                ),
                tr(
                    f"To leave it out, write {option} {name}, and put a pattern in quotes."
                    f" To act on it, name it before {option}.",
                    f"빼려면 {option} {name}처럼 쓰고 패턴은 따옴표로 감싸세요."
                    f" 작업 대상이라면 {option} 앞에 쓰세요.",
                ),
            )
