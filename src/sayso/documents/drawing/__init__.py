"""DrawingML, which Word, Excel and PowerPoint share: shapes, text, charts, SmartArt, equations."""

from sayso.documents.drawing.shapes import Drawing

__all__ = ["Drawing"]
