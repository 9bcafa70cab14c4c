"""The facts of chosen files: for their names, their folders, `--where` and `inventory`."""
