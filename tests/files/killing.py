"""Kills a real process at each point of a plan in turn, and checks that nothing is lost.

Run as a module, it does so in a namespace that has a second filesystem.
"""

import json
import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

from tests.files.disks import contents, snapshot
from tests.support import KILL, WINDOWS, Workspace, cli

_WRITERS = (open, os.rename, os.write, os.mkdir, os.unlink, os.rmdir, os.utime, os.fsync)


def run_until(moment, fatal, *words):
    """Run sayso in a child that gets `fatal` just after its `moment`th call that writes.

    Returns whether it got that far.
    """
    if WINDOWS:  # it cannot fork
        command = [sys.executable, "-m", __name__, "--until", moment, int(fatal), *words]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        return subprocess.run([*map(str, command)], env=environment).returncode != 0
    if (child := os.fork()) == 0:
        _be_killed(moment, fatal, words)
    return os.waitpid(child, 0)[1] != 0


def _be_killed(moment, fatal, words):
    calls, writers = 0, set(map(id, _WRITERS))

    def watch(frame, event, called):
        nonlocal calls
        if event == "c_return" and id(called) in writers:
            calls += 1
            if calls == moment:
                os.kill(os.getpid(), KILL) if fatal == KILL else signal.raise_signal(fatal)

    try:
        sys.setprofile(watch)
        cli(*words)
    finally:
        os._exit(calls >= moment)


def survive_kills(workspace, words, fatal=KILL):
    """Returns how many of the kills left the plan half done."""
    start = snapshot(workspace.root)
    assert workspace.sayso(*words).code == 0
    end = contents(workspace.root)
    assert workspace.sayso("undo").code == 0
    originals = {data for data, _ in start.values()}
    halfway = 0
    for moment in count(1):
        killed = run_until(moment, fatal, "--workspace", workspace.root, *words)
        next_run = workspace.sayso("pwd")
        now = contents(workspace.root)
        assert not [name for name in now if ".sayso-" in name], (moment, now)
        assert originals & set(end.values()) <= set(now.values()), (moment, now)
        assert set(now.values()) <= originals | set(end.values()), "half a file"
        assert start.keys() & end.keys() <= now.keys() or words[0] == "rename", (moment, now)
        if now not in (end, {name: data for name, (data, _) in start.items()}):
            halfway += 1
            assert "plan.interrupted" in next_run.rules or fatal != KILL, moment
        workspace.sayso("undo")
        assert _files(snapshot(workspace.root)) == _files(start), moment
        if not killed:
            return halfway
    raise AssertionError


def _files(picture):
    """A draft that came and went changes the time of its folder, with nothing to undo."""
    return {name: data and (data, time) for name, (data, time) in picture.items()}


if __name__ == "__main__":
    if sys.argv[1] == "--until":
        _be_killed(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
    print(survive_kills(Workspace(Path(sys.argv[1])), json.loads(sys.argv[2])))
