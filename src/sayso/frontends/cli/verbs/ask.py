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
from sayso.session import Plan, Session, conversation_file

_NO_CONVERSATION = Text(
    "There is no conversation of the last hour to continue here. The line was read alone.",
    "이 작업 공간에는 한 시간 안에 나눈 대화가 없어, 이 말만 따로 읽었습니다.",
)


class AskArguments(Arguments, kw_only=True):
    text: Annotated[str, arg("The request", "요청", positional=True, prose=True)]
    yes: Annotated[
        bool,
        arg("Run the plan without asking; never a guess", "묻지 않고 실행 (추측은 제외)", "-y"),
    ] = False
    choice: Annotated[
        int | None, arg("Take this answer to its question, or this offer", "답이나 제안의 번호")
    ] = None
    continues: Annotated[
        bool, arg("Read it as the next line after the last `ask`", "직전 `ask`에 이어서 말하기")
    ] = msgspec.field(default=False, name="continue")
    show_context: Annotated[
        bool, arg("Print what a model would be sent; send nothing", "모델에 보낼 내용만 출력")
    ] = False


def run(args: AskArguments, options: Options) -> Answer:
    with speaking(options.lang or language_of(args.text)):
        session = options.session()
        workspace = session.bounds.root or ""
        earlier = conversation_file.kept(workspace) if args.continues else None
        if earlier:
            earlier.cwd = session.conversation.cwd if options.cwd else earlier.cwd
            session.conversation = earlier
        if args.show_context:
            return _context(args.text.strip(), session, options)
        answer = _answer(session, args, options, lost_context=args.continues and not earlier)
        conversation_file.keep(workspace, session.conversation)
        return answer


def _context(request: str, session: Session, options: Options) -> Answer:
    """With no model configured, it is what CLOVA would get."""
    from sayso.planning.remote.prompt import Prompt
    from sayso.planning.remote.settings import Settings
    from sayso.planning.remote.wires import wire_for
    from sayso.planning.routing import who_answers

    check_request(request)
    situation = session.situation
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


def _answer(
    session: Session, args: AskArguments, options: Options, *, lost_context: bool
) -> Answer:
    with progress_on_stderr():
        plan = session.plan_with(args.text, args.choice)
    if lost_context:
        plan.notices.insert(0, Finding("conversation.none", "warning", str(_NO_CONVERSATION)))
    if options.dry_run:
        return _reported(plan, options)
    has_a_person = not args.yes and at_a_terminal(sys.stdin, sys.stderr)
    is_read_there = has_a_person and options.format == "text" and at_a_terminal(sys.stdout)
    waits = plan.question or (plan.needs_consent and not plan.consented)
    if (has_a_person and waits) or (is_read_there and (plan.offers or plan.consented)):
        from sayso.frontends.terminal.dialogue import settle

        plan = settle(session, plan, options.lang, to_the_end=is_read_there)
        return Answer(code=plan.exit_code) if is_read_there else _reported(plan, options)
    # Without the lines before it, "delete the pdfs" is a guess at which ones.
    if not waits or (args.yes and not lost_context):
        with progress_on_stderr():
            plan = session.accept(plan)
    return _reported(plan, options)


def _reported(plan: Plan, options: Options) -> Answer:
    report = plan.report()
    return Answer(report, plan.exit_code, render(report, options.format), plan)


VERB = Verb(
    name="ask",
    arguments=AskArguments,
    summary=Text("One request, in Korean or English", "우리말이나 영어로 요청 하나를 처리합니다"),
    examples=('ask "user 폴더 만들어줘" --dry-run', 'ask "only the PDFs" --continue'),
    run=run,
)
