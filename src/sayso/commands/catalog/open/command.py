import sys
from typing import Annotated

from sayso import system
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Effect, Result, arg
from sayso.contract.errors import Failure, Refused
from sayso.contract.language import Text, tr
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_extension

# What may be opened is listed, as no list of what can execute is ever complete.
_DOCUMENTS = endings(
    ["documents", "images", "video", "audio", "zip", "html", "log", "eml", "msg", "json"]
)
_PROGRAM_STARTS = (b"\x7fELF", b"#!", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"[Desktop Entry]")


class OpenArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("A document or folder", "열 문서나 폴더", positional=True)] = "."


def run(args: OpenArguments, context: Context) -> Result:
    entry = context.existing(args.path)
    source = context.view.source(entry) if entry.kind != "folder" else ""
    # A look inside would download it, which must wait for the user's say-so.
    _check_harmless(entry, "" if entry.is_in_cloud else source, args.path)

    def launch() -> None:
        _check_harmless(entry, entry.path if source else "", args.path)
        _launch(entry.path)

    return Result(
        done=tr(f"Opened {args.path}.", f"열었습니다: {args.path}"),
        effect=Effect(launch, tr("starts another program", "다른 프로그램 실행")),
        subjects=[entry.path],
    )


def _check_harmless(entry: Entry, source: str, shown: str) -> None:
    """With no `source`, by its name alone."""
    if entry.kind == "folder":
        # On macOS a folder with an extension may be an application or an installer.
        bundle = split_extension(entry.name)[1].lower()
        is_harmless = bundle != ".app" and not (bundle and sys.platform == "darwin")
    else:
        is_harmless = entry.name.lower().endswith(_DOCUMENTS)
    if is_harmless and source:
        with open(source, "rb") as file:
            is_harmless = not file.read(16).startswith(_PROGRAM_STARTS)
    if not is_harmless:
        raise Refused(
            tr(
                f"Only documents and folders are opened, never a program: {shown}",
                f"문서와 폴더만 열 수 있고, 프로그램은 열지 않습니다: {shown}",
            ),
            tr("If you trust it, open it yourself.", "믿을 수 있는 파일이라면 직접 여세요."),
        )


def _launch(path: str) -> None:
    try:
        system.open_in_program(path)
    except OSError as error:
        raise Failure(
            tr("No program here opens it.", "이 파일을 열 프로그램이 없습니다."),
            tr("`cat` shows a document's text.", "`cat`으로 문서의 글을 볼 수 있습니다."),
        ) from error


COMMANDS = (
    Command(
        name="open",
        arguments=OpenArguments,
        summary=Text(
            "Open a document or folder in its usual program",
            "문서나 폴더를 원래 프로그램으로 엽니다",
        ),
        examples=("open report.txt --dry-run",),
        run=run,
        starts_program=True,
        explain=lambda args: tr(
            f"Opens {args.path} in its program", f"프로그램으로 엽니다: {args.path}"
        ),
    ),
)
