"""The one way to say which files."""
