from sayso.commands.context import Context
from sayso.commands.declaration import Command, Result
from sayso.commands.effects import trashed_text
from sayso.commands.selection import Selection, outermost, select_some
from sayso.commands.selection_words import in_words
from sayso.contract.language import Text, tr
from sayso.contract.progress import track
from sayso.workspace.changes import Trash


def run(args: Selection, context: Context) -> Result:
    entries = outermost(select_some(args, context))
    for entry in track(entries, tr("Planning", "계획하는 중")):
        context.view.stage(Trash(entry.path))
    return Result(done=trashed_text(context.view.staged[-len(entries) :]))


def explain(args: Selection) -> str:
    what = in_words(args)
    return tr(f"Moves {what} to sayso's trash", f"sayso 휴지통으로 옮깁니다: {what}")


COMMANDS = (
    Command(
        name="rm",
        arguments=Selection,
        summary=Text(
            "Move files or folders to sayso's trash", "파일이나 폴더를 휴지통으로 옮깁니다"
        ),
        examples=("rm Downloads --kind tmp --dry-run", "rm todo.txt"),
        tasks=(Text("Remove files, recoverably", "파일을 (되살릴 수 있게) 지우고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
