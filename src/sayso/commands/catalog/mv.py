from sayso.commands.declaration import Command
from sayso.commands.selection_words import in_words
from sayso.commands.transfer import TransferArguments, transfer
from sayso.contract.language import Text, tr
from sayso.workspace.changes import Move


def explain(args: TransferArguments) -> str:
    what = in_words(args)
    return tr(f"Moves {what} to {args.to}", f"옮깁니다: {what} → {args.to}")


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
