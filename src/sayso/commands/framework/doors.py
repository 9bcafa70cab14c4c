"""The front doors that a step can come through. Each has its own rules."""

from typing import Literal

Door = Literal["cli", "terminal", "planner", "api", "mcp"]
PEOPLE: frozenset[Door] = frozenset({"cli", "terminal"})
EVERYONE: frozenset[Door] = PEOPLE | {"planner", "api", "mcp"}
