from sayso.commands.catalog.shrink.arguments import ShrinkArguments
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.commands.selection.wording import in_words
from sayso.contract.language import Text, josa, tr


def run(args: ShrinkArguments, context: Context) -> Result:
    from sayso.commands.catalog.shrink.shrinking import shrink_all

    return shrink_all(args, context)


def explain(args: ShrinkArguments) -> str:
    limits = (
        (args.max_size, tr("{} each", "하나에 {}")),
        (args.total_size, tr("{} in all", "합쳐서 {}")),
        (args.width, tr("{} pixels wide", "가로 {}픽셀")),
        (args.height, tr("{} pixels high", "세로 {}픽셀")),
        (args.percent, tr("{}% of the width and height", "가로세로 {}%")),
    )
    what, most = in_words(args), ", ".join(words.format(n) for n, words in limits if n)
    return tr(
        f"Makes smaller copies of {what}" + (f", at most {most}" if most else ""),
        f"{josa(what, '을/를')} {f'{most} 이하로 ' if most else ''}줄인 사본을 만듭니다",
    )


COMMANDS = (
    Command(
        name="shrink",
        arguments=ShrinkArguments,
        summary=Text(
            "Make smaller copies of pictures and PDFs", "사진과 PDF를 줄인 사본을 만듭니다"
        ),
        examples=("shrink Pictures --total-size 10MB", "shrink Pictures --width 200 -d thumbnails"),
        tasks=(
            Text(
                "Make photos or a PDF small enough to mail",
                "사진이나 PDF를 메일로 보내게 줄이고 싶다",
            ),
        ),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
