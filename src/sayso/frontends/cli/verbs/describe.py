from typing import Annotated, Any

from sayso.commands.common.helptext import overview
from sayso.commands.framework import registry
from sayso.commands.framework.declaration import Arguments, Command, arg
from sayso.commands.framework.schemas import arguments_schema
from sayso.commands.framework.step import unknown_command
from sayso.commands.framework.syntax import usage
from sayso.contract.language import Text
from sayso.contract.report import Report
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.mcp_omissions import LEFT_OUT


class DescribeArguments(Arguments, kw_only=True):
    command: Annotated[str, arg("Only this command", "이 명령어만", positional=True)] = ""


def run(args: DescribeArguments, _: Options) -> Answer:
    commands = registry.family(args.command) if args.command else registry.offered_at("cli")
    if not commands:
        raise unknown_command(args.command)
    data = {"commands": [*map(_record, commands)], "output": overview(commands)}
    return Answer(Report(tool="describe", data=data))


def _record(command: Command[Any]) -> dict[str, Any]:
    return {
        "name": command.name,
        "summary": str(command.summary),
        "usage": usage(command),
        "changesFiles": command.changes_files,
        "arguments": arguments_schema(command, "cli"),
        "examples": command.examples,
        "offeredTo": sorted(set(command.doors) - ({"mcp"} if command.name in LEFT_OUT else set())),
    }


VERB = Verb(
    name="describe",
    arguments=DescribeArguments,
    summary=Text(
        "Every command with its argument schema", "모든 명령어와 인자 스키마를 보여 줍니다"
    ),
    examples=("describe -f json",),
    run=run,
)
