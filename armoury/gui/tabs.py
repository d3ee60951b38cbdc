"""The tabs, each imported and built when it is first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QStackedLayout

from armoury.gui.document import Document
from armoury.gui.view import Tab, View


def _design(document: Document) -> Tab:
    from armoury.gui.design.tab import DesignTab

    return DesignTab(document)


def _outfit(document: Document) -> Tab:
    from armoury.gui.outfit.tab import OutfitTab

    return OutfitTab(document)


def _weather(document: Document) -> Tab:
    from armoury.gui.weather.tab import WeatherTab

    return WeatherTab(document)


def _loot(document: Document) -> Tab:
    from armoury.gui.loot.tab import LootTab

    return LootTab(document)


MAKERS: dict[str, Callable[[Document], Tab]] = {
    "Design": _design,
    "Outfit": _outfit,
    "Weather": _weather,
    "Loot": _loot,
}


class Tabs(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._made: dict[str, Tab] = {}
        self._stack = QStackedLayout(self)
        self.refresh()

    def named(self, name: str) -> Tab:
        if name not in self._made:
            self._made[name] = MAKERS[name](self.document)
            self._stack.addWidget(self._made[name])
        return self._made[name]

    def current(self) -> Tab:
        return self.named(self.document.selection.tab)

    def refresh(self) -> None:
        old, new, focus = self._stack.currentWidget(), self.current(), self.window().focusWidget()
        if new is not old:
            self._stack.setCurrentWidget(new)
            if focus and old and old.isAncestorOf(focus):
                new.setFocus()
