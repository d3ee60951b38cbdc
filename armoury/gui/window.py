"""The main window."""

from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from armoury.gui.commands import add_menus
from armoury.gui.design.tab import DesignTab
from armoury.gui.document import Document
from armoury.gui.preferences import Preferences
from armoury.gui.view import Printables, Tab
from armoury.gui.widgets.build import column, holder
from armoury.gui.widgets.notice import Notice


def open_windows() -> list["Window"]:
    return [w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible()]


class Window(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.document = Document(preferences, self)
        self._tab = DesignTab(self.document)
        self.setCentralWidget(holder(column(self._tab, margin=6)))
        self.notice = Notice(self)
        self.document.changed.connect(self.notice.hide)
        self.document.refused.connect(self.notice.refuse)
        self.document.told.connect(self.notice.tell)
        add_menus(self)
        self.setWindowTitle("Armoury")
        self.resize(1060, 690)

    def start(self, path: Path | None) -> None:
        pass

    def current_tab(self) -> Tab:
        return self._tab

    def printables(self) -> Printables:
        return self.current_tab().printables()

    def quit(self) -> None:
        self.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.place()
