"""The manual, read offline."""

from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QWidget

from armoury.bundled import bundled
from armoury.gui.widgets.build import STRETCH, button, column, row
from armoury.gui.widgets.controls import Chooser

_PAGES = {
    "Using Armoury": "manual.md",
    "Armour in your own words": "words.md",
    "Rules, rulings and credits": "rules.md",
    "The command line": "cli.md",
    "Files and limits": "files.md",
    "Architecture": "architecture.md",
    "Building the downloads": "downloads.md",
    "Benchmarks": "benchmarks.md",
}
_PICTURE_WIDTH = 840


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(str(bundled("images", QUrl(name).fileName(), package="docs")))
        width = int(min(picture.width(), _PICTURE_WIDTH) * self.devicePixelRatioF())
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Armoury Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.page = Chooser("Page", self._open)
        self.search = QLineEdit(placeholderText="Find on this page")
        self.search.setAccessibleName("Find on this page")
        self.search.returnPressed.connect(self._find)
        self.text = _Browser()
        self.text.setAccessibleName("The manual")
        self.text.document().setDocumentMargin(16)
        self.text.sourceChanged.connect(lambda url: self.page.offer(_PAGES.items(), url.fileName()))
        self.setLayout(
            column(
                row(self.page, self.search, STRETCH, button("Close", self.close)),
                self.text,
                margin=8,
            )
        )
        self.resize(_PICTURE_WIDTH + 80, parent.height() - 30)
        self._open("manual.md")
        self.text.setFocus()

    def _open(self, name: str) -> None:
        self.text.setSource(QUrl.fromLocalFile(bundled(name, package="docs")))

    def _find(self) -> None:
        if not self.text.find(self.search.text()):
            self.text.moveCursor(self.text.textCursor().MoveOperation.Start)
            self.text.find(self.search.text())
