"""A grid's columns and cells, and the model that hands them to Qt."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from armoury.gui.widgets.build import tip
from armoury.gui.widgets.table import (
    ALIGN,
    ALIGNMENT,
    DISPLAY,
    INK,
    ROOT,
    TOOLTIP,
    Index,
    Role,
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


class GridModel(QAbstractTableModel):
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
