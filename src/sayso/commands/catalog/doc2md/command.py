from sayso.commands.catalog.doc2md.arguments import Doc2mdArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words, place_in_words
from sayso.contract.language import Text, josa, tr


def run(args: Doc2mdArguments, context: Context) -> Result:
    from sayso.commands.catalog.doc2md.converting import convert_all

    return convert_all(args, context)


def explain(args: Doc2mdArguments) -> str:
    what = in_words(args)
    where = place_in_words(args.out_dir) if args.out_dir else tr("the same folder", "같은 폴더")
    return tr(
        f"Converts {what} to Markdown, saved in {where}",
        f"{josa(what, '을/를')} Markdown으로 변환해 {where}에 저장합니다",
    )


COMMANDS = (
    Command(
        name="doc2md",
        arguments=Doc2mdArguments,
        summary=Text(
            "Convert Word, Excel, PowerPoint, PDF, 한글 and draw.io files to Markdown",
            "Word, Excel, PowerPoint, PDF, 한글, draw.io 문서를 Markdown으로 변환합니다",
        ),
        examples=("doc2md Contracts -d out", "doc2md Contracts -r --track-changes show --dry-run"),
        tasks=(
            Text(
                "Read what is inside a Word, Excel, PowerPoint, PDF, 한글 or draw.io file",
                "Word, Excel, PowerPoint, PDF, 한글, draw.io 파일의 내용을 읽고 싶다",
            ),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
