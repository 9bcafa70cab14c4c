from sayso.commands.catalog.convert.arguments import ConvertArguments
from sayso.commands.common.table_files import refuse_options
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, josa, tr


def run(args: ConvertArguments, context: Context) -> Result:
    if args.to not in ("png", "jpg"):
        refuse_options(args, ["pages"], "PNG, JPG")
    if args.to != "xlsx":
        refuse_options(args, ["decimal"], "XLSX")
    if args.to in ("xlsx", "csv"):
        from sayso.commands.catalog.convert.tables import convert_tables

        return convert_tables(args, context)
    from sayso.commands.catalog.convert.pages import convert_pages

    return convert_pages(args, context)


def explain(args: ConvertArguments) -> str:
    what, to = in_words(args), args.to.upper()
    where = place_in_words(args.out_dir) if args.out_dir else tr("the same folder", "같은 폴더")
    return tr(
        f"Converts {what} to {to}, saved in {where}",
        f"{josa(what, '을/를')} {to} 형식으로 변환해 {where}에 저장합니다",
    )


COMMANDS = (
    Command(
        name="convert",
        arguments=ConvertArguments,
        summary=Text(
            "Make a copy in another format: PDF, PNG, JPG, XLSX, CSV or text",
            "PDF, PNG, JPG, XLSX, CSV, 텍스트 형식의 사본을 만듭니다",
        ),
        examples=("convert Expenses/경비내역.xlsx --to csv -d out", "convert Pictures --to jpg"),
        tasks=(Text("Get a file in another format", "파일을 다른 형식으로 바꾸고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
