"""A template filled in for each file. One with a fact in doubt is named, and left alone."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from sayso.commands.common.templates import Template, Unfit
from sayso.commands.facts import reporting
from sayso.commands.facts.files import FileFacts, facts_of
from sayso.commands.facts.roster import Roster
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import split_extension


class Named(NamedTuple):
    names: dict[Entry, list[str]]  # legal ones, parted at each `/` of the template
    report: Result  # the values with their sources, and what was left alone

    def added_to(self, result: Result) -> Result:
        """The report on the facts, with what `result` says was done."""
        report = self.report
        output = result.output if self.names else report.output
        return structs.replace(report, output=output, done=result.done, subjects=result.subjects)


def chosen_facts(
    entries: Sequence[Entry], names: Sequence[str], table: str, key: str, context: Context
) -> list[FileFacts]:
    """`table` and `key` are the options that name a roster."""
    if key and not table:
        raise UsageError(
            tr("Say which table has that column.", "그 열이 있는 표를 지정하세요."),
            tr("Add --table FILE.", "--table 파일을 붙이세요."),
        )
    entries = [entry for entry in entries if not is_owner_file(entry.name)]
    if not table:
        return facts_of(entries, names, context)
    roster, own = Roster(table, [key, *names], context), context.resolve(table, follow=True)
    entries = [entry for entry in entries if entry.path != own]
    roster.use_key(key, [split_extension(entry.name)[0] for entry in entries])
    return facts_of(entries, names, context, roster)


def named(
    files: list[FileFacts], template: Template, option: str, context: Context, start: int = 1
) -> Named:
    """`option` is the argument that holds the template. `n` counts only the files that go on."""
    names: dict[Entry, list[str]] = {}
    findings: list[Finding] = []
    for file in files:
        findings += reporting.findings_of(file, context)
        if all(len(facts) == 1 for facts in file.facts.values()):
            values = {name: facts[0].value for name, facts in file.facts.items()}
            try:
                names[file.entry] = template.folders(values | {"n": start + len(names)})
            except Unfit as unfit:
                path = context.label(file.entry.path)
                findings.append(Finding("fact.missing", "warning", str(unfit), path, unfit.name))
    filled = [file for file in files if file.entry in names]
    offers = reporting.choices(files, lambda old, new: {option: template.swapped(old, new)})
    nothing = tr(
        "No file has one value for each fact, so nothing changes.",
        f"값이 하나로 정해지는 파일이 없어 {len(files):,}개 모두 그대로 둡니다.",
    )
    which = tr("Several labels fit. Which do you mean?", "맞는 항목이 여럿입니다. 어느 것인가요?")
    report = Result(
        blocks=reporting.sources_table(filled),
        output=which if offers else nothing,
        data={"facts": reporting.records(filled, context)},
        findings=findings,
        offers=offers,
    )
    return Named(names, report)
