"""The registry, the validator, and in `catalog` one file for each command."""
