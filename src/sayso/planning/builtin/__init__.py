"""The built-in planner: a small tagger labels the request, and rules resolve it on the workspace."""
