"""What the released version's docs told people to run still runs, on that version's samples."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import cli
from tests.test_docs import NOT_RUN, TOOLS


def released_python(released, *words):
    environment = os.environ | {"PYTHONPATH": str(released / "src")}
    return subprocess.check_output([sys.executable, "-P", *map(str, words)], env=environment)


@pytest.fixture(scope="module")
def samples(released, tmp_path_factory):
    """With its rules files, which are of the first format."""
    folder = tmp_path_factory.mktemp("samples")
    build = "import pathlib, sys, sayso.demo; sayso.demo.build(pathlib.Path(sys.argv[1]))"
    released_python(released, "-c", build, folder)
    return folder


def test_its_documented_commands_run(released, samples, tmp_path, monkeypatch):
    count = 0
    for number, page in enumerate([released / "README.md", *released.glob("docs/*.md")]):
        monkeypatch.chdir(shutil.copytree(samples, tmp_path / str(number)))
        for block in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            for line in block.replace("\\\n", "").splitlines():
                command = line.removeprefix("sayso ")
                if line.startswith(("sayso ", *TOOLS)) and not command.startswith(NOT_RUN):
                    words = shlex.split(command, comments=True)
                    ran = cli(*words[: words.index(">") if ">" in words else None])
                    assert ran.code in (0, 1), f"{page.name}: {line}\n{ran.stdout}{ran.stderr}"
                    count += 1
    assert count > 20


def test_each_of_its_commands_still_takes_each_of_its_arguments(released, workspace):
    def arguments(report):
        return {
            (command["name"], name): schema.get("enum")
            for command in report["data"]["commands"]
            for name, schema in command["arguments"]["properties"].items()
        }

    then = json.loads(released_python(released, "-m", "sayso", "describe", "-f", "json"))
    now = arguments(cli("describe", "-f", "json").report)
    assert len(arguments(then)) > 100
    for argument, choices in arguments(then).items():
        assert now[argument] is None or set(choices) <= set(now[argument]), argument
