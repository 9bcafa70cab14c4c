from sayso.commands.catalog.split.arguments import FOR_PAGES, FOR_TABLES, SplitArguments
from sayso.commands.common.table_files import is_table_file, refuse_options
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.contract.language import Text, josa, tr


def run(args: SplitArguments, context: Context) -> Result:
    entry = context.existing(args.path, follow=True)
    if is_table_file(entry.name):
        from sayso.commands.catalog.split.tables import split_table

        refuse_options(args, FOR_PAGES, "PDF")
        return split_table(args, entry, context)
    from sayso.commands.catalog.split.pages import split_pages

    refuse_options(args, FOR_TABLES, tr("tables", "표"))
    return split_pages(args, entry, context)


def explain(args: SplitArguments) -> str:
    what = josa(args.path, "을/를")
    if args.by:
        by = tr("sheet", "시트") if args.by == "sheet" else args.by
        return tr(f"Splits {args.path} into a file for each {by}", f"{what} {by}별 파일로 나눕니다")
    if args.pages:
        return tr(
            f"Takes pages {args.pages} of {args.path}", f"{args.path}에서 {args.pages}쪽을 뽑습니다"
        )
    if args.every:
        return tr(
            f"Splits {args.path} every {args.every} pages", f"{what} {args.every}쪽씩 나눕니다"
        )
    return tr(f"Splits {args.path}", f"{what} 나눕니다")


COMMANDS = (
    Command(
        name="split",
        arguments=SplitArguments,
        summary=Text(
            "Split a table by a column or by sheet, or a PDF by pages",
            "표를 열의 값이나 시트별로, PDF를 쪽별로 나눕니다",
        ),
        examples=("split Expenses/경비내역.xlsx --by sheet -d out",),
        tasks=(Text("Make a file for each team or sheet", "팀별, 시트별로 파일을 나누고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
