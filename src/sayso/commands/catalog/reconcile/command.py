from sayso.commands.catalog.reconcile.arguments import ReconcileArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.contract.language import Text, tr


def run(args: ReconcileArguments, context: Context) -> Result:
    from sayso.commands.catalog.reconcile.reconciling import reconcile

    return reconcile(args, context)


def explain(args: ReconcileArguments) -> str:
    key, both = ", ".join(args.key), f"{args.first} ↔ {args.second}"
    job = tr("Finds the rows that are missing or differ", "빠지거나 다른 행을 찾습니다")
    by = key and tr(f" (by {key})", f" (기준: {key})")
    return f"{job}: {both}{by}{args.output and ' → ' + args.output}"


COMMANDS = (
    Command(
        name="reconcile",
        arguments=ReconcileArguments,
        summary=Text(
            "Match the rows of two tables by a key, and find what is missing or differs",
            "두 표를 대조해 한쪽에 빠졌거나 값이 다른 행을 찾습니다",
        ),
        examples=("reconcile Specs/batch_v1.xlsx Specs/batch_v2.xlsx",),
        tasks=(Text("Check a ledger against a statement", "홈택스 자료와 장부를 대조하고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
        changing_options=("output",),
    ),
)
