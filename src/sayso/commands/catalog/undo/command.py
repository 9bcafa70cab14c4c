from sayso.commands.common.reversal import ReversalArguments, revert
from sayso.commands.framework.declaration import Command
from sayso.contract.language import Text, tr


def explain(args: ReversalArguments) -> str:
    if args.plan:
        return tr(f"Reverts plan {args.plan}", f"{args.plan}번 작업을 되돌립니다")
    return tr("Reverts the last plan", "마지막 작업을 되돌립니다")


COMMANDS = (
    Command(
        name="undo",
        arguments=ReversalArguments,
        summary=Text(
            "Revert the last plan, or a chosen one", "마지막 작업이나 고른 작업을 되돌립니다"
        ),
        examples=("undo",),
        tasks=(Text("Take back what was just done", "방금 한 일을 되돌리고 싶다"),),
        run=lambda args, context: revert(args, context, redo=False),
        explain=explain,
        changes_files=True,
    ),
)
