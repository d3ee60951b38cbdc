"""The Tab key's order. Qt's own is that of creation, which pages made on demand would scramble."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QSplitter, QTabWidget, QWidget


def follow_layout(root: QWidget) -> None:
    for one, following in pairwise(_stops(root)):
        QWidget.setTabOrder(one, following)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible():
        return
    members: list[QWidget | None]
    if isinstance(widget, QTabWidget):
        members = [widget.tabBar(), widget.currentWidget()]
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    elif isinstance(widget, QSplitter):
        members = [widget.widget(index) for index in range(widget.count())]
    elif layout := widget.layout():
        members = list(_laid_out(layout))
    else:
        members = [child for child in widget.children() if isinstance(child, QWidget)]
    for member in filter(None, members):
        yield from _stops(member)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (widget := item.widget()):
            yield widget
        elif item and (inner := item.layout()):
            yield from _laid_out(inner)
