"""The Tab key's order. Qt's own is that of creation, which pages made on demand would scramble."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QLayout, QSplitter, QTabWidget, QWidget

from armoury.gui.widgets.arrow_group import ArrowGroup


def move_focus(root: QWidget, *, forward: bool) -> bool:
    """False if the focus is on no stop, as in a cell's editor. Qt's own move then serves."""
    for group in root.findChildren(ArrowGroup):
        group.choose_stop()
    stops = [stop for stop in _stops(root) if stop.isEnabled()]
    # Not left to Qt, which goes round from the last stop to the tab's own first, past the library.
    for place, stop in enumerate(stops):
        if stop.hasFocus():
            root.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
            if forward:
                stops[(place + 1) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
            else:
                stops[place - 1].setFocus(Qt.FocusReason.BacktabFocusReason)
            return True
    for one, following in pairwise(stops):
        QWidget.setTabOrder(one, following)
    return False


def _stops(widget: QWidget) -> Iterator[QWidget]:
    # The text inside a number field is no stop of its own.
    if not widget.isVisible() or isinstance(widget.parent(), QAbstractSpinBox):
        return
    members: list[QWidget | None]
    if isinstance(widget, QTabWidget):
        members = [widget.tabBar(), widget.cornerWidget(), widget.currentWidget()]
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    elif isinstance(widget, QSplitter):
        members = [widget.widget(index) for index in range(widget.count())]
    else:
        children = [child for child in widget.children() if isinstance(child, QWidget)]
        layout = widget.layout()
        members = list(_laid_out(layout, children) if layout else children)
    for member in filter(None, members):
        yield from _stops(member)


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    """Never by `itemAt`. PySide keeps its wrapper of an item after Qt has deleted the item,
    mistakes the next object at that address for it, and corrupts the heap."""
    places: dict[int, QWidget | QLayout] = {layout.indexOf(one): one for one in widgets}
    places |= {layout.indexOf(one): one for one in layout.children() if isinstance(one, QLayout)}
    for index in range(layout.count()):
        member = places.get(index)
        if isinstance(member, QLayout):
            yield from _laid_out(member, widgets)
        elif member:
            yield member
