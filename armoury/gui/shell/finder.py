"""Opening the files that a Mac's Finder or Dock hands over, at launch or later."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

_RETRY_MS = 100


class Application(QApplication):
    """A subclass hears only its own events, where a filter would hear every widget's."""

    def __init__(self) -> None:
        self._brought: list[Path] = []
        # A Mac hands over the command line's words as files too, and Qt drops those it was given.
        given = sys.argv if sys.platform == "darwin" else []
        super().__init__(["armoury", "-style", "Fusion", *given])

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return super().event(event)
        # Files that were opened together arrive one by one.
        if not self._brought:
            QTimer.singleShot(0, self, self._open_brought)
        self._brought.append(Path(event.file()))
        return True

    def _open_brought(self) -> None:
        from armoury.gui.shell.opening import open_files
        from armoury.gui.shell.window import open_windows

        # A dialog's campaign must not change under it.
        if self.activeModalWidget():
            QTimer.singleShot(_RETRY_MS, self, self._open_brought)
            return
        paths, self._brought = self._brought, []
        if windows := open_windows():
            open_files(next((w for w in windows if w.isActiveWindow()), windows[-1]), paths)
