"""The one renderer: blocks as GitHub-flavoured Markdown.

Its own marks are always in English, so that a file gives the same bytes on every machine.
"""

from sayso.documents.markdown.blocks import markdown

__all__ = ["markdown"]
