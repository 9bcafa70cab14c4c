"""What a rules file may say."""

from typing import ClassVar, Literal

from msgspec import field as renamed

from sayso.contract.language import tr
from sayso.contract.report import Severity
from sayso.documents.tables.values import DateOrder, DecimalMark
from sayso.documents.yaml_file import Located

Operator = Literal["==", "=", "!=", "<>", "<", "<=", ">", ">="]


class Part(Located, kw_only=True):
    sample: ClassVar[str]  # valid YAML, for the reference, the draft and errors

    @classmethod
    def example(cls) -> str:
        return tr(
            f"For example: {cls.sample} (`fieldcheck rules` shows more)",
            f"예: {cls.sample} (더 보기: `fieldcheck rules`)",
        )


class Condition(Part, kw_only=True):
    """Everything that is given must hold."""

    sample = "when: {field: State, equals: cancelled}"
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


class Rule(Part, kw_only=True, tag_field="type"):
    id: str = ""
    severity: Severity = "error"
    message: str = ""
    suggestion: str = ""
    description: str = ""
    when: Condition | None = None


class Required(Rule, kw_only=True, tag="required"):
    sample = "{type: required, fields: [Order, Customer]}"
    fields: list[str]


class Unique(Rule, kw_only=True, tag="unique"):
    sample = "{type: unique, fields: [Customer, Ordered]}"
    fields: list[str]


class Range(Rule, kw_only=True, tag="range"):
    sample = "{type: range, field: Quantity, min: 1, max: 999}"
    field: str
    min: str | None = None
    max: str | None = None


class Length(Rule, kw_only=True, tag="length"):
    sample = "{type: length, field: Reason, min: 2, max: 40}"
    field: str
    min: int | None = None
    max: int | None = None


class Pattern(Rule, kw_only=True, tag="pattern"):
    sample = r"{type: pattern, field: Postcode, regex: '\d{5}'}"
    field: str
    regex: str


class Enum(Rule, kw_only=True, tag="enum"):
    sample = "{type: enum, field: Currency, values: [KRW, USD]}"
    field: str
    values: list[str]


class Compare(Rule, kw_only=True, tag="compare"):
    sample = "{type: compare, left: Shipped, op: '>=', right: Ordered}"
    left: str
    op: Operator
    right: str | None = None
    value: str | None = None


class SumEquals(Rule, kw_only=True, tag="sum_equals"):
    sample = "{type: sum_equals, total: Total, parts: [Amount, Tax], tolerance: 1}"
    total: str
    parts: list[str]
    tolerance: str = "0"


class Reference(Rule, kw_only=True, tag="reference"):
    sample = "{type: reference, field: Customer, master: customers}"
    field: str
    master: str


class AggregateEquals(Rule, kw_only=True, tag="aggregate_equals"):
    sample = (
        "{type: aggregate_equals, field: Amount, group_by: [Order], "
        "dataset: items, dataset_field: Amount, func: sum}"
    )
    field: str
    group_by: list[str] = []
    dataset: str
    dataset_group_by: list[str] = []
    dataset_field: str | None = None
    func: Literal["sum", "count", "min", "max", "avg", "mean"] = "sum"
    tolerance: str = "0"
    missing: Literal["error", "zero", "skip", "ignore"] = "error"


class Expression(Rule, kw_only=True, tag="expression"):
    sample = "{type: expression, assert: 'Tax == round(Amount * 0.1, 0)'}"
    assertion: str = renamed(name="assert")


AnyRule = (
    Required | Unique | Range | Length | Pattern | Enum | Compare
    | SumEquals | Reference | AggregateEquals | Expression
)  # fmt: skip
Kind = Literal["string", "number", "integer", "date"]


class Field(Part, kw_only=True):
    sample = "Amount: {type: number, required: true, min: 0}"
    type: Kind | None = None
    description: str = ""
    order: DateOrder | None = None
    decimal: DecimalMark | None = None
    required: bool = False
    unique: bool = False
    min: str | None = None
    max: str | None = None
    pattern: str | None = None
    values: list[str] | None = None


class Dataset(Part, kw_only=True):
    """Another table. Without `file`, it is in the file that is being checked."""

    sample = "items: {file: orders.xlsx, table: Items}"
    file: str = ""
    table: str = ""


class Master(Dataset, kw_only=True):
    sample = "customers: {file: customers.csv, key: ID}"
    dataset: str | None = None
    key: str | None = None
    values: list[str] | None = None


class Target(Part, kw_only=True):
    """The one file, or table in it, that is checked by these rules without naming them."""

    sample = "for: {file: orders.xlsx}"
    file: str
    table: str = ""


class RulesFile(Part, kw_only=True):
    sample = f"fields: {{{Field.sample}}}"
    version: Literal["1", "1.0"] = "1"
    name: str = ""
    description: str = ""
    made_for: Target | None = renamed(default=None, name="for")
    fields: dict[str, Field] = {}
    datasets: dict[str, Dataset] = {}
    masters: dict[str, Master] = {}
    rules: list[AnyRule] = []
