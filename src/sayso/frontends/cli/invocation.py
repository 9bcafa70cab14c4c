"""The options that every command takes, and what a run of the command line hands back."""

import os
from collections.abc import Callable
from typing import Annotated

from msgspec import Struct

from sayso.commands.framework.declaration import Args, Arguments, Declaration, arg
from sayso.commands.framework.doors import Door
from sayso.contract.errors import UsageError
from sayso.contract.language import Language, tr
from sayso.contract.log import Level
from sayso.contract.render import Format
from sayso.contract.report import ExitCode, Report
from sayso.planning.reading import PlannerChoice
from sayso.session import Plan, Session


class Options(Arguments, kw_only=True):
    format: Annotated[Format, arg("Only json is stable", "출력 형식. json만 고정", "-f")] = "text"
    dry_run: Annotated[bool, arg("Show what would change", "바꾸지 않고 미리 보기")] = False
    workspace: Annotated[
        str, arg("Confine to this folder, as /", "이 폴더를 /로 삼아 그 안에서만", narrows=True)
    ] = ""
    cwd: Annotated[str, arg("The current folder", "현재 폴더", narrows=True)] = ""
    lang: Annotated[Language | None, arg("The language of messages", "메시지 언어")] = None
    planner: Annotated[PlannerChoice | None, arg("Who reads requests", "요청을 해석할 플래너")] = (
        None
    )
    log_level: Annotated[Level | None, arg("Also log to stderr", "로그를 stderr에도 출력")] = None
    help: Annotated[bool, arg("Explain the command", "도움말", "-h")] = False
    version: Annotated[bool, arg("Show the version", "버전")] = False

    def session(self, door: Door = "cli") -> Session:
        """Confined, to the current folder unless another is given."""
        return Session(self.workspace or os.curdir, cwd=self.cwd, door=door, planner=self.planner)

    def open_session(self) -> Session:
        """Confined only if a workspace is given, as exact commands are."""
        return Session(self.workspace or None, cwd=self.cwd)


class Answer(Struct):
    """`raw` is printed in place of the report. With neither, nothing is."""

    report: Report | None = None
    code: int = ExitCode.OK
    raw: str | None = None
    plan: Plan | None = None


class Verb(Declaration[Args], kw_only=True):
    """A way to start sayso that is not a command on files: `VERB` in a module of `verbs`."""

    run: Callable[[Args, Options], Answer]


def no_dry_run(verb: str) -> UsageError:
    return UsageError(
        tr(f"`{verb}` has no dry run.", f"`{verb}`에는 --dry-run이 없습니다."),
        tr("Leave out --dry-run to run it.", "실행하려면 --dry-run을 빼세요."),
    )
