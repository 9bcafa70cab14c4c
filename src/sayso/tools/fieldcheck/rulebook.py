"""A rules file, read and made ready: short forms written out, and every rule with an id."""

from collections.abc import Iterator
from contextlib import suppress

from sayso.contract.language import tr
from sayso.documents.model import Source
from sayso.documents.text import decode
from sayso.documents.yaml_file import Located, load_yaml
from sayso.documents.yaml_nodes import Mistakes
from sayso.tools.fieldcheck import schema
from sayso.tools.fieldcheck.mistakes import BadRule, needs, written_at
from sayso.tools.fieldcheck.schema import AnyRule, Field, RulesFile, Target
from sayso.tools.fieldcheck.syntax import parse
from sayso.workspace.names import split_extension

_COLUMN_KEYS = (
    "field",
    "fields",
    "left",
    "right",
    "total",
    "parts",
    "group_by",
    "when",
    "all",
    "any",
)
# Drafts from before there was a `for` start so, and have their table's file as their `name`.
_OLD_DRAFTS = (
    "# Drafted from what most rows obey.",
    "# 대부분의 행이 지키는 것을 적은 초안입니다. 규칙이 아닌 줄은 고치거나 지우세요.",
)


def load_rules(source: Source) -> RulesFile:
    book = load_yaml(source, RulesFile)
    if split_extension(book.name)[1] and not book.made_for and _is_old_draft(source):
        book.made_for = Target(file=book.name)
    _check_ids(book)
    for rule in book.rules:
        rule.id = rule.id or str(rule.__struct_config__.tag)
    if not book.rules and not book.fields:
        with written_at(book):
            raise needs("fields / rules")
    short = [rule for name, field in book.fields.items() for rule in _short_forms(name, field)]
    book.rules = short + book.rules
    return book


def _is_old_draft(source: Source) -> bool:
    with open(source.path, "rb") as file:
        decoded = decode(file.read())
    return decoded is not None and decoded.text.startswith(_OLD_DRAFTS)


def _check_ids(book: RulesFile) -> None:
    first_uses: dict[str, str] = {}
    with Mistakes() as mistakes:
        for rule in book.rules:
            if first := first_uses.get(rule.id):
                with mistakes.attempt(), written_at(rule):
                    raise BadRule(
                        tr(f"Two rules have the id {rule.id}.", f"규칙 id가 겹칩니다: {rule.id}"),
                        tr(
                            f"Rename this one, or that at {first}.",
                            f"이것이나 {first}의 id를 바꾸세요.",
                        ),
                    )
            elif rule.id:
                first_uses[rule.id] = rule.where


def named_columns(book: RulesFile) -> set[str]:
    """The columns that the rules name, by which their table and its header are recognised."""
    names = set(book.fields)
    for rule in book.rules:
        names.update(_names_in(rule))
        if isinstance(rule, schema.Expression):
            with suppress(BadRule):  # reported with the other rules' mistakes
                names.update(parse(rule.assertion).columns)
    return names


def _names_in(part: Located) -> Iterator[str]:
    for key in _COLUMN_KEYS:
        named = getattr(part, key, None) or []
        for item in named if isinstance(named, list) else [named]:
            yield from [item] if isinstance(item, str) else _names_in(item)


def _short_forms(name: str, field: Field) -> Iterator[AnyRule]:
    where = field.where
    if field.required:
        yield schema.Required(id="schema.required", fields=[name], where=where)
    if field.unique:
        yield schema.Unique(id="schema.unique", fields=[name], where=where)
    if field.min is not None or field.max is not None:
        yield schema.Range(id="schema.range", field=name, min=field.min, max=field.max, where=where)
    if field.pattern is not None:
        yield schema.Pattern(id="schema.pattern", field=name, regex=field.pattern, where=where)
    if field.values is not None:
        yield schema.Enum(id="schema.enum", field=name, values=field.values, where=where)
