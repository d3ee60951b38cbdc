"""The base of everything that shows the document."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from armoury.craft.reference import Reference
from armoury.gui.document import Document
from armoury.gui.widgets.number_field import NumberField
from armoury.report.sheet import Sheet

Printables = dict[str, Callable[[], Iterable[Sheet]]]
"""What can be printed, under the name that the preview lists. The first is the default."""


class View(QWidget):
    """Redraws on each change while it can be seen, and catches up when it is shown."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._stale = True
        document.changed.connect(self._catch_up)

    def refresh(self) -> None:
        raise NotImplementedError

    def wants_refresh(self) -> bool:
        return self.isVisible()

    def _catch_up(self) -> None:
        self._stale = not self.wants_refresh()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._catch_up()

    def wired(self, field: NumberField, apply: Callable[[Decimal | None], None]) -> NumberField:
        """Typing or stepping in `field` calls `apply` at once, and ends as one gesture."""
        field.on_edit = apply
        field.refused.connect(self.document.refused)
        field.editingFinished.connect(self.document.end_gesture)
        return field


class Tab(View):
    name = ""

    def wants_refresh(self) -> bool:
        return self.isVisible() and self.document.selection.tab == self.name

    def consider(self, reference: Reference | None) -> None:
        """The pointer is over this design in the library."""

    def take(self, references: list[Reference]) -> None:
        """These designs were double-clicked in the library."""

    def printables(self) -> Printables:
        raise NotImplementedError

    def chat_sheet(self) -> Sheet:
        """What Copy as Text copies."""
        return next(iter(next(iter(self.printables().values()))()))
