"""Controls that share one stop of the Tab key."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ArrowGroup(QObject):
    """Left and Right move among the members. Tab comes in at `lead`, or else at the first."""

    def __init__(self, owner: QWidget, *members: QWidget, lead: QWidget | None = None) -> None:
        super().__init__(owner)
        self.members = members
        self._lead = lead
        for member in members:
            member.installEventFilter(self)

    def _usable(self) -> list[QWidget]:
        return [member for member in self.members if member.isVisible() and member.isEnabled()]

    def choose_stop(self) -> None:
        """While the focus is on a member, Tab goes on from there: to the lead, or out."""
        usable = self._usable()
        stops = [one for one in usable if one.hasFocus() or one is self._lead] or usable[:1]
        for member in usable:
            policy = Qt.FocusPolicy.StrongFocus if member in stops else Qt.FocusPolicy.ClickFocus
            member.setFocusPolicy(policy)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        step, usable = _STEPS.get(event.key()), self._usable()
        # A Mac reports its arrows as keys of the keypad.
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if not step or held or not isinstance(watched, QWidget) or watched not in usable:
            return False
        if _moves_cursor(watched, step):
            return False
        place = usable.index(watched) + step
        if 0 <= place < len(usable):
            usable[place].setFocus(Qt.FocusReason.TabFocusReason)
        return True


def _moves_cursor(member: QWidget, step: int) -> bool:
    """In a field, the arrows go through the text first, unless all of it is selected."""
    line = member if isinstance(member, QLineEdit) else member.findChild(QLineEdit)
    if line is None or line.selectedText() == line.text():
        return False
    return 0 <= line.cursorPosition() + step <= len(line.text())
