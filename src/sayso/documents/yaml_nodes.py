"""A YAML file as a tree of nodes that know their lines, read within stated limits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

import yaml
from yaml import MappingNode, Node, ScalarNode

from sayso.contract.errors import SaysoError, UsageError
from sayso.contract.language import size_text, tr
from sayso.documents.model import Source
from sayso.documents.text import decode
from sayso.workspace.names import nfc

MAX_BYTES = 1024**2
MAX_VALUES = 200_000  # with aliases written out
MAX_DEPTH = 40
MAX_MISTAKES = 50  # in one report


class Mistake(UsageError):
    """Its suggestion ends with one example: that of the innermost part that has one."""

    rule_id = "config.invalid"
    _has_example = False

    def add_example(self, example: str) -> None:
        if example and not self._has_example:
            self.suggestion, self._has_example = f"{self.suggestion} {example}".lstrip(), True


class Mistakes:
    """Gathers what goes wrong in each `attempt`, and raises it as one when its `with` ends."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], SaysoError] = {}

    def __len__(self) -> int:
        return len(self._found)

    def __enter__(self) -> "Mistakes":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, UsageError):
            self._keep(error)
        if self._found and (error is None or isinstance(error, SaysoError)):
            first, *others = sorted(self._found.values(), key=_line)[:MAX_MISTAKES]
            first.others = others
            raise first

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            self._keep(error)
            if len(self) >= MAX_MISTAKES:
                raise

    def _keep(self, error: SaysoError) -> None:
        found, error.others = [error, *error.others], []
        for one in found:
            self._found.setdefault((one.location, one.message), one)


def _line(error: SaysoError) -> int:
    line = error.location.rpartition(":")[2]
    return int(line) if line.isdecimal() else 0


def compose(source: Source) -> Node:
    with open(source.path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise _too_much(source.name)
    decoded = decode(data)
    # No-break spaces and code fences come with text that is copied from a web page or a chat.
    text = nfc(decoded.text).replace("\xa0", " ") if decoded else ""
    try:
        node: Node | None = yaml.compose(re.sub(r"(?m)^```\w*", "", text), yaml.SafeLoader)
    except RecursionError as error:
        raise _too_much(source.name) from error
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise Mistake(
            tr(f"Not valid YAML: {problem}", f"YAML 문법이 틀렸습니다: {problem}"),
            tr(
                "Indent with spaces, close each bracket, and put a value that has "
                ": # , [ ] { } > ` or \\ in 'single quotes'.",
                "들여쓰기는 공백으로 하고 괄호를 닫으세요. "
                ": # , [ ] { } > ` \\ 가 든 값은 '작은따옴표'로 감싸세요.",
            ),
            location=f"{source.name}:{mark.line + 1}" if mark else source.name,
        ) from error
    if node is None:
        raise Mistake(
            tr("The file is empty, or is not text.", "파일이 비었거나 텍스트가 아닙니다."),
            tr("Name a YAML file with settings in it.", "설정이 적힌 YAML 파일을 지정하세요."),
            location=source.name,
        )
    if _size(node, {}, 0) > MAX_VALUES:
        raise _too_much(source.name)
    return node


def _size(node: Node, known: dict[tuple[int, int], int], depth: int) -> int:
    """How many values there are with every alias written out. Too deep counts as too many."""
    if isinstance(node, ScalarNode):
        return 1
    if (id(node), depth) not in known and depth < MAX_DEPTH:
        inner = chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value
        known[id(node), depth] = 1 + sum(_size(child, known, depth + 1) for child in inner)
    return known.get((id(node), depth), MAX_VALUES + 1)


def _too_much(name: str) -> UsageError:
    limit = size_text(MAX_BYTES)
    return Mistake(
        tr("The file is too large or too deeply nested.", "파일이 너무 크거나 중첩이 깊습니다."),
        tr(
            f"Keep it under {limit} and {MAX_DEPTH} levels. Long lists belong in a table.",
            f"{limit}, {MAX_DEPTH}단계 이내로 줄이세요. 긴 목록은 표 파일에 두세요.",
        ),
        location=name,
    )
