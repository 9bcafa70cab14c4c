"""What a rules file may say."""

from typing import Literal

from msgspec import field as renamed

from sayso.contract.report import Severity
from sayso.documents.tables.values import DateOrder, DecimalMark
from sayso.documents.yaml_file import Located

Operator = Literal["==", "=", "!=", "<>", "<", "<=", ">", ">="]


class Condition(Located, kw_only=True):
    """Everything that is given must hold."""

    field: str | None = None
    equals: str | None = None
    not_equals: str | None = None
    among: list[str] | None = renamed(default=None, name="in")
    not_in: list[str] | None = None
    present: bool | None = None
    gt: str | None = None
    gte: str | None = None
    lt: str | None = None
    lte: str | None = None
    all: "list[Condition] | None" = None
    any: "list[Condition] | None" = None


class Rule(Located, kw_only=True, tag_field="type"):
    id: str = ""
    severity: Severity = "error"
    message: str = ""
    suggestion: str = ""
    description: str = ""
    when: Condition | None = None


class Required(Rule, kw_only=True, tag="required"):
    fields: list[str]


class Unique(Rule, kw_only=True, tag="unique"):
    fields: list[str]


class Range(Rule, kw_only=True, tag="range"):
    field: str
    min: str | None = None
    max: str | None = None


class Length(Rule, kw_only=True, tag="length"):
    field: str
    min: int | None = None
    max: int | None = None


class Pattern(Rule, kw_only=True, tag="pattern"):
    field: str
    regex: str


class Enum(Rule, kw_only=True, tag="enum"):
    field: str
    values: list[str]


class Compare(Rule, kw_only=True, tag="compare"):
    left: str
    op: Operator
    right: str | None = None
    value: str | None = None


class SumEquals(Rule, kw_only=True, tag="sum_equals"):
    total: str
    parts: list[str]
    tolerance: str = "0"


class Reference(Rule, kw_only=True, tag="reference"):
    field: str
    master: str


class AggregateEquals(Rule, kw_only=True, tag="aggregate_equals"):
    field: str
    group_by: list[str] = []
    dataset: str
    dataset_group_by: list[str] = []
    dataset_field: str | None = None
    func: Literal["sum", "count", "min", "max", "avg", "mean"] = "sum"
    tolerance: str = "0"
    missing: Literal["error", "zero", "skip", "ignore"] = "error"


class Expression(Rule, kw_only=True, tag="expression"):
    assertion: str = renamed(name="assert")


AnyRule = (
    Required | Unique | Range | Length | Pattern | Enum | Compare
    | SumEquals | Reference | AggregateEquals | Expression
)  # fmt: skip
FieldType = Literal["string", "number", "integer", "date"]


class Field(Located, kw_only=True):
    type: FieldType | None = None
    description: str = ""
    order: DateOrder | None = None
    decimal: DecimalMark | None = None
    required: bool = False
    unique: bool = False
    min: str | None = None
    max: str | None = None
    pattern: str | None = None
    values: list[str] | None = None


class Dataset(Located, kw_only=True):
    """Another table. Without `file`, it is in the file that is being checked."""

    file: str = ""
    table: str = ""


class Master(Dataset, kw_only=True):
    dataset: str | None = None
    key: str | None = None
    values: list[str] | None = None


class RulesFile(Located, kw_only=True):
    version: Literal["1", "1.0"] = "1"
    name: str = ""
    description: str = ""
    fields: dict[str, Field] = {}
    datasets: dict[str, Dataset] = {}
    masters: dict[str, Master] = {}
    rules: list[AnyRule] = []
