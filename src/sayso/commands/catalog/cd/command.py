from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.commands.selection.wording import place_in_words
from sayso.contract.language import Text, josa, tr


class CdArguments(Arguments, kw_only=True):
    path: Annotated[
        str, arg("The folder; .. is the one above", "이동할 폴더. ..은 상위 폴더", positional=True)
    ] = "~"


def run(args: CdArguments, context: Context) -> Result:
    bounds = context.view.bounds
    homeless = args.path == "~" and not bounds.contains(bounds.home)
    folder = context.folder("/" if homeless else args.path)
    return Result(output=bounds.show(folder), cwd=folder)


def explain(args: CdArguments) -> str:
    place = place_in_words(args.path)
    korean = f"{place} 경로로" if place == args.path else josa(place, "으로/로")
    return tr(f"Goes to {place}", f"{korean} 이동합니다")


COMMANDS = (
    Command(
        name="cd",
        arguments=CdArguments,
        summary=Text("Go to a folder", "다른 폴더로 이동합니다"),
        examples=("cd Documents",),
        run=run,
        explain=explain,
    ),
)
