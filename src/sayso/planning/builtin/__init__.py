"""The built-in planner."""
