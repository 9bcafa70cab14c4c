"""What every command pays before it does anything."""

import sys

from benchmarks.harness import BIN, Row, timed


def run(scratch):
    python = timed([sys.executable, "-c", "pass"], runs=31)
    timed(
        [BIN / "sayso", "mkdir", "used"], runs=1, cwd=scratch
    )  # a journal exists, as it soon does
    ours = timed([BIN / "sayso", "pwd", "-f", "json"], runs=31, cwd=scratch)
    yield Row("`sayso pwd -f json`", ours, "`python -c pass`", python)
