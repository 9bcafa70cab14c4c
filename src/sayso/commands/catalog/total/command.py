from msgspec import structs

from sayso.commands.catalog.total.arguments import TotalArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words
from sayso.contract.language import Text, tr

_PERIODS = {"day": "일", "month": "월", "quarter": "분기", "year": "연도"}


def run(args: TotalArguments, context: Context) -> Result:
    from sayso.commands.catalog.total.totalling import total

    return total(args, context)


def explain(args: TotalArguments) -> str:
    what = in_words(structs.replace(args, where=""))
    by = ", ".join([tr(args.per, _PERIODS[args.per]), *args.by] if args.per else args.by)
    names, where = ", ".join([*args.sum, *args.average]), args.where.replace("`", "")
    if columns := ", ".join(args.column_names):
        job = tr(f"Lists {columns} of {what}", f"{what}에서 {columns} 열만 뽑습니다")
    elif args.rows:
        job = tr(f"Lists the rows of {what}", f"{what}의 행을 뽑습니다")
    else:
        job = tr(
            f"Totals {names or 'the rows'} of {what}" + (by and f" by {by}"),
            f"{what}에서 {by and by + '별 '}{names and names + ' '}집계를 냅니다",
        )
    job += where and tr(f", where {where}", f" (조건: {where})")
    return job + (args.output and f" → {args.output}")


COMMANDS = (
    Command(
        name="total",
        arguments=TotalArguments,
        summary=Text(
            "Count and add up the rows of tables, by group or by a condition",
            "표의 건수와 합계를 항목별로, 또는 조건에 맞는 것만 구합니다",
        ),
        examples=(
            "total Expenses/경비내역.xlsx --by 항목 --sum 합계",
            "total Expenses/경비내역.xlsx --per month -o monthly.xlsx",
        ),
        tasks=(Text("Get the sum for each team or month", "팀별, 월별 합계를 알고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
        changing_options=("output",),
    ),
)
