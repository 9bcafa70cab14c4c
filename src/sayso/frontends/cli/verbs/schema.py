import msgspec

from sayso.commands.framework.declaration import Arguments
from sayso.contract.language import Text
from sayso.contract.render import to_json
from sayso.contract.report import report_schema
from sayso.frontends.cli.invocation import Answer, Verb

VERB = Verb(
    name="schema",
    arguments=Arguments,
    summary=Text("Print the report's JSON Schema", "리포트의 JSON Schema를 출력합니다"),
    examples=("schema",),
    run=lambda _args, _options: Answer(raw=msgspec.json.format(to_json(report_schema()))),
)
