import webbrowser

from msgspec import structs

from sayso.commands.framework.declaration import Arguments
from sayso.contract.language import Text
from sayso.contract.report import ExitCode
from sayso.frontends.cli.invocation import Answer, Options, Verb, no_dry_run


def run(_: Arguments, options: Options) -> Answer:
    if options.dry_run:
        raise no_dry_run("start")
    from sayso.frontends.web.running import no_browser, only_server

    with only_server() as link:
        if link is None:
            return _serve(options)
    if not webbrowser.open(link):
        raise no_browser()
    return Answer()


def _serve(options: Options) -> Answer:
    from sayso.frontends.web.folder_choice import FolderChoice
    from sayso.frontends.web.running import announce, no_browser
    from sayso.frontends.web.server import Server

    with FolderChoice() as choice:
        options = structs.replace(options, workspace=options.workspace or choice.at_start())
        server = Server(lambda: options.session("api"), None, options.lang, choice)
        announce(server.contact)
        server.open_browser(or_else_stop=True)
        try:
            server.run_until_stopped()
        except KeyboardInterrupt:
            return Answer(code=ExitCode.INTERRUPTED)
    if server.has_no_browser:
        raise no_browser()
    return Answer()


VERB = Verb(
    name="start",
    arguments=Arguments,
    summary=Text(
        "Open the page, where a folder is chosen; or the one that is already running",
        "폴더를 고를 수 있는 페이지를 엽니다. 이미 실행 중이면 그 페이지를 엽니다",
    ),
    run=run,
)
