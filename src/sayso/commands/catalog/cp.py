from sayso.commands.declaration import Command
from sayso.commands.selection_words import in_words
from sayso.commands.transfer import TransferArguments, transfer
from sayso.contract.language import Text, tr
from sayso.workspace.changes import Copy


def explain(args: TransferArguments) -> str:
    what = in_words(args)
    return tr(f"Copies {what} to {args.to}", f"복사합니다: {what} → {args.to}")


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
