from typing import Annotated

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.language import Text
from sayso.frontends.cli.invocation import Answer, Options, Verb, no_dry_run
from sayso.frontends.screen import progress_on_stderr


class ConfirmArguments(Arguments, kw_only=True):
    plan_id: Annotated[str, arg("The planId of a dry run", "미리 보기의 planId", positional=True)]


def run(args: ConfirmArguments, options: Options) -> Answer:
    if options.dry_run:
        raise no_dry_run("confirm")
    with progress_on_stderr():
        plan = options.open_session().confirm(args.plan_id)
    return Answer(plan.report("confirm"), plan.exit_code, plan=plan)


VERB = Verb(
    name="confirm",
    arguments=ConfirmArguments,
    summary=Text("Run the very plan that a dry run showed", "미리 본 계획을 그대로 실행합니다"),
    run=run,
)
