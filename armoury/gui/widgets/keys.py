"""Keys, and how they differ from one system to another."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

ROLL_KEY = "Ctrl+R"


def deletes(event: QKeyEvent) -> bool:
    """The key that a Mac labels "delete" is Backspace, and most Macs have no other."""
    on_mac = sys.platform == "darwin"
    return event.key() == Qt.Key.Key_Delete or (on_mac and event.key() == Qt.Key.Key_Backspace)


def key_name(shortcut: str) -> str:
    """As this system's menus write it: Alt+Up is ⌥↑ on a Mac."""
    return QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)
