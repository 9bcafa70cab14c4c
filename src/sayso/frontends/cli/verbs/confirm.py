from typing import Annotated

from sayso.commands.declaration import Arguments, arg
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.screen import progress_on_stderr


class ConfirmArguments(Arguments, kw_only=True):
    plan_id: Annotated[str, arg("The planId of a dry run", "미리 보기의 planId", positional=True)]


def run(args: ConfirmArguments, options: Options) -> Answer:
    if options.dry_run:
        raise UsageError(
            tr("`confirm` runs a plan; it has no dry run.", "`confirm`에는 --dry-run이 없습니다."),
            tr(
                "Repeat the command that showed the plan.", "계획을 보여 준 명령을 다시 실행하세요."
            ),
        )
    with progress_on_stderr():
        plan = options.open_session().confirm(args.plan_id)
    report = plan.report()
    report.tool = "confirm"
    return Answer(report, plan.exit_code, plan=plan)


VERB = Verb(
    name="confirm",
    arguments=ConfirmArguments,
    summary=Text("Run the very plan that a dry run showed", "미리 본 계획을 그대로 실행합니다"),
    run=run,
)
