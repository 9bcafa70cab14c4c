import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Annotated, Any

from sayso.commands.batch.inputs import choose_or_here, not_entered
from sayso.commands.catalog.inventory.sums import ColumnSums, column_sums
from sayso.commands.common.outputs import stage_named, table_path
from sayso.commands.common.templates import in_words as fact_in_words
from sayso.commands.facts import reporting
from sayso.commands.facts.files import OWN, FileFacts
from sayso.commands.facts.naming import chosen_facts
from sayso.commands.facts.roster import KeyOption, TableOption
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Command, Result, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.ranks import natural_order
from sayso.commands.selection.wording import in_words
from sayso.contract.blocks import Block, Cell, Column, Dated, Message, Table
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.report import Finding
from sayso.contract.screen import printable
from sayso.documents.facts.model import Value, printed
from sayso.workspace.names import nfc

_TITLE = Text("Inventory", "목록")
_SOURCES = Text("Sources", "출처")
_YEAR_NAME = re.compile(r"(?i)[연년]도$|년$|^연$|year$|^fy$")
_YEARS = range(1000, 3000)

Rows = Sequence[Sequence[Value | None]]


class InventoryArguments(Selection, kw_only=True):
    columns: Annotated[
        str, arg("The facts to list, with commas between", "뽑을 항목 (쉼표로 구분)")
    ] = "name,ext,size,modified"
    output: Annotated[str, arg("Save it as .xlsx or .csv", "저장할 .xlsx나 .csv 파일", "-o")] = ""
    table: TableOption = ""
    key: KeyOption = ""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, nfc(self.columns).split(",")))))


def run(args: InventoryArguments, context: Context) -> Result:
    names = args.names
    roster = [context.resolve(args.table, follow=True)] if args.table else []
    out = args.output and table_path(args.output, str(_TITLE), roster, context)
    if not names:
        raise UsageError(tr("Say what to list.", "뽑을 항목을 지정하세요."), "--columns name,size")
    chosen = choose_or_here(args, context)
    passed_by, wider = not_entered(chosen, args, context)
    entries = [entry for entry in chosen.entries if entry.path != out]
    if not (args.newest or args.oldest or args.largest or args.smallest):
        entries.sort(key=lambda entry: natural_order(entry.path))
    files = chosen_facts(entries, names, args.table, args.key, context)
    rows = [_row(file, number) for number, file in enumerate(files, 1)]
    titles, mixed = _with_currencies(names, rows, files)
    sums = list(column_sums(files, names))

    def instead(old: str, new: str) -> dict[str, Any]:
        return {"columns": ",".join(new if name == old else name for name in names)}

    result = Result(
        blocks=[
            _table(titles, rows),
            *_labels_used(files, names),
            *(Message(str(one)) for one in sums),
        ],
        data={
            "rows": [dict(zip(titles, map(_json, row), strict=True)) for row in rows],
            "facts": reporting.records(files, context),
            "sums": _sum_records(sums),
        },
        findings=[
            *passed_by,
            *mixed,
            *(f for file in files for f in reporting.findings_of(file, context)),
        ],
        offers=[*reporting.choices(files, instead, lasting=True), *wider],
        subjects=[out] if out else [file.entry.path for file in files],
    )
    if out:
        is_csv = out.lower().endswith(".csv")
        data = _csv(titles, rows) if is_csv else _workbook(titles, rows, files, context)
        label = stage_named(out, lambda file: file.write(data), len(data), context)
        result.done = tr(
            f"Listed {counted(len(rows), 'file')} in {label}.",
            f"파일 {len(rows):,}개의 목록을 저장했습니다: {label}",
        )
    return result


def _row(file: FileFacts, number: int) -> list[Value | None]:
    """A fact that is unknown or ambiguous is blank."""
    return [
        number if name == "n" else facts[0].value if len(facts) == 1 else None
        for name, facts in file.facts.items()
    ]


def _with_currencies(
    names: list[str], rows: list[list[Value | None]], files: list[FileFacts]
) -> tuple[list[str], list[Finding]]:
    """Amounts in several currencies get a column of those beside them, in `rows` too."""
    titles, findings = [*names], []
    for name in names:
        each = [
            file.facts[name][0].currency if len(file.facts[name]) == 1 else "" for file in files
        ]
        if len(known := dict.fromkeys(filter(None, each))) < 2:
            continue
        title, at = tr(f"{name} currency", f"{name} 통화"), titles.index(name) + 1
        titles.insert(at, title)
        for row, currency in zip(rows, each, strict=True):
            row.insert(at, currency or None)
        message = tr(
            f"{name} has amounts in several currencies: {', '.join(known)}. See {title}.",
            f"{name} 값의 통화가 여럿입니다: {', '.join(known)}. {title} 열을 보세요.",
        )
        findings.append(Finding("column.mixed_units", "warning", message, field=name))
    return titles, findings


