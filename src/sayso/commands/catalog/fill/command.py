from sayso.commands.catalog.fill.arguments import FillArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.contract.language import Text, tr


def run(args: FillArguments, context: Context) -> Result:
    from sayso.commands.catalog.fill.filling import fill

    return fill(args, context)


def explain(args: FillArguments) -> str:
    where = args.where.replace("`", "")
    job = tr(
        f"Fills in {args.form} for each row of {args.table}" + (where and f" where {where}"),
        f"{args.table}의 행마다 양식을 채웁니다: {args.form}" + (where and f" (조건: {where})"),
    )
    return "; ".join([job, *(pair.replace("=", " ← ", 1) for pair in args.set)])


COMMANDS = (
    Command(
        name="fill",
        arguments=FillArguments,
        summary=Text(
            "Fill in a form once for each row of a table",
            "표의 행마다 양식을 채워 문서를 한 부씩 만듭니다",
        ),
        examples=("fill Documents/휴가신청서.docx --table Expenses/경비내역.xlsx -d out",),
        tasks=(
            Text(
                "Make a letter or certificate for everyone",
                "명단으로 증명서나 안내문을 만들고 싶다",
            ),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
