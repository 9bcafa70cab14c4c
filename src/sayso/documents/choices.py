"""What to say of a key, a column or a sheet that is not there."""

from collections.abc import Iterable
from itertools import islice

from sayso.contract.errors import did_you_mean, nearest
from sayso.contract.language import tr


def listed(choices: Iterable[str], most: int = 30) -> str:
    known = list(islice(choices, most + 1))
    return ", ".join(known[:most]) + (", …" if len(known) > most else "")


def one_of(name: str, choices: Iterable[str]) -> str:
    """The choice that `name` is nearest to, or else all of them."""
    known = list(choices)
    every = tr(f"Use one of: {listed(known)}", f"쓸 수 있는 것: {listed(known)}")
    return did_you_mean(nearest(name, known, 1)) or every
