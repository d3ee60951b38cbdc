"""The Tab key's order. Qt's own is that of creation, which pages made on demand would scramble."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QWidget

from armoury.gui.widgets.arrow_group import ArrowGroup


def follow_layout(root: QWidget) -> None:
    for group in root.findChildren(ArrowGroup):
        group.choose_stop()
    for one, following in pairwise(_stops(root)):
        QWidget.setTabOrder(one, following)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible():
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
