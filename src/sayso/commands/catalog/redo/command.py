from sayso.commands.common.reversal import ReversalArguments, plan_to_revert, revert
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.contract.language import Text, tr


def run(args: ReversalArguments, context: Context) -> Result:
    return revert(plan_to_revert(args, context, redo=True), context, force=args.force)


COMMANDS = (
    Command(
        name="redo",
        arguments=ReversalArguments,
        summary=Text("Do again what `undo` reverted", "되돌린 작업을 다시 실행합니다"),
        examples=("redo",),
        run=run,
        explain=lambda _: tr("Does again what was undone", "되돌린 작업을 다시 실행합니다"),
        changes_files=True,
    ),
)
