"""An output whose name a command made up. Beside the last run's, it will get another."""

from sayso.commands.framework.rehearsal import StepOutcome
from sayso.workspace.changes import MakeFolder, Write
from sayso.workspace.names import split_path


def own_named_output(outcomes: list[StepOutcome]) -> str:
    """The real path of the one new file or folder, unless a step spells out its name."""
    made = {
        item.destination
        for outcome in outcomes
        if outcome.step.name != "organize"  # its folders are used again
        for item in outcome.staged
        if isinstance(item.change, Write | MakeFolder)
    }
    lines = " ".join(outcome.step.line for outcome in outcomes)
    unnamed = {path for path in made if split_path(path)[1] not in lines}
    outermost = [path for path in unnamed if split_path(path)[0] not in unnamed]
    return outermost[0] if len(outermost) == 1 and "\n" not in outermost[0] else ""
