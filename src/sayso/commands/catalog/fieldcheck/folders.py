"""`fieldcheck validate` on a folder: each file by its own rules, and one summary."""

from collections import Counter

from sayso.commands.batch.inputs import choose, inputs_of, skipped
from sayso.commands.catalog.fieldcheck.arguments import ValidateArguments
from sayso.commands.catalog.fieldcheck.checking import check_file
from sayso.commands.common.outputs import gravest
from sayso.commands.common.table_files import is_table_file, refuse_options
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.ranks import natural_order
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.errors import Cancelled, SaysoError
from sayso.contract.language import Text, counted, tr
from sayso.contract.report import Summary
from sayso.documents.choices import listed
from sayso.tools.fieldcheck.coverage import verdict
from sayso.workspace.entry import Entry

_COLUMNS = (
    Column(Text("Rows", "행 수"), "count"),
    Column(Text("Errors", "오류"), "count"),
    Column(Text("Warnings", "경고"), "count"),
    Column(Text("Rules", "규칙")),
    Column(Text("File", "파일"), "name"),
)
_KEYS = ("records", "errors", "warnings", "rules_file", "file")


def check_folder(folder: Entry, args: ValidateArguments, context: Context) -> Result:
    refuse_options(args, ["annotate"], tr("one file", "파일 하나"))
    if args.rules:
        context.existing(args.rules)
    selection = Selection(paths=[args.data], recursive=args.recursive)
    inputs = inputs_of(
        choose(selection, context),
        selection,
        context,
        ignores=lambda entry: entry.name.lower().endswith((".yaml", ".yml")),
        takes=lambda entry: is_table_file(entry.name),
    )
    for finding in inputs.not_entered:  # whose advice names the options of a selection
        finding.suggestion = "--recursive" if finding.severity == "warning" else ""
    findings = [*inputs.unread, *inputs.not_entered, *skipped(inputs.others)]
    summary, counts = Summary.of(findings), Counter[str]()
    rows, unchecked = [], []
    for entry in sorted(inputs.files, key=lambda entry: natural_order(entry.path)):
        label, result = context.label(entry.path), _checked(entry, args, context)
        for finding in result.findings:
            if not finding.location.startswith(label):
                finding.location = f"{label}: {finding.location}".removesuffix(": ")
        own = result.summary or Summary.of(result.findings)
        findings, summary = findings + result.findings, summary + own
        counts.update(result.data.get("counts", {}))
        unchecked += [f"{label} ({name})" for name in result.meta.get("unchecked_tables", ())]
        rules = result.meta.get("rules_file", "-")
        rows.append((result.meta.get("records"), own.error, own.warning, rules, label))
    records, said = sum(row[0] or 0 for row in rows), verdict(summary)
    lines = [
        tr(
            f"Checked {counted(records, 'row')} in {counted(len(rows), 'file')}; {said}.",
            f"파일 {len(rows):,}개의 {records:,}행 검사, {said}",
        )
    ]
    if not all(row[3] for row in rows):
        lines.append(
            tr(
                "A file with no rules of its own was checked by what most of its rows obey.",
                "정해 둔 규칙이 없는 파일은 대부분의 행이 지키는 것을 규칙으로 삼았습니다.",
            )
        )
    if unchecked:
        lines.append(tr("Tables not checked: ", "검사하지 않은 표: ") + listed(unchecked))
    shown = [(*row[:3], row[3] or tr("drafted", "자동"), row[4]) for row in rows]
    table = Table(Text("Files", "파일별 결과"), _COLUMNS, shown)
    return Result(
        blocks=[table.headed(), *map(Message, lines)],
        data={"counts": dict(counts), "files": [dict(zip(_KEYS, r, strict=True)) for r in rows]},
        findings=gravest(findings, args.max_findings),
        summary=summary,
        fail_on=None if args.fail_on == "never" else args.fail_on,
        title=folder.name,
        meta={"records": records, "files": len(rows)},
        subjects=[entry.path for entry in inputs.files],
        offers=[offer for offer in inputs.offers if "recursive" in offer.values],
    )


def _checked(entry: Entry, args: ValidateArguments, context: Context) -> Result:
    """A file that cannot be checked is an error of its own, and the rest go on."""
    try:
        return check_file(entry, args, context)
    except Cancelled:
        raise
    except SaysoError as error:
        return Result(findings=error.findings())
