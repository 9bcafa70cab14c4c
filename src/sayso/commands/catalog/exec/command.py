import subprocess
import sys
from importlib.util import find_spec
from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Effect, Result, arg
from sayso.contract.errors import InputError, Refused
from sayso.contract.language import Text, tr
from sayso.documents.text import decode
from sayso.tools import script_host
from sayso.tools.script_host import MEMORY_MB, OUTPUT_CHARACTERS, SECONDS

_MAX_SCRIPT_BYTES = 5_000_000
_LIMITS = Text(
    f"A script gets {SECONDS} s, {MEMORY_MB} MB, {OUTPUT_CHARACTERS:,} characters of output, "
    "and no files or network.",
    f"스크립트는 {SECONDS}초, {MEMORY_MB}MB, 출력 {OUTPUT_CHARACTERS:,}자까지이며 "
    "파일과 네트워크는 쓸 수 없습니다.",
)


class ExecArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The .ejs file", "실행할 .ejs 파일", positional=True)]


def run(args: ExecArguments, context: Context) -> Result:
    if not args.path.lower().endswith(".ejs"):
        raise Refused(
            tr(
                f"Only .ejs files can be run: {args.path}",
                f".ejs 파일만 실행할 수 있습니다: {args.path}",
            ),
            tr("`open` shows a document in its program.", "문서는 `open`으로 열 수 있습니다."),
        )
    if not find_spec("quickjs"):
        raise Refused(
            tr(
                "`exec` needs quickjs-ng, which has no build for this system.",
                "`exec`에 필요한 quickjs-ng를 이 시스템에서는 쓸 수 없습니다.",
            ),
            tr("`cat` shows the script.", "스크립트 내용은 `cat`으로 볼 수 있습니다."),
            rule_id="exec.unavailable",
        )
    with open(context.view.source(context.existing(args.path)), "rb") as file:
        data = file.read(_MAX_SCRIPT_BYTES + 1)
    script = decode(data)
    if script is None or len(data) > _MAX_SCRIPT_BYTES:
        raise InputError(
            tr(
                f"Not a script of at most 5 MB: {args.path}",
                f"5MB 이하의 스크립트가 아닙니다: {args.path}",
            ),
            tr("An .ejs file holds plain JavaScript.", ".ejs 파일에는 JavaScript 코드를 넣습니다."),
        )
    warning = tr("runs a script, with no access to files", "스크립트 실행 (파일 접근 없음)")
    return Result(effect=Effect(lambda: _execute(script.text, args.path), warning, script.text))


def _execute(script: str, name: str) -> str:
    # -P: a `quickjs.py` in the user's folder must not be imported.
    command = [sys.executable, "-P", script_host.__file__]
    try:
        done = subprocess.run(command, input=script.encode(), capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        cause = tr("it ran out of time", "시간 제한을 넘었습니다")
    else:
        if done.returncode == 0:
            return done.stdout.decode(errors="replace").removesuffix("\n")
        cause = done.stderr.decode(errors="replace").strip()
        if done.returncode == script_host.TOO_MUCH_OUTPUT:
            cause = tr("it printed too much", "출력이 너무 많습니다")
    message = tr(f"{name} was stopped: {cause}", f"{name} 실행이 중단되었습니다: {cause}")
    raise InputError(message, str(_LIMITS), location=name, rule_id="exec.failed")


COMMANDS = (
    Command(
        name="exec",
        arguments=ExecArguments,
        summary=Text("Run a JavaScript (.ejs) file", "JavaScript(.ejs) 파일을 실행합니다"),
        examples=("exec hello.ejs",),
        run=run,
        starts_program=True,
        explain=lambda args: tr(
            f"Runs the script {args.path}", f"{args.path} 스크립트를 실행합니다"
        ),
    ),
)
