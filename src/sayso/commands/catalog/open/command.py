import os
import subprocess
import sys
from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Effect, Result, arg
from sayso.contract.errors import Failure, Refused
from sayso.contract.language import Text, tr
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_extension

# What may be opened is listed, as no list of what can execute is ever complete.
_DOCUMENTS = endings(["documents", "images", "video", "audio", "zip", "html", "log", "eml", "json"])
_PROGRAM_STARTS = (b"\x7fELF", b"#!", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"[Desktop Entry]")


class OpenArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("A document or folder", "열 문서나 폴더", positional=True)] = "."


def run(args: OpenArguments, context: Context) -> Result:
    entry = context.existing(args.path)
    if not _is_harmless(entry, context):
        raise Refused(
            tr(
                f"Only documents and folders are opened, never a program: {args.path}",
                f"문서와 폴더만 열 수 있고, 프로그램은 열지 않습니다: {args.path}",
            ),
            tr("If you trust it, open it yourself.", "믿을 수 있는 파일이라면 직접 여세요."),
        )
    return Result(
        done=tr(f"Opened {args.path}.", f"열었습니다: {args.path}"),
        effect=Effect(
            lambda: _launch(entry.path), tr("starts another program", "다른 프로그램 실행")
        ),
        subjects=[entry.path],
    )


def _is_harmless(entry: Entry, context: Context) -> bool:
    if entry.kind == "folder":
        # On macOS a folder with an extension may be an application or an installer.
        bundle = split_extension(entry.name)[1].lower()
        return bundle != ".app" and not (bundle and sys.platform == "darwin")
    with open(context.view.source(entry), "rb") as file:
        return entry.name.lower().endswith(_DOCUMENTS) and not file.read(16).startswith(
            _PROGRAM_STARTS
        )


def _launch(path: str) -> None:
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            quiet = subprocess.DEVNULL
            started = subprocess.Popen(
                [opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
            # An opener that fails does so at once; one that works may stay until the window closes.
            if started.wait(timeout=1):
                raise OSError(opener)
    except subprocess.TimeoutExpired:
        pass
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
