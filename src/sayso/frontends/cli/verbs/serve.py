import sys
from typing import Annotated

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.contract.render import render
from sayso.contract.report import ExitCode, Report
from sayso.frontends.cli.invocation import Answer, Options, Verb


class ServeArguments(Arguments, kw_only=True):
    port: Annotated[
        int | None, arg("0: a free one. Default: 8765 if free", "0: 빈 포트. 기본값은 8765")
    ] = None
    browser: Annotated[bool, arg("Open the page", "브라우저에서 페이지를 엶")] = True


def run(args: ServeArguments, options: Options) -> Answer:
    if options.dry_run:
        raise UsageError(
            tr("`serve` has no dry run.", "`serve`에는 --dry-run이 없습니다."),
            tr("`sayso demo --web` uses sample files.", "`sayso demo --web`은 예제 파일을 씁니다."),
        )
    from sayso.frontends.web.folder_choice import FolderChoice
    from sayso.frontends.web.server import Server

    with FolderChoice() as choice:
        server = Server(lambda: options.session("api"), args.port, options.lang, choice)
        _print_address(server.address, options)
        if args.browser:
            server.open_browser()
        try:
            server.run_until_stopped()
        except KeyboardInterrupt:
            return Answer(code=ExitCode.INTERRUPTED)
    return Answer()


def _print_address(address: str, options: Options) -> None:
    how_to_stop = tr(
        "Keep this window open while you use the page. Ctrl+C stops sayso.",
        "페이지를 쓰는 동안 이 창을 열어 두세요. 끝내려면 Ctrl+C를 누르세요.",
    )
    data = {"output": f"{address}\n{how_to_stop}", "address": address}
    sys.stdout.buffer.write(
        render(Report(tool="serve", data=data), options.format).encode() + b"\n"
    )
    sys.stdout.flush()


VERB = Verb(
    name="serve",
    arguments=ServeArguments,
    summary=Text("The terminal in a browser, and the HTTP API", "웹 터미널과 HTTP API를 엽니다"),
    run=run,
)
