from typing import Annotated

from sayso.commands.framework.declaration import Arguments, arg
from sayso.contract.language import Text
from sayso.frontends.cli.invocation import Answer, Options, Verb


class McpArguments(Arguments, kw_only=True):
    read_only: Annotated[
        bool, arg("Offer nothing that changes files", "파일을 바꾸는 도구 제외")
    ] = False


def run(args: McpArguments, options: Options) -> Answer:
    from sayso.frontends.mcp import serve

    serve(options.session("mcp"), read_only=args.read_only or options.dry_run)
    return Answer()


VERB = Verb(
    name="mcp",
    arguments=McpArguments,
    summary=Text("An MCP server on standard input and output", "표준 입출력으로 MCP 서버를 엽니다"),
    run=run,
)
