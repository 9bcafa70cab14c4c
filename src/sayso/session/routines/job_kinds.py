"""The kinds of commands and arguments that a routine tells apart."""

from collections.abc import Sequence

from sayso.commands.framework.step import Step, parse_line

SOURCES = ("paths", "path")  # the arguments that name the files that a step works on
INPUTS = (*SOURCES, "files", "data", "form", "table", "first", "second")  # and all that it reads

# A look around is kept only for a later step that takes its results.
LOOKS = frozenset({"ls", "tree", "cat", "cd", "pwd", "open", "date"})
# These are about sayso itself, and are no part of a job.
NO_JOBS = frozenset(
    {
        "routine",
        "undo",
        "redo",
        "history",
        "help",
        "log",
        "words",
        "clear",
        "uname",
        "trash",
        "agents",
    }
)


def inner_steps(step: Step) -> list[Step]:
    """The command whose result `save` writes, unless that is still a gap."""
    line = step.values.get("line", "")
    return parse_line(line) if line and not line.startswith("{") else []


def runs_a_routine(steps: Sequence[Step]) -> bool:
    return len(steps) == 1 and steps[0].command.name == "routine run"
