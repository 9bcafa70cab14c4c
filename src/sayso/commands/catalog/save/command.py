import os
from typing import Annotated, Literal, get_args

from msgspec import field, structs

from sayso.commands.common.outputs import stage_named
from sayso.commands.common.transfer import names_folder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result, arg
from sayso.commands.framework.fields import fields_of
from sayso.commands.framework.rehearsal import rehearse
from sayso.commands.framework.step import Step, make_step, parse_line, validate
from sayso.contract.blocks import Message
from sayso.contract.errors import Refused, SaysoError, UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.workspace.globs import is_glob
from sayso.workspace.names import child, legal_name, nfc, split_extension
from sayso.workspace.placing import unused_path

FileType = Literal["xlsx", "csv", "html"]

_PAGING = ("limit", "offset", "per_file", "max_findings")  # for each, 0 leaves nothing out
_LONGEST_SUBJECT = 40


class SaveArguments(Arguments, kw_only=True):
    line: Annotated[
        str,
        arg(
            "One command that only reads, in quotes",
            "읽기만 하는 명령어 하나 (따옴표로 감쌈)",
            positional=True,
        ),
    ]
    output: Annotated[
        str,
        arg(
            "An .xlsx, .csv or .html file, or a folder for it (default: a new name here)",
            "저장할 .xlsx, .csv, .html 파일 또는 폴더 (기본: 현재 폴더에 새 이름으로)",
            "-o",
        ),
    ] = ""
    as_: Annotated[
        FileType | None,
        arg("The type, where no name gives it (default: xlsx)", "파일 형식 (기본: xlsx)"),
    ] = field(default=None, name="as")


def run(args: SaveArguments, context: Context) -> Result:
    from sayso.commands.catalog.save.contents import contents_of, file_bytes

    step, file_type = _reading_step(args.line, context), _file_type(args, context)
    result = _whole_result(step, context)
    contents = contents_of(result, is_check=hasattr(step.arguments, "max_findings"))
    if contents is None:
        raise UsageError(
            tr(
                f"`{step.name}` gave no table, findings or differences to save.",
                f"`{step.name}`의 결과에는 저장할 표가 없습니다.",
            ),
            tr(
                "Save a list, a search, a check or a comparison.",
                "목록, 검색, 검사, 비교 결과를 저장할 수 있습니다.",
            ),
            rule_id="save.nothing",
        )
    path = _path(args, _name(step, str(contents.tables[0].title)), file_type, context)
    data = file_bytes(contents, file_type, result.title or step.line)
    label = stage_named(path, lambda file: file.write(data), len(data), context)
    rows = sum(len(table.rows) for table in contents.tables)
    return Result(
        blocks=[Message(f"{contents.tables[0].title}: {tr(counted(rows, 'row'), f'{rows:,}행')}")],
        done=tr(f"Saved {label}.", f"저장했습니다: {label}"),
        data={"path": context.view.bounds.show(path), "rows": rows},
        findings=contents.caveats,
        summary=contents.summary,
        subjects=[path],
    )


def _reading_step(line: str, context: Context) -> Step:
    steps = parse_line(line)
    validate(steps[0], context.door)
    if not _only_reads(steps):
        raise _not_reading(line)
    return steps[0]


def _whole_result(step: Step, context: Context) -> Result:
    """The step goes through the gate of the same door, and sees what earlier steps would do."""
    unlimited = {name: 0 for name in _PAGING if hasattr(step.arguments, name)}
    whole = Step(step.command, structs.replace(step.arguments, **unlimited))
    [outcome] = rehearse([whole], context.view, context.cwd, context.door)
    if error := outcome.error:
        error.offers = [_for_save(offer, step) for offer in error.offers]
        raise error
    if outcome.staged or outcome.result.effect:
        raise _not_reading(step.line)
    return outcome.result


