import sys
from typing import Annotated

from msgspec import structs

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.language import Text, tr
from sayso.frontends.cli.dispatch import run_verb
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.frontends.screen import at_a_terminal


class DemoArguments(Arguments, kw_only=True):
    web: Annotated[bool, arg("In the browser", "브라우저에서 열기")] = False


def run(args: DemoArguments, options: Options) -> Answer:
    from sayso.demo.tour import TOUR
    from sayso.frontends.samples import sample_workspace

    with sample_workspace() as folder:
        if at_a_terminal(sys.stdin) and options.format == "text":
            heading = tr("A day's work to try, in order:", "하루 일과를 순서대로 해 보세요:")
            print(heading, *(f"  {request}" for request in TOUR), "", sep="\n", file=sys.stderr)
        words = ["serve", "--port", "0"] if args.web else ["terminal"]
        return run_verb(words, structs.replace(options, workspace=folder))


VERB = Verb(
    name="demo",
    arguments=DemoArguments,
    summary=Text("The terminal, in a fresh sample workspace", "예제 작업 공간에서 터미널을 엽니다"),
    run=run,
)
