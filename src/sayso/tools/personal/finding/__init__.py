"""`shapes` and `labels` feed `judging`, which `scan` applies to every text of a file."""
