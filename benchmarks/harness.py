"""Times whole processes side by side. Each `time_*.py` has `run(scratch)`, which yields rows."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BIN = Path(sys.executable).parent
# Peers live in an environment of their own, as sayso depends on none of them.
PEERS = Path(os.environ.get("SAYSO_PEERS", Path(__file__).parent / ".peers")) / "bin"


@dataclass
class Timing:
    seconds: float
    megabytes: float = 0
    cpu: float = 0  # seconds, of all its processes


@dataclass
class Row:
    job: str
    ours: Timing
    peer: str = ""
    theirs: Timing | None = None

    def __str__(self) -> str:
        cells = [self.job, _cell(self.ours), self.peer, _cell(self.theirs), ""]
        if self.theirs:
            ratio = self.theirs.seconds / self.ours.seconds
            cells[-1] = f"{ratio:.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x its time"
        return f"| {' | '.join(cells)} |"


def _cell(timing: Timing | None) -> str:
    if timing is None:
        return ""
    digits = 1 if timing.seconds < 0.1 else 0
    memory = f", {timing.megabytes:.0f} MB" if timing.megabytes else ""
    cpu = f" (CPU {timing.cpu * 1000:,.0f} ms)" if timing.cpu else ""
    return f"{timing.seconds * 1000:,.{digits}f} ms{cpu}{memory}"


def seconds(work: Callable[[], object]) -> float:
    """The time of one call in this process."""
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def timed(
    command: Sequence[object],
    *,
    runs: int = 3,
    before: Callable[[], object] = lambda: None,
    cwd: Path | None = None,
    codes: Sequence[int] = (0,),
) -> Timing:
    """The median time of `runs`, and the largest process's peak memory. `before` is untimed."""
    words = [str(word) for word in command]
    times = []
    for _ in range(runs):
        before()
        started = time.perf_counter()
        # Into a pipe, as GNU grep stops early when it writes to /dev/null. GNU time starts the
        # process, as a child of this one would count this one's memory as its own.
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *words], cwd=cwd, capture_output=True)
        times.append(time.perf_counter() - started)
        if done.returncode not in codes:
            raise RuntimeError(f"{words} exited {done.returncode}: {done.stderr[-500:]!r}")
    return Timing(statistics.median(times), int(done.stderr.split()[-1]) / 1024)


def alternating(*commands: Sequence[object], runs: int = 3, **options: Any) -> list[Timing]:
    """As `timed`, with CPU time. The commands take turns, so that other load falls on all alike."""

    def once(command: Sequence[object]) -> tuple[float, float, float]:
        used = sum(os.times()[2:4])
        timing = timed(command, runs=1, **options)
        return timing.seconds, timing.megabytes, sum(os.times()[2:4]) - used

    rounds = [[once(command) for command in commands] for _ in range(runs)]
    each = zip(*rounds, strict=True)
    return [Timing(*map(statistics.median, zip(*times, strict=True))) for times in each]
