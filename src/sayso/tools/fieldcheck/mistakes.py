"""Mistakes in a rules file, each at its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from sayso.contract.errors import SaysoError
from sayso.contract.language import tr
from sayso.documents.yaml_file import Located, exemplified
from sayso.documents.yaml_nodes import Mistake


class BadRule(Mistake):
    """Well-formed YAML that cannot be carried out."""


@contextmanager
def written_at(part: Located) -> Iterator[None]:
    """An error with no place of its own is put at the line of `part`, with its example."""
    try:
        with exemplified(type(part)):
            yield
    except SaysoError as error:
        error.location = error.location or part.where
        raise


def needs(keys: str) -> BadRule:
    return BadRule(tr(f"This needs {keys}.", f"다음이 필요합니다: {keys}"))
