"""The columns of the tables that a request is about, as its words mean them."""

import re

from msgspec import convert

from sayso.commands.batch.inputs import choose
from sayso.commands.common.yearless import in_each_year
from sayso.commands.framework.context import Context
from sayso.commands.framework.request import Phrase
from sayso.commands.framework.speech import Condition, Draft, Unclear, Values
from sayso.commands.selection.arguments import Selection
from sayso.commands.tables.reading import read_selection
from sayso.contract.language import tr
from sayso.documents.tables.model import fold
from sayso.tools.tables.gathering import Wishes
from sayso.tools.tables.headers import alike, key_of
from sayso.tools.tables.sums import summable

_A_PERSON = re.compile(r"사람|개인|인원?|직원|person|people|employee")
_AROUND_A_COLUMN = r"(?i)^(?:the|each|every|its|their) | ?(?:열|칸|column)$"
_MOST_VALUES = 20  # that a word may be a part of
_LEAVES_OUT = re.compile(r"[은는을를만]? ?(?:빼|제외|말고)")


def value_condition(value: str, *, is_left_out: bool = False) -> Condition:
    """That some column has `value`, or does not."""
    test = f'{{}} {"not in" if is_left_out else "in"} ["{value}"]'
    return Condition("", "text", test, (value,), value)


class Columns:
    """A word that fits several columns, or none, is left for the command to ask about."""

    def __init__(self, draft: Draft, values: Values) -> None:
        keys = values.keys() & {*Selection.__struct_encode_fields__}
        files = convert({key: values[key] for key in keys}, Selection)
        context = Context(draft.paths.view, draft.paths.cwd, "planner", "")
        wishes = Wishes(values.get("sheet", []), [], False, [])
        self._draft = draft
        self._stack = read_selection(choose(files, context), files, wishes, context).stack

    def has(self, words: str) -> bool:
        return key_of(words) in map(key_of, self._stack.names)

    def named(self, words: str) -> str:
        said, words = words, re.sub(_AROUND_A_COLUMN, "", words)
        names = self._stack.names
        forms = [words, words.removesuffix("s"), *["name"] * bool(_A_PERSON.fullmatch(words))]
        for form in forms:
            same = [name for name in names if key_of(name) == key_of(form)]
            holding = [name for name in names if key_of(form) in key_of(name)]
            if len(found := same or holding or alike(form, names)) == 1:
                self._draft.borne_out.add(said)
                return found[0]
        return words

    def is_of_amounts(self, words: str) -> bool:
        name = self.named(words)
        return name in self._stack.names and self._stack.kind(name) == "number"

    def holds(self, words: str) -> bool:
        """Whether some cell says just that."""
        stack, value = self._stack, fold(words)
        texts = (stack.cells(name).texts for name in stack.names if stack.kind(name) == "text")
        return any(fold(cell) == value for one in texts for cell in one.drop_nulls().unique())

    def as_a_condition(self, phrase: Phrase) -> Condition | None:
        """For words that were taken for a column, but are a period or what some cells hold."""
        if self.has(self.named(phrase.plain)):
            return None
        said = self._draft.condition_in(phrase.plain)
        is_left_out = bool(_LEAVES_OUT.match(phrase.after))
        if said and said.kind == "date" and not is_left_out:
            return said
        if is_left_out or self.holds(phrase.plain):
            return value_condition(phrase.plain, is_left_out=is_left_out)
        return None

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
        """All that were said, as one expression."""
        return " and ".join(f"({self._expression(one)})" for one in self._draft.conditions)

    def _expression(self, said: Condition) -> str:
        column = self.named(said.subject) if said.subject else ""
        if said.kind == "text" and not column and len(said.values) == 1:
            value, _, last = said.values[0].rpartition(" ")  # it may stand before its column
            if value and self.has(last) and not self.holds(said.values[0]):
                said, column = said._replace(values=(value,)), self.named(last)
        if said.kind == "text":
            return self._among_values(said, column)
        if column and not self.has(column) and said.kind == "amount":
            # In "접대비 10만원 넘는" the first word is a value of some other column.
            sort = value_condition(said.subject)._replace(words=said.words)
            amount = said.expression(self.of_kind("amount", said.words))
            return f"{self._among_values(sort, '')} and {amount}"
        column = column or self.of_kind(said.kind, said.words)
        return self._in_a_year_of(said, column).expression(column)

    def _in_a_year_of(self, said: Condition, column: str) -> Condition:
        """A month with no year is the latest such month that the table has rows for."""
        ways = in_each_year(said) if self.has(column) else []
        return next(
            (way for way in ways if len(self._stack.meeting(way.expression(column))[0])), said
        )

    def _among_values(self, said: Condition, column: str) -> str:
        """A value that no cell has would silently match nothing, so it is a question."""
        stack = self._stack
        if column and not self.has(column):
            return said.expression(column)
        names = [column] if column else [n for n in stack.names if stack.kind(n) == "text"]
        cells = {name: stack.cells(name).texts.drop_nulls().unique().to_list() for name in names}
        for fits in (str.__eq__, str.__contains__):
            found = {
                name: [c for c in cells[name] if any(fits(fold(c), fold(v)) for v in said.values)]
                for name in names
            }
            found = {
                name: sorted(hits) for name, hits in found.items() if 0 < len(hits) <= _MOST_VALUES
            }
            if len(found) > 1:
                raise self._which(said.words, [*found])
            for name, hits in found.items():
                listed = ", ".join('"' + hit.replace('"', '\\"') + '"' for hit in hits)
                test = said.test.partition("[")[0] + f"[{listed}]"
                return said._replace(test=test).expression(name)
        value = ", ".join(said.values)
        raise Unclear(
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
