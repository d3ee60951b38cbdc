"""Containers that paint themselves, since a style sheet would slow all that they hold."""

from PySide6.QtCore import QMargins, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSplitter, QSplitterHandle, QTabBar, QTabWidget, QWidget

from armoury.gui.widgets.theme import styled, theme

_CORNER_PX = 7
_CORNERS = QMargins(_CORNER_PX, _CORNER_PX, _CORNER_PX, _CORNER_PX)


def draw_box(widget: QWidget, ground: str, edge: str, width: int = 1) -> None:
    inset = width / 2
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(edge), width))
        painter.setBrush(QColor(ground))
        box = QRectF(widget.rect()).adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(box, _CORNER_PX - inset, _CORNER_PX - inset)


class CardFrame(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(1, 1, 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.rect().marginsRemoved(_CORNERS).contains(event.rect()):
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), QColor(theme().card))
        else:
            draw_box(self, theme().card, theme().border)


def tab_bar() -> QTabBar:
    return styled(QTabBar(drawBase=False, expanding=False, usesScrollButtons=False))


class Pager(QTabWidget):
    """Pages under a row of tabs and a thin line."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._bar = styled(QTabBar())
        self._bar.setAccessibleName(name)
        self.setTabBar(self._bar)
        self.setDocumentMode(True)
        self._bar.setDrawBase(False)

    # Qt lays out and repaints the whole page for either change, even when nothing differs.
    def offer(self, page: QWidget, offered: bool, instead: QWidget | None = None) -> None:
        """If the page in view is withdrawn, turn to `instead`. Qt would make the next page."""
        if not offered and instead is not None and self.currentWidget() is page:
            self.setCurrentWidget(instead)
        if self.isTabVisible(place := self.indexOf(page)) != offered:
            self.setTabVisible(place, offered)

    def retitle(self, page: QWidget, title: str) -> None:
        if self.tabText(place := self.indexOf(page)) != title:
            self.setTabText(place, title)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(0, self._bar.height() - 1, self.width(), 1, QColor(theme().border))


class _Gap(QSplitterHandle):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Nothing, in place of the style's row of dots."""


class Splitter(QSplitter):
    def createHandle(self) -> QSplitterHandle:
        return _Gap(self.orientation(), self)
