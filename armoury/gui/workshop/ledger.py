"""The ledger on screen, with its newest line first."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView

from armoury.exact import ZERO
from armoury.gui.document.document import Document
from armoury.gui.widgets.build import column, invitation
from armoury.gui.widgets.table import (
    ALIGN,
    ALIGNMENT,
    DISPLAY,
    ROOT,
    CopyingView,
    Index,
    plain_look,
)
from armoury.gui.widgets.view import View
from armoury.report.ledger import LEDGER_ALIGN, LEDGER_COLUMNS, ledger_row
from armoury.report.records import one_line
from armoury.workshop.model import LedgerLine

_WIDTHS = (16, 20, 0, 15, 15)
_ENTRY = _WIDTHS.index(0)


class _Lines(QAbstractTableModel):
    """Only the lines in sight are ever put into words."""

    def __init__(self, parent: View) -> None:
        super().__init__(parent)
        self._document = parent.document
        self.lines: list[LedgerLine] = []
        self._purses_d = [ZERO]
        self._worded: dict[int, tuple[str, ...]] = {}
        self._worded_in: object = None

    def show_lines(self, lines: list[LedgerLine]) -> None:
        """Most edits only add to the ledger, and what was there is not summed or worded again."""
        words = (self._document.rules, self._document.units)
        if lines[: len(self.lines)] != self.lines or words != self._worded_in:
            self.beginResetModel()
            self.lines, self._purses_d, self._worded, self._worded_in = [], [ZERO], {}, words
            self.endResetModel()
        if added := lines[len(self.lines) :]:
            self.beginInsertRows(ROOT, 0, len(added) - 1)
            for line in added:
                self._purses_d.append(self._purses_d[-1] + line.amount_d)
            self.lines = lines
            self.endInsertRows()

    def _cells(self, place: int) -> tuple[str, ...]:
        if place not in self._worded:
            line, purse_d = self.lines[place], self._purses_d[place + 1]
            cells = ledger_row(line, purse_d, self._document.rules, self._document.units)
            self._worded[place] = tuple(map(one_line, cells))
        return self._worded[place]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.lines)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(LEDGER_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == DISPLAY:
            return LEDGER_COLUMNS[section]
        return ALIGNMENT[LEDGER_ALIGN[section]] if role == ALIGN else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self._cells(len(self.lines) - 1 - index.row())[index.column()]
        return ALIGNMENT[LEDGER_ALIGN[index.column()]] if role == ALIGN else None


class LedgerPage(View):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._drawn_for: object = None
        self._lines, self.table = _Lines(self), CopyingView()
        self.empty = invitation("Every payment and every roll will be entered here.")
        self.table.setModel(self._lines)
        plain_look(self.table, "The ledger")
        self.table.setSelectionBehavior(CopyingView.SelectionBehavior.SelectRows)
        for place, characters in enumerate(_WIDTHS):
            self.table.setColumnWidth(place, self.fontMetrics().horizontalAdvance("0" * characters))
        self.table.horizontalHeader().setSectionResizeMode(_ENTRY, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.table, self.empty))

    def refresh(self) -> None:
        ledger, units = self.document.campaign.ledger, self.document.units
        if (basis := (ledger, self.document.rules, units)) == self._drawn_for:
            return
        self._drawn_for = basis
        self._lines.show_lines(list(ledger.values()))
        self.table.setVisible(bool(ledger))
        self.empty.setVisible(not ledger)
