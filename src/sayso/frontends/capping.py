"""Cuts a report down to a size that fits a model's context."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from sayso.contract.language import tr
from sayso.contract.report import Finding, Report, Summary

MOST_CHARACTERS = 40_000
_SHORTEST_CUT = 200


def cap(report: Report) -> None:
    """Halve the longest list or text until it fits. A list `x` that is cut gets an `xTotal`."""
    parts = msgspec.to_builtins({"data": report.data, "findings": report.findings}, enc_hook=str)
    is_cut = False
    while _size(parts) > MOST_CHARACTERS and (cuttable := list(_cuttable(parts))):
        holder, key = max(cuttable, key=lambda place: _size(place[0][place[1]]))
        value, is_cut = holder[key], True
        if isinstance(value, list) and isinstance(holder, dict):
            holder.setdefault(f"{key}Total", len(value))
        half = value[: len(value) // 2]
        holder[key] = f"{half}…" if isinstance(value, str) else half
    if is_cut:
        report.data = parts["data"]
        report.findings = [*msgspec.convert(parts["findings"], list[Finding]), _warning()]
        report.summary += Summary(warning=1)


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False))


def _cuttable(holder: Any) -> Iterator[tuple[Any, Any]]:
    """The lists and texts in `holder`. The steps of a plan are cut within, and never left out."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if (isinstance(value, str) and len(value) > _SHORTEST_CUT) or (
            isinstance(value, list) and len(value) > 1 and key != "steps"
        ):
            yield holder, key
        elif isinstance(value, list | dict):
            yield from _cuttable(value)


def _warning() -> Finding:
    return Finding(
        "output.capped",
        "warning",
        tr(
            f"This report was cut to at most about {MOST_CHARACTERS:,} characters."
            " The reply has it twice: as text, and as structured content.",
            f"보고서를 약 {MOST_CHARACTERS:,}자 이내로 줄였습니다."
            " 응답에는 텍스트와 구조화된 내용으로 두 번 들어 있습니다.",
        ),
        suggestion=tr(
            "Ask for less at a time: a smaller limit with an offset, or fewer files.",
            "limit을 줄이고 offset을 쓰거나, 파일을 줄여서 나누어 요청하세요.",
        ),
    )
