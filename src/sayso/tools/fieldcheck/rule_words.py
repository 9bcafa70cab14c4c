"""Rules in plain words, for people who do not read YAML. It knows those that are drafted."""

from collections.abc import Iterator

from sayso.contract.language import Text, tr
from sayso.documents.choices import listed
from sayso.tools.fieldcheck import schema
from sayso.tools.fieldcheck.pattern_words import in_words

_KINDS = {
    "number": Text("a number", "숫자"),
    "integer": Text("a whole number", "정수"),
    "date": Text("a date", "날짜"),
}


def sentences(book: schema.RulesFile) -> Iterator[str]:
    for name, field in book.fields.items():
        if demands := ", ".join(field_words(field)):
            yield f"{name}: {demands}"
    for rule in book.rules:
        match rule:
            case schema.SumEquals():
                yield f"{rule.total} = {' + '.join(rule.parts)}"
            case schema.Expression():
                yield expression_words(rule.assertion)
            case schema.Compare(op=">=", right=str()):
                yield tr(
                    f"{rule.left}: not before {rule.right}",
                    f"{rule.left}: {rule.right}보다 빠르지 않음",
                )


def field_words(field: schema.Field) -> Iterator[str]:
    if field.type in _KINDS:
        yield str(_KINDS[field.type])
    if field.required:
        yield tr("never empty", "비면 안 됨")
    if field.unique:
        yield tr("no repeats", "중복 없음")
    if field.min is not None:
        yield tr(f"at least {field.min}", f"{field.min} 이상")
    if field.max is not None:
        yield tr(f"at most {field.max}", f"{field.max} 이하")
    if field.pattern is not None:
        shape = in_words(field.pattern) or field.pattern
        yield tr(f"written like {shape}", f"{shape} 꼴")
    if field.values is not None:
        yield tr(f"one of {listed(field.values)}", f"{listed(field.values)} 중 하나")


def expression_words(expression: str) -> str:
    return expression.replace("`", "").replace(" == ", " = ").replace(" * ", " × ")
