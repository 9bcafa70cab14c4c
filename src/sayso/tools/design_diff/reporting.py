"""A comparison as findings, and as the answer to "what changed?"."""

from collections import Counter
from typing import Any

from sayso.contract.blocks import (
    Block,
    Differences,
    Message,
    as_text,
    difference_text,
)
from sayso.contract.language import counted, tr
from sayso.contract.report import Summary
from sayso.contract.screen import one_line
from sayso.tools.design_diff.changes import Comparison
from sayso.tools.design_diff.notes import never_compared
from sayso.tools.design_diff.wording import finding


class Listing:
    """At most `limit` findings. Breaking changes come first; notes keep a share of the room."""

    def __init__(self, found: Comparison, limit: int) -> None:
        self._found = found
        changes = sorted(found.changes, key=lambda change: not change.advice)
        limit = limit or len(changes) + len(found.notes)
        self.notes = found.notes[: max(limit // 4, limit - len(changes))]
        self.differences = [finding(change) for change in changes[: limit - len(self.notes)]]
        self._breaking = sum(bool(change.advice) for change in changes)

    @property
    def summary(self) -> Summary:
        return Summary(warning=len(self._found.changes)) + Summary.of(self._found.notes)

    @property
    def data(self) -> dict[str, Any]:
        return {
            "differences": len(self._found.changes),
            "breaking": self._breaking,
            "counts": dict(Counter(change.kind for change in self._found.changes)),
            "keys": self._found.keys,
        }

    @property
    def headline(self) -> str:
        count, breaking = len(self._found.changes), self._breaking
        if not count:
            return tr("No differences.", "달라진 곳이 없습니다.")
        return tr(
            counted(count, "difference") + f", {breaking:,} breaking" * bool(breaking) + ".",
            f"달라진 곳 {count:,}건" + f", 그중 호환성 깨짐 {breaking:,}건" * bool(breaking) + ".",
        )

    @property
    def rest(self) -> str:
        return as_text(self._rest())

    def _rest(self) -> list[Block]:
        left = len(self._found.changes) - len(self.differences)
        hint = tr("For all: --max-findings 0", "모두 보기: --max-findings 0")
        text = tr(f"… and {left:,} more.", f"… 외 {left:,}건.")
        return [Message(text, hint, quiet=True)] if left else []

    def blocks(self, title: str) -> list[Block]:
        return [
            Message(f"{one_line(title)}: {self.headline}"),
            Differences(self.differences),
            *self._rest(),
            *(Message(difference_text(note)) for note in self.notes),
            Message(never_compared(), quiet=True),
        ]
