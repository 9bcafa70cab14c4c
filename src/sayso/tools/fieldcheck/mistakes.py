"""Mistakes in a rules file, each at its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from sayso.contract.errors import SaysoError, UsageError
from sayso.contract.language import tr
from sayso.documents.yaml_file import Located


class BadRule(UsageError):
    rule_id = "config.invalid"


@contextmanager
def written_at(part: Located) -> Iterator[None]:
    """An error with no place of its own is put at the line of `part`."""
    try:
        yield
    except SaysoError as error:
        error.location = error.location or part.where
        raise


def needs(keys: str, example: str) -> BadRule:
    return BadRule(
        tr(f"This needs {keys}.", f"다음이 필요합니다: {keys}"),
        tr(f"For example: {example}", f"예: {example}"),
    )
