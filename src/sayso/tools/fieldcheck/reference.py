"""The rules syntax on one screen: a valid rules file, made of the schema's own examples."""

from collections.abc import Iterator
from typing import get_args

from sayso.contract.language import Text
from sayso.tools.fieldcheck.schema import AnyRule, Condition, Dataset, Field, Master, Target

_TARGET = Text(
    "Optional: used unasked only for this file. With table: only for that sheet",
    "선택: 이 파일에만 저절로 쓰입니다. table을 적으면 그 시트에만 쓰입니다",
)
_FIELDS = Text(
    "type: string, number, integer, date. Also: order (ymd, dmy, mdy), decimal ('.', ',')",
    "type: string, number, integer, date. 그 밖에: order (ymd, dmy, mdy), decimal ('.', ',')",
)
_DATASETS = Text(
    "Other tables. Paths start at the rules file. Without file: a sheet of the checked file",
    "다른 표. 경로는 규칙 파일 기준이고, file이 없으면 검사하는 파일의 시트입니다",
)
_MASTERS = Text(
    "Allowed keys: file and/or table + key, dataset + key, or values",
    "허용되는 값의 목록: file이나 table + key, dataset + key, 또는 values",
)
_RULES = Text(
    "Each may have id, severity (error, warning, info), message, suggestion, description, when",
    "규칙마다 id, severity (error, warning, info), message, suggestion, description, when 가능",
)
_NOTES = Text(
    "Blanks are skipped, but count as 0 in a sum. In assert, a spaced name takes `backquotes`.",
    "빈칸은 건너뛰되 합에서는 0으로 칩니다. assert에서 공백이 든 열 이름은 `백틱`으로 감쌉니다.",
)
_CHOICES = """\
when: field with equals, not_equals, in, not_in, present, gt, gte, lt, lte; all: [...], any: [...]
compare: op is == != < <= > >=; right is a column, value a constant
aggregate_equals: func is sum, count, min, max, avg; missing is error, zero, skip;
  dataset_group_by if the dataset names the key otherwise; tolerance
assert: + - * / % == != < <= > >= in (a, b) and or not if(test, a, b) abs floor ceil round(x, 2)
  min max sum coalesce blank present len lower upper contains startswith endswith
  matches(x, 'regex') year month day weekday today() date('2024-01-05')"""


def reference() -> str:
    return "\n".join(_lines())


def rule_examples() -> list[str]:
    """A rule of each type and one with a condition, as items of `rules`."""
    samples = [rule.sample for rule in get_args(AnyRule)]
    samples.append(f"{{type: required, fields: [Reason], {Condition.sample}}}")
    return [f"- {sample}" for sample in samples]


def _lines() -> Iterator[str]:
    yield f"# {Target.sample}  # {_TARGET}"
    yield f"fields:  # {_FIELDS}"
    yield f"  {Field.sample}"
    yield r"  Order: {unique: true, pattern: 'ORD-\d{4}'}"
    yield "  Ordered: {type: date, max: today}"
    yield "  State: {values: [open, shipped, cancelled]}"
    yield f"datasets:  # {_DATASETS}"
    yield f"  {Dataset.sample}"
    yield f"masters:  # {_MASTERS}"
    yield f"  {Master.sample}"
    yield f"rules:  # {_RULES}"
    yield from (f"  {example}" for example in rule_examples())
    yield from (f"# {line}" for line in [*_CHOICES.splitlines(), _NOTES])
