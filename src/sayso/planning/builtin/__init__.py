"""The built-in planner: a small tagger labels a request, and rules resolve it on the files."""
