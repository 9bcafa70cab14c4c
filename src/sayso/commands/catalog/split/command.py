import re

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
        job = tr(f"Splits {args.path} into a file for each {by}", f"{what} {by}별 파일로 나눕니다")
        where = args.where.replace("`", "")
        return job + (where and tr(f", where {where}", f" (조건: {where})"))
    asked = (
        (args.pages, tr("pages {}", "{}쪽만")),
        (args.drop, tr("without pages {}", "{}쪽 빼고")),
        (args.rotate, tr(f"turning pages {{}} by {args.degrees}°", f"{{}}쪽 {args.degrees}° 회전")),
        (args.every, tr("every {} pages", "{}쪽씩")),
        (args.parts, tr("in {} parts", "{}개로")),
        (args.after, tr("cut after page {}", "{}쪽 다음에서 잘라")),
    )
    how = ", ".join(words.format(_pages_in_words(str(value))) for value, words in asked if value)
    if not how:
        return tr(f"Splits {args.path}", f"{what} 나눕니다")
    return tr(
        f"Makes new PDFs from {args.path}: {how}", f"{args.path}에서 새 PDF를 만듭니다: {how}"
    )


def _pages_in_words(pages: str) -> str:
    words = {"last": "마지막 ", "all": "모든 ", "odd": "홀수 ", "even": "짝수 "}
    pages = re.sub(r"r(\d+)", tr(r"\1 from the end", r"끝에서 \1번째 "), pages)
    return tr(pages, re.sub("|".join(words), lambda word: words[word[0]], pages))


COMMANDS = (
    Command(
        name="split",
        arguments=SplitArguments,
        summary=Text(
            "Split a table by a column or by sheet, or a PDF by pages",
            "표를 열의 값이나 시트별로, PDF를 쪽별로 나눕니다",
        ),
        examples=(
            "split Expenses/경비내역.xlsx --by sheet -d out",
            "split Downloads/manual.pdf --rotate 1 -o turned.pdf",
        ),
        tasks=(
            Text("Make a file for each team or sheet", "팀별, 시트별로 파일을 나누고 싶다"),
            Text("Take out, drop or turn pages of a PDF", "PDF의 쪽을 뽑거나 빼거나 돌리고 싶다"),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
