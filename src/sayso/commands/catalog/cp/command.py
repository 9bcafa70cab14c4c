from sayso.commands.common.transfer import TransferArguments, transfer
from sayso.commands.framework.declaration import Command
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, josa, tr
from sayso.workspace.changes import Copy


def explain(args: TransferArguments) -> str:
    what, where = in_words(args), place_in_words(args.to)
    return tr(
        f"Copies {what} to {where}", f"{josa(what, '을/를')} {josa(where, '으로/로')} 복사합니다"
    )


COMMANDS = (
    Command(
        name="cp",
        arguments=TransferArguments,
        summary=Text("Copy files or folders", "파일이나 폴더를 복사합니다"),
        examples=("cp report.txt Documents/",),
        tasks=(Text("Copy files", "파일을 복사하고 싶다"),),
        run=lambda args, context: transfer(args, context, Copy),
        explain=explain,
        changes_files=True,
    ),
)
