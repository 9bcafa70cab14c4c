"""What the commands that make files share: what `-o` and `-d` mean, staging, and findings."""

import os
from collections.abc import Container, Iterable
from functools import partial
from shutil import copyfileobj
from typing import BinaryIO, get_args

from sayso.commands.common.transfer import names_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.errors import Conflict, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Severity, Summary
from sayso.workspace.changes import Producer
from sayso.workspace.names import child, legal_name, split_extension
from sayso.workspace.placing import unused_path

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


def table_path(typed: str, name: str, inputs: Container[str], context: Context) -> str:
    """The file that `-o` means. Where it gives only a folder, or nothing, that is a free `name`."""
    if not typed or names_folder(typed, context):
        folder = context.resolve(typed or ".", follow=True)
        return unused_path(context.view, child(folder, legal_name(f"{name}.xlsx")))
    stem, ending = split_extension(typed)
    if not (ending[1:].isalpha() and ending.isascii()):
        typed += ".xlsx"
    elif ending.lower() not in (".xlsx", ".csv"):
        raise UsageError(
            tr("A table is saved as .xlsx or .csv.", "표는 .xlsx나 .csv로 저장합니다."),
            f"-o {stem}.xlsx",
            offers=[Offer(f"{stem}.xlsx", values={"output": f"{stem}.xlsx"})],
        )
    check_not_input(path := context.resolve(typed, follow=True), inputs, context)
    return path


def check_not_input(path: str, inputs: Container[str], context: Context) -> None:
    """An input is never written over, even if it is the command's own earlier output."""
    if (old := context.view.occupant(path)) and old.path in inputs:
        label = context.label(old.path)
        raise Conflict(
            tr(f"{label} is an input, which is never changed.", f"원본은 고치지 않습니다: {label}"),
            tr("Choose another name.", "다른 이름을 쓰세요."),
            offers=[_free_name_offer(path, context)],
        )


def stage_named(path: str, produce: Producer, size: int, context: Context) -> str:
    """Stage the file that `-o` names, and give its label."""
    try:
        context.stage_output(path, produce, size)
    except Conflict as error:
        error.offers.append(_free_name_offer(path, context))
        raise
    return context.label(path)


def _free_name_offer(path: str, context: Context) -> Offer:
    free = context.label(unused_path(context.view, path))
    return Offer(tr(f"Save it as {free}", f"다른 이름으로 저장: {free}"), values={"output": free})


def stage_made(context: Context, path: str, made: str, made_from: str) -> None:
    """Stage the file on disk at `made`, such as one in `view.scratch()`, as the output `path`."""
    context.stage_output(path, partial(_copy, made), os.path.getsize(made), made_from)


def _copy(path: str, file: BinaryIO) -> None:
    with open(path, "rb") as made:
        copyfileobj(made, file)


def gravest(findings: list[Finding], most: int) -> list[Finding]:
    """The first `most` (0: all), errors first."""
    return sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity))[: most or None]


def with_findings(result: Result, findings: Iterable[Finding], most: int) -> Result:
    """`result` lists the gravest `most` of them, and counts them all."""
    found = list(findings)
    result.findings, result.summary = gravest(found, most), Summary.of(found)
    return result
