"""One module for each command. `design_diff.py` is found as `design-diff`."""
