"""Regular expressions that users type."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer


@contextmanager
def typed_expression(patterns: list[str], *, ignore_case: bool = False) -> Iterator[None]:
    """A mistake in `patterns` or a replacement is a usage error. So is one that would not end."""
    try:
        for pattern in patterns:
            _check_ends(pattern, re.MULTILINE | (re.IGNORECASE if ignore_case else 0))
        yield
    except (re.error, IndexError, OverflowError, RecursionError) as error:
        raise UsageError(
            tr(f"Not a regular expression: {error}", f"올바른 정규식이 아닙니다: {error}"),
            tr(
                "Correct it, or leave out --regex to take the text as it is.",
                "식을 고치거나, 글자 그대로 찾으려면 --regex를 빼세요.",
            ),
            offers=[_as_plain_text()],
        ) from error


@lru_cache(maxsize=256)
def _check_ends(pattern: str, flags: int) -> None:
    from sayso.commands.common.backtracking import runs_away

    if runs_away(pattern, flags):
        raise UsageError(
            tr(
                f"This pattern can take for ever, as it fits one text in very many ways: {pattern}",
                f"같은 글에 맞는 경우의 수가 너무 많아 끝나지 않을 수 있는 식입니다: {pattern}",
            ),
            tr(
                "Do not repeat what repeats: write a+ for (a+)+, or [\\d,]+ for (\\d+,?)+",
                "반복 안에 반복을 넣지 마세요. (a+)+는 a+로, (\\d+,?)+는 [\\d,]+로 쓰면 됩니다.",
            ),
            rule_id="regex.too_slow",
            offers=[_as_plain_text()],
        )


def _as_plain_text() -> Offer:
    return Offer(tr("Take the text as it is", "글자 그대로 찾기"), values={"regex": False})
