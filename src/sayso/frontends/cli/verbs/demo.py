import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from msgspec import structs

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.language import Text, tr
from sayso.frontends.cli.dispatch import run_verb
from sayso.frontends.cli.invocation import Answer, Options, Verb
from sayso.workspace.names import is_within


class DemoArguments(Arguments, kw_only=True):
    web: Annotated[bool, arg("In the browser", "브라우저에서 열기")] = False


def run(args: DemoArguments, options: Options) -> Answer:
    from sayso import demo
    from sayso.demo.tour import TOUR

    with TemporaryDirectory(prefix="sayso-demo-") as folder:
        demo.build(Path(folder))
        if sys.stdin.isatty() and options.format == "text":
            heading = tr("A day's work to try, in order:", "하루 일과를 순서대로 해 보세요:")
            print(heading, *(f"  {request}" for request in TOUR), "", sep="\n", file=sys.stderr)
        words = ["serve", "--port", "0"] if args.web else ["terminal"]
        try:
            return run_verb(words, structs.replace(options, workspace=folder))
        finally:
            _empty_trash_of(os.path.realpath(folder))


def _empty_trash_of(folder: str) -> None:
    """Samples that were removed would otherwise stay among the user's own files."""
    from sayso.workspace.trash import delete_for_good, trashed

    if samples := [item for item in trashed() if is_within(item.path, folder)]:
        delete_for_good(samples)


VERB = Verb(
    name="demo",
    arguments=DemoArguments,
    summary=Text("The terminal, in a fresh sample workspace", "예제 작업 공간에서 터미널을 엽니다"),
    run=run,
)
