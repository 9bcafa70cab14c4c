"""What a document says about itself: its properties, and the value beside each label.

    document ─> cells ─> pairs ─> lookup ─> facts

`cells` lays every format out as grids, `lines` and `grids` pair labels with their text, `lookup`
chooses the pairs that a word means, and `values` reads dates and amounts.
"""
