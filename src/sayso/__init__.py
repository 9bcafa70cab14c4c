"""Say it, see it, run it, undo it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso.contract.errors import SaysoError
    from sayso.contract.report import Finding, Report
    from sayso.session import Plan, Session
    from sayso.session.document_tools import design_diff, doc2md, fieldcheck, office_replace

__all__ = [
    "Finding", "Plan", "Report", "SaysoError", "Session",
    "design_diff", "doc2md", "fieldcheck", "office_replace",
]  # fmt: skip
_HOMES = ("contract.report", "contract.errors", "session", "session.document_tools")


def __getattr__(name: str) -> object:
    # Late, so that a worker process that needs one reader does not import the whole program.
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f"sayso.{home}"), name):
            return getattr(module, name)
    raise AttributeError(name)
