"""Say it, see it, run it, undo it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso.session import Plan, Session

__all__ = ["Plan", "Session"]


def __getattr__(name: str) -> object:
    # Late, so that a worker process that needs one reader does not import the whole program.
    if name not in __all__:
        raise AttributeError(name)
    from sayso import session

    return getattr(session, name)
