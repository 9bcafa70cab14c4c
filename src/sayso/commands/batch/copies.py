"""Stages what an engine `Made` of each input, under the input's name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sayso.commands.batch.destinations import Destinations, numbered_names
from sayso.commands.batch.running import Failures
from sayso.commands.framework.context import Context
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.tools.made import Made, MadeFile
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, legal_name, nfc, split_extension


class Copy(NamedTuple):
    original: Entry
    output: str  # its label
    file: MadeFile


def stage_copies(
    batch: Iterable[tuple[Entry, Made, str]], context: Context, suffix: str = ""
) -> tuple[list[Copy], list[Finding]]:
    """Takes each input, what was made of it, and its folder. No error stops another file."""
    destinations, failures = Destinations(context), Failures()
    copies: list[Copy] = []
    findings: list[Finding] = []
    for entry, made, folder in batch:
        with failures.of(context.source(entry)):
            if made.error:
                raise made.error
            findings += made.findings
            for file in made.files:
                name = legal_name(nfc(split_extension(entry.name)[0]) + suffix + file.ending)
                output = stage_as(name, file.path, folder, entry, destinations, context, findings)
                copies.append(Copy(entry, output, file))
    return copies, failures.findings(made=len(copies)) + findings


def stage_as(
    name: str,
    made: str,
    folder: str,
    original: Entry,
    destinations: Destinations,
    context: Context,
    findings: list[Finding],
) -> str:
    """A name that any other file has gets a number, and a finding. Gives the output's label."""

    def free_names() -> Iterator[str]:
        for option in numbered_names(name):
            old = context.view.occupant(path := child(folder, option))
            if not old or (not old.write and destinations.original_of(path) == original.path):
                yield option

    path = destinations.first_free(folder, free_names(), original.path)
    output = destinations.stage(path, made, original.path)
    findings += _numbering(name, output)
    return output


def _numbering(name: str, output: str) -> list[Finding]:
    if output.rpartition("/")[2] == name:
        return []
    message = tr(
        f"There is another {name}, so this one is {output}.",
        f"같은 이름의 다른 파일이 있어 다음 이름으로 저장합니다: {output}",
    )
    return [Finding("output.renamed", "info", message, output, actual=output)]


def unless_failed(done: str, findings: Sequence[Finding]) -> str:
    if not (failed := sum(finding.severity == "error" for finding in findings)):
        return done
    return tr(
        f"Not finished: {failed:,} failed. {done}",
        f"다 끝내지 못했습니다. 실패 {failed:,}개. {done}",
    )
