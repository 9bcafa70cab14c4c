import sys
from typing import Annotated

import msgspec

from sayso.commands.framework.declaration import Arguments, arg
from sayso.commands.framework.step import check_request
from sayso.contract.language import Text, language_of, speaking
from sayso.contract.render import render, to_json
from sayso.contract.report import Finding, Report, Summary
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.screen import at_a_terminal, progress_on_stderr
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
    show_context: Annotated[
        bool, arg("Print what a model would be sent; send nothing", "모델에 보낼 내용만 출력")
    ] = False


def run(args: AskArguments, options: Options) -> Answer:
    with speaking(options.lang or language_of(args.text)):
        if args.show_context:
            return _context(args.text.strip(), options)
        plan = _plan(args, options)
        report = plan.report()
        return Answer(report, plan.exit_code, render(report, options.format), plan)


def _context(request: str, options: Options) -> Answer:
    """With no model configured, it is what CLOVA would get."""
    from sayso.planning.remote.prompt import Prompt
    from sayso.planning.remote.settings import Settings
    from sayso.planning.remote.wires import wire_for
    from sayso.planning.routing import who_answers

    check_request(request)
    situation = options.session().situation
    settings = Settings(situation.bounds)
    provider = settings.provider(settings.planner(options.planner))
    service = settings.service(provider or "clova", keyless=True)
    prompt = Prompt(request, situation)
    body = wire_for(service).body(prompt.messages, prompt.tools)
    notes = [who_answers(settings, options.planner), *settings.warnings]
    findings = [Finding("planner.note", "info", note) for note in notes]
    output = f"POST {service.url}\n{msgspec.json.format(to_json(body))}"
    data = {"url": service.url, "body": body, "output": output}
    return Answer(Report(tool="ask", summary=Summary.of(findings), findings=findings, data=data))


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
    if at_a_terminal(sys.stdin, sys.stderr):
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
