from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result
from sayso.contract.language import Text, tr


def run(_: Arguments, context: Context) -> Result:
    here = context.view.bounds.show(context.cwd)
    return Result(output=here, data={"cwd": here})


COMMANDS = (
    Command(
        name="pwd",
        arguments=Arguments,
        summary=Text("Show the current folder", "현재 경로를 보여 줍니다"),
        examples=("pwd",),
        run=run,
        explain=lambda _: tr("Shows the current folder", "현재 경로를 출력합니다"),
    ),
)
