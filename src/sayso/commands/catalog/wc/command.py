from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.contract.language import Text, tr


class WcArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The document", "문서", positional=True)]


def run(args: WcArguments, context: Context) -> Result:
    from sayso.documents.pieces import pieces
    from sayso.documents.read import open_document

    words = characters = letters = 0
    with open_document(context.source(context.existing(args.path))) as document:
        for _, text in pieces(document.blocks):
            words += len(text.split())
            characters += len(text.replace("\n", ""))
            letters += len("".join(text.split()))
    return Result(
        output=tr(
            f"Words: {words:,}. Characters: {characters:,}, or {letters:,} without spaces.",
            f"단어 {words:,}개, 글자 {characters:,}자 (공백 제외 {letters:,}자)",
        ),
        data={"words": words, "characters": characters, "charactersWithoutSpaces": letters},
        findings=document.losses,
    )


COMMANDS = (
    Command(
        name="wc",
        arguments=WcArguments,
        summary=Text("Count a document's words and characters", "문서의 단어와 글자 수를 셉니다"),
        examples=("wc report.txt",),
        run=run,
        explain=lambda args: tr(
            f"Counts the words of {args.path}", f"글자 수를 셉니다: {args.path}"
        ),
    ),
)
