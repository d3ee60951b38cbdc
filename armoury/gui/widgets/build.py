"""Short ways to make plain widgets and lay them out."""

import html
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from armoury.craft.piece import MAX_NAME
from armoury.gui.theme import scaled_font

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, the same with its stretch, or STRETCH."""

_Box = TypeVar("_Box", bound=QBoxLayout)


def _filled(box: _Box, items: Iterable[Item], spacing: int, margin: int) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        member, stretch = item if isinstance(item, tuple) else (item, 0)
        if member is None:
            box.addStretch(1)
        elif isinstance(member, QLayout):
            box.addLayout(member, stretch)
        else:
            box.addWidget(member, stretch)
    return box


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def form(rows: dict[str, QWidget | QLayout]) -> QLayout:
    """Each with its label on the left."""
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(1, 1)
    for index, (name, member) in enumerate(rows.items()):
        grid.addWidget(label(name), index, 0)
        grid.addLayout(member if isinstance(member, QLayout) else row(member, STRETCH), index, 1)
    return grid


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def card(*items: Item, spacing: int = 6, margin: int = 8) -> QFrame:
    frame = QFrame()
    frame.setObjectName("card")
    frame.setLayout(column(*items, spacing=spacing, margin=margin))
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    """Up and down only, and with no ground of its own."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # Asking for Qt's own viewport makes PySide load every widget class, which slows the launch.
    area.setViewport(viewport := QWidget())
    area.setWidget(content)
    content.setAutoFillBackground(False)
    viewport.setAutoFillBackground(False)
    return area


def label(
    text: str = "", *, muted: bool = False, wrap: bool = False, problem: bool = False
) -> QLabel:
    """Always plain text, so that a name shows as it was typed."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted or problem:
        widget.setForegroundRole(
            QPalette.ColorRole.BrightText if problem else QPalette.ColorRole.PlaceholderText
        )
    return widget


def heading(text: str, scale: float = 1) -> QLabel:
    widget = label(text)
    widget.setFont(scaled_font(scale, bold=True))
    return widget


def tip(text: str) -> str:
    """A tooltip that wraps, and shows `text` as typed."""
    return f"<p>{html.escape(text)}</p>".replace("\n", "<br>") if text else ""


def menu_text(text: str) -> str:
    return " ".join(text.split())[:80].replace("&", "&&")


def button(text: str, action: Callable[[], object], hint: str = "") -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setToolTip(tip(hint))
    widget.clicked.connect(lambda: action())
    return widget


def menu_button(text: str, fill: Callable[[QMenu], None]) -> QPushButton:
    """`fill` adds the actions each time that the menu opens."""
    widget = QPushButton(text, autoDefault=False)
    menu = QMenu(widget)

    def refill() -> None:
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        fill(menu)

    menu.aboutToShow.connect(refill)
    widget.setMenu(menu)
    return widget


def check_box(text: str, action: Callable[[bool], object], hint: str = "") -> QCheckBox:
    widget = QCheckBox(text)
    widget.setToolTip(tip(hint))
    widget.clicked.connect(lambda: action(widget.isChecked()))
    return widget


class Fold(QWidget):
    """Options that stay out of the way until their heading is clicked."""

    def __init__(self, title: str, content: QLayout) -> None:
        super().__init__()
        self.heading, body = QToolButton(autoRaise=True), holder(content)
        self.heading.setText(title)
        self.heading.setCheckable(True)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setArrowType(Qt.ArrowType.RightArrow)
        self.heading.setIconSize(QSize(9, 9))
        self.heading.toggled.connect(body.setVisible)
        self.heading.toggled.connect(self._point)
        self.setLayout(column(self.heading, body, spacing=3))
        body.hide()

    def _point(self, opened: bool) -> None:
        self.heading.setArrowType(Qt.ArrowType.DownArrow if opened else Qt.ArrowType.RightArrow)


class Later(QWidget):
    """A page that is made when it is first shown."""

    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make
        self.page: QWidget | None = None

    def showEvent(self, event: QEvent) -> None:
        if self.page is None:
            self.page = self._make()
            self.setLayout(column(self.page))
            self.page.show()


class Chooser(QComboBox):
    """A drop-down of labelled values, which calls `action` only on the user's own choice."""

    def __init__(self, name: str, action: Callable[[Any], object], width: int = 0) -> None:
        """`width`, in characters, is for lists of users' names, which may be very long."""
        super().__init__()
        self._choices: list[tuple[str, Any]] = []
        self.setAccessibleName(name)
        self.setMaxVisibleItems(24)
        self.setMinimumContentsLength(width)
        policy = QComboBox.SizeAdjustPolicy
        self.setSizeAdjustPolicy(
            policy.AdjustToMinimumContentsLengthWithIcon if width else policy.AdjustToContents
        )
        self.activated.connect(lambda index: action(self._choices[index][1]))

    def offer(self, choices: Iterable[tuple[str, Any]], current: object) -> None:
        choices = list(choices)
        if choices != self._choices:
            self._choices = choices
            self.clear()
            self.addItems([text for text, _ in choices])
        values = [value for _, value in choices]
        self.setCurrentIndex(values.index(current) if current in values else -1)

    def value(self) -> Any:
        return self._choices[self.currentIndex()][1]


class SharedUndo(QObject):
    """Makes Undo and Redo in a text field act on the campaign, as they do everywhere else."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field)
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return bool(with_control) and event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y)


class NameField(QLineEdit):
    def __init__(
        self,
        name: str,
        action: Callable[[str], object],
        done: Callable[[], None],
        *,
        large: bool = True,
    ) -> None:
        super().__init__(maxLength=MAX_NAME)
        self.setAccessibleName(name)
        self.setFont(scaled_font(1.25 if large else 1, bold=large))
        # Or a file that is dropped here would become the name.
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        SharedUndo(self)
        self.textEdited.connect(action)
        self.editingFinished.connect(done)

    def show_name(self, name: str, placeholder: str = "") -> None:
        self.setPlaceholderText(placeholder)
        if name != self.text():
            with QSignalBlocker(self):
                self.setText(name)
                self.setCursorPosition(0)
