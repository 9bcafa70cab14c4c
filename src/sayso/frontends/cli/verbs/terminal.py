import sys

from sayso.commands.framework.declaration import Arguments
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.screen import at_a_terminal


def run(_: Arguments, options: Options) -> Answer:
    if options.format != "text" or options.dry_run or not at_a_terminal(sys.stdin, sys.stdout):
        raise UsageError(
            tr("No command was given, and no person is at a terminal.", "명령어가 없습니다."),
            tr(
                'Give a command (`sayso help`), or a request: sayso ask "..."',
                '명령어(`sayso help`)나 요청(sayso ask "...")을 지정하세요.',
            ),
        )
    from sayso.frontends.terminal.shell import Shell

    Shell(options.session("terminal"), options.lang).run()
    return Answer()


VERB = Verb(
    name="terminal",
    arguments=Arguments,
    summary=Text(
        "The terminal; the same as no command", "터미널을 엽니다 (명령어가 없을 때와 같음)"
    ),
    run=run,
)
