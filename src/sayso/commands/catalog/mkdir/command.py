import os
from typing import Annotated

from msgspec import structs

from sayso.commands.common.icon_option import IconOption, icon_effect
from sayso.commands.common.templates import Template
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.commands.selection.wording import listed
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.workspace.names import folded
from sayso.workspace.view import already_there

_AS_IT_IS = Template("{value}")
_MOST_NAMED = 20


class MkdirArguments(Arguments, kw_only=True):
    paths: Annotated[
        list[str],
        arg(
            "The new folders; with a table, where they go",
            "만들 폴더 (표가 있으면 만들 위치)",
            positional=True,
        ),
    ] = []
    table: Annotated[
        str,
        arg(
            "Make a folder for each row of this table or list", "이 표나 목록의 줄마다 폴더를 만듦"
        ),
    ] = ""
    column: Annotated[str, arg("The column with their names", "폴더 이름이 적힌 열")] = ""
    icon: IconOption = ""
    exist_ok: Annotated[
        bool, arg("A folder that exists is no error", "이미 있어도 오류로 보지 않음", "-p")
    ] = False


def run(args: MkdirArguments, context: Context) -> Result:
    folders, made = [], []
    if args.table:
        args = structs.replace(args, paths=_from_table(args, context), exist_ok=True)
    elif args.column or not args.paths:
        raise UsageError(
            tr("Say what the folder is called.", "폴더 이름을 지정하세요."),
            "mkdir reports; mkdir --table staff.xlsx --column Name",
        )
    for typed in args.paths:
        path = context.resolve(typed)
        if (entry := context.view.entry(path)) and not (args.exist_ok and entry.kind == "folder"):
            raise already_there(entry, typed)
        context.view.stage_folders(path)
        folders.append(path)
        made += [] if entry else [typed]
    names = listed(made, _MOST_NAMED)
    created = tr(f"Created the {_noun(made)} {names}.", f"{names} 폴더가 생성되었습니다.")
    return Result(
        done=created if made else tr("It is already there.", "이미 있는 폴더입니다."),
        effect=icon_effect(args.icon, folders),
        subjects=folders,
    )


def _from_table(args: MkdirArguments, context: Context) -> list[str]:
    from sayso.commands.facts.roster import listed_values

    values = listed_values(args.table, args.column, context)
    names = {folded(name): name for name in (_AS_IT_IS.name({"value": one}) for one in values)}
    return [os.path.join(place, name) for place in args.paths or [""] for name in names.values()]


def _noun(names: list[str]) -> str:
    return "folders" if len(names) > 1 else "folder"


def explain(args: MkdirArguments) -> str:
    names = ", ".join(args.paths)
    if args.table:
        where = tr(f", in {names}", f"{names} 안에 ") if names else ""
        return tr(
            f"Creates a folder for each {args.column or 'row'} of {args.table}{where}",
            f"{where}{args.table}의 {args.column or '줄'}마다 폴더를 만듭니다",
        )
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
