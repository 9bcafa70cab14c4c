"""The engine of `combine`, `total`, `split` and `fill`: many people's tables, read as one.

`parts` reads each table of a file, `gathering` chooses among them and stacks them, `headers`
matches their columns, and `cell_types` turns typed amounts and dates into real ones.
"""
