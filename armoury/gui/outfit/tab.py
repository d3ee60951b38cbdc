"""The Outfit tab, put together."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPushButton, QStackedWidget

from armoury.craft.design import name_of, zones_of
from armoury.craft.reference import Reference
from armoury.gui.document import Document
from armoury.gui.outfit.dresser import Dresser
from armoury.gui.outfit.heat_map import HeatMap
from armoury.gui.outfit.layers import Layers
from armoury.gui.outfit.wearer import WearerBar
from armoury.gui.view import Printables, Tab
from armoury.gui.widgets.build import card, column, holder, row
from armoury.gui.widgets.table import TableView
from armoury.gui.widgets.tiles import Tiles
from armoury.report.cards import cards_sheet
from armoury.report.outfit import locations_table, outfit_change_words, outfit_figures
from armoury.report.outfit_sheet import outfit_sheet
from armoury.report.sheet import Sheet

if TYPE_CHECKING:
    from armoury.gui.adviser.page import AdviserPage


class OutfitTab(Tab):
    name = "Outfit"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        dresser = self.dresser = Dresser(document)
        self.advise = QPushButton("Advise", autoDefault=False)
        self.advise.setCheckable(True)
        self.advise.setToolTip("The best armour for a purse and a back")
        self.advise.toggled.connect(self._show_adviser)
        self.adviser: AdviserPage | None = None
        self.bar, self.layers = WearerBar(dresser, self.advise), Layers(dresser)
        self.heat_map, self.tiles = HeatMap(), Tiles(4)
        self.locations = TableView("Protection by location. Copy copies it for a character sheet.")
        self.locations.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 35))
        self._stack = QStackedWidget()
        self._stack.addWidget(
            holder(
                row(
                    (card(row((self.heat_map, 1), self.locations)), 10),
                    (column(card(self.tiles), (card(self.layers), 1)), 7),
                )
            )
        )
        self.setLayout(column(self.bar, (self._stack, 1)))
        self.setFocusProxy(self.bar.name)
        self.setAcceptDrops(True)

    def refresh(self) -> None:
        dressed, rules = self.dresser.tally(), self.document.rules
        self.heat_map.show_tally(dressed, rules)
        self.locations.show_table(locations_table(dressed, rules))
        self.tiles.show_figures(outfit_figures(dressed, rules, self.document.units))

    def _show_adviser(self, shown: bool) -> None:
        if self.adviser is None:
            from armoury.gui.adviser.page import AdviserPage

            self.adviser = AdviserPage(self.dresser, lambda: self.advise.setChecked(False))
            self._stack.addWidget(self.adviser)
        self.advise.setText("Back to the outfit" if shown else "Advise")
        self._stack.setCurrentIndex(shown)

    def consider(self, reference: Reference | None) -> None:
        if reference is None:
            self.heat_map.rest()
            return
        document, dresser = self.document, self.dresser
        design, after = document.resolve(reference), dresser.tally(dresser.wearing([reference]))
        change = outfit_change_words(dresser.tally(), after, document.units)
        self.heat_map.suggest(
            zones_of(design, document.rules),
            f"With {name_of(design, document.rules)[:50]}\n{change}",
        )

    def take(self, references: list[Reference]) -> None:
        self.dresser.use_layers("Put on", self.dresser.wearing(references))
        self.advise.setChecked(False)
        self.layers.grid.scrollToBottom()

    def _sheet(self) -> Sheet:
        document, dresser = self.document, self.dresser
        return outfit_sheet(
            dresser.outfit.name,
            dresser.tally(),
            document.campaign,
            document.rules,
            document.units,
            document.preferences.likes.games,
            self.heat_map.aspect,
        )

    def printables(self) -> Printables:
        document, name = self.document, self.dresser.outfit.name
        designs = [item.design for item in self.dresser.tally().items]
        cards = {
            "Item cards of the outfit": lambda: [
                cards_sheet(name, designs, document.rules, document.units)
            ]
        }
        advice = self.adviser.sheet() if self.adviser and self.advise.isChecked() else None
        first: Printables = {"Advice and shopping list": lambda: [advice]} if advice else {}
        return {**first, "Outfit sheet": lambda: [self._sheet()], **(cards if designs else {})}
