"""What the menu bar offers."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from armoury.gui.menus import SEPARATOR, Command, Entry, fill_menu
from armoury.gui.preferences import Preferences
from armoury.gui.widgets.dialogs import ask, run_dialog
from armoury.report.text import chat_text

if TYPE_CHECKING:
    from armoury.gui.window import Window

_ABOUT = """Armoury {version}, an armour designer for tabletop role-playing games.

Armoury is unofficial, and no publisher endorses it. The craft rules are HârnMaster's. Heat and \
cold come from TSR's AD&D Wilderness Survival Guide, Delta's OED house rules, and Jim Hunsinger's \
exposure rule for Mekton Z."""


def add_menus(window: "Window") -> None:
    for title, entries in (("&File", _file), ("&Edit", _edit), ("&View", _view), ("&Help", _help)):
        fill_menu(window.menuBar().addMenu(title), entries(window), window.document)


def _submenu(window: "Window", title: str, entries: list[Entry]) -> QMenu:
    return fill_menu(QMenu(title, window), entries, window.document)


def _file(window: "Window") -> list[Entry]:
    return [
        Command("Print Pre&view…", partial(_print, window, "preview"), "Ctrl+Shift+P"),
        Command("&Print…", partial(_print, window, "printer"), "Ctrl+P"),
        Command("&Export PDF…", partial(_print, window, "pdf"), "Ctrl+E"),
        SEPARATOR,
        Command("&Quit", window.quit, "Ctrl+Q"),
    ]


def _edit(window: "Window") -> list[Entry]:
    document = window.document
    undo, redo = (
        document.history.createUndoAction(window, "&Undo"),
        document.history.createRedoAction(window, "&Redo"),
    )
    undo.setShortcut("Ctrl+Z")
    redo.setShortcuts(QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y"))
    return [
        undo,
        redo,
        SEPARATOR,
        Command("&New Piece", lambda: document.select(tab="Design", design=None, part=0), "Ctrl+T"),
        Command("Copy as &Text", partial(_copy_text, window), "Ctrl+Shift+C"),
    ]


def _view(window: "Window") -> list[Entry]:
    preferences = window.document.preferences
    themes: list[Entry] = [
        Command(
            text,
            partial(preferences.change, theme=name),
            checked=partial(_theme_is, preferences, name),
        )
        for text, name in (("Follow the &System", "system"), ("&Light", "light"), ("&Dark", "dark"))
    ]
    return [
        _unit(preferences, "&Pounds (lb)", "kg", False),
        _unit(preferences, "&Kilograms (kg)", "kg", True),
        SEPARATOR,
        _unit(preferences, "&Fahrenheit (°F)", "celsius", False),
        _unit(preferences, "&Celsius (°C)", "celsius", True),
        SEPARATOR,
        _submenu(window, "&Theme", themes),
    ]


def _help(window: "Window") -> list[Entry]:
    return [Command("&About Armoury", partial(_about, window))]


def _theme_is(preferences: Preferences, name: str) -> bool:
    return preferences.likes.theme == name


def _unit(preferences: Preferences, text: str, key: str, value: bool) -> Command:
    return Command(
        text,
        lambda: preferences.change(units=replace(preferences.likes.units, **{key: value})),
        checked=lambda: getattr(preferences.likes.units, key) == value,
    )


def _print(window: "Window", destination: str) -> None:
    from armoury.gui import printing

    printables = window.printables()
    pages = printing.laid_out(window, window.document, printables)
    if pages is None:
        return
    if destination == "pdf":
        printing.export_pdf(window, window.document, pages)
    elif destination == "printer":
        printing.send_to_printer(window, pages)
    else:
        preview = printing.Preview(window, window.document, printables)
        preview.show_pages(pages)
        run_dialog(preview)


def _copy_text(window: "Window") -> None:
    QApplication.clipboard().setText(chat_text(window.current_tab().chat_sheet()))
    window.document.told.emit("Copied as text, ready to paste into a chat.")


def _about(window: "Window") -> None:
    from importlib.metadata import version

    ask(window, _ABOUT.format(version=version("armoury")), "OK")
