import time
from typing import Annotated, Any

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.errors import SaysoError
from sayso.contract.language import Text, tr
from sayso.contract.report import ExitCode, Finding, Report, Summary
from sayso.contract.screen import columns
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.planning.builtin import tagger
from sayso.planning.remote.settings import Service, Settings, user_file
from sayso.planning.routing import who_answers
from sayso.workspace import health


class DoctorArguments(Arguments, kw_only=True):
    offline: Annotated[bool, arg("Do not call the model", "모델을 호출하지 않음")] = False


def run(args: DoctorArguments, options: Options) -> Answer:
    settings = Settings(options.session().bounds)
    rows = [(found.name, found.shown, found.source) for found in settings.all.values()]
    data: dict[str, Any] = {
        "settings": [dict(zip(("name", "value", "source"), row, strict=True)) for row in rows],
        "settingsFile": user_file(),
    }
    lines = [
        columns([(name, source if value else "-", value) for name, value, source in rows]),
        tr(f"Your settings file: {user_file()}", f"설정 파일: {user_file()}"),
    ]
    findings = [Finding("model.settings", "warning", text) for text in settings.warnings]
    code = ExitCode.OK
    try:
        findings += health.examine()
    except SaysoError as error:
        findings.append(error.finding())
        code = error.exit_code
    try:
        data["planner"] = planner = settings.planner(options.planner)
        data["provider"] = provider = settings.provider(planner)
        if planner == "builtin" or provider is None:
            tagger.load()
        lines.insert(0, who_answers(settings, planner))
        if provider and not args.offline:
            data["answers"] = False
            line, warnings = _probe(settings.service(provider))
            data["answers"] = True
            lines.append(line)
            findings += warnings
    except SaysoError as error:
        findings.append(error.finding())
        code = error.exit_code
    data["output"] = "\n".join(lines)
    report = Report(tool="doctor", summary=Summary.of(findings), findings=findings, data=data)
    return Answer(report, code)


def _probe(service: Service) -> tuple[str, list[Finding]]:
    """One fixed request, with nothing of the user's in it."""
    from sayso.planning.remote.client import Client
    from sayso.planning.remote.tools import commands, tools_for

    messages = [{"role": "user", "content": "Make a folder named test."}]
    tools = tools_for([commands()["mkdir"]], room=0)
    started = time.monotonic()
    reply = Client(service).complete(messages, tools)
    seconds = time.monotonic() - started
    line = tr(f"{service} answered in {seconds:.1f} s.", f"{service} 응답 확인: {seconds:.1f}초")
    no_call = Finding(
        "model.no_call",
        "warning",
        tr("The model did not call a tool.", "모델이 도구를 호출하지 않았습니다."),
        suggestion=tr(
            "Choose a model that can call tools.", "도구 호출을 지원하는 모델을 고르세요."
        ),
    )
    return line, [] if reply.calls else [no_call]


VERB = Verb(
    name="doctor",
    arguments=DoctorArguments,
    summary=Text(
        "Check the journal; say which planner is active, with what settings, and if it answers",
        "작업 기록의 상태, 동작하는 플래너와 설정, 모델의 응답을 확인합니다",
    ),
    examples=("doctor --offline",),
    run=run,
)