def _json(value: Value | None) -> object:
    if isinstance(value, Decimal):
        return float(value)
    return printed(value) if isinstance(value, date) else value


def _sum_records(columns: list[ColumnSums]) -> list[dict[str, object]]:
    return [
        {
            "column": column.name,
            "currency": one.currency,
            "sum": _json(one.amount),
            "files": one.files,
            "missing": column.missing,
            "ambiguous": column.ambiguous,
        }
        for column in columns
        for one in column.sums
    ]


def _table(names: list[str], rows: Rows) -> Table:
    cells = [list(map(_cell, names, row)) for row in rows]
    columns = []
    for at, name in enumerate(names):
        title = Text(fact_in_words(name), fact_in_words(name))
        is_number = any(isinstance(row[at], int | Decimal) for row in cells)
        columns.append(
            Column(title, "size" if name == "size" else "count" if is_number else "text")
        )
    return Table(_TITLE, columns, cells).headed()


def _cell(name: str, value: Value | None) -> Cell:
    """A number is shown with separators, so a year goes as text."""
    if isinstance(value, int) and value in _YEARS and _YEAR_NAME.search(name):
        return str(value)
    return Dated.of(value, printed(value)) if isinstance(value, date) else value


def _labels_used(files: list[FileFacts], names: list[str]) -> list[Block]:
    """For a word that is not itself the label."""
    said: list[Block] = []
    for name in names:
        found = (file.facts[name] for file in files)
        labels = dict.fromkeys(facts[0].label for facts in found if len(facts) == 1)
        if labels.keys() - {"", name}:
            used = ", ".join(labels)
            said.append(
                Message(
                    tr(f"{name} was read from: {used}", f"{name}: {used} 항목에서 읽었습니다."),
                    quiet=True,
                )
            )
    return said


def _csv(names: list[str], rows: Rows) -> bytes:
    from sayso.contract.render_tables import Grid, csv_text

    texts = [["" if value is None else printable(printed(value)) for value in row] for row in rows]
    return csv_text(Grid(str(_TITLE), [*map(fact_in_words, names)], texts)).encode()


def _workbook(names: list[str], rows: Rows, files: list[FileFacts], context: Context) -> bytes:
    """A workbook is passed on, so its second sheet says where each value is from, or why not."""
    from sayso.documents.xlsx_writer import xlsx_bytes

    sources: list[Sequence[Value | None]] = []
    for file in files:
        notes = {finding.field: finding.message for finding in reporting.findings_of(file, context)}
        for name, facts in file.facts.items():
            if note := notes.get(name) or (name not in OWN and reporting.source_of(facts[0])):
                if len(facts) == 1 and facts[0].currency:
                    note += f" ({facts[0].currency})"
                sources.append([context.label(file.entry.path), fact_in_words(name), note])
    sheets = {str(_TITLE): [[*map(fact_in_words, names)], *rows]}
    if sources:
        sheets[str(_SOURCES)] = [
            tr("File,Fact,Read from", "파일,항목,읽은 곳").split(","),
            *sources,
        ]
    return xlsx_bytes(
        {
            title: [[printable(v) if isinstance(v, str) else v for v in row] for row in sheet]
            for title, sheet in sheets.items()
        },
        headed=True,
    )


def explain(args: InventoryArguments) -> str:
    what, facts = in_words(args, inside=True), ", ".join(map(fact_in_words, args.names))
    saved = tr(f", in {args.output}", f" → {args.output}") if args.output else ""
    return tr(f"Lists {facts} for {what}{saved}", f"{what}에서 뽑습니다: {facts}{saved}")


COMMANDS = (
    Command(
        name="inventory",
        arguments=InventoryArguments,
        summary=Text(
            "List values from inside documents and photos, a row for each file",
            "문서와 사진 속의 값을 파일마다 한 줄씩 뽑습니다",
        ),
        examples=(
            "inventory Contracts --columns name,title,author -o list.xlsx",
            "inventory Pictures --columns name,taken,size",
        ),
        tasks=(
            Text("Pull values out of many documents", "여러 문서에서 값을 뽑아 표로 만들고 싶다"),
        ),
        run=run,
        explain=explain,
        changes_files=True,
        changing_options=("output",),
    ),
)
