from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.contract.language import Text, tr
from sayso.contract.log import Level, read_log


class LogArguments(Arguments, kw_only=True):
    level: Annotated[Level, arg("This level and worse", "이 수준 이상만 표시", positional=True)] = (
        "debug"
    )
    limit: Annotated[int, arg("The last N lines", "마지막 N줄", minimum=1)] = 50
    follow: Annotated[
        bool, arg("Keep showing new lines, until Ctrl+C", "Ctrl+C까지 계속 표시", people_only=True)
    ] = False


def run(args: LogArguments, _: Context) -> Result:
    lines, end = read_log(args.level)
    data = {"screen": "log", "level": args.level, "position": end} if args.follow else {}
    empty = tr("The log has no such lines.", "해당하는 로그가 없습니다.")
    return Result(output="\n".join(lines[-args.limit :]) or empty, data=data)


COMMANDS = (
    Command(
        name="log",
        arguments=LogArguments,
        summary=Text("Show sayso's own log", "sayso의 로그를 보여 줍니다"),
        examples=("log error",),
        run=run,
        explain=lambda _: tr("Shows sayso's log", "로그를 조회합니다"),
    ),
)
