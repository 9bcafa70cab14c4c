"""`fill`: from its arguments to a staged copy of the form for each row."""

import os
import re

from sayso.commands.batch.copies import stage_as, unless_failed
from sayso.commands.batch.destinations import Destinations
from sayso.commands.catalog.fill.arguments import FillArguments
from sayso.commands.catalog.fill.text_form import EXTENSIONS, TextForm
from sayso.commands.catalog.fill.values import Values, field_of, gap_text
from sayso.commands.common.outputs import output_folder
from sayso.commands.common.pdf_copies import pdfs_of
from sayso.commands.common.templates import Field, Template
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import offering_columns, read_files, with_table_findings
from sayso.contract.blocks import Column, Message, Table
from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.fill.form import Form, Value
from sayso.tools.tables.gathering import Wishes
from sayso.tools.tables.remarks import uncertain_cells, unreadable_cells
from sayso.workspace.entry import Entry
from sayso.workspace.kinds import extension_of
from sayso.workspace.names import legal_name, nfc, split_extension, split_path

MAX_COPIES = 20_000


def fill(args: FillArguments, context: Context) -> Result:
    entry = context.existing(args.form, follow=True)
    if extension_of(entry.name) in EXTENSIONS:
        return _fill(TextForm(context.source(entry)), entry, args, context)
    form = Form(context.source(entry))
    with form.package:
        return _fill(form, entry, args, context)


def _fill(form: Form | TextForm, entry: Entry, args: FillArguments, context: Context) -> Result:
    if not form.marks:
        raise InputError(
            tr("The form has no mark to fill in.", "양식에 채울 표시가 없습니다."),
            tr(
                "Write a column's name in double braces where its value goes: {{Name}}",
                "값이 들어갈 자리에 열 이름을 {{성명}}처럼 적으세요.",
            ),
            location=args.form,
            rule_id="fill.no_marks",
        )
    stem, ending = split_extension(nfc(entry.name))
    pattern = re.sub(rf"(?i)(?:\.pdf|{re.escape(ending)})$", "", args.to)
    as_pdf = args.pdf or args.to.lower().endswith(".pdf")
    values, template, findings = _checked(form, pattern, stem, args, context)
    filled, names = values.of_marks(form.marks), values.names(template)
    made = _write(form, filled, ending, context)
    if as_pdf:
        labels = [f"{name[-1]}{ending}" for name in names]
        made, ending = _as_pdfs(list(map(Source, made, labels)), context, findings), ".pdf"
    destinations = Destinations(context)
    if args.out_dir:
        folder = output_folder(args.out_dir, "-d", context)
    else:
        folder = destinations.new_folder(split_path(entry.path)[0], legal_name(stem))
    outputs = [
        stage_as(
            name + ending,
            path,
            os.path.join(folder, *inner),
            entry,
            destinations,
            context,
            findings,
        )
        for (*inner, name), path in zip(names, made, strict=True)
        if path
    ]
    count, label = len(outputs), context.label(folder)
    done = tr(
        f"Made {counted(count, 'copy', 'copies')} in {label}.",
        f"{count:,}부를 만들었습니다: {label}",
    )
    result = Result(
        blocks=[Message(tr("The first copy gets:", "첫 부에 들어가는 값:")), _sample(filled[0])],
        done=unless_failed(done, findings),
        data={"copies": outputs, "marks": form.marks},
        subjects=[folder],
    )
    return with_table_findings(result, findings, args.max_findings)


def _checked(
    form: Form | TextForm, pattern: str, stem: str, args: FillArguments, context: Context
) -> tuple[Values, Template, list[Finding]]:
    names = list(dict.fromkeys(field_of(mark).name for mark in form.marks))
    table = context.existing(args.table, follow=True)
    columns = [*names, *(pair.rpartition("=")[2] for pair in args.same)]
    wishes = Wishes(args.sheet, columns=columns, decimal=DECIMAL_MARKS[args.decimal])
    stack, _, findings, _ = read_files([table], wishes, context)
    with offering_columns("where", args.where):
        rows, tested = stack.meeting(args.where)
    findings += [*form.findings, *unreadable_cells(stack, tested)]
    values = Values(stack, rows, args, stem)
    values.check_set([*names, *(Template(pattern).names if pattern else ())])
    values.find(names, args.form)
    template = Template(pattern or values.default_name())
    values.find(template.names, "--to")
    gaps = list(values.gaps())
    if args.on_empty == "skip":
        values.rows = rows.filter(~rows.is_in([row for row, _, _ in gaps]))
    else:
        values.refuse([gap for gap in gaps if gap[2] or args.on_empty == "stop"])
    skipped = tr(" No copy was made for this row.", " 이 행은 만들지 않았습니다.")
    for row, name, text in gaps:
        message = gap_text(name, text) + (skipped if args.on_empty == "skip" else "")
        findings.append(Finding("fill.empty", "warning", message, stack.location(row, name), name))
    if not 0 < len(values.rows) <= MAX_COPIES:
        raise UsageError(
            tr(
                f"There are {len(values.rows):,} rows to fill in. It takes 1 to {MAX_COPIES:,}.",
                f"채울 행이 {len(values.rows):,}개입니다 (1~{MAX_COPIES:,}개만 됩니다).",
            ),
            tr("Check the table, and any condition.", "표와 조건을 확인하세요."),
            location=args.table,
            rule_id="fill.rows",
        )
    fields = [*map(field_of, form.marks), *(p for p in template.parts if isinstance(p, Field))]
    values.check_formats(fields)
    # Elsewhere a value goes in as it was typed, so it does not matter what its dots mean.
    has_cells = isinstance(form, Form) and form.format == "xlsx"
    read = {values.columns.get(field.name) for field in fields if field.format or has_cells}
    numbers = [name for name in stack.names if name in read and name not in tested]
    findings += uncertain_cells(stack, numbers, values.rows)
    return values, template, findings


def _write(
    form: Form | TextForm, rows: list[dict[str, Value]], ending: str, context: Context
) -> list[str]:
    if isinstance(form, Form):
        form.expect({value.form for row in rows for value in row.values() if value.form})
    start = context.view.scratch()
    paths = [f"{start}-{number}{ending}" for number in range(len(rows))]
    for row, path in zip(track(rows, tr("Filling", "채우는 중"), len(rows)), paths, strict=True):
        with open(path, "wb") as out:
            form.write(row, out)
    return paths


def _as_pdfs(copies: list[Source], context: Context, findings: list[Finding]) -> list[str]:
    """No path for a copy that could not be made a PDF."""
    made = pdfs_of(copies, context)
    errors = [one.error for one in made if one.error]
    if len(errors) == len(made):
        errors[0].offers = []  # which are for `convert`
        raise errors[0]
    findings += [error.finding() for error in errors]
    findings += [finding for one in made for finding in one.findings]
    return ["" if one.error else one.files[0].path for one in made]


def _sample(row: dict[str, Value]) -> Table:
    columns = [Column(Text("Mark", "표시")), Column(Text("Value", "값"), "name")]
    rows = [(mark, " ".join(value.shown.split())) for mark, value in row.items()]
    return Table(Text("The first copy", "첫 부"), columns, rows)
