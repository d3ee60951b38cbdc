"""Counts what a window offers to click or type in. It needs only Qt, so it suits any release."""

from PySide6 import QtWidgets

_KINDS = (
    QtWidgets.QAbstractButton,
    QtWidgets.QAbstractItemView,
    QtWidgets.QAbstractSpinBox,
    QtWidgets.QComboBox,
    QtWidgets.QLineEdit,
    QtWidgets.QPlainTextEdit,
    QtWidgets.QSlider,
)


def count_controls(widget):
    """Each tab and each menu counts as one. A control's own parts don't."""
    if not widget.isVisible():
        return 0
    if isinstance(widget, QtWidgets.QTabBar):
        return sum(map(widget.isTabVisible, range(widget.count())))
    if isinstance(widget, QtWidgets.QMenuBar):
        return len(widget.actions())
    if isinstance(widget, _KINDS):
        return 1
    return sum(count_controls(child) for child in widget.children() if child.isWidgetType())
