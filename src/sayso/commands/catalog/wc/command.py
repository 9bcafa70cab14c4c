from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.contract.language import Text, tr


class WcArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The document", "문서", positional=True)]


def run(args: WcArguments, context: Context) -> Result:
    raise NotImplementedError
