"""`git diff` on a repository of workbooks, set up as the docs say."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.design_diff.versions import as_xlsx
from tests.support import SAYSO

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
DOCS = Path(__file__).parents[2] / "docs/design-diff.md"


def prices(apple, rows=0):
    more = "".join(f"/품목{number},{number}" for number in range(rows))
    return as_xlsx({"단가": f"품목,단가/사과,{apple}{more}"})


@pytest.fixture
def git(workspace):
    own = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    own |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

    def run(*words):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *words]
        done = subprocess.run(command, cwd=workspace.root, env=own, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    run("init")
    [setup] = re.findall(r"```sh\n(git config.*?)```", DOCS.read_text("utf-8"), re.DOTALL)
    for words in map(shlex.split, setup.splitlines()):
        if words[0] == "git":
            run(*words[1:-1], shlex.join(SAYSO) + " " + words[-1])
        else:
            with open(workspace.root / words[-1], "a", encoding="utf-8") as attributes:
                print(words[1], file=attributes)
    return run


def test_git_diff_tells_the_cells_that_changed(workspace, git):
    workspace.make({"설계/단가 표.xlsx": prices(100), "-a.xlsx": prices(1), "b.xlsx": prices(2)})
    git("add", ".")
    git("commit", "-m", "first")
    workspace.make({"설계/단가 표.xlsx": prices(120), "-a.xlsx": b"PK\x03\x04 damaged"})
    (workspace.root / "b.xlsx").unlink()
    told = git("diff")
    assert "a/설계/단가 표.xlsx → b/설계/단가 표.xlsx: 1 difference." in told
    assert '단가!B2: 사과, 단가: "100" → "120"' in told
    assert "-a.xlsx: The file differs, but cannot be read" in told
    assert "b.xlsx: File removed" in told


def test_between_commits_with_a_rename(workspace, git):
    workspace.make({"a_v1.xlsx": prices(100)})
    git("add", ".")
    git("commit", "-m", "first")
    git("mv", "a_v1.xlsx", "a_v2.xlsx")
    workspace.make({"a_v2.xlsx": prices(120), "c.xlsx": prices(1, 300)})
    git("add", ".")
    git("commit", "-m", "second")
    told = git("diff", "-M20%", "HEAD~", "HEAD")
    assert 'File renamed: "a_v1.xlsx" → "a_v2.xlsx"' in told
    assert '"100" → "120"' in told
    assert "c.xlsx: File added" in told
