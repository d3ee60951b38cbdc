"""A table that is edited in place, and that works out only the rows in sight."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from armoury.craft.piece import MAX_NAME
from armoury.gui.widgets.build import tip
from armoury.gui.widgets.controls import WindowKeys
from armoury.gui.widgets.keys import deletes
from armoury.gui.widgets.table import (
    ALIGN,
    ALIGNMENT,
    DISPLAY,
    INK,
    ROOT,
    TOOLTIP,
    CopyingView,
    Index,
    Role,
    plain_look,
)
from armoury.gui.widgets.theme import Ink, theme
from armoury.gui.widgets.thumbnails import Thumbnails
from armoury.report.dress import Dress
from armoury.report.glossary import meaning
from armoury.report.records import one_line

_CHECK, _EDIT = int(Role.CheckStateRole), int(Role.EditRole)
_PICTURE = int(Role.DecorationRole)
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class Editing(Enum):
    NONE = auto()
    TEXT = auto()
    TICK = auto()


_FLAGS = {
    Editing.NONE: _PLAIN,
    Editing.TEXT: _PLAIN | Qt.ItemFlag.ItemIsEditable,
    Editing.TICK: _PLAIN | Qt.ItemFlag.ItemIsUserCheckable,
}
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_KEPT_ROWS = 200
_PICTURE_EXTRA = 12
_LEAST_STRETCHED = 120


class Column(NamedTuple):
    """A column is as wide as its `sample`, or else stretches. Edits name it by its `key`."""

    key: Enum | None
    title: str
    sample: str = ""
    align: str = "l"
    edit: Editing = Editing.NONE
    choices: tuple[str, ...] = ()


class Cell(NamedTuple):
    """`typed` is what an editor starts from. A `fixed` cell can't be edited in any column.

    If a row's first cell `heads` a group, a rule is drawn above the row.
    """

    text: str = ""
    colour: Ink | None = None
    hint: str = ""
    checked: bool | None = None
    typed: str | None = None
    picture: Dress | None = None
    fixed: bool = False
    heads: bool = False


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, place: int, /) -> Any: ...


class CellEditor(QStyledItemDelegate):
    """Text for figures, since Qt's number editors follow the locale, and a list for choices."""

    def __init__(self, parent: QObject, choices: Callable[[Index], Sequence[str]]) -> None:
        super().__init__(parent)
        self._choices = choices

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        choices = self._choices(index)
        if not choices:
            line = QLineEdit(parent, maxLength=MAX_NAME * 10)
            WindowKeys(line)
            return line
        box = QComboBox(parent)
        box.addItems(choices)
        box.activated.connect(lambda: self.commitData.emit(box))
        return box


