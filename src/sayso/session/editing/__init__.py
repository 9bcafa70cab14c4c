"""Correcting a plan by hand. The page and the terminal both draw an `Editor`."""

from sayso.session.editing.editor import Edit, Editor

__all__ = ["Edit", "Editor"]
