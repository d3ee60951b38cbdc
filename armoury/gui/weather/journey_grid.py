"""Travellers by legs."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from armoury.gui.widgets.build import tip
from armoury.gui.widgets.table import ALIGNMENT, copy_cells, plain_look
from armoury.gui.widgets.theme import Ink, Theme, theme
from armoury.report.journey import Fate
from armoury.report.records import one_line

_WIDEST_COST = "−10 to skills, three-quarter speed"


class JourneyGrid(QTableWidget):
    """Its cells are Qt's own, and only those that change are touched, to keep up with a drag."""

    def __init__(self) -> None:
        super().__init__()
        plain_look(self, "Who suffers on each leg")
        self.setShowGrid(True)
        self.setCornerButtonEnabled(False)
        self.setAlternatingRowColors(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        names, metrics = self.verticalHeader(), self.fontMetrics()
        names.show()
        names.setHighlightSections(False)
        names.setMaximumWidth(metrics.horizontalAdvance("0" * 18))
        names.setDefaultSectionSize(2 * metrics.lineSpacing() + 6)
        names.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(ALIGNMENT["l"])
        self._widest = _WIDEST_COST
        self._names: Sequence[str] = ()
        self._heads: Sequence[str] = ()
        self._shown: dict[tuple[int, int], tuple[Fate, Theme]] = {}

    def show_fates(
        self, names: Sequence[str], heads: Sequence[str], fates: Sequence[Sequence[Fate]]
    ) -> None:
        """`fates` has a list for each leg."""
        widest = max(_WIDEST_COST, *(one.cost for column in fates for one in column), key=len)
        if widest != self._widest:
            self._widest = widest
            self._fit()
            self.updateGeometries()
            self.scrollTo(self.currentIndex())
        if (len(names), len(heads)) != (self.rowCount(), self.columnCount()):
            self.setRowCount(len(names))
            self.setColumnCount(len(heads))
            self._shown.clear()
            self._fit()
        if names != self._names:
            self.setVerticalHeaderLabels([one_line(name) for name in names])
        for place, head in enumerate(heads):
            if head not in self._heads[place : place + 1]:
                self.setHorizontalHeaderItem(place, QTableWidgetItem(head))
        self._names, self._heads, look = names, heads, theme()
        for place, column in enumerate(fates):
            for row, fate in enumerate(column):
                if self._shown.get((row, place)) != (fate, look):
                    self._shown[row, place] = (fate, look)
                    self.setItem(row, place, _item(fate, look))

    def _fit(self) -> None:
        least = self.fontMetrics().horizontalAdvance(self._widest) + 14
        share = self.viewport().width() // max(1, self.columnCount())
        self.horizontalHeader().setDefaultSectionSize(max(least, min(share, 2 * least)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def copy(self) -> None:
        rows = [["", *self._heads]]
        for row, name in enumerate(self._names):
            rows.append([name, *(self._shown[row, n][0].words for n in range(len(self._heads)))])
        copy_cells(rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)


def _item(fate: Fate, look: Theme) -> QTableWidgetItem:
    item = QTableWidgetItem(f"{fate.what}\n{fate.cost or fate.dress}".strip())
    item.setToolTip(tip(fate.words))
    if fate.harm:
        ground = look.colour(Ink.ACCENT if fate.too == "cold" else Ink.BAD)
        ground.setAlphaF(0.14)
        item.setBackground(ground)
    else:
        item.setForeground(QColor(look.muted))
    return item
