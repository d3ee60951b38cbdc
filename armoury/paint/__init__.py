"""The figure and the sheets, drawn with QPainter and no widgets."""
