"""A YAML file that people write, read into typed structs, with a line for every mistake.

Scalars are never given a type by their looks: `04524`, `no` and `1.10` stay as they were typed.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Struct, structs
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from sayso.contract.language import Text, tr
from sayso.documents.choices import one_of
from sayso.documents.model import Source
from sayso.documents.yaml_nodes import Mistake, Mistakes, compose

Shape = TypeVar("Shape")
Entries = dict[str, tuple[Node, Node]]  # by name: the key and its value

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_FORMS = {
    ScalarNode: Text("one value", "값 하나"),
    SequenceNode: Text("a list", "목록"),
    MappingNode: Text("`key: value` pairs", "`키: 값` 묶음"),
}


class Located(Struct, kw_only=True):
    """A struct that knows where it was written, such as `rules.yaml:12`."""

    where: str = ""

    @classmethod
    def example(cls) -> str:
        """A sentence that shows one rightly written, to follow a mistake in it."""
        return ""


@contextmanager
def exemplified(shape: Any) -> Iterator[None]:
    """A mistake inside gets the example of `shape`, or of the items of that shape."""
    try:
        yield
    except Mistake as first:
        for mistake in (first, *first.others):
            if isinstance(mistake, Mistake):
                mistake.add_example(_example(shape))
        raise


def _example(shape: Any) -> str:
    if isinstance(shape, type) and issubclass(shape, Located):
        return shape.example()
    return next(filter(None, map(_example, get_args(shape))), "")


def load_yaml(source: Source, shape: type[Shape]) -> Shape:
    """`shape` is built of structs, unions, lists, dicts, literals, `str`, `int` and `bool`."""
    with exemplified(shape):
        loaded: Shape = _Builder(source.name).build(compose(source), shape, source.name)
    return loaded


class _Builder:
    def __init__(self, name: str) -> None:
        self._name = name

    def build(self, node: Node, shape: Any, key: str) -> Any:
        options = get_args(shape) if get_origin(shape) in (Union, UnionType) else (shape,)
        options = tuple(option for option in options if option is not NoneType)
        fitting = [option for option in options if isinstance(node, _form(option))]
        lists = [option for option in options if get_origin(option) is list]
        if not fitting and not lists:
            raise self._misshapen(node, options[0], key)
        chosen = (fitting or lists)[0]
        if get_origin(chosen) is list:
            items = node.value if fitting else [node]
            return self._each([(key, item) for item in items], get_args(chosen)[0])
        if isinstance(node, ScalarNode):
            return self._scalar(node, chosen, key)
        entries = self._entries(node)
        if get_origin(chosen) is not dict:
            return self._struct(node, entries, fitting)
        inner = get_args(chosen)[1]
        named = [(name, _or_empty(value, inner)) for name, (_, value) in entries.items()]
        return dict(zip(entries, self._each(named, inner), strict=True))

    def _each(self, items: list[tuple[str, Node]], shape: Any) -> list[Any]:
        built = []
        with Mistakes() as mistakes:
            for key, node in items:
                with mistakes.attempt():
                    built.append(self.build(node, shape, key))
        return built

    def _scalar(self, node: Node, shape: Any, key: str) -> Any:
        text = _written(node)
        if shape is str:
            return text
        if shape is int:
            if text.isdecimal() and len(text) < 19:
                return int(text)
            suggestion = tr("Write a whole number, such as 3.", "3처럼 정수로 쓰세요.")
        else:
            choices = _FLAGS if shape is bool else {str(c).lower(): c for c in get_args(shape)}
            if text.lower() in choices:
                return choices[text.lower()]
            suggestion = one_of(text, choices)
            if not text:
                suggestion = tr("Put the value in 'quotes'.", "값을 '따옴표'로 감싸세요.")
        message = tr(f"{key} cannot be '{text}'.", f"{key}에 쓸 수 없는 값입니다: '{text}'")
        raise Mistake(message, suggestion, location=self._where(node))

    def _struct(self, node: Node, entries: Entries, options: list[Any]) -> Any:
        shape = options[0]
        if tag_field := shape.__struct_config__.tag_field:
            by_tag = {option.__struct_config__.tag: option for option in options}
            if tag_field not in entries:
                known = {name for option in options for name in _fields(option)}
                self._refuse_unknown(entries, [tag_field, *sorted(known)])
                raise self._missing(node, tag_field, one_of("", by_tag))
            tags: Any = Literal.__getitem__(tuple(by_tag))
            shape = by_tag[self.build(entries.pop(tag_field)[1], tags, tag_field)]
        with exemplified(shape):
            return self._filled(node, entries, shape)

    def _filled(self, node: Node, entries: Entries, shape: Any) -> Any:
        fields = _fields(shape)
        values = {"where": self._where(node)} if issubclass(shape, Located) else {}
        with Mistakes() as mistakes:
            with mistakes.attempt():
                self._refuse_unknown(entries, list(fields))
            has_unknown = bool(mistakes)  # which may be the missing key, misspelt
            for name, field in fields.items():
                value = entries[name][1] if name in entries else None
                with mistakes.attempt():
                    if value is not None and not _is_empty(value):
                        with exemplified(field.type):
                            values[field.name] = self.build(value, field.type, name)
                    elif field.required and not has_unknown:
                        add = tr(f"Add `{name}: …`.", f"`{name}: …`을 쓰세요.")
                        raise self._missing(node, name, add)
        return shape(**values)

    def _entries(self, node: Node) -> Entries:
        """What `<<` merges in, and over that the mapping's own keys."""
        merged: Entries = {}
        own: Entries = {}
        for key, value in node.value:
            name = self.build(key, str, "key").strip()
            others = value.value if isinstance(value, SequenceNode) else [value]
            if name == "<<" and all(isinstance(other, MappingNode) for other in others):
                for other in others:
                    merged = self._entries(other) | merged
            elif name in own:
                first = self._where(own[name][0])
                raise Mistake(
                    tr(f"The key {name} is given twice.", f"같은 키가 두 번 있습니다: {name}"),
                    tr(f"Join it with the one at {first}.", f"{first}에 있는 것과 합치세요."),
                    location=self._where(key),
                )
            else:
                own[name] = (key, value)
        return merged | own

    def _refuse_unknown(self, entries: Entries, known: list[str]) -> None:
        with Mistakes() as mistakes:
            for name, (key, _) in entries.items():
                if name not in known:
                    message = tr(f"Unknown key: {name}", f"알 수 없는 키입니다: {name}")
                    with mistakes.attempt():
                        raise Mistake(message, one_of(name, known), location=self._where(key))

    def _misshapen(self, node: Node, shape: Any, key: str) -> Mistake:
        wanted, found = _FORMS[_form(shape)], _FORMS[type(node)]
        message = tr(
            f"{key} takes {wanted}, not {found}.",
            f"{key}에는 {found} 대신 {wanted} 형태가 와야 합니다.",
        )
        if not isinstance(node, ScalarNode):
            remedy = tr("Check the indentation and brackets.", "들여쓰기와 괄호를 확인하세요.")
        elif re.match(r"\w+:\S", node.value):
            remedy = tr("Write a space after each colon.", "콜론(:) 뒤에는 한 칸을 띄우세요.")
        else:
            remedy = tr("Write it as {key: value, …}.", "{키: 값, …} 형태로 쓰세요.")
        return Mistake(message, remedy, location=self._where(node))

    def _missing(self, node: Node, name: str, suggestion: str) -> Mistake:
        message = tr(f"{name} is missing.", f"빠진 값이 있습니다: {name}")
        return Mistake(message, suggestion, location=self._where(node))

    def _where(self, node: Node) -> str:
        return f"{self._name}:{node.start_mark.line + 1}"


@cache
def _fields(shape: type[Struct]) -> dict[str, structs.FieldInfo]:
    return {field.encode_name: field for field in structs.fields(shape) if field.name != "where"}


def _form(shape: Any) -> type[Node]:
    if get_origin(shape) is list:
        return SequenceNode
    is_struct = isinstance(shape, type) and issubclass(shape, Struct)
    return MappingNode if is_struct or get_origin(shape) is dict else ScalarNode


def _written(node: Node) -> str:
    """To YAML, the `!` of `!=` or `! done` starts a tag. To people it is part of the value."""
    start, end = node.start_mark, node.end_mark
    typed = str(start.buffer)[start.pointer : end.pointer]
    text = typed if typed[:1] == "!" != typed[1:2] else node.value
    return str(text.encode(errors="replace").decode())


def _is_empty(node: Node) -> bool:
    return node.tag.endswith(":null") and node.value == ""


def _or_empty(node: Node, shape: Any) -> Node:
    """`name:` with nothing after it stands for a struct with all its defaults."""
    bare = _is_empty(node) and _form(shape) is MappingNode
    return MappingNode("", [], node.start_mark) if bare else node
