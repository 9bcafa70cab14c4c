"""The one report that every command returns, and the exit codes."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Literal

import msgspec

VERSION = "0.1.0"
Severity = Literal["error", "warning", "info"]


class ExitCode(IntEnum):
    OK = 0
    FINDINGS = 1
    BAD_PREMISE = 2
    FAILURE = 3
    INTERRUPTED = 130


class Finding(msgspec.Struct, gc=False):
    """One thing that the caller should know. A value is empty when it is unknown."""

    rule_id: str
    severity: Severity
    message: str
    location: str = ""
    field: str = ""
    expected: str = ""
    actual: str = ""
    suggestion: str = ""


class Summary(msgspec.Struct):
    """How many findings there are, also when the list is capped."""

    error: int = 0
    warning: int = 0
    info: int = 0

    @classmethod
    def of(cls, findings: Iterable[Finding]) -> "Summary":
        counts: Counter[str] = Counter(finding.severity for finding in findings)
        return cls(**counts)

    def __add__(self, other: "Summary") -> "Summary":
        return Summary(
            self.error + other.error, self.warning + other.warning, self.info + other.info
        )


class Report(msgspec.Struct, kw_only=True):
    """What one run of a sayso command found and did."""

    schema_version: str = "1.0"
    tool: str
    tool_version: str = VERSION
    title: str = ""
    meta: dict[str, Any] = {}
    summary: Summary = msgspec.field(default_factory=Summary)
    findings: list[Finding] = []
    data: dict[str, Any] = {}


def report_schema() -> dict[str, Any]:
    """The report's JSON Schema. Every key is always written, so every key is required."""
    _, shapes = msgspec.json.schema_components([Report], ref_template="#/$defs/{name}")
    for shape in shapes.values():
        shape["required"] = list(shape["properties"])
    report = shapes.pop("Report")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **report, "$defs": shapes}
