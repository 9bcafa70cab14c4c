from typing import Annotated

from sayso.commands.context import Context, window
from sayso.commands.declaration import Arguments, Command, Limit, Offset, Result, arg
from sayso.contract.errors import InputError
from sayso.contract.language import Text, tr
from sayso.documents.text import decode


class CatArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The file to read", "읽을 파일", positional=True)]
    limit: Limit = 2_000
    offset: Offset = 0


def run(args: CatArguments, context: Context) -> Result:
    entry = context.existing(args.path)
    with open(context.view.source(entry), "rb") as file:
        decoded = decode(file.read())
    if decoded is None:
        raise InputError(
            tr(f"This is not text: {args.path}", f"글로 읽을 수 없는 파일입니다: {args.path}"),
            tr("`open` shows it in its usual program.", "`open`으로 원래 프로그램에서 여세요."),
        )
    lines, more = window(decoded.text.splitlines(), args.limit, args.offset)
    return Result(output="\n".join([*lines, *more]), subjects=[entry.path])


COMMANDS = (
    Command(
        name="cat",
        arguments=CatArguments,
        summary=Text("Show what a file says", "파일 내용을 보여 줍니다"),
        examples=("cat report.txt",),
        tasks=(Text("Read a file", "파일 내용을 읽고 싶다"),),
        run=run,
        explain=lambda args: tr(f"Shows what {args.path} says", f"{args.path} 내용을 표시합니다"),
    ),
)
