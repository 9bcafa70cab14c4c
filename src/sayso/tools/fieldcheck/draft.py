"""A first rules file, drafted from what most of the data already obeys."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from typing import Any

import polars as pl
import yaml

from sayso.contract.errors import nearest
from sayso.contract.language import tr
from sayso.documents.tables import DataTable
from sayso.documents.tables.values import read_dates
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import CODE_NAME, likely_kind
from sayso.tools.fieldcheck.reference import rule_examples
from sayso.tools.fieldcheck.schema import Kind, Target
from sayso.tools.fieldcheck.syntax import RESERVED

_MOST = 0.85  # of the rows must obey a rule. The rest are what it is meant to find.
_NEARLY_ALL = 0.95
_ROWS_TO_JUDGE = 5
_ROWS_STUDIED = 100_000
_MOST_CHOICES = 12
_MOST_RELATED_COLUMNS = 12


def draft(table: DataTable, name: str, target: Target) -> str:
    columns = Columns(table)
    names = [found for found in table.header if found and len(table.columns(found)) == 1]
    kinds = {found: _kind(found, columns.sample(columns.position(found), 500)) for found in names}
    wanted = [columns.text(found).alias(f"text {found}") for found in names]
    wanted += [columns.value(found, kinds[found]).alias(f"value {found}") for found in names]
    parts = []
    for batch in columns.batches():
        parts.append(batch.select(wanted))
        if columns.records >= _ROWS_STUDIED:
            break
    rows = pl.concat(parts)
    values = {found: rows[f"value {found}"] for found in names}
    # Other codes, such as a customer's, may come again even if they have not so far.
    key = next((found for found in names if kinds[found] in ("string", "integer")), None)
    fields = {
        found: _field(kinds[found], rows[f"text {found}"], values[found], is_key=found == key)
        for found in names
    }
    rules = [
        *_arithmetic({found: values[found] for found in names if kinds[found] == "number"}),
        *_chronology({found: values[found] for found in names if kinds[found] == "date"}),
    ]
    for number, rule in enumerate(rules, 1):
        rule["id"] += f"_{number}"
    heading = tr(
        "# A draft of what most rows obey. Change or remove any line that is not really a rule.",
        "# 대부분의 행이 지키는 것을 적은 초안입니다. 규칙이 아닌 줄은 고치거나 지우면 됩니다.",
    )
    place = {"file": target.file} | ({"table": target.table} if target.table else {})
    widen = tr(
        "remove this line to use the rules for every table in the folder",
        "이 줄을 지우면 폴더의 모든 표에 쓰입니다",
    )
    lines = [heading, "version: 1", f"name: {flow(name)}", f"for: {flow(place)}  # {widen}"]
    lines.append("fields:")
    lines += [f"  {flow(found)}: {flow(field)}" for found, field in fields.items()]
    lines += ["rules:", *(f"  - {flow(rule)}" for rule in rules)]
    more = tr(
        "To add a rule, remove its # and name your own columns. `fieldcheck rules` shows more.",
        "규칙을 더하려면 #을 지우고 열 이름을 바꾸세요. 더 보기: `fieldcheck rules`",
    )
    lines += [f"  # {line}" for line in (more, *rule_examples())]
    return "\n".join(lines) + "\n"


def flow(value: Any) -> str:
    listed = yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=2**30
    )
    return listed.strip()[1:-1]


def _kind(name: str, sample: list[str]) -> Kind:
    kind = likely_kind(sample, 0.7)
    if kind != "number":
        return kind
    if all(re.fullmatch(r"(19|20)\d{6}", text) and read_dates(text) for text in sample):
        return "date"
    if not CODE_NAME.search(name):
        return kind
    # A row's number gains digits as the table grows, so it has no form as a code does.
    short = sum(bool(re.fullmatch(r"\d{1,3}", text)) for text in sample)
    return "integer" if short > (1 - _NEARLY_ALL) * len(sample) else "string"


def _field(kind: Kind, texts: pl.Series, values: pl.Series, *, is_key: bool) -> dict[str, Any]:
    field: dict[str, Any] = {"type": kind}
    present = values.drop_nulls()
    if present.is_empty():
        return field
    if kind == "number" and (present == present.floor()).all():
        field["type"] = "integer"
    if texts.null_count() <= (1 - _MOST) * len(texts):
        field["required"] = True
    if len(present) < _ROWS_TO_JUDGE:
        return field
    if kind == "number" and (present >= 0).sum() >= _NEARLY_ALL * len(present):
        field["min"] = 0
    if kind == "integer" and is_key and _is_distinct(present):
        field["unique"] = True
    if kind == "string":
        field |= _code(present, is_key=is_key) or _choices(present)
    return field


def _choices(texts: pl.Series) -> dict[str, Any]:
    """A few values that repeat. A rare one that is nearly a common one is taken for a slip."""
    if texts.n_unique() > min(2 * _MOST_CHOICES, len(texts) / 2) or len(texts) < 2 * _ROWS_TO_JUDGE:
        return {}
    counts = Counter(texts.to_list())
    common = [
        text for text, count in counts.most_common() if 20 * count > counts.total() and count > 1
    ]
    rare = [text for text in counts if text not in common]
    kept = common + [text for text in rare if not _is_slip(text, counts, common)]
    return {"values": kept} if len(kept) <= _MOST_CHOICES else {}


def _is_slip(text: str, counts: Counter[str], common: list[str]) -> bool:
    return any(counts[near] >= 3 * counts[text] for near in nearest(text, common, 1))


def _code(texts: pl.Series, *, is_key: bool) -> dict[str, Any]:
    """The form that codes such as `ORD-0001` share, and whether each is there once."""
    sample = texts.head(2_000).to_list()
    form, count = Counter(map(_form, sample)).most_common(1)[0]
    is_code = count >= _MOST * len(sample) and r"\d" in form
    found: dict[str, Any] = {}
    if is_code and is_key and _is_distinct(texts):
        found["unique"] = True
    return found | ({"pattern": form} if is_code and len(form) < 60 else {})


def _is_distinct(values: pl.Series) -> bool:
    return values.n_unique() >= 0.9 * len(values)


def _form(text: str) -> str:
    parts = []
    for is_digit, run in groupby(text[:100], str.isdecimal):
        letters = "".join(run)
        parts.append(
            rf"\d{{{len(letters)}}}"
            if is_digit
            else re.sub(r"([\\.+*?()|\[\]{}^$])", r"\\\1", letters)
        )
    return "".join(parts)


def _arithmetic(numbers: dict[str, pl.Series]) -> Iterator[dict[str, Any]]:
    """Columns that are the product of two others, or the sum of two or of those just before."""
    names = [name for name in numbers if "`" not in name][:_MOST_RELATED_COLUMNS]
    sample = {name: numbers[name].head(200).to_list() for name in names}
    for at, total in enumerate(names):
        runs = [tuple(names[start:at]) for start in range(at - 2)]
        pairs = list(combinations([name for name in names if name != total], 2))
        if parts := next((p for p in pairs + runs if _follows(sample, total, p, sum)), None):
            yield {"id": "sum", "type": "sum_equals", "total": total, "parts": list(parts)}
        elif parts := next((p for p in pairs if _follows(sample, total, p, math.prod)), None):
            claim = "{} == {} * {}".format(*map(_in_expression, (total, *parts)))
            yield {"id": "product", "type": "expression", "assert": claim}


def _follows(
    sample: dict[str, list[Any]], total: str, parts: Sequence[str], combine: Callable[..., Any]
) -> bool:
    cells = zip(sample[total], *(sample[part] for part in parts), strict=True)
    if combine is sum:  # where a blank part counts as zero
        rows = [(row[0], *(part or 0 for part in row[1:])) for row in cells if row[0] is not None]
    else:
        rows = [row for row in cells if None not in row]
    right = [row for row in rows if row[0] == combine(row[1:])]
    # A column of zeros or ones makes any other the sum or product of itself.
    telling = [row for row in right if row[0] not in row[1:]]
    return len(right) >= max(_MOST * len(rows), _ROWS_TO_JUDGE) and len(telling) > 1


def _in_expression(name: str) -> str:
    is_plain = name.isidentifier() and name.lower() not in RESERVED
    return name if is_plain else f"`{name}`"


def _chronology(dates: dict[str, pl.Series]) -> Iterator[dict[str, Any]]:
    for earlier, later in pairwise(dates):
        ordered = (dates[later] >= dates[earlier]).drop_nulls()
        if len(ordered) >= _ROWS_TO_JUDGE and ordered.sum() >= _MOST * len(ordered):
            yield {"id": "order", "type": "compare", "left": later, "op": ">=", "right": earlier}
