"""The columns of the tables that a request is about, as its words mean them."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from msgspec import convert

from sayso.commands.batch.inputs import choose
from sayso.commands.common.yearless import in_each_year
from sayso.commands.framework.context import Context
from sayso.commands.framework.speech import Condition, Draft, Unclear, Values
from sayso.commands.selection.arguments import Selection
from sayso.commands.tables.reading import read_selection
from sayso.contract.errors import SaysoError
from sayso.contract.language import tr
from sayso.documents.tables.model import fold
from sayso.tools.fieldcheck.functions import DENIAL
from sayso.tools.tables.gathering import Wishes
from sayso.tools.tables.headers import alike, key_of
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import summable, summable_durations
from sayso.workspace.paths import Paths

_A_PERSON = re.compile(r"사람|개인|인원?|직원|학생|원생|회원|person|people|employee|student")
_AROUND_A_COLUMN = r"(?i)^(?:the|each|every|its|their) | ?(?:열|칸|column)$"
_ANSWERS = dict.fromkeys(["yes", "y", "true", "o", "예", "완료"], True)
_ANSWERS |= dict.fromkeys(["no", "n", "false", "x", "아니오", "아니요", "미완료"], False)
_MOST_VALUES = 20  # that a word may be a part of


def value_condition(value: str, *, is_left_out: bool = False) -> Condition:
    """That some column has `value`, or does not."""
    test = f'{{}} {"not in" if is_left_out else "in"} ["{value}"]'
    return Condition("", "text", test, (value,), value)


def _is_just(cell: str, words: str) -> bool:
    return fold(cell) == fold(words)


def _mentions(cell: str, words: str) -> bool:
    return fold(words) in fold(cell) and not re.search(
        DENIAL + re.escape(words), cell, re.IGNORECASE
    )


def _stack_of(values: Values, paths: Paths) -> Stack:
    keys = values.keys() & {*Selection.__struct_encode_fields__}
    files = convert({key: values[key] for key in keys}, Selection)
    context = Context(paths.view, paths.cwd, "planner", "")
    wishes = Wishes(values.get("sheet", []), [], False, [])
    return read_selection(choose(files, context), files, wishes, context).stack


def columns_of(values: Values, paths: Paths) -> list[str]:
    """None, where the files hold no table."""
    with suppress(SaysoError):
        return list(_stack_of(values, paths).names)
    return []


class Columns:
    """A word that fits several columns, or none, is left for the command to ask about."""

    def __init__(self, draft: Draft, values: Values) -> None:
        self._draft, self._stack = draft, _stack_of(values, draft.paths)

    def has(self, words: str) -> bool:
        return key_of(words) in map(key_of, self._stack.names)

    def named(self, words: str) -> str:
        said, words = words, re.sub(_AROUND_A_COLUMN, "", words)
        names = self._stack.names
        forms = [
            words,
            re.sub("s$| (?:이름|name)$", "", words),
            *["name"] * bool(_A_PERSON.fullmatch(words)),
        ]
        for form in forms:
            same = [name for name in names if key_of(name) == key_of(form)]
            holding = [name for name in names if key_of(form) in key_of(name)]
            if len(found := same or holding or alike(form, names)) == 1:
                self._draft.borne_out.add(said)
                return found[0]
        return words

    @property
    def has_dates(self) -> bool:
        return any(self._stack.kind(name) == "date" for name in self._stack.names)

    def is_one(self, words: str) -> bool:
        """Whether `words` mean a column, and none of them is what some cell says."""
        is_a_value = any(map(self.holds, [words, *words.split()]))
        return self.has(words) or (not is_a_value and self.has(self.named(words)))

    def is_of_amounts(self, words: str) -> bool:
        name = self.named(words)
        is_a_number = name in self._stack.names and self._stack.kind(name) == "number"
        return is_a_number or name in summable_durations(self._stack)

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        """The different values of each column of text."""
        names = (name for name in self._stack.names if self._stack.kind(name) == "text")
        return {name: self._values(name) for name in names}

    def _values(self, name: str) -> list[str]:
        return self._stack.cells(name).texts.drop_nulls().unique().to_list()

    @cached_property
    def _folded(self) -> str:
        return "\0".join(["", *(fold(cell) for one in self._texts.values() for cell in one), ""])

    def yes_or_no(self, words: str) -> Condition | None:
        """For the name of a column of yes and no, or its opposite: `paid`, `unpaid`, `미납부`."""
        plain = re.sub(DENIAL, "", words.lower(), count=1)
        for name, cells in self._texts.items():
            keys = {key_of(name), key_of(name.removesuffix("여부"))}
            answers = {cell: _ANSWERS.get(fold(cell)) for cell in cells[: len(_ANSWERS)]}
            if {key_of(words), key_of(plain)} & keys and None not in answers.values():
                yes = tuple(cell for cell in answers if answers[cell]) or ("yes",)
                listed = ", ".join(f'"{cell}"' for cell in yes)
                test = f"{{}} in [{listed}]"
                test = test if key_of(words) in keys else f"blank({{}}) or not ({test})"
                return Condition(name, "any", test, (), words)
        return None

    def holds(self, words: str, *, partly: bool = False) -> bool:
        """Whether some cell says just that, or has it."""
        return (fold(words) if partly else f"\0{fold(words)}\0") in self._folded

    def of_kind(self, kind: str, words: str = "") -> str:
        """The one column of amounts or dates, or the one of them that is being added up."""
        stack = self._stack
        names = (
            summable(stack)
            if kind == "amount"
            else [n for n in stack.names if stack.kind(n) == kind]
        )
        said = [self.named(phrase.plain) for phrase in self._draft.request.all("fact")]
        found = [name for name in names if name in said] or names
        found = found if len(found) == 1 else alike("amount" if kind == "amount" else "date", names)
        if len(found) != 1:
            raise self._which(words, names)
        return found[0]

    def condition(self) -> str:
        """All that were said, as one expression. Values of one column are alternatives."""
        tests, values = [], defaultdict[tuple[str, str], list[str]](list)
        for said in self._draft.conditions:
            column = self.named(said.subject) if said.subject else ""
            if column and not self.has(column) and said.kind == "amount":
                # In "접대비 10만원 넘는" the first word is a value of some other column.
                name, cells = self._cells_with(value_condition(column), "")
                values[name, "in"] += cells
                column = ""
            if said.kind == "text":
                name, cells = self._cells_with(said, column)
                sign = "not in" if " not in " in said.test else "in"
                earlier = [] if said.starts_anew and sign == "in" else values[name, sign]
                values[name, sign] = earlier + cells
            else:
                column = column or self.of_kind(said.kind, said.words)
                tests.append(self._in_a_year_of(said, column).expression(column))
        for (name, sign), cells in values.items():
            listed = ", ".join('"' + cell.replace('"', '\\"') + '"' for cell in sorted({*cells}))
            tests.append(f"`{name.replace('`', '')}` {sign} [{listed}]")
        return " and ".join(f"({test})" for test in dict.fromkeys(tests))

    def _in_a_year_of(self, said: Condition, column: str) -> Condition:
        """A month with no year is the latest such month that the table has rows for."""
        ways = in_each_year(said) if self.has(column) else []
        return next(
            (way for way in ways if len(self._stack.meeting(way.expression(column))[0])), said
        )

    def _cells_with(self, said: Condition, column: str) -> tuple[str, list[str]]:
        """The column and its values. One that no cell has is a question, not an empty result."""
        cells = {column: self._values(column)} if column else self._texts
        for fits in (_is_just, _mentions):
            hits = {
                name: [c for c in values if any(fits(c, v) for v in said.values)]
                for name, values in cells.items()
            }
            found = [name for name in hits if 0 < len(hits[name]) <= _MOST_VALUES]
            if len(found) > 1:
                raise self._which(said.words, found)
            if found:
                return found[0], hits[found[0]]
        raise self.no_row_has(", ".join(said.values))

    def no_row_has(self, value: str) -> Unclear:
        return Unclear(
            tr(
                f'No row has "{value}". Which do you mean?',
                f'"{value}": 그런 값이 없습니다. 어느 것인가요?',
            ),
            "where",
        )

    def _which(self, words: str, names: list[str]) -> Unclear:
        listed = ", ".join(names or self._stack.names)
        return Unclear(
            tr(
                f'Which column is "{words}" about? Say it with one of: {listed}',
                f'"{words}": 어느 열인가요? 열 이름과 함께 말씀해 주세요: {listed}',
            ),
            "where",
        )
