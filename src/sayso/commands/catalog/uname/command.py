import platform

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result
from sayso.contract.language import Text, tr
from sayso.contract.report import VERSION


def run(_args: Arguments, _context: Context) -> Result:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    python = platform.python_version()
    return Result(
        output=f"{system}, sayso {VERSION}, Python {python}",
        data={"system": system, "python": python},
    )


COMMANDS = (
    Command(
        name="uname",
        arguments=Arguments,
        summary=Text("Show what system this is", "시스템 정보를 보여 줍니다"),
        examples=("uname",),
        run=run,
        explain=lambda _: tr("Shows what system this is", "시스템 정보를 표시합니다"),
    ),
)
