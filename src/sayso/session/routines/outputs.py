"""An output whose name a command made up. Beside the last run's, it will get another."""

from typing import TYPE_CHECKING

from msgspec import structs

from sayso.commands.framework.context import Context
from sayso.commands.framework.rehearsal import StepOutcome
from sayso.commands.framework.step import Step, make_step, parse_line
from sayso.session.routines.job_kinds import INPUTS, inner_steps
from sayso.workspace.changes import MakeFolder, Write
from sayso.workspace.names import lineage, split_path

if TYPE_CHECKING:  # every command that runs imports this module
    from sayso.commands.catalog.routine.file import Job


class Outputs:
    """A step that names an earlier step's output means today's, and not the last run's."""

    def __init__(self) -> None:
        self._todays: dict[str, str] = {}

    def note(self, kept: str, made: str) -> None:
        self._todays[kept] = made

    def todays(self, path: str) -> str:
        old = next((one for one in lineage(path) if one in self._todays), None)
        return self._todays[old] + path[len(old) :] if old else path

    def put_into(self, job: "Job", context: Context) -> "Job":
        def renamed(name: str) -> str:
            path = context.resolve(name)
            return name if self.todays(path) == path else context.label(self.todays(path))

        def command(step: Step) -> str:
            names = {*INPUTS, "omit", *(["to"] if step.name in ("mv", "cp") else [])}
            values = {
                name: [*map(renamed, value)] if isinstance(value, list) else renamed(value)
                for name, value in step.values.items()
                if name in names and value
            }
            if inner := inner_steps(step):
                values["line"] = " && ".join(map(command, inner))
            return make_step(step.command.name, **step.values | values).line

        if not self._todays:
            return job
        commands = [command(step) for line in job.commands for step in parse_line(line)]
        return structs.replace(job, commands=commands, within=[*map(renamed, job.within)])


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
