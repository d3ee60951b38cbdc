"""One mark for the keyboard's place. Qt's own is faint on buttons, and missing on tables."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QTabBar, QWidget

from armoury.gui.widgets.theme import theme


class FocusRing(QWidget):
    """Lies over a control until the control loses the focus."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(control.size())
        control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme().accent), 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 3, 3)
            # So that it shows on a button of its own colour too.
            painter.setPen(QColor(theme().card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2.5, 2.5, -2.5, -2.5), 2, 2)


def ring_focus(control: QWidget | None) -> None:
    """Like Qt's own mark, it shows only once Tab has been used in the control's window."""
    # These two are filled with colour instead, as a ring would cross their words.
    if control is None or isinstance(control, QCheckBox | QTabBar):
        return
    if control.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
        own = Qt.FindChildOption.FindDirectChildrenOnly
        ring = control.findChild(FocusRing, options=own) or FocusRing(control)
        ring.raise_()
        ring.show()
