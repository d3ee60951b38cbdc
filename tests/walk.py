"""A seeded random walk of real clicks and keys through whatever the window is showing."""

import time
from contextlib import contextmanager
from random import Random

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QProgressDialog,
    QPushButton,
    QSlider,
    QTabBar,
    QTableView,
    QTreeView,
    QWidget,
)

from armoury.campaign.check import check_campaign
from armoury.campaign.party import outfit_tally
from armoury.craft.design import quote_design
from armoury.gui.document.selection import WEATHER, WORKSHOP, Subject
from armoury.gui.outfit.adviser.background import Background
from armoury.gui.weather.wearable import in_view, situation_in
from armoury.gui.widgets.figure_view import FigureView
from armoury.gui.widgets.number_field import NumberField
from armoury.gui.widgets.table import commit_open_cell
from armoury.loot.appraisal import total_worth
from armoury.report.games import GAMES
from armoury.report.units import Units
from tests.driver import (
    LEFT,
    activate,
    choose,
    click_cell,
    click_index,
    library_indexes,
    menu_action,
    submenu,
    type_in,
)

NUMBERS = ["", "0", "1", "2", "3", "7", "11", "-1", "-20", "30", "72,5", "180", "1.000", "x"]
TEXTS = ["", "<b>Tom & Co", "2 worn mail hauberk", "plate", "quilt cowl", "Thârn's", "worn"]
COMMANDS = [
    *[("Edit", name) for name in ("Duplicate", "Delete", "Copy", "Paste", "Copy as Text")],
    *[("Edit", f"New {kind}") for kind in ("Piece", "Outfit", "Hoard")],
    *[
        ("View", name)
        for name in ("Kilograms (kg)", "Pounds (lb)", "Celsius (°C)", "Fahrenheit (°F)")
    ],
    ("File", "Print Preview"),
]
KEYS = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_PageUp, Qt.Key.Key_Home, Qt.Key.Key_End]
HELD = [Qt.KeyboardModifier.NoModifier] * 4 + [Qt.KeyboardModifier.ControlModifier]
CONTROLS = (
    QAbstractButton,
    QComboBox,
    FigureView,
    NumberField,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QTableView,
    QTreeView,
)


def controls(parent):
    return [
        widget
        for widget in parent.findChildren(QWidget)
        if isinstance(widget, CONTROLS)
        and widget.isVisible()
        and widget.isEnabled()
        and widget.window() is parent.window()
        and not isinstance(widget.parent(), NumberField | QLineEdit)
    ]


