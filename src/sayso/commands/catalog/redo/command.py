from sayso.commands.common.reversal import ReversalArguments, revert
from sayso.commands.framework.declaration import Command
from sayso.contract.language import Text, tr

COMMANDS = (
    Command(
        name="redo",
        arguments=ReversalArguments,
        summary=Text("Do again what `undo` reverted", "되돌린 작업을 다시 실행합니다"),
        examples=("redo",),
        run=lambda args, context: revert(args, context, redo=True),
        explain=lambda _: tr("Does again what was undone", "되돌린 작업을 다시 실행합니다"),
        changes_files=True,
    ),
)
