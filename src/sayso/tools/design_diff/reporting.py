"""A comparison as findings, and as the answer to "what changed?"."""

from collections import Counter
from functools import partial
from typing import Any

from sayso.contract.blocks import (
    Block,
    Differences,
    Message,
    as_text,
    difference_text,
)
from sayso.contract.language import counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Summary
from sayso.contract.screen import one_line
from sayso.documents.choices import listed
from sayso.tools.design_diff.change_list import change_list, markdown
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
        self._listed = changes[: limit - len(self.notes)]
        self.differences = [finding(change) for change in self._listed]
        self._breaking = sum(bool(change.advice) for change in changes)

    @property
    def summary(self) -> Summary:
        others = len(self._found.changes) - self._breaking
        return Summary(self._breaking, others) + Summary.of(self._found.notes)

    @property
    def data(self) -> dict[str, Any]:
        return {
            "differences": len(self._found.changes),
            "breaking": self._breaking,
            "counts": dict(Counter(change.kind for change in self._found.changes)),
            "keys": self._found.keys,
            "pairs": self._found.pairs,
        }

    @property
    def headline(self) -> str:
        count, breaking = len(self._found.changes), self._breaking
        if not count:
            return tr("No differences.", "달라진 곳이 없습니다.")
        total = tr(counted(count, "difference"), f"달라진 곳 {count:,}건")
        of_which = tr(f", {breaking:,} breaking", f", 그중 호환성 깨짐 {breaking:,}건")
        return f"{total}{of_which}." if breaking else f"{total}."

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
            Differences(self.differences, partial(change_list, self._listed)),
            *self._rest(),
            *(Message(difference_text(note)) for note in self.notes),
            *(Message(remark, quiet=True) for remark in self.remarks),
        ]

    @property
    def remarks(self) -> list[str]:
        """Which files were taken for one, and what no comparison looks at."""
        pairs = [f"{old} → {new}" for new, old in self._found.pairs.items()]
        paired = one_line(tr("Compared as one file: ", "같은 파일로 보고 비교: ") + listed(pairs))
        return [paired, never_compared()] if pairs else [never_compared()]

    def markdown(self, title: str) -> str:
        notes = [": ".join(filter(None, (note.location, note.message))) for note in self.notes]
        remarks = [*filter(None, [self.rest]), *notes, *self.remarks]
        return markdown(title, self.headline, self._listed, remarks)

    @property
    def offers(self) -> list[Offer]:
        offers = []
        if self.rest:
            label = tr("Show all the differences", "달라진 곳 모두 보기")
            offers.append(Offer(label, values={"max_findings": 0}))
        for key in self._found.better_keys[:1]:
            names = ", ".join(key)
            label = tr(f"Pair the rows by {names}", f"{names} 열로 행을 짝지어 비교")
            offers.append(Offer(label, values={"key": key}))
        return offers
