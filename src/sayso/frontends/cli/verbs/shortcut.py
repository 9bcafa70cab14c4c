import sys
from pathlib import Path

from sayso.commands.framework.declaration import Arguments
from sayso.contract.errors import Conflict, from_os_error
from sayso.contract.language import Text, tr
from sayso.contract.report import Report
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.web.launcher import MARK, launcher
from sayso.workspace.names import legal_name


def run(_: Arguments, options: Options) -> Answer:
    import platformdirs

    session = options.session()
    root = Path(session.bounds.root or "")
    command = [sys.executable, "-P", "-m", "sayso", "serve", f"--workspace={root}", "--cwd=/"]
    for name in ("lang", "planner"):
        command += [f"--{name}={value}"] if (value := getattr(options, name)) else []
    title = legal_name(f"sayso ({root.name or root.drive})")
    extension, text = launcher(sys.platform, title, command)
    path = platformdirs.user_desktop_path() / (title + extension)
    try:
        _check_ours(path)
        if not options.dry_run:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="surrogateescape"))
            path.chmod(0o755)
    except OSError as error:
        raise from_os_error(error, str(path)) from error
    said = (
        tr(f"Would write {path}.", f"만들 바로 가기: {path}")
        if options.dry_run
        else tr(f"Wrote {path}.", f"바로 가기를 만들었습니다: {path}")
    )
    use = tr(f"A double click opens sayso in {root}.", f"두 번 누르면 이 폴더가 열립니다: {root}")
    changes = [{"kind": "write", "path": str(path)}]
    return Answer(Report(tool="shortcut", data={"output": f"{said}\n{use}", "changes": changes}))


def _check_ours(path: Path) -> None:
    if path.is_symlink() or (path.exists() and MARK.encode() not in path.read_bytes()):
        raise Conflict(
            tr(f"Another file has that name: {path}", f"같은 이름의 다른 파일이 있습니다: {path}"),
            tr("Rename it, then try again.", "그 파일의 이름을 바꾼 뒤 다시 시도하세요."),
        )


VERB = Verb(
    name="shortcut",
    arguments=Arguments,
    summary=Text(
        "Put a launcher on the desktop that opens this folder in the browser",
        "이 폴더를 브라우저에서 여는 바로 가기를 바탕 화면에 만듭니다",
    ),
    examples=("shortcut --dry-run",),
    run=run,
)
