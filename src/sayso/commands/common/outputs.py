"""What the document tools share: the output folder, and files made while planning."""

import os
from functools import partial
from shutil import copyfileobj
from typing import BinaryIO, get_args

from sayso.commands.framework.context import Context
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.report import Finding, Severity

_SEVERITIES = get_args(Severity)


def output_folder(typed: str, option: str, context: Context) -> str:
    """The real path of the folder given with `option`, which need not exist yet."""
    out = context.resolve(typed, follow=True)
    if context.view.entry(out) and not context.view.is_folder(out):
        raise UsageError(
            tr(
                f"{option} takes a folder, not a file: {typed}",
                f"{option}에는 파일이 아닌 폴더를 지정합니다: {typed}",
            ),
            tr(
                f"Choose another name, such as {option} out.",
                f"{option} out처럼 다른 이름을 쓰세요.",
            ),
        )
    return out


def stage_made(context: Context, path: str, made: str, made_from: str) -> None:
    """Stage the file on disk at `made`, such as one in `view.scratch()`, as the output `path`."""
    context.stage_output(path, partial(_copy, made), os.path.getsize(made), made_from)


def _copy(path: str, file: BinaryIO) -> None:
    with open(path, "rb") as made:
        copyfileobj(made, file)


def gravest(findings: list[Finding], most: int) -> list[Finding]:
    """The first `most` (0: all), errors first."""
    return sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity))[: most or None]
