from sayso.commands.batch.inputs import Chosen, choose
from sayso.commands.catalog.combine.arguments import FOR_PAGES, FOR_TABLES, CombineArguments
from sayso.commands.common.table_files import is_table_file, refuse_options
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, josa, tr
from sayso.workspace.kinds import extension_of


def run(args: CombineArguments, context: Context) -> Result:
    chosen = choose(args, context)
    if _is_for_tables(args, chosen):
        from sayso.commands.catalog.combine.tables import combine_tables

        refuse_options(args, FOR_PAGES, "PDF")
        return combine_tables(args, chosen, context)
    from sayso.commands.catalog.combine.pages import combine_pages

    refuse_options(args, FOR_TABLES, tr("tables", "표"))
    return combine_pages(args, chosen, context)


def _is_for_tables(args: CombineArguments, chosen: Chosen) -> bool:
    """The output's ending says which job it is; without one, most of the files do."""
    if extension_of(args.output) == "pdf":
        return False
    if is_table_file(args.output) or any(getattr(args, name) for name in FOR_TABLES):
        return True
    names = [entry.name for entry in chosen.entries if entry.kind == "file"]
    return 2 * sum(map(is_table_file, names)) >= len(names)


def explain(args: CombineArguments) -> str:
    what = in_words(args)
    into = place_in_words(args.output) if args.output else tr("one file", "파일 하나")
    return tr(
        f"Combines {what} into {into}", f"{josa(what, '을/를')} {josa(into, '으로/로')} 합칩니다"
    )


COMMANDS = (
    Command(
        name="combine",
        arguments=CombineArguments,
        summary=Text(
            "Put many tables into one workbook, or PDFs and pictures into one PDF",
            "여러 표를 엑셀 하나로 취합하거나, PDF와 사진을 PDF 하나로 합칩니다",
        ),
        examples=(
            "combine Expenses/경비내역.xlsx -o all.xlsx",
            "combine Downloads/견적서.pdf Pictures -o all.pdf",
        ),
        tasks=(
            Text("Put many sheets into one", "여러 엑셀 파일을 하나로 취합하고 싶다"),
            Text("Make one PDF of PDFs and photos", "PDF와 사진을 PDF 하나로 합치고 싶다"),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
