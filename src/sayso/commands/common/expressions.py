"""Regular expressions that users type."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sayso.contract.errors import UsageError
from sayso.contract.language import tr


@contextmanager
def typed_expression() -> Iterator[None]:
    """A mistake in a pattern or in its replacement becomes a usage error."""
    try:
        yield
    except (re.error, IndexError, OverflowError) as error:
        raise UsageError(
            tr(f"Not a regular expression: {error}", f"올바른 정규식이 아닙니다: {error}"),
            tr(
                "Correct it, or leave out --regex to take the text as it is.",
                "식을 고치거나, 글자 그대로 찾으려면 --regex를 빼세요.",
            ),
        ) from error
