"""The field beside a Roll button, for those who throw their own dice."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from armoury.gui.widgets.build import tip
from armoury.gui.widgets.controls import WindowKeys

_BLANK = "own d100"


class DieField(QLineEdit):
    """Enter calls `roll`, once something is typed."""

    def __init__(self, roll: Callable[[], None]) -> None:
        super().__init__(placeholderText=_BLANK, maxLength=5)
        self._roll = roll
        WindowKeys(self)
        self.setAccessibleName("Your own d100. Press Enter to use it.")
        self.setToolTip(tip("Type your own roll, then press Enter or click Roll."))
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(_BLANK) + 16)
        self.returnPressed.connect(self._use)

    def _use(self) -> None:
        if self.text().strip():
            self._roll()
