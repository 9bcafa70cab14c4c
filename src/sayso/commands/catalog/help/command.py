from typing import Annotated

from sayso.commands.common.helptext import help_for, overview
from sayso.commands.framework import registry
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.commands.framework.step import unknown_command
from sayso.contract.language import Text, tr

_INTRODUCTION = Text(
    "Say what you want in Korean or English, or type one of these commands.",
    "하고 싶은 일을 우리말이나 영어로 말하거나, 아래 명령어를 입력하세요.",
)
_JOBS = Text(
    "Say it in your own words. Nothing changes until you agree to the plan. For example:",
    "평소 말하듯 요청하세요. 계획에 동의하기 전에는 아무것도 바뀌지 않습니다. 예:",
)
_MORE = Text("`help NAME` explains one.", "`help 이름`으로 자세한 설명을 볼 수 있습니다.")


class HelpArguments(Arguments, kw_only=True):
    command: Annotated[
        str, arg("The command to explain", "설명할 명령어", positional=True, prose=True)
    ] = ""
    jobs: Annotated[
        bool, arg("Show sentences to say instead", "명령어 대신 말로 하는 예를 표시")
    ] = False


def run(args: HelpArguments, context: Context) -> Result:
    if args.command:
        one = registry.find(args.command)
        commands = [one] if one else registry.family(args.command)
        if not commands:
            raise unknown_command(args.command)
        return Result(output="\n\n".join(map(help_for, commands)))
    if args.jobs:
        from sayso.commands.catalog.help.samples import samples

        said = samples(context)
        return Result(output="\n  ".join([str(_JOBS), *said]), data={"samples": said})
    offered = registry.offered_at(context.door)
    return Result(
        output=f"{_INTRODUCTION}\n\n{overview(offered)}\n\n{_MORE}",
        data={"commands": [{"name": one.name, "summary": str(one.summary)} for one in offered]},
    )


COMMANDS = (
    Command(
        name="help",
        arguments=HelpArguments,
        summary=Text("List the commands, or explain one", "명령어 목록이나 사용법을 보여 줍니다"),
        examples=("help mv",),
        run=run,
        explain=lambda _: tr("Shows help", "도움말을 표시합니다"),
    ),
)
