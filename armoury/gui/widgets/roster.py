"""Finding a window's few objects of one kind, without searching all that it holds."""

from typing import Generic, TypeVar
from weakref import WeakKeyDictionary, ref

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_Member = TypeVar("_Member", bound=QObject)


class Roster(Generic[_Member]):
    """`findChildren` makes a Python object of every child, which takes up to 50 ms."""

    def __init__(self) -> None:
        self._owners: WeakKeyDictionary[_Member, ref[QWidget]] = WeakKeyDictionary()

    def add(self, member: _Member, owner: QWidget) -> None:
        self._owners[member] = ref(owner)

    def beside(self, widget: QWidget) -> list[_Member]:
        """Those in the same window."""
        window = widget.window()
        return [
            member
            for member, weak in list(self._owners.items())
            if (owner := weak()) and isValid(owner) and owner.window() is window
        ]
