"""Makes the manual's pictures. Run it with scripts/screenshots."""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from armoury.files.journal import Origin
from armoury.gui.document.preferences import Preferences
from armoury.gui.widgets.figure_view import FigureView
from armoury.gui.widgets.theme import follow_theme
from armoury.paint.pages import lay_out, paper_size
from tests.benchmarks.harness import wait_for
from tests.driver import click, menu, open_page, open_tab, open_window, pick

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def shoot(window, name):
    wait_for(lambda: all(f.is_drawn() for f in window.findChildren(FigureView) if f.isVisible()))
    # For the thumbnails, which are drawn while the window is idle.
    QTest.qWait(2500)
    window.grab().save(str(FOLDER / f"{name}.png"))


def first_pages(sheets, name):
    size, gap = paper_size("a4"), 16
    picture = QImage(
        int(len(sheets) * (size.width() + gap) + gap),
        int(size.height() + 2 * gap),
        QImage.Format.Format_RGB32,
    )
    picture.fill(QColor("#6d7178"))
    with QPainter(picture) as painter:
        painter.translate(gap, gap)
        for sheet in sheets:
            painter.fillRect(0, 0, int(size.width()), int(size.height()), QColor("white"))
            lay_out(sheet, "a4").draw(painter, 0)
            painter.translate(size.width() + gap, 0)
    picture.save(str(FOLDER / f"{name}.png"))


def main(preferences):
    window = open_window(preferences)
    window.resize(1280, 720)
    menu(window, "Help", "Open the Example Campaign")
    open_tab(window, "Design")
    shoot(window, "design")
    sheets = [window.printables()[0].make()]
    outfit = open_tab(window, "Outfit")
    shoot(window, "outfit")
    sheets.insert(0, window.printables()[0].make())
    pick(window, "On the road")
    click(outfit.advise)
    open_page(outfit.adviser.pages, "Frontier")
    wait_for(lambda: not outfit.adviser.cancel.isVisible())
    shoot(window, "adviser")
    weather = open_tab(window, "Weather")
    pick(window, "Armed for war")
    click(weather.conditions.months["July"])
    shoot(window, "weather")
    open_tab(window, "Loot")
    shoot(window, "loot")
    cards = next(one for one in window.printables() if "cards" in one.title)
    first_pages([*sheets, cards.make()], "sheets")
    open_tab(window, "Workshop")
    shoot(window, "workshop")
    window.document.mark_saved(Origin())
    window.close()


with tempfile.TemporaryDirectory() as home:
    os.environ["ARMOURY_HOME"] = home
    FOLDER.mkdir(exist_ok=True)
    application = QApplication([])
    application.setStyle("Fusion")
    follow_theme(application, settings := Preferences())
    main(settings)
