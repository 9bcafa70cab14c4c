"""What goes into each mark, and into each copy's name. All is checked before a copy is made."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal

import polars as pl

from sayso.commands.catalog.fill.arguments import FillArguments
from sayso.commands.common.templates import Field, Template, Unfit, formatted
from sayso.commands.tables.reading import offers_to_read
from sayso.contract.errors import InputError, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.documents.choices import listed
from sayso.documents.facts.model import Value as Fact
from sayso.documents.tables.cells import Cells
from sayso.tools.fill.form import Value
from sayso.tools.tables.headers import aliases, alike, key_of
from sayso.tools.tables.stack import NoColumn, Stack

_PERSON = re.compile(r"(?i)성명|이름|상호|거래처|업체|name|employee|customer|company")
_FAILED = re.compile(r"#(?:N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)$|=[A-Z$(].*[(\d]")
_MOST_NAMED = 20


def field_of(mark: str) -> Field:
    """`{{금액:,}}` has a format as a name's template may. Any other colon is part of the name."""
    try:
        parts = Template(f"{{{mark}}}").parts
    except UsageError:
        return Field(mark)
    return parts[0] if isinstance(parts[0], Field) else Field(mark)


class Values:
    """For the `rows` of a table. `n`, `today` and `name` are there unless a column is so called."""

    def __init__(self, stack: Stack, rows: pl.Series, args: FillArguments, form: str) -> None:
        self.rows, self._stack, self._args = rows, stack, args
        self._same = aliases(args.same)
        self._set = _set_texts(args.set)
        self._own: dict[str, Fact] = {"n": 0, "today": date.today(), "오늘": date.today()}
        self._form = form
        self.columns: dict[str, str] = {}  # by the name in a mark or in the template

    def find(self, names: list[str], place: str) -> None:
        errors: list[SaysoError] = []
        for name in names:
            if key_of(name) in self._set:
                continue
            try:
                self.columns[name] = self._stack.name(self._same.get(key_of(name), name))
            except NoColumn as error:
                if name in self._own or (name == "name" and place != self._args.form):
                    continue
                error.location = place
                error.offers = [
                    Offer(f"{name} ← {one}", values={"same": [*self._args.same, f"{name}={one}"]})
                    for one in error.choices
                ]
                errors.append(error)
        _raise_all(errors)

    def check_set(self, names: list[str]) -> None:
        """A text that was given for none of `names` would go nowhere."""
        for pair in self._args.set:
            name, _, text = pair.partition("=")
            if key_of(name) not in map(key_of, names):
                rest = [one for one in self._args.set if one != pair]
                raise UsageError(
                    tr(f"The form has no mark {name}.", f"양식에 {name} 표시가 없습니다."),
                    f"{tr('Its marks', '있는 표시')}: {listed(names)}",
                    rule_id="fill.no_mark",
                    offers=[
                        Offer(f"{one} ← {text}", values={"set": [*rest, f"{one}={text}"]})
                        for one in alike(name, names) or names
                    ],
                )

    def default_name(self) -> str:
        """The form's name, and the column that says whose copy it is."""
        texts = [name for name in self._stack.names if self._stack.kind(name) == "text"]
        used = [name for name in texts if name in self.columns.values()]
        who = next(filter(_PERSON.search, [*used, *texts]), used[0] if used else "n")
        form = self._form.replace("{", "{{").replace("}", "}}")
        return f"{form}_{{{'n' if re.search('[{}:]', who) else who}}}"

    def gaps(self) -> Iterator[tuple[int, str, str]]:
        """The row, column and text of each needed cell that is empty, or is a failed formula."""
        for name in dict.fromkeys(self.columns.values()):
            texts = self._stack.written(name).texts.gather(self.rows)
            for row, text in zip(self.rows, texts, strict=True):
                if not (text := (text or "").strip()) or _FAILED.match(text):
                    yield row, name, text

    def check_formats(self, fields: list[Field]) -> None:
        """No format is given to a cell that is not one certain number or date."""
        for field in fields:
            name = self.columns.get(field.name)
            if not (field.format and name) or self._stack.kind(name) == "text":
                continue
            _, texts, forms = self._stack.cells(name).take(self.rows)
            for at in (forms.is_null() & texts.str.contains(r"\S")).arg_true().head(1):
                error = self._unfit(Unfit(field.name, texts[at]), self.rows[at])
                error.offers = offers_to_read(texts[at])
                raise error

    def of_marks(self, marks: list[str]) -> list[dict[str, Value]]:
        columns = [self._of_mark(field_of(mark)) for mark in marks]
        return [dict(zip(marks, row, strict=True)) for row in zip(*columns, strict=True)]

    def names(self, template: Template) -> list[list[str]]:
        """Each copy's folders and name."""
        columns = {name: self._facts(name) for name in template.names}
        found = []
        for at, row in enumerate(self.rows):
            try:
                found.append(template.folders({name: each[at] for name, each in columns.items()}))
            except Unfit as error:
                raise self._unfit(error, row) from error
        return found

    def _of_mark(self, field: Field) -> list[Value]:
        if field.name in self.columns and not field.format:
            name = self.columns[field.name]
            cells = self._stack.cells(name).take(self.rows)
            shown = self._stack.written(name).take(self.rows).shown()
            each = zip(shown, cells.serials(), cells.forms, strict=True)
            return [Value(text.strip(), serial or "", form or "") for text, serial, form in each]
        found = []
        for row, fact in zip(self.rows, self._facts(field.name), strict=True):
            try:
                found.append(Value("" if fact == "" else formatted(field, fact)))
            except Unfit as error:
                raise self._unfit(error, row) from error
        return found

    def _facts(self, name: str) -> list[Fact]:
        if key_of(name) in self._set:
            return [self._set[key_of(name)]] * len(self.rows)
        if name not in self.columns:
            own: Mapping[str, Fact] = {**self._own, "name": self._form}
            return [at + 1 if name == "n" else own[name] for at in range(len(self.rows))]
        return _as_facts(self._stack.cells(self.columns[name]).take(self.rows))

    def _unfit(self, error: Unfit, row: int) -> SaysoError:
        place = (
            self._stack.location(row, self.columns[error.name])
            if error.name in self.columns
            else ""
        )
        remedy = tr("Correct the cell, or drop the format.", "그 칸을 고치거나 형식을 빼세요.")
        return InputError(str(error), remedy, location=place, rule_id="fill.unfit")

    def refuse(self, gaps: list[tuple[int, str, str]]) -> None:
        errors: list[SaysoError] = [
            InputError(
                gap_text(name, text),
                tr(
                    "Fill it in, or give --on-empty blank or --on-empty skip.",
                    "칸을 채우거나 --on-empty blank 또는 --on-empty skip을 쓰세요.",
                ),
                location=self._stack.location(row, name),
                rule_id="fill.empty",
            )
            for row, name, text in gaps[:_MOST_NAMED]
        ]
        if errors:
            rows = len({row for row, _, _ in gaps})
            skip = tr(f"Skip those {rows:,} rows", f"그 {rows:,}행은 빼고 만들기")
            errors[0].offers = [Offer(skip, values={"on_empty": "skip"})]
            if not any(text for _, _, text in gaps):
                blank = tr("Leave those places blank", "빈칸은 비워 두고 만들기")
                errors[0].offers.insert(0, Offer(blank, values={"on_empty": "blank"}))
        _raise_all(errors)


def _set_texts(pairs: list[str]) -> dict[str, str]:
    """By the key of each mark's name."""
    texts = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not (equals and name.strip()):
            raise UsageError(
                tr(
                    f"A mark and its text are needed: {pair}",
                    f"표시와 넣을 글이 필요합니다: {pair}",
                ),
                tr("Write it like: Due=10 January", "예: 납부기한=1월 10일"),
            )
        texts[key_of(name)] = text.strip()
    return texts


def gap_text(name: str, text: str) -> str:
    if text:
        return tr(
            f"{name} is a formula with no result: {text}",
            f"{name} 칸의 수식에 결과가 없습니다: {text}",
        )
    return tr(f"{name} is empty.", f"{name} 칸이 비어 있습니다.")


def _as_facts(cells: Cells) -> list[Fact]:
    pairs = zip(cells.texts, cells.are_numbers, strict=True)
    numbers = (
        (Decimal(text) if "." in text else int(text)) if is_number else (text or "").strip()
        for text, is_number in pairs
    )
    return list(numbers)


def _raise_all(errors: list[SaysoError]) -> None:
    if errors:
        errors[0].others = errors[1:]
        raise errors[0]
