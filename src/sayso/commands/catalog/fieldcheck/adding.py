"""`fieldcheck add`: a rule without writing YAML."""

from collections.abc import Iterator
from typing import Any

from sayso.commands.catalog.fieldcheck.arguments import AddArguments, ValidateArguments
from sayso.commands.catalog.fieldcheck.checking import check_file
from sayso.commands.catalog.fieldcheck.rules_files import RulesFiles
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.blocks import Message
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.documents.package import read_whole
from sayso.documents.text import decode
from sayso.tools.fieldcheck.adding import new_among, with_rules
from sayso.tools.fieldcheck.rule_words import expression_words, field_words
from sayso.tools.fieldcheck.schema import Field
from sayso.tools.fieldcheck.syntax import parse
from sayso.workspace.changes import Write


def add_rules(args: AddArguments, context: Context) -> Result:
    """The table is checked by the new file, so a rule that cannot work is never kept."""
    _check_arguments(args)
    entry = context.existing(args.data)
    files = RulesFiles(entry, args.table, context)
    if found := files.load(args.rules):
        path, decoded = found[0].path, decode(read_whole(context.source(found[0])))
        text = decoded.text if decoded else ""
    else:
        text = files.draft(path := files.draft_path(""))
    rules, label = new_among(text, list(_rules(args))), context.label(path)
    if rules:
        data = with_rules(text, rules).encode()
        if found:
            context.view.stage(Write(path, lambda file: file.write(data), len(data), replace=True))
        else:
            context.stage_output(path, lambda file: file.write(data), len(data))
    check = ValidateArguments(data=args.data, table=args.table, rules=label, fail_on="never")
    try:
        result = check_file(entry, check, context)
    except UsageError as error:
        for one in (error, *error.others):
            one.location = args.data  # as the file that has the rule is not written
        raise
    said = (
        tr("New rule", "더할 규칙") if rules else tr("It has this rule already", "이미 있는 규칙")
    )
    result.blocks.insert(0, Message(f"{said}: {_in_words(args)}"))
    if not found:
        drafted = tr(
            "It had no rules, so those that most of its rows obey are kept with it.",
            "규칙이 없던 표여서, 대부분의 행이 지키는 규칙도 함께 저장합니다.",
        )
        result.blocks.insert(1, Message(drafted))
    result.done = tr(f"Kept it in {label}.", f"저장했습니다: {label}") if rules else ""
    result.offers = []
    return result


def _check_arguments(args: AddArguments) -> None:
    others = args.unique or args.min or args.max or args.values
    if bool(args.column) != bool(args.required or others) or not (args.column or args.must):
        raise UsageError(
            tr("Say which column, and what it must be.", "어느 열이 어때야 하는지 지정하세요."),
            tr("For example: ", "예: ") + '--column A --required | --must "A <= 500"',
        )
    if args.where and others:
        raise UsageError(
            tr("This kind of rule takes no condition.", "이 규칙에는 조건을 붙일 수 없습니다."),
            tr("Write it with --must.", "--must로 적으세요."),
        )
    for expression in filter(None, (args.must, args.where)):
        parse(expression)


def _rules(args: AddArguments) -> Iterator[dict[str, Any]]:
    claims = [args.must] if args.must else []
    if args.required and args.where:
        claims += [f"present(`{column}`)" for column in args.column]
    elif args.required:
        yield {"type": "required", "fields": args.column}
    if args.unique:
        yield {"type": "unique", "fields": args.column}
    for column in args.column:
        if bounds := {key: value for key, value in (("min", args.min), ("max", args.max)) if value}:
            yield {"type": "range", "field": column, **bounds}
        if args.values:
            yield {"type": "enum", "field": column, "values": args.values}
    for claim in claims:
        rule = {"type": "expression", "assert": claim}
        if args.where:
            message = tr("It breaks the rule: ", "규칙에 어긋납니다: ") + _in_words(args)
            rule |= {"assert": f"({claim}) or not ({args.where})", "message": message}
        yield rule


def _in_words(args: AddArguments) -> str:
    field = Field(
        required=args.required,
        unique=args.unique,
        min=args.min or None,
        max=args.max or None,
        values=args.values or None,
    )
    parts = [f"{', '.join(args.column)}: {', '.join(field_words(field))}"] if args.column else []
    words = "; ".join(filter(None, [*parts, expression_words(args.must)]))
    where = expression_words(args.where)
    return tr(f"{words}, where {where}", f"{words} (조건: {where})") if where else words
