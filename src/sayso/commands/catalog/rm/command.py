from sayso.commands.framework.change_text import trashed_text
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.omitting import around_omitted
from sayso.commands.selection.select import outermost, select_some
from sayso.commands.selection.wording import in_words
from sayso.contract.errors import Refused
from sayso.contract.language import Text, josa, tr
from sayso.contract.progress import track
from sayso.workspace.changes import Trash
from sayso.workspace.entry import Entry
from sayso.workspace.names import is_within


def run(args: Selection, context: Context) -> Result:
    entries = around_omitted(outermost(select_some(args, context)), args, context)
    if context.view.bounds.root is None:
        _check_not_underfoot(entries, context)
    for entry in track(entries, tr("Planning", "계획하는 중")):
        context.view.stage(Trash(entry.path))
    return Result(done=trashed_text(context.view.staged[len(context.view.staged) - len(entries) :]))


def _check_not_underfoot(entries: list[Entry], context: Context) -> None:
    """The user's shell would go into the trash with it, where `undo` finds nothing."""
    for entry in entries:
        if entry.kind == "folder" and is_within(context.cwd, entry.path):
            raise Refused(
                tr(
                    f"You are inside this folder: {entry.path}",
                    f"지금 들어와 있는 폴더입니다: {entry.path}",
                ),
                tr(
                    'Remove it from the folder above. For what it holds: rm "*"',
                    '상위 폴더로 나가서 지우세요. 안의 것만 지우려면: rm "*"',
                ),
                rule_id="path.protected",
            )


def explain(args: Selection) -> str:
    what = in_words(args)
    return tr(f"Moves {what} to sayso's trash", f"{josa(what, '을/를')} sayso 휴지통으로 옮깁니다")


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
