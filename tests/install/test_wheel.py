"""The built wheel, unpacked outside the checkout, has all that sayso needs."""

import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts}


def test_it_holds_the_whole_package_and_nothing_else(site):
    needed = {path for path in files_in(ROOT / "src/sayso") if path.name != "sentences.txt"}
    assert files_in(site / "sayso") == needed
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"sayso"}


@pytest.mark.parametrize(
    ("program", "words", "code", "said"),
    [
        ("sayso", ["ask", "test 폴더 만들어줘", "--yes"], 0, "mkdir test"),
        ("doc2md", ["Contracts", "-d", "out"], 0, "공급계약서.md"),
        ("fieldcheck", ["validate", "Expenses/경비내역.xlsx"], 1, "3월!H7"),
        ("design-diff", ["Specs/if_v1.xlsx", "Specs/if_v2.xlsx", "--type", "if"], 0, "→"),
        ("office-replace", ["Contracts", "--from", "한빛전자", "--to", "새롬"], 0, "새롬"),
    ],
)
def test_each_program_runs_from_it(site, demo, program, words, code, said):
    [installed] = distributions(path=[str(site)])
    entry = installed.entry_points[program]
    script = (
        f"import {entry.module} as module; assert module.__file__.startswith({str(site)!r});"
        f"module.{entry.attr}()"
    )
    done = subprocess.run(
        [sys.executable, "-P", "-c", script, *words],
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == code, done.stderr
    assert said in done.stdout
