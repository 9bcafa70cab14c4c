import codecs
import os

from sayso.commands.catalog.write.arguments import WriteArguments
from sayso.commands.common.icon_option import icon_effect
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result
from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.documents.text import decode, in_its_byte_order, is_text
from sayso.workspace.changes import write_bytes
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_path
from sayso.workspace.view import already_there

_NOT_PLAIN_TEXT = endings(["word", "hangul", "excel", "slides", "pdf", "archives", "png", "jpg"])
_OPENED_IN_EXCEL = (".csv", ".tsv")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def run(args: WriteArguments, context: Context) -> Result:
    modes = args.append + args.replace + bool(args.instead_of)
    if modes > 1:
        raise UsageError(
            tr(
                "--append, --replace and --instead-of exclude each other.",
                "--append, --replace, --instead-of는 함께 쓸 수 없습니다.",
            ),
            tr("Give one of them.", "하나만 쓰세요."),
        )
    if args.path.endswith(("/", os.sep)):
        raise UsageError(
            tr(
                f"That names a folder, not a file: {args.path}",
                f"파일이 아닌 폴더 이름입니다: {args.path}",
            ),
            tr(
                f"Add the file's name: {args.path}note.txt",
                f"파일 이름까지 쓰세요: {args.path}메모.txt",
            ),
        )
    path = context.resolve(args.path, follow=True)
    if path.lower().endswith(_NOT_PLAIN_TEXT):
        raise _not_text(args.path)
    old = context.existing(args.path) if args.instead_of else context.view.entry(path)
    if old and (old.kind != "file" or not modes):
        remedy = tr(
            "Add --append or --replace.", "--append(덧붙이기)나 --replace(바꾸기)를 붙이세요."
        )
        error = already_there(old, args.path, remedy if old.kind == "file" else "")
        if old.kind == "file":
            error.offers = [
                Offer(tr("Add to its end", "끝에 덧붙이기"), values={"append": True}),
                Offer(tr("Replace what it says", "기존 내용을 바꾸기"), values={"replace": True}),
            ]
        raise error
    before = b""
    if old:
        with open(context.view.source(old), "rb") as file:
            before = file.read()
    if old and args.instead_of:
        from sayso.commands.catalog.write.replacing import replaced

        if not is_text(before):
            raise _not_text(args.path)
        contents, result = replaced(context.source(old), before, args)
    else:
        contents, result = _rewritten(before, args), Result()
    # Without the mark, Excel reads UTF-8 as the system's code page.
    if path.lower().endswith(_OPENED_IN_EXCEL) and _leaves_ascii(before, contents):
        contents = codecs.BOM_UTF8 + contents
    context.view.stage_folders(split_path(path)[0])
    context.view.stage(write_bytes(path, contents, replace=old is not None))
    verb = "수정되었습니다" if old else "생성되었습니다"
    result.done = tr(f"Wrote {args.path}.", f"{args.path} 파일이 {verb}.")
    result.effect = icon_effect(args.icon, [path])
    return result


def _leaves_ascii(old: bytes, new: bytes) -> bool:
    """Whether `new` is the first to need an encoding. UTF-16 has zero bytes."""
    return old.isascii() and b"\0" not in old and not new.isascii()


def _rewritten(old: bytes, args: WriteArguments) -> bytes:
    """The body, after `old` or in its place, in the file's own encoding and line ends."""
    # Where the locale is not UTF-8, the command line's text arrives as escaped bytes.
    typed = args.body.encode(errors="surrogateescape")
    decoded = decode(old) if old else None
    if decoded is None:
        if old and args.append:
            raise _not_text(args.path)
        return typed
    text, encoding = decoded
    line_end = "\r\n" if "\r\n" in text else "\n"
    body = typed.decode(errors="surrogateescape").replace("\r\n", "\n").replace("\n", line_end)
    kept = old if args.append else next(filter(old.startswith, _BYTE_ORDER_MARKS), b"")
    if args.append and text.endswith("\n"):
        body = body.removesuffix(line_end) + line_end
    elif args.append and text:
        body = line_end + body
    codec = in_its_byte_order(encoding, old).removesuffix("-sig")  # no second byte order mark
    try:
        return kept + body.encode(codec, "surrogateescape" if codec == "utf-8" else "strict")
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        raise InputError(
            tr(
                f"{args.path} is saved as {encoding}, which has no {letter}.",
                f"{args.path}의 인코딩({encoding})에 없는 글자입니다: {letter}",
            ),
            tr(
                "Leave it out, or save the file as UTF-8.",
                "그 글자를 빼거나 파일을 UTF-8로 저장하세요.",
            ),
        ) from error


def _not_text(name: str) -> InputError:
    return InputError(
        tr(f"`write` is for plain text, not for {name}", f"`write`는 텍스트 파일만 씁니다: {name}"),
        tr("Use a name that ends in .txt or .md.", ".txt나 .md로 끝나는 이름을 쓰세요."),
    )


def explain(args: WriteArguments) -> str:
    if args.append:
        return tr(f"Adds a line to {args.path}", f"{args.path} 끝에 내용을 덧붙입니다")
    if args.instead_of:
        return tr(
            f'Changes "{args.instead_of}" to "{args.body}" in {args.path}',
            f'{args.path}의 글을 바꿉니다: "{args.instead_of}" → "{args.body}"',
        )
    if args.replace:
        return tr(f"Replaces what {args.path} says", f"{args.path} 내용을 바꿉니다")
    return tr(f"Creates the file {args.path}", f"{args.path} 파일을 생성합니다")


COMMANDS = (
    Command(
        name="write",
        arguments=WriteArguments,
        summary=Text("Write a text file, or add to one", "텍스트 파일을 만들거나 덧붙입니다"),
        examples=('write note.txt "Call Kim at 3"', 'write todo.txt "Order toner" --append'),
        tasks=(Text("Write a note, or add a line to one", "메모를 쓰거나 덧붙이고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
