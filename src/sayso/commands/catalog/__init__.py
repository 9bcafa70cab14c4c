"""A folder for each command, found by its name."""
