"""The framework, the selection, and in `catalog` a folder for each command."""
