from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from msgspec import structs

from sayso.commands.declaration import Arguments, arg
from sayso.contract.language import Text
from sayso.frontends.cli.dispatch import run_verb
from sayso.frontends.cli.invocation import Answer, Options, Verb


class DemoArguments(Arguments, kw_only=True):
    web: Annotated[bool, arg("In the browser", "브라우저에서 열기")] = False


def run(args: DemoArguments, options: Options) -> Answer:
    from sayso import demo

    with TemporaryDirectory(prefix="sayso-demo-") as folder:
        demo.build(Path(folder))
        words = ["serve", "--port", "0"] if args.web else ["terminal"]
        return run_verb(words, structs.replace(options, workspace=folder))


VERB = Verb(
    name="demo",
    arguments=DemoArguments,
    summary=Text("The terminal, in a fresh sample workspace", "예제 작업 공간에서 터미널을 엽니다"),
    run=run,
)
