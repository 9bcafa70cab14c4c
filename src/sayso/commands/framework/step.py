"""A step, and the one gate that steps from every source go through."""

import re
from typing import Any

import msgspec

from sayso.commands.framework import registry
from sayso.commands.framework.declaration import Arguments, Command
from sayso.commands.framework.doors import PEOPLE, Door
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.options import check_spared_apart
from sayso.commands.framework.syntax import arguments_text, parse_arguments, typed_arguments
from sayso.commands.framework.words import split_line
from sayso.contract.errors import Refused, UsageError, did_you_mean, nearest
from sayso.contract.language import tr

MAX_CHARACTERS = 500


class Step(msgspec.Struct, frozen=True):
    command: Command[Any]
    arguments: Arguments

    @property
    def name(self) -> str:
        return self.command.name.partition(" ")[0]

    @property
    def args(self) -> str:
        """What one would type after `name`."""
        return f"{self.command.name.partition(' ')[2]} {arguments_text(self.arguments)}".strip()

    @property
    def line(self) -> str:
        return f"{self.name} {self.args}".strip()

    @property
    def outline(self) -> str:
        """`line` without its prose: the body of a `write` is a file's contents."""
        hidden = {
            field.attribute: "..."
            for field in fields_of(type(self.arguments))
            if field.parameter.prose and getattr(self.arguments, field.attribute)
        }
        return Step(self.command, msgspec.structs.replace(self.arguments, **hidden)).line

    @property
    def explanation(self) -> str:
        return self.command.explain(self.arguments)

    @property
    def may_change_files(self) -> bool:
        options = self.command.changing_options
        return self.command.changes_files and (not options or any(map(self.values.get, options)))

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = msgspec.to_builtins(self.arguments)
        return values


def make_step(command: str, /, **values: Any) -> Step:
    """A step from named values, as a planner or a tool call gives them."""
    found = registry.find(command)
    if found is None:
        raise unknown_command(command)
    return Step(found, typed_arguments(found, values))


def command_for(words: list[str]) -> tuple[Command[Any], list[str]]:
    """The command that `words` start with, and the words after its name."""
    commands = registry.family(words[0])
    if not commands:
        raise unknown_command(words[0])
    for command in commands:
        if command.name.split() == words[:2] and " " in command.name:
            return command, words[2:]
    return commands[0], words[1:]


def parse_step(words: list[str]) -> Step:
    command, rest = command_for(words)
    step = Step(command, parse_arguments(command, rest))
    if step.may_change_files:
        check_spared_apart(step.arguments, rest)
    return step


def parse_line(line: str) -> list[Step]:
    return [parse_step(words) for words in split_line(line)]


def unknown_command(name: str, also: tuple[str, ...] = (), request: str = "...") -> UsageError:
    ask = f'sayso ask "{request}"'
    return UsageError(
        tr(f"There is no command {name}.", f"지원하지 않는 명령어입니다: {name}"),
        did_you_mean(nearest(name, registry.names() + also))
        or tr(
            f"`sayso help` lists the commands. For plain language: `{ask}`",
            f"명령어 목록은 `sayso help`로 볼 수 있습니다. 말로 요청하려면: `{ask}`",
        ),
        rule_id="command.unknown",
    )


def validate(step: Step, door: Door) -> None:
    """Refuse what `door` does not offer. Paths are judged where they are resolved and staged."""
    if door not in step.command.doors:
        raise _not_offered(step.command.name)
    for field in fields_of(type(step.arguments)):
        value = getattr(step.arguments, field.attribute)
        if field.parameter.people_only and door not in PEOPLE and value != field.default:
            raise _not_offered(f"{step.name} {field.option}")
        if field.base is str and not field.parameter.prose:
            for text in value if field.many else [value or ""]:
                check_length(text)


def check_request(request: str) -> None:
    check_length(request)
    if re.search("[\ud800-\udfff]", request):
        raise UsageError(
            tr("The request holds bytes that are not text.", "요청에 깨진 글자가 있습니다."),
            tr(
                "Type it again, in a terminal set to UTF-8.",
                "UTF-8로 설정한 터미널에서 다시 입력하세요.",
            ),
        )


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise Refused(
            tr(
                f"Requests and names are limited to {MAX_CHARACTERS} characters.",
                f"요청과 이름은 {MAX_CHARACTERS}자까지 쓸 수 있습니다.",
            ),
            tr("Shorten it, or ask in two parts.", "줄이거나 두 번에 나눠 요청하세요."),
            rule_id="input.too_long",
        )


def _not_offered(name: str) -> Refused:
    return Refused(
        tr(
            f"`{name}` runs only when a person types that very command.",
            f"사람이 명령어를 그대로 입력해야만 실행됩니다: {name}",
        ),
        tr(
            f"Type `{name}` yourself, in sayso's terminal.",
            f"sayso 터미널에 직접 입력하세요: `{name}`",
        ),
        rule_id="command.not_offered",
    )
