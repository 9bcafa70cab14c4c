from sayso.commands.catalog.reconcile.arguments import ReconcileArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.contract.language import Text, tr


def run(args: ReconcileArguments, context: Context) -> Result:
    entries = [context.existing(typed, follow=True) for typed in (args.first, args.second)]
    if [entry.kind for entry in entries].count("folder") == 1:
        from sayso.commands.catalog.reconcile.folders import reconcile_folder

        return reconcile_folder(args, entries, context)
    from sayso.commands.catalog.reconcile.reconciling import reconcile

    return reconcile(args, entries, context)


def explain(args: ReconcileArguments) -> str:
    key, both = ", ".join(args.key), f"{args.first} ↔ {args.second}"
    job = tr("Finds the rows that are missing or differ", "빠지거나 다른 행을 찾습니다")
    by = key and tr(f" (by {key})", f" (기준: {key})")
    if where := args.where.replace("`", ""):
        by += tr(f", where {where}", f" (조건: {where})")
    return f"{job}: {both}{by}{args.output and ' → ' + args.output}"


COMMANDS = (
    Command(
        name="reconcile",
        arguments=ReconcileArguments,
        summary=Text(
            "Find what is missing or differs between two tables, or a list and a folder",
            "표를 다른 표나 폴더의 파일과 대조해 빠졌거나 값이 다른 것을 찾습니다",
        ),
        examples=("reconcile Specs/batch_v1.xlsx Specs/batch_v2.xlsx",),
        tasks=(Text("Check a ledger against a statement", "홈택스 자료와 장부를 대조하고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
        changing_options=("output",),
    ),
)
