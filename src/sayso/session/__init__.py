"""Request to plan, plan to result. Every front door goes through `Session`."""

from sayso.session.plan import Plan
from sayso.session.session import Session

__all__ = ["Plan", "Session"]
