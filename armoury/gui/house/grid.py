"""Any table of the rule book, as an editable grid."""

from decimal import Decimal
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor

from armoury.craft.names import titled
from armoury.errors import ArmouryError, at
from armoury.gui.widgets.build import tip
from armoury.gui.widgets.table import ALIGN, ALIGNMENT, DISPLAY, FONT, ROOT, TOOLTIP, Index, Role
from armoury.gui.widgets.theme import scaled_font, theme
from armoury.report.rule_meanings import column_meaning
from armoury.rulebook.describe import RuleColumn, TableShape, cell_text, table_shapes
from armoury.rulebook.house import completed
from armoury.rulebook.load import load_rules
from armoury.rulebook.overlay import Tables, value_at
from armoury.rulebook.own_rows import book_under
from armoury.rulebook.rules import Place

_EDIT, _GROUND = int(Role.EditRole), int(Role.BackgroundRole)
_FIXED = Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class _Cell(NamedTuple):
    text: str
    alignment: Qt.AlignmentFlag
    changed: bool


class RuleTable(QAbstractTableModel):
    """An edit is asked for with a place and a value. None asks for the book's value back."""

    edited = Signal(tuple, object)
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.shape: TableShape = table_shapes()["materials"]
        self.row_keys: list[str] = []
        self._book = "hm1"
        self._columns = list(self.shape.columns.values())
        self._tables: Tables = {}
        self._in_book: Tables = {}
        self._cells: dict[tuple[int, int], _Cell] = {}

    def show_table(self, key: str, book: str, house: Tables) -> None:
        shape, tables = table_shapes()[key], completed(book, house)
        rows = list(tables[key] if shape.has_rows else shape.columns)
        reshaped = (shape, rows) != (self.shape, self.row_keys)
        if reshaped:
            self.beginResetModel()
        self.shape, self.row_keys, self._book, self._tables = shape, rows, book, tables
        self._columns, self._cells = list(shape.columns.values()), {}
        self._in_book = book_under(book, house)
        if reshaped:
            self.endResetModel()
        self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, self.columnCount() - 1))

    def longest_texts(self) -> list[list[str]]:
        """The few longest of each column, which are enough to measure it by."""
        if not self.shape.has_rows:
            return [[self._cell(self.index(row, 0)).text for row in range(self.rowCount())]]
        rows = self._tables[self.shape.key].values()
        texts = (
            (cell_text(row.get(one.key, one.default)) for row in rows) for one in self._columns
        )
        return [sorted(column, key=len)[-3:] for column in texts]

    def column_at(self, index: Index) -> RuleColumn:
        return self._columns[index.column() if self.shape.has_rows else index.row()]

    def place(self, index: Index) -> Place:
        row = (self.row_keys[index.row()],) if self.shape.has_rows else ()
        return (self.shape.key, *row, self.column_at(index).key)

    def is_added(self, index: Index) -> bool:
        return value_at(self._in_book, self.place(index)[:-1]) is None

    def _value(self, tables: Tables, index: Index) -> Any:
        value = value_at(tables, self.place(index))
        return self.column_at(index).default if value is None else value

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.row_keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.shape.columns) if self.shape.has_rows else 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        across = orientation == Qt.Orientation.Horizontal
        if across == self.shape.has_rows:
            column = self._columns[section]
            return column.cell.title if role == DISPLAY else tip(column_meaning(self.shape, column))
        if role == TOOLTIP:
            return None
        return "Value" if across else titled(self.row_keys[section])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FIXED if self.column_at(index).cell.fixed else _EDITABLE

    def _cell(self, index: Index) -> _Cell:
        """Kept, because Qt asks about each cell many times in one paint."""
        at = index.row(), index.column()
        if at not in self._cells:
            text = cell_text(self._value(self._tables, index))
            self._cells[at] = _Cell(
                text,
                ALIGNMENT["r" if self.column_at(index).item_kind in (int, Decimal) else "l"],
                text != cell_text(self._value(self._in_book, index)) or self.is_added(index),
            )
        return self._cells[at]

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role in (DISPLAY, _EDIT):
            return self._cell(index).text
        if role == ALIGN:
            return self._cell(index).alignment
        if role == TOOLTIP:
            in_book = cell_text(self._value(self._in_book, index))
            standing = load_rules(self._book).standing(self.shape.key, self.column_at(index).key)
            return tip(
                "Your own"
                if self.is_added(index)
                else f"The book has {in_book or 'nothing'}. Source: {standing}"
            )
        if role in (FONT, _GROUND) and self._cell(index).changed:
            return scaled_font(1, bold=True) if role == FONT else QColor(theme().selected)
        return None

    def setData(self, index: Index, value: Any, role: int = DISPLAY) -> bool:
        column, place = self.column_at(index), self.place(index)
        if not value.strip() and column.default != () and not self.is_added(index):
            self.edited.emit(place, None)
            return True
        try:
            with at(", ".join([*map(titled, place[1:-1]), column.cell.title])):
                parsed = column.parse(value)
                column.check(parsed)
        except ArmouryError as error:
            self.refused.emit(str(error))
            return False
        as_book = cell_text(parsed) == cell_text(self._value(self._in_book, index))
        self.edited.emit(place, None if as_book and not self.is_added(index) else parsed)
        return True
