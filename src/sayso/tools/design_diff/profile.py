"""A profile: what matters in one type of design document, and which changes break its users."""

import os
import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.documents.choices import one_of
from sayso.documents.model import Source
from sayso.documents.tables.model import fold
from sayso.tools.design_diff.changes import Change, Kind
from sayso.tools.design_diff.narrowing import Narrowing, dropped_codes, is_withdrawn, narrows

_PACKAGED = os.path.join(os.path.dirname(__file__), "profiles")
_DECORATION = re.compile(r"^(?:\d+(?:[.-]\d+)*[.)]|[■□●○◆◇▶▣※*#\[【<])+|[\]】>:*]+$|(?<=.)\(.*\)$")


class Labelled(Struct):
    labels: list[str]
    optional: bool = False


class KeyedTable(Struct):
    """`titles` stand above it or name its sheet. `columns` gives each column's possible names."""

    titles: list[str]
    columns: dict[str, list[str]]
    key: list[str]
    optional: bool = False


class Breaking(Struct):
    """`when` asks for values in the row; the old value of a changed cell must not be among them.

    `becomes` asks that the new value take less than the old, in one of these ways.
    """

    of: list[str]
    change: list[Kind]
    suggestion: str | dict[Literal["en", "ko"], str]
    column: list[str] = []
    when: dict[str, list[str]] = {}
    becomes: list[Narrowing] = []

    def applies(self, change: Change) -> bool:
        if change.role not in self.of or change.kind not in self.change:
            return False
        if self.column and change.column_role not in self.column:
            return False
        for column, values in self.when.items():
            wanted = set(map(fold, values))
            was_so = column == change.column_role and fold(change.old) in wanted
            if was_so or fold((change.row or {}).get(column, "")) not in wanted:
                return False
        return not self.becomes or any(narrows(how, change.old, change.new) for how in self.becomes)

    def advice(self, change: Change) -> str:
        given = self.suggestion
        if not isinstance(given, str):
            either = next(iter(given.values()), "")
            given = tr(given.get("en", either), given.get("ko", either))
        values = {"name": change.subject or change.field, "old": change.old, "new": change.new}
        dropped = dropped_codes(change.old, change.new, is_prose="fewer_values" not in self.becomes)
        values["dropped"] = ", ".join(dropped)
        return re.sub(r"\{(name|old|new|dropped)\}", lambda found: values[found[1]], given)


class Profile(Struct):
    name: str = ""
    description: str = ""
    sheets: list[str] = []
    values: dict[str, Labelled] = {}
    texts: dict[str, Labelled] = {}
    tables: dict[str, KeyedTable] = {}
    breaking: list[Breaking] = []

    def covers(self, sheet: str) -> bool:
        return not (self.sheets and sheet) or any(fold(name) in fold(sheet) for name in self.sheets)

    def can_judge(self, found: set[str]) -> bool:
        """Whether a rule is about what was `found`. Any form may have a name or a path."""
        judged = {role for rule in self.breaking for role in rule.of} & found
        return bool(judged & self.tables.keys()) or 2 * len(judged) > len(self.values)

    def advice(self, change: Change) -> str:
        """A row whose key is struck out is as good as removed."""
        table = self.tables.get(change.role)
        if table and change.column_role in table.key and is_withdrawn(change.old, change.new):
            change = structs.replace(change, kind="row_removed")
        return next((rule.advice(change) for rule in self.breaking if rule.applies(change)), "")


def bare_label(text: str) -> str:
    """`요청` for `■ 2. 요청 (Request):`."""
    label = fold(text)
    return _DECORATION.sub("", _DECORATION.sub("", label)) or label


def packaged() -> dict[str, Source]:
    return {
        name.removesuffix(".yaml"): Source(os.path.join(_PACKAGED, name), name)
        for name in sorted(os.listdir(_PACKAGED))
    }


def load_profile(source: Source, name: str) -> Profile:
    from sayso.documents.yaml_file import load_yaml

    profile = load_yaml(source, Profile)
    profile.name = profile.name or name
    for used, known in _references(profile):
        if used not in known:
            raise UsageError(
                tr(
                    f"The profile does not define {used}.",
                    f"프로필에 정의되지 않은 이름입니다: {used}",
                ),
                one_of(used, known),
                location=source.name,
                rule_id="config.invalid",
            )
    return profile


def _references(profile: Profile) -> Iterator[tuple[str, list[str]]]:
    """Each name that the profile uses, with those that it could be."""
    for table in profile.tables.values():
        yield from ((column, list(table.columns)) for column in table.key)
    for rule in profile.breaking:
        yield from ((role, [*profile.values, *profile.texts, *profile.tables]) for role in rule.of)
        tables = [profile.tables[role] for role in rule.of if role in profile.tables]
        columns = [column for table in tables for column in table.columns]
        yield from ((column, columns) for column in (*rule.column, *rule.when))
