"""`system.born`, for the planner."""

from sayso.system import born

__all__ = ["born"]
