"""Finds the old text in a result, wherever it is.

`replacing` lists the places that it may change. This package shares no code with it and works the
other way round: everything is searched, but for what is known to be the format's own vocabulary.
"""
