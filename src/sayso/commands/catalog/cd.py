from typing import Annotated

from sayso.commands.context import Context
from sayso.commands.declaration import Arguments, Command, Result, arg
from sayso.contract.language import Text, tr


class CdArguments(Arguments, kw_only=True):
    path: Annotated[
        str, arg("The folder; .. is the one above", "이동할 폴더. ..은 상위 폴더", positional=True)
    ] = "~"


def run(args: CdArguments, context: Context) -> Result:
    bounds = context.view.bounds
    homeless = args.path == "~" and not bounds.contains(bounds.home)
    folder = context.folder("/" if homeless else args.path)
    return Result(output=bounds.show(folder), cwd=folder)


COMMANDS = (
    Command(
        name="cd",
        arguments=CdArguments,
        summary=Text("Go to a folder", "다른 폴더로 이동합니다"),
        examples=("cd Documents",),
        run=run,
        explain=lambda args: tr(f"Goes to {args.path}", f"{args.path} 경로로 이동합니다"),
    ),
)
