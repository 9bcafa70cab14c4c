"""The docs say what the program does: generated pages are fresh, and examples run."""

import re
import shlex
from pathlib import Path

import pytest

from sayso.commands.framework import registry
from sayso.frontends.cli.dispatch import find_verb, verb_names
from scripts.generate_docs import pages
from tests.support import cli

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("training/*.md")])
TOOLS = ("doc2md", "fieldcheck", "design-diff", "office-replace")
DECLARED = [*registry.offered_at("cli"), *map(find_verb, verb_names())]
# These need something to have happened first.
EARLIER = {"undo": ["rm todo.txt"], "redo": ["rm todo.txt", "undo"], "trash": ["rm todo.txt"]}
EARLIER["words"] = ["words learn inbox Downloads"]
EARLIER["routine"] = ["rm todo.txt"]
# `check-cli` starts programs from the PATH, and has tests of its own. The others stay open.
NOT_RUN = ("check-cli", "serve", "demo", "mcp", "shortcut")


def run(line):
    words = shlex.split(line, comments=True)
    ran = cli(*words[: words.index(">") if ">" in words else None])
    assert ran.code in (0, 1), f"{line}\n{ran.stdout}{ran.stderr}"


def test_generated_pages_are_up_to_date():
    for path, text in pages().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/generate_docs.py"


def test_every_command_has_help_in_both_languages_and_an_example():
    for command in registry.offered_at("cli"):
        assert (
            command.summary.en.isascii() != command.summary.ko.isascii()
            or "한글" in command.summary.en
        )
        assert len(command.examples) >= max(len(command.tasks), 1), command.name


@pytest.mark.parametrize(
    "example", [line for one in DECLARED if one.name not in NOT_RUN for line in one.examples]
)
def test_declared_examples_run(demo, example):
    for line in [*EARLIER.get(example.split()[0], []), example]:
        run(line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run_and_its_links_lead_somewhere(demo, page):
    text = page.read_text(encoding="utf-8")
    for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL):
        for line in block.replace("\\\n", "").splitlines():
            command = line.removeprefix("sayso ")
            if line.startswith(("sayso ", *TOOLS)) and not command.startswith(NOT_RUN):
                run(command)
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
        assert (page.parent / target).exists(), target


def test_the_python_examples_run(demo):
    text = (ROOT / "docs/agents.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    before = demo.tree()
    exec(example, {})
    assert demo.tree().keys() - before.keys() == {
        f"out/{name}계약서.md" for name in ("공급", "유지보수", "임대차")
    }
