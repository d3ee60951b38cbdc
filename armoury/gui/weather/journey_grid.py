"""Travellers by legs."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from armoury.gui.widgets.build import tip
from armoury.gui.widgets.table import ALIGNMENT, Index, copy_cells, plain_look
from armoury.gui.widgets.theme import Ink, Theme, theme
from armoury.report.journey import Fate
from armoury.report.records import dotted, one_line

_WIDEST_COST = "−10 to skills, three-quarter speed"
_DEEPEST = 5
"""A deeper shade would drown the words."""


class _Untinted(QStyledItemDelegate):
    """Qt washes the focused cell with blue, which here would mean cold."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.state &= ~QStyle.StateFlag.State_HasFocus


class JourneyGrid(QTableWidget):
    """Its cells are Qt's own, and only those that change are touched, to keep up with a drag."""

    def __init__(self) -> None:
        super().__init__()
        plain_look(self, "Who suffers on each leg")
        self.setItemDelegate(_Untinted(self))
        self.setShowGrid(True)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerItem)
        self.setCornerButtonEnabled(False)
        self.setAlternatingRowColors(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        # A selection's fill would hide the cell's own colour, so the current cell is outlined.
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        names, metrics = self.verticalHeader(), self.fontMetrics()
        names.show()
        names.setHighlightSections(False)
        names.setMaximumWidth(metrics.horizontalAdvance("0" * 18))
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
        lines = 3 if any(one.changed for column in fates for one in column) else 2
        height = lines * self.fontMetrics().lineSpacing() + 8
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        if (len(names), len(heads)) != (self.rowCount(), self.columnCount()):
            self.setRowCount(len(names))
            self.setColumnCount(len(heads))
            self._shown.clear()
            self._fit()
        if names != self._names:
            self.setVerticalHeaderLabels(list(names))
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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        cell = self.visualRect(self.currentIndex())
        if event.rect().intersects(cell):
            pen = QPen(theme().colour(Ink.TEXT), 2)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            with QPainter(self.viewport()) as painter:
                painter.setPen(pen)
                painter.drawRect(QRectF(cell).adjusted(1, 1, -1, -1))

    def copy(self) -> None:
        rows = [["", *self._heads]]
        for row, name in enumerate(self._names):
            fates = (self._shown[row, place][0] for place in range(len(self._heads)))
            rows.append([name, *(dotted(one.words, one.changed) for one in fates)])
        copy_cells(rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)


def _item(fate: Fate, look: Theme) -> QTableWidgetItem:
    lines = (fate.what, fate.cost or fate.dress, one_line(fate.changed))
    item = QTableWidgetItem("\n".join(filter(None, lines)))
    item.setToolTip(tip(dotted(fate.words, fate.changed)))
    if fate.harm:
        ground = look.colour(Ink.ACCENT if fate.too == "cold" else Ink.BAD)
        ground.setAlphaF(0.03 + 0.07 * min(fate.severity, _DEEPEST))
        item.setBackground(ground)
    else:
        item.setForeground(QColor(look.muted))
    return item
