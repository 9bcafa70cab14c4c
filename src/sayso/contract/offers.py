"""Advice as data: a way on that one key or click takes."""

from typing import Any

from msgspec import Struct


class Offer(Struct, frozen=True):
    """Either other commands, as a `line`, or the step that made the offer with other `values`.

    `label` is in plain words, and names no flag. Taking an offer is previewed like any plan.
    """

    label: str
    line: str = ""
    values: dict[str, Any] = {}
    lasting: bool = False  # its `values` are still of use once the step has changed files
