from os.path import dirname

from sayso.commands.common.transfer import TransferArguments, transfer
from sayso.commands.framework.declaration import Command
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, josa, tr
from sayso.workspace.changes import Move
from sayso.workspace.globs import is_glob
from sayso.workspace.names import split_extension


def explain(args: TransferArguments) -> str:
    what, where = in_words(args), place_in_words(args.to)
    if _is_renaming(args):
        return tr(
            f"Renames {what} to {where}", f"{what}의 이름을 {josa(where, '으로/로')} 바꿉니다"
        )
    return tr(
        f"Moves {what} to {where}", f"{josa(what, '을/를')} {josa(where, '으로/로')} 옮깁니다"
    )


def _is_renaming(args: TransferArguments) -> bool:
    """As far as the words tell: from one file's name to another's, in the same folder."""
    names = [*args.paths, args.to]
    are_files = all(split_extension(name)[1] and not is_glob(name) for name in names)
    return len(names) == 2 and are_files and dirname(names[0]) == dirname(names[1])


COMMANDS = (
    Command(
        name="mv",
        arguments=TransferArguments,
        summary=Text(
            "Move files or folders, or rename one", "파일이나 폴더를 옮기거나 이름을 바꿉니다"
        ),
        examples=(
            "mv Downloads Archive/ --kind pdf --older-than 30d --dry-run",
            "mv todo.txt tasks.txt",
        ),
        tasks=(
            Text("Move files, by name or by a condition", "이름이나 조건으로 파일을 옮기고 싶다"),
        ),
        run=lambda args, context: transfer(args, context, Move),
        explain=explain,
        changes_files=True,
    ),
)
