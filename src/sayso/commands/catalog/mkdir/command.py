from typing import Annotated

from sayso.commands.common.icon_option import IconOption, icon_effect
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.contract.language import Text, tr
from sayso.workspace.view import already_there


class MkdirArguments(Arguments, kw_only=True):
    paths: Annotated[list[str], arg("The new folders", "만들 폴더", positional=True)]
    icon: IconOption = ""
    exist_ok: Annotated[
        bool, arg("A folder that exists is no error", "이미 있어도 오류로 보지 않음", "-p")
    ] = False


def run(args: MkdirArguments, context: Context) -> Result:
    folders, made = [], []
    for typed in args.paths:
        path = context.resolve(typed)
        if (entry := context.view.entry(path)) and not (args.exist_ok and entry.kind == "folder"):
            raise already_there(entry, typed)
        context.view.stage_folders(path)
        folders.append(path)
        made += [] if entry else [typed]
    names = ", ".join(made)
    created = tr(f"Created the {_noun(made)} {names}.", f"{names} 폴더가 생성되었습니다.")
    return Result(
        done=created if made else tr("It is already there.", "이미 있는 폴더입니다."),
        effect=icon_effect(args.icon, folders),
        subjects=folders,
    )


def _noun(names: list[str]) -> str:
    return "folders" if len(names) > 1 else "folder"


def explain(args: MkdirArguments) -> str:
    names = ", ".join(args.paths)
    return tr(f"Creates the {_noun(args.paths)} {names}", f"{names} 디렉토리를 생성합니다")


COMMANDS = (
    Command(
        name="mkdir",
        arguments=MkdirArguments,
        summary=Text("Make a folder", "폴더를 만듭니다"),
        examples=("mkdir reports", "mkdir photos --icon 📷"),
        tasks=(Text("Make a folder", "폴더를 만들고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