class _GridModel(QAbstractTableModel):
    edited = Signal(int, object, object)

    def __init__(self, parent: QObject, thumbnails: Thumbnails) -> None:
        super().__init__(parent)
        self._thumbnails = thumbnails
        self.columns: Sequence[Column] = ()
        self.rows: Rows = ()
        self.cells_of: Callable[[Any], Sequence[Cell]] = tuple
        self.made: dict[int, Sequence[Cell]] = {}

    def cells(self, row: int) -> Sequence[Cell]:
        if row not in self.made:
            self.made[row] = self.cells_of(self.rows[row])
        return self.made[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == DISPLAY:
            return column.title
        if role == TOOLTIP:
            return tip(meaning(column.title))
        return ALIGNMENT[column.align] if role == ALIGN else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return _PLAIN
        # Qt asks about every row that is picked, so no cells are made just for this.
        cells = self.made.get(index.row())
        if cells and cells[index.column()].fixed:
            return _PLAIN
        return _FLAGS[self.columns[index.column()].edit]

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == ALIGN:
            return ALIGNMENT[self.columns[index.column()].align]
        if role not in (DISPLAY, INK, _CHECK, _EDIT, TOOLTIP, _PICTURE):
            return None
        cell = self.cells(index.row())[index.column()]
        if role == DISPLAY:
            return one_line(cell.text)
        if role == _PICTURE:
            return cell.picture and self._thumbnails.pixmap(cell.picture)
        if role == INK:
            return theme().colour(cell.colour) if cell.colour else None
        if role == _CHECK:
            return None if cell.checked is None else _TICKS[cell.checked]
        if role == _EDIT:
            return cell.text if cell.typed is None else cell.typed
        return tip(cell.hint)

    def setData(self, index: Index, value: Any, role: int = DISPLAY) -> bool:
        key = self.columns[index.column()].key
        if role == _CHECK:
            self.edited.emit(index.row(), key, not self.cells(index.row())[index.column()].checked)
        elif value != self.data(index, _EDIT):
            self.edited.emit(index.row(), key, value)
        return True


class Grid(CopyingView):
    """`edited` has the row, the column's key, and the text or the tick."""

    edited = Signal(int, object, object)
    removed = Signal()

    def __init__(self, name: str, empty: str = "") -> None:
        """`empty` says what to do next, while there are no rows."""
        super().__init__()
        self._empty = empty
        self._context: object = None
        self._widths: list[int] = []
        self._model = _GridModel(
            self, Thumbnails(self, self.fontMetrics().height() + _PICTURE_EXTRA)
        )
        self._model.edited.connect(self.edited)
        self.setModel(self._model)
        self.setItemDelegate(CellEditor(self, lambda at: self._model.columns[at.column()].choices))
        plain_look(self, name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setMinimumSectionSize(10)

    def make_room_for_pictures(self) -> None:
        self.verticalHeader().setDefaultSectionSize(
            self.fontMetrics().height() + _PICTURE_EXTRA + 2
        )

    def show_rows(
        self,
        columns: Sequence[Column],
        rows: Rows,
        cells_of: Callable[[Any], Sequence[Cell]],
        context: object,
    ) -> None:
        """`context` is all else that the cells depend on. Only what changed is repainted."""
        model, before = self._model, self._model.rows
        if columns != model.columns:
            model.beginResetModel()
            model.columns, model.rows, model.cells_of, model.made = columns, rows, cells_of, {}
            model.endResetModel()
            self._widths = [0] * len(columns)
        afresh, self._context, model.cells_of = context != self._context, context, cells_of
        made = model.made
        self._recount(rows)
        if afresh or len(made) > _KEPT_ROWS:
            model.made = {}
            self.viewport().update()
        for row, old in list(model.made.items()):
            if row >= len(rows):
                del model.made[row]
            elif row >= len(before) or rows[row] != before[row]:
                model.made[row] = cells_of(rows[row])
                self._repaint(row, old)
        self._fit()

    def _recount(self, rows: Rows) -> None:
        model, count = self._model, len(self._model.rows)
        if len(rows) > count:
            model.beginInsertRows(ROOT, count, len(rows) - 1)
            model.rows = rows
            model.endInsertRows()
        elif len(rows) < count:
            model.beginRemoveRows(ROOT, len(rows), count - 1)
            model.rows = rows
            model.endRemoveRows()
        model.rows = rows
        if bool(count) != bool(rows):
            self.viewport().update()

    def _repaint(self, row: int, old: Sequence[Cell]) -> None:
        for column, (was, now) in enumerate(zip(old, self._model.made[row], strict=True)):
            if was != now:
                index = self._model.index(row, column)
                self._model.dataChanged.emit(index, index)

    def _fit(self) -> None:
        """Samples are the widest likely cells, since no one measures 100,000 rows."""
        columns, metrics = self._model.columns, self.fontMetrics()
        if not any(self._widths):
            self._widths = [
                max(map(metrics.horizontalAdvance, (c.title, c.sample))) + 11 if c.sample else 0
                for c in columns
            ]
        spare = self.viewport().width() - sum(self._widths)
        stretched = max(_LEAST_STRETCHED, spare // max(1, self._widths.count(0)))
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width or stretched)

    def picked(self) -> list[int]:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        return sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})

    def pick(self, rows: Sequence[int]) -> None:
        flag, model = QItemSelectionModel.SelectionFlag, self.selectionModel()
        model.clearSelection()
        for row in rows:
            index = self._model.index(row, max(self.currentIndex().column(), 0))
            model.setCurrentIndex(index, flag.Select | flag.Rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        # A notice that opens above must not push the current row out of sight.
        current = self.currentIndex()
        if event.size().height() <= self.visualRect(current).bottom() < event.oldSize().height():
            self.scrollTo(current)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().accent))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), flags, self._empty)
        elif heads := [row for row, cells in self._model.made.items() if row and cells[0].heads]:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme().colour(Ink.MUTED))
                painter.setOpacity(0.5)
                for top in map(self.rowViewportPosition, heads):
                    painter.drawLine(0, top, self.viewport().width(), top)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if deletes(event) and not editing:
            self.removed.emit()
        else:
            super().keyPressEvent(event)
