"""A message that doesn't interrupt."""

from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from armoury.gui.widgets.build import button, label, row
from armoury.gui.widgets.frames import draw_box
from armoury.gui.widgets.theme import theme

_ABOVE_BUTTONS = 76


class _Bar(QWidget):
    def __init__(self, parent: QWidget | None = None, *, refusal: bool = False) -> None:
        super().__init__(parent)
        self.refusal = refusal
        self.setContentsMargins(1, 1, 1, 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.refusal:
            draw_box(self, theme().card, theme().bad, 2)
        else:
            draw_box(self, theme().selected, theme().accent)


class Notice(_Bar):
    """Floats over the foot of its parent, so that nothing moves under the pointer."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._label = label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setLayout(row((self._label, 1), button("Dismiss", self.hide), spacing=12, margin=9))
        self.hide()

    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def tell(self, text: str) -> None:
        self._show(text, refusal=False)
        # A long message stays until there has been time to read it.
        self._timer.start(max(8000, 100 * len(text)))

    def refuse(self, text: str) -> None:
        self._show(text, refusal=True)
        self._timer.stop()

    def _show(self, text: str, refusal: bool) -> None:
        self._label.setText(text[:1200])
        self.refusal = refusal
        self.update()
        self.show()
        self.place()
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))

    def place(self) -> None:
        area = (self.parentWidget() or self).rect()
        width = min(
            self.fontMetrics().horizontalAdvance(self._label.text()) + 140, 760, area.width() - 40
        )
        height = self.heightForWidth(width)
        self.setGeometry(
            (area.width() - width) // 2, area.height() - height - _ABOVE_BUTTONS, width, height
        )
        self.raise_()


class QuestionBar(_Bar):
    """A bar with a question and its answers, which waits as long as it takes."""

    def __init__(self, *, warning: bool = False) -> None:
        super().__init__(refusal=warning)
        self._label = label(wrap=True)
        self._row = row((self._label, 1), margin=5)
        self.setLayout(self._row)
        self.hide()

    def text(self) -> str:
        return "" if self.isHidden() else self._label.text()

    def ask(self, text: str, answers: dict[str, Callable[[], object]]) -> None:
        for old in self.findChildren(QPushButton):
            old.hide()
            old.deleteLater()
        self._label.setText(text)
        for name, action in answers.items():
            self._row.addWidget(button(name, action))
        self.show()
