"""The limit on matches that are held at once: those of one paragraph, and a file's findings."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from sayso.contract.errors import InputError
from sayso.contract.language import tr

Match = TypeVar("Match")

MAX_MATCHES = 1_000_000


def gathered(matches: Iterable[Match]) -> list[Match]:
    found = list(islice(matches, MAX_MATCHES + 1))
    check_count(len(found))
    return found


def check_count(matches: int) -> None:
    if matches > MAX_MATCHES:
        raise InputError(
            tr(
                f"The rules match more than {MAX_MATCHES:,} times.",
                f"규칙에 맞는 곳이 {MAX_MATCHES:,}군데를 넘습니다.",
            ),
            tr("Narrow the rules, or split the file.", "규칙을 좁히거나 파일을 나누세요."),
            rule_id="input.too_large",
        )
