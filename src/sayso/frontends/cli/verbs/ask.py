import sys
from typing import Annotated

from sayso.commands.declaration import Arguments, arg
from sayso.contract.language import Text, language_of, speaking
from sayso.contract.render import render
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.screen import progress_on_stderr
from sayso.session import Plan


class AskArguments(Arguments, kw_only=True):
    text: Annotated[str, arg("The request", "요청", positional=True, prose=True)]
    yes: Annotated[
        bool,
        arg("Run the plan without asking; never a guess", "묻지 않고 실행 (추측은 제외)", "-y"),
    ] = False
    choice: Annotated[int | None, arg("The answer to its question", "되물음에 대한 답의 번호")] = (
        None
    )


def run(args: AskArguments, options: Options) -> Answer:
    with speaking(options.lang or language_of(args.text)):
        plan = _plan(args, options)
        report = plan.report()
        return Answer(report, plan.exit_code, render(report, options.format), plan)


def _plan(args: AskArguments, options: Options) -> Plan:
    session = options.session()
    with progress_on_stderr():
        plan = session.plan(args.text)
        if plan.question and args.choice is not None:
            plan = session.choose(plan, args.choice)
        if options.dry_run:
            return plan
        if args.yes or not (plan.needs_consent or plan.question):
            return session.accept(plan)
    if sys.stdin.isatty() and sys.stderr.isatty():
        from sayso.frontends.terminal.dialogue import settle

        return settle(session, plan)
    return plan


VERB = Verb(
    name="ask",
    arguments=AskArguments,
    summary=Text("One request, in Korean or English", "우리말이나 영어로 요청 하나를 처리합니다"),
    examples=('ask "user 폴더 만들어줘" --dry-run',),
    run=run,
)
