"""Words to steps: exact commands, the built-in planner, and models."""
