from typing import Annotated

from sayso.commands.catalog.undo.parts import part_named
from sayso.commands.common.reversal import ReversalArguments, plan_to_revert, revert
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.select import check_not_blank
from sayso.commands.selection.wording import listed
from sayso.contract.language import Text, tr


class UndoArguments(ReversalArguments, kw_only=True):
    only: Annotated[
        list[str],
        arg(
            "Just this file of the plan: its old or new name, or a glob",
            "그 작업에서 이 파일만 (예전 이름, 지금 이름, 패턴)",
        ),
    ] = []


def run(args: UndoArguments, context: Context) -> Result:
    check_not_blank("--only", args.only)
    entry = plan_to_revert(args, context, redo=False)
    part = part_named(args.only, entry, context) if args.only else None
    return revert(entry, context, force=args.force, part=part)


def explain(args: UndoArguments) -> str:
    plan = tr("the last plan", "마지막 작업")
    if args.plan:
        plan = tr(f"plan {args.plan}", f"{args.plan}번 작업")
    if args.only:
        what = listed(args.only)
        return tr(f"Reverts {plan} for {what} only", f"{plan}에서 {what}만 되돌립니다")
    return tr(f"Reverts {plan}", f"{plan}을 되돌립니다")


COMMANDS = (
    Command(
        name="undo",
        arguments=UndoArguments,
        summary=Text(
            "Revert the last plan, or a chosen one", "마지막 작업이나 고른 작업을 되돌립니다"
        ),
        examples=("undo",),
        tasks=(Text("Take back what was just done", "방금 한 일을 되돌리고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
