"""`sayso --help`."""

from typing import Any

from sayso.commands.common.helptext import help_for, option_table, overview
from sayso.commands.framework import registry
from sayso.commands.framework.declaration import Declaration
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.step import unknown_command
from sayso.contract.language import Text
from sayso.frontends.cli.invocation import Options, Verb

_INTRODUCTION = Text(
    "sayso: say what you want, see which files would change, give your say-so, undo it.\n"
    "With no command, it starts the terminal in the current folder.",
    "sayso: 하고 싶은 일을 말하고, 바뀔 파일을 확인하고, 실행하고, 되돌립니다.\n"
    "명령어 없이 실행하면 현재 폴더에서 터미널을 엽니다.",
)
_COMMANDS = Text("Commands:", "명령어:")
_OPTIONS = Text("Options of every command:", "공통 옵션:")
_EXIT_CODES = Text(
    "Exit codes: 0 done, 1 the data has problems, 2 wrong arguments or input, 3 failure.",
    "종료 코드: 0 완료, 1 데이터에 문제가 있음, 2 인자나 입력이 잘못됨, 3 실행 실패.",
)


def manual(words: list[str], verbs: list[Verb[Any]]) -> str:
    options = f"{_OPTIONS}\n{option_table(fields_of(Options))}\n\n{_EXIT_CODES}"
    if not words:
        listing = overview(registry.offered_at("cli"))
        return f"{_INTRODUCTION}\n\n{overview(verbs)}\n\n{_COMMANDS}\n{listing}\n\n{options}"
    one = registry.find(" ".join(words[:2]))
    commands = [one] if one and len(words) > 1 else registry.family(words[0])
    described: list[Declaration[Any]] = [*verbs, *commands]
    if not described:
        raise unknown_command(words[0])
    return "\n\n".join([*(help_for(declared, "sayso ") for declared in described), options])
