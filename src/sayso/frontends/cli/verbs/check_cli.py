from typing import Annotated

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.language import Text, tr
from sayso.contract.report import ExitCode, Report, Summary
from sayso.frontends.cli.invocation import Answer, Options, Verb, no_dry_run


class CheckCliArguments(Arguments, kw_only=True):
    command: Annotated[
        list[str],
        arg("After --, a command that works", "-- 뒤에, 정상 동작하는 명령", positional=True),
    ]
    timeout: Annotated[
        int, arg("Seconds for each trial", "시험 한 번의 제한 시간(초)", minimum=1)
    ] = 60


def run(args: CheckCliArguments, options: Options) -> Answer:
    from sayso.tools.cli_check import check_cli

    if options.dry_run:
        raise no_dry_run("check-cli")
    findings = check_cli(args.command, options.open_session().situation.cwd, args.timeout)
    kept = tr("It keeps every promise.", "모든 약속을 지킵니다.")
    report = Report(
        tool="check-cli",
        title=args.command[0],
        summary=Summary.of(findings),
        findings=findings,
        data={"output": "" if findings else kept},
    )
    return Answer(report, ExitCode.FINDINGS if findings else ExitCode.OK)


VERB = Verb(
    name="check-cli",
    arguments=CheckCliArguments,
    summary=Text(
        "Check that another CLI is fit for agents", "다른 CLI가 에이전트에 맞는지 검사합니다"
    ),
    examples=("check-cli -- doc2md Contracts -d out",),
    run=run,
)