def _for_save(offer: Offer, step: Step) -> Offer:
    """The inner step's way on becomes another line to save, unless it would do more than read."""
    steps = (
        parse_line(offer.line)
        if offer.line
        else [make_step(step.command.name, **step.values | offer.values)]
    )
    return (
        Offer(offer.label, values={"line": steps[0].line})
        if _only_reads(steps)
        else Offer(offer.label, offer.line or steps[0].line)
    )


def _only_reads(steps: list[Step]) -> bool:
    first, *others = steps
    return not (others or first.may_change_files or first.command.starts_program)


def _not_reading(line: str) -> Refused:
    return Refused(
        tr(
            f"Only one command that just reads can be saved: {line}",
            f"읽기만 하는 명령어 하나의 결과만 저장할 수 있습니다: {line}",
        ),
        tr('For example: save "find --kind pdf"', '예: save "find --kind pdf"'),
        rule_id="save.not_reading",
    )


def _is_folder(typed: str, context: Context) -> bool:
    return not typed or names_folder(typed, context)


def _file_type(args: SaveArguments, context: Context) -> str:
    ending = "" if _is_folder(args.output, context) else split_extension(args.output)[1]
    named = ending[1:].lower()
    if named and (named not in get_args(FileType) or args.as_ not in (None, named)):
        stem, types = (
            args.output.removesuffix(ending),
            [args.as_] if args.as_ else get_args(FileType),
        )
        endings = ", ".join(f".{one}" for one in types)
        raise UsageError(
            tr(
                f"It cannot be saved as {args.output}.",
                f"이 형식으로는 저장할 수 없습니다: {args.output}",
            ),
            tr(f"End the name with {endings}", f"이름을 이렇게 끝내세요: {endings}"),
            offers=[Offer(f"{stem}.{one}", values={"output": f"{stem}.{one}"}) for one in types],
        )
    return named or args.as_ or "xlsx"


def _path(args: SaveArguments, name: str, file_type: str, context: Context) -> str:
    if _is_folder(args.output, context):
        folder = context.resolve(args.output or ".", follow=True)
        return unused_path(context.view, child(folder, legal_name(f"{name}.{file_type}")))
    typed = args.output if split_extension(args.output)[1] else f"{args.output}.{file_type}"
    return context.resolve(typed, follow=True)


def _name(step: Step, title: str) -> str:
    """What the step is about, then what the file holds: `Downloads - Files`."""
    positionals = (f.name for f in fields_of(type(step.arguments)) if f.parameter.positional)
    value = next(filter(None, map(step.values.get, positionals)), "")
    typed = str(value[0] if isinstance(value, list) else value)
    subject = split_extension(nfc(os.path.basename(typed.rstrip("/"))))[0].strip(". ~")
    is_fit = subject and not is_glob(subject) and len(subject) <= _LONGEST_SUBJECT
    return f"{subject} - {title}" if is_fit else title


def explain(args: SaveArguments) -> str:
    try:
        what = parse_line(args.line)[0].explanation
    except SaysoError:
        what = args.line
    where = args.output or tr(f"a new .{args.as_ or 'xlsx'} file", f"새 .{args.as_ or 'xlsx'} 파일")
    return tr(f"{what}, and saves the result in {where}", f"{what}. 그 결과를 {where}에 저장합니다")


COMMANDS = (
    Command(
        name="save",
        arguments=SaveArguments,
        summary=Text(
            "Save a list, a search, a check or a comparison as a workbook, CSV or page",
            "목록, 검색, 검사, 비교 결과를 엑셀, CSV, 웹 페이지로 저장합니다",
        ),
        examples=(
            'save "find --kind pdf"',
            'save "design-diff Specs/api_v1.xlsx Specs/api_v2.xlsx" -o changes.html',
        ),
        tasks=(Text("Get a result as an Excel file", "결과를 엑셀 파일로 받고 싶다"),),
        run=run,
        explain=explain,
        changes_files=True,
    ),
)
