"""Text that changes on every edit."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from armoury.gui.widgets.build import tip
from armoury.gui.widgets.theme import Ink, theme


class Readout(QWidget):
    """A label with room for a fixed number of lines, so that new text never moves the layout."""

    def __init__(self, lines: int = 1, *, centred: bool = False) -> None:
        super().__init__()
        self._text, self._colour, self._lines = "", Ink.TEXT, lines
        self._hint, self._overflows = "", False
        self._align = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def show_text(self, text: str, colour: Ink = Ink.TEXT, hint: str = "") -> None:
        if (text, colour, hint) != (self._text, self._colour, self._hint):
            self._text, self._colour, self._hint = text, colour, hint
            self.setAccessibleName(text)
            self._measure()
            self.update()

    def _measure(self) -> None:
        wrapped = self.fontMetrics().boundingRect(self.rect(), Qt.TextFlag.TextWordWrap, self._text)
        self._overflows = wrapped.height() > self.height()
        self.setToolTip(tip(self._hint or (self._text if self._overflows else "")))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def sizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().lineSpacing() * self._lines + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        flags = self._align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
        font, text = self.font(), self._text
        if self._overflows:
            font.setPointSizeF(font.pointSizeF() * 0.9)
            room = int(self.width() * (1 + 0.85 * (self._lines - 1)))
            text = QFontMetrics(font).elidedText(
                text.replace("\n", " · "), Qt.TextElideMode.ElideRight, room
            )
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(theme().colour(self._colour))
            painter.drawText(self.rect(), flags, text)