class Walk:
    def __init__(self, window, seed):
        self.window, self.dice = window, Random(seed)
        self.start = window.document.campaign
        self.trail = []
        window.document.dice.seed(seed)
        QApplication.clipboard().clear()

    def leg(self, steps):
        """Short enough for the undo history to hold it all. `trail` has what was met on the way."""
        self.trail = []
        with self._dialogs_answered():
            self._settle()
            for _ in range(steps):
                self._step()
                self._settle()
                self._check()
                self.trail.append((self.window.document.campaign, self.window.document.selection))
        document = self.window.document
        commit_open_cell(self.window)
        assert check_campaign(document.campaign).changed == document.rules.changed
        end = document.campaign
        steps_back = len(document.history.done)
        for shortcut, expected in (("Undo", self.start), ("Redo", end), ("Undo", self.start)):
            for _ in range(steps_back):
                self._history(shortcut)
            assert document.campaign == expected
            self._check()

    def _settle(self):
        """Which buttons there are depends on how far the adviser has got, so it must finish."""
        QTest.qWait(0)
        while any(job.running for job in self.window.findChildren(Background)):
            time.sleep(0.005)
            QTest.qWait(0)

    def _history(self, name):
        edit = submenu(menu_action(self.window.menuBar(), "Edit"))
        edit.actions()[name == "Redo"].trigger()

    def _step(self):
        dice, window = self.dice, self.window
        activate(window)
        kind = dice.random()
        if kind < 0.04:
            self._use(window.header.tabs)
        elif kind < 0.09:
            self._history(dice.choice(["Undo", "Undo", "Redo"]))
        elif kind < 0.14:
            menu_action(window.menuBar(), *dice.choice(COMMANDS)).trigger()
        elif kind < 0.15:
            self._use_menu(submenu(menu_action(window.menuBar(), "Edit", "New Horse")))
        elif kind < 0.24:
            self._use(window.library.rows)
        else:
            found = controls(window if kind < 0.34 else window.current_tab())
            # A notice leaves by the clock, and takes its button with it.
            found = [one for one in found if not window.notice.isAncestorOf(one)]
            self.trail.append([one.accessibleName() for one in found])
            self._use(dice.choice(found))

    def _use(self, widget):
        dice = self.dice
        if isinstance(widget, NumberField):
            type_in(widget, dice.choice(NUMBERS))
        elif isinstance(widget, QLineEdit | QPlainTextEdit):
            type_in(widget, "" if widget is self.window.library.search else dice.choice(TEXTS))
        elif isinstance(widget, QComboBox):
            if widget.count():
                choose(widget, widget.itemText(dice.randrange(widget.count())))
        elif isinstance(widget, QSlider):
            QTest.keyClick(widget, dice.choice(KEYS))
        elif isinstance(widget, QTabBar):
            QTest.mouseClick(
                widget, LEFT, pos=widget.tabRect(dice.randrange(widget.count())).center()
            )
        elif isinstance(widget, FigureView):
            spot = QPoint(dice.randrange(widget.width()), dice.randrange(widget.height()))
            QTest.mouseClick(widget, LEFT, pos=spot)
        elif isinstance(widget, QTreeView):
            rows = [i for i in library_indexes(self.window) if widget.visualRect(i).isValid()]
            click_index(widget, dice.choice(rows), dice.choice(HELD), double=dice.random() < 0.6)
        elif isinstance(widget, QTableView):
            self._use_table(widget)
        elif isinstance(widget, QPushButton) and widget.menu():
            self._use_menu(widget.menu())
        else:
            QTest.mouseClick(widget, LEFT, pos=QPoint(9, widget.height() // 2))

    def _use_menu(self, menu):
        menu.aboutToShow.emit()
        action = self.dice.choice([one for one in menu.actions() if one.isEnabled() and one.text()])
        self._use_menu(submenu(action)) if submenu(action) else action.trigger()

    def _use_table(self, view):
        dice, model = self.dice, view.model()
        if not model.rowCount():
            return
        place = dice.randrange(model.rowCount()), dice.randrange(view.horizontalHeader().count())
        click_cell(view, *place, dice.choice(HELD), double=dice.random() < 0.6)
        editor = next(
            (w for w in view.viewport().children() if w.isWidgetType() and w.isVisible()), None
        )
        if isinstance(editor, QLineEdit):
            type_in(editor, dice.choice(NUMBERS + TEXTS))
        elif editor:
            self._use(editor)
            QTest.keyClick(editor, Qt.Key.Key_Return)
        elif view.isVisible():
            QTest.keyClick(view, dice.choice([Qt.Key.Key_Space] * 3 + [Qt.Key.Key_Delete]))
            # Space opens the list of a cell with choices, which holds the keyboard until answered.
            if popup := QApplication.activePopupWidget():
                for key in (Qt.Key.Key_Down, dice.choice([Qt.Key.Key_Return, Qt.Key.Key_Escape])):
                    QTest.keyClick(popup.focusWidget(), key)

    @contextmanager
    def _dialogs_answered(self):
        """With the default answer, but for files, which the walk leaves alone."""

        def answer():
            dialog = QApplication.activeModalWidget()
            if dialog is None or isinstance(dialog, QProgressDialog):
                return
            default = [
                b for b in dialog.findChildren(QPushButton) if b.isDefault() and b.isEnabled()
            ]
            if default and not isinstance(dialog, QFileDialog):
                default[0].click()
            if dialog.isVisible():
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield
        finally:
            timer.stop()

    def _check(self):
        """The figures on the screen are the engine's."""
        document, tab = self.window.document, self.window.current_tab()
        campaign, rules, selection = document.campaign, document.rules, document.selection
        if tab.id is WORKSHOP:
            purse_d = sum(line.amount_d for line in campaign.ledger.values())
            assert tab.queue.purse.text() == document.units.money(purse_d)
            return
        if tab.id is WEATHER:
            situation = situation_in(in_view(document), document)
            verdict = GAMES[campaign.weather.game].judge(situation, rules)
            assert not tab.headline.isVisible() or tab.headline.cost.text() == verdict.sentence
            return
        if tab.id is Subject.DESIGN:
            figures = quote_design(document.design, rules)
        elif tab.id is Subject.OUTFIT and selection.outfit is not None:
            figures = outfit_tally(campaign.outfits[selection.outfit], campaign, rules)
        else:
            hoard = campaign.hoards.get(selection.hoard) if tab.id is Subject.HOARD else None
            figures = total_worth(hoard.rows if hoard else (), campaign.designs, rules)
        shown = tab.tiles.shown()
        expected = document.units.weight(figures.weight_lb), Units().money(figures.retail_d)
        assert (shown["Weight"], shown["Retail price"]) == expected
