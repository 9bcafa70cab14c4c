"""Every command through every front door, in the sample workspace and in one of 20,000 files.

What changes files is previewed, as that is all that MCP does in one call. The command line and
`ask` are whole processes; the others are calls to a process that is running already.
"""

import os
import shlex
import statistics
from functools import partial

import anyio
from mcp import Client, StdioServerParameters

from benchmarks.harness import BIN, seconds, timed
from benchmarks.time_web import client, serving
from sayso import Session, demo
from sayso.commands.framework import registry
from sayso.commands.framework.schemas import tool_name
from sayso.commands.framework.step import parse_line
from sayso.frontends.mcp_omissions import LEFT_OUT

HEADER = ("command, ms in the small / large workspace", "CLI", "`ask`", "HTTP", "MCP", "Python")
RUNS = 3


def median(call):
    return statistics.median(seconds(call) for _ in range(RUNS))


def build(root, files):
    demo.build(root)
    for number in range(files):
        folder = root / ("Downloads", "Pictures")[number % 2]
        (folder / f"scan {number}.{('txt', 'png', 'tmp')[number % 3]}").write_text(f"page {number}")
    session = Session(root)  # so that there is something to undo, redo and restore
    for line in ("rm Archive/old_notice.txt", "mkdir Spare", "undo"):
        session.run(line)


def steps():
    for command in registry.offered_at("mcp"):
        if command.name in LEFT_OUT:
            continue
        line = command.examples[0].replace(" --dry-run", "")
        yield parse_line(line.replace("restore todo.txt", "restore old_notice.txt"))[0]


async def call_tool(mcp, step):
    result = await mcp.call_tool(tool_name(step.command.name), step.values)
    if result.is_error:
        raise RuntimeError(result.content[0].text)


def through_doors(root):
    """For each command, its seconds at each door."""
    session, times = Session(root), {}
    with serving(root) as address, anyio.from_thread.start_blocking_portal() as portal:
        words = ["mcp", "--workspace", str(root)]
        server = StdioServerParameters(command=str(BIN / "sayso"), args=words, env=dict(os.environ))
        with portal.wrap_async_context_manager(Client(server)) as mcp:
            for step in steps():
                options = ["--workspace", root, "--dry-run", "-f", "json"]
                processes = (shlex.split(step.line), ["ask", step.line])
                web = client(address)  # the server closes a connection that has been idle
                calls = (
                    partial(web, "/api/nlp/parse", {"input": step.line}),
                    partial(portal.call, call_tool, mcp, step),
                    partial(session.preview, [step]),
                )
                times[step.command.name] = [
                    *(
                        timed([BIN / "sayso", *line, *options], runs=1, codes=(0, 1)).seconds
                        for line in processes
                    ),
                    *map(median, calls),
                ]
    return times


def run(scratch):
    measured = []
    for files in (0, 20_000):
        build(scratch / str(files), files)
        measured.append(through_doors(scratch / str(files)))
    small, large = measured
    for name in small:
        cells = (
            f"{a * 1000:.0f} / {b * 1000:,.0f}"
            for a, b in zip(small[name], large[name], strict=True)
        )
        yield f"| `{name}` | {' | '.join(cells)} |"
