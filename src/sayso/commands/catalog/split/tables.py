"""A workbook for each value of a column, or for each sheet."""

from sayso.commands.batch.copies import stage_as
from sayso.commands.batch.destinations import Destinations
from sayso.commands.catalog.split.arguments import SplitArguments
from sayso.commands.common.outputs import output_folder, table_path
from sayso.commands.common.templates import Template
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import (
    offering_columns,
    read_files,
    rows_left_out,
    rows_meeting,
    with_table_findings,
)
from sayso.commands.tables.saving import records, stage_sheets
from sayso.contract.blocks import Column, Table
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.xlsx_writer import sheet_names, write_xlsx
from sayso.tools.tables.gathering import Wishes
from sayso.tools.tables.groups import key_column, near_twins
from sayso.tools.tables.parts import no_table
from sayso.tools.tables.remarks import lacking_columns, uncertain_cells
from sayso.tools.tables.splitting import Group, groups_of, write_sheets
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import extension_of
from sayso.workspace.names import legal_name, nfc, split_extension, split_path

_PIECES = Text("Pieces", "나눈 결과")
_COLUMNS = (Column(Text("Rows", "행 수"), "count"), Column(Text("Name", "이름"), "name"))
_MOST_CHOICES = 50  # values of a column that is offered to split by


def split_table(args: SplitArguments, entry: Entry, context: Context) -> Result:
    findings: list[Finding] = []
    scratch = context.view.scratch()
    rows: list[int | None]
    if args.by.lower() in ("sheet", "시트") and not (args.output or args.where):
        made = list(write_sheets(context.source(entry), args.sheet, scratch, findings))
        rows = [None] * len(made)
    else:
        groups = _groups(args, entry, context, findings)
        rows = [len(group.columns[0].texts) for group in groups]
        if args.output:
            out = table_path(args.output, str(_PIECES), [entry.path], context)
            return with_table_findings(
                _as_sheets(groups, out, context), findings, args.max_findings
            )
        writing = enumerate(track(groups, tr("Writing", "쓰는 중"), len(groups)))
        made = [(group.name, _written(group, f"{scratch}.{at}")) for at, group in writing]
    if not made:
        raise no_table()
    destinations, stem = Destinations(context), nfc(split_extension(entry.name)[0])
    if args.out_dir:
        folder = output_folder(args.out_dir, "-d", context)
    else:
        folder = destinations.new_folder(split_path(entry.path)[0], legal_name(stem))
    names = [Template("{name}_{value}").name({"name": stem[:40], "value": v}) for v, _ in made]
    labels = [
        stage_as(f"{name}.xlsx", path, folder, entry, destinations, context, findings)
        for name, (_, path) in zip(names, made, strict=True)
    ]
    pieces = zip(made, labels, rows, strict=True)
    result = Result(
        blocks=[Table(_PIECES, _COLUMNS, list(zip(rows, labels, strict=True)))],
        done=tr(
            f"Made {counted(len(made), 'workbook')} in {context.label(folder)}.",
            f"파일 {len(made):,}개로 나눴습니다: {context.label(folder)}",
        ),
        data={"pieces": [{"value": v, "output": file, "rows": n} for (v, _), file, n in pieces]},
        subjects=[folder],
    )
    return with_table_findings(result, findings, args.max_findings)


def _groups(
    args: SplitArguments, entry: Entry, context: Context, findings: list[Finding]
) -> list[Group]:
    wishes = Wishes(args.sheet, columns=[args.by], decimal=DECIMAL_MARKS[args.decimal])
    stack, _, found, _ = read_files([entry], wishes, context)
    if not args.by:
        counts = {name: stack.written(name).texts.n_unique() for name in stack.names}
        repeating = [n for n in stack.names if 1 < counts[n] < min(stack.height, _MOST_CHOICES)]
        choices = sorted(repeating, key=counts.__getitem__)[:5]
        choices += [] if stack.parts[0].table.separator else ["sheet"]
        raise UsageError(
            tr("Say what to split it by.", "무엇을 기준으로 나눌지 지정하세요."),
            f"--by {listed(choices or stack.names)}",
            offers=[
                Offer(tr(f"By {by}", f"{by.replace('sheet', '시트')}별로"), values={"by": by})
                for by in choices
            ],
        )
    with offering_columns("by", args.by):
        key = key_column(stack, args.by)
    rows = rows_meeting(stack, args.where, found)
    more = [*near_twins([key.take(rows)]), *uncertain_cells(stack, stack.names, rows)]
    more += lacking_columns(stack, {key.name} & stack.places.keys())
    findings += [*found, *(finding for finding in more if finding not in found)]
    if args.where:
        left_out = rows_left_out(nfc(entry.name), stack.height - len(rows), stack.height)
        findings.append(Finding("table.filtered", "info", left_out))
    return groups_of(stack, key, rows)


def _written(group: Group, path: str) -> str:
    with open(path, "wb") as out:
        write_xlsx({sheet_names([group.name])[0]: records(group.columns)}, out)
    return path


def _as_sheets(groups: list[Group], out: str, context: Context) -> Result:
    if extension_of(out) == "csv":
        raise UsageError(
            tr("A CSV file has no sheets.", "CSV 파일에는 시트가 없습니다."),
            tr("End the name in .xlsx.", "이름을 .xlsx로 끝내세요."),
        )
    if not groups:
        raise no_table()
    names = sheet_names(group.name for group in groups)
    sheets = {name: records(group.columns) for name, group in zip(names, groups, strict=True)}
    label = stage_sheets(out, sheets, context)
    rows = [(len(sheet.columns[0].texts) - 1, name) for name, sheet in sheets.items()]
    return Result(
        blocks=[Table(_PIECES, _COLUMNS, rows)],
        done=tr(
            f"Made {counted(len(rows), 'sheet')} in {label}.",
            f"시트 {len(rows):,}개로 나눴습니다: {label}",
        ),
        data={"pieces": [{"value": name, "output": label, "rows": n} for n, name in rows]},
        subjects=[out],
    )
