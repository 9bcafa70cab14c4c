"""Excel's number formats: a format code and a stored value give the text that a cell shows."""
