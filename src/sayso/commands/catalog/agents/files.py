"""What an AI agent is told about sayso, derived from the registry."""

import re
import tomllib
from pathlib import Path

from sayso.commands.framework import registry

_HERE = Path(__file__).parent
_START, _END = "<!-- sayso: start -->", "<!-- sayso: end -->"


def guide() -> str:
    rows = [
        f"| {task.en} | `sayso {example}` |"
        for command in registry.offered_at("mcp")
        for task, example in zip(command.tasks, command.examples, strict=False)
    ]
    return (_HERE / "guide.md").read_text(encoding="utf-8").replace("{table}", "\n".join(rows))


def with_guide(text: str) -> str:
    """An AGENTS.md with sayso's section added or renewed, and the rest as it was."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    section = f"{_START}\n## Using sayso\n\n{guide()}{_END}".replace("\n", line_end)
    renewed, found = re.subn(
        f"{_START}.*?{_END}", lambda _: section, text, count=1, flags=re.DOTALL
    )
    return renewed if found else text + line_end * 2 * bool(text) + section + line_end


def prompt_files() -> dict[str, str]:
    """Copilot's prompt files and the skill, by their paths in a workspace."""
    jobs = tomllib.loads((_HERE / "jobs.toml").read_text(encoding="utf-8"))
    files = {
        f".github/prompts/sayso-{name}.prompt.md": f"---\ndescription: {job['description']}\n"
        f"agent: agent\n---\n\n{job['description']}, keeping to the cautions in AGENTS.md.\n\n"
        + job["steps"]
        for name, job in jobs.items()
    }
    uses = "; ".join(job["description"] for job in jobs.values())
    sections = "".join(f"\n## {job['description']}\n\n{job['steps']}" for job in jobs.values())
    skill = (
        f"---\nname: sayso\ndescription: Work on office files. {uses}.\n---\n\n{guide()}{sections}"
    )
    return files | {".github/skills/sayso/SKILL.md": skill}
