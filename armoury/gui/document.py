"""The open campaign. Widgets ask for edits here, and redraw when it says that it changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from armoury.campaign.model import Campaign
from armoury.craft.design import Design
from armoury.craft.piece import Piece
from armoury.craft.reference import Reference, resolve
from armoury.errors import ArmouryError
from armoury.files.journal import Origin
from armoury.gui.preferences import Preferences
from armoury.gui.selection import Selection
from armoury.report.units import Units
from armoury.rulebook.load import load_rules
from armoury.rulebook.rules import Rules

UNDO_STEPS = 1000
FIRST_MATERIAL = "leather"


class State(NamedTuple):
    campaign: Campaign
    rules: Rules
    selection: Selection


class Document(QObject):
    changed = Signal()
    refused = Signal(str)
    told = Signal(str)

    def __init__(self, preferences: Preferences, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.dice = Random()
        self.origin = Origin()
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self._state = State(Campaign(), load_rules(), Selection())
        self._gestures = 0
        preferences.changed.connect(self.changed)

    @property
    def campaign(self) -> Campaign:
        return self._state.campaign

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def selection(self) -> Selection:
        return self._state.selection

    @property
    def path(self) -> Path | None:
        return Path(self.origin.path) if self.origin.path else None

    @property
    def title(self) -> str:
        return self.path.stem if self.path else "Untitled"

    @property
    def is_blank(self) -> bool:
        return self.path is None and self.campaign == Campaign() and not self.history.count()

    @property
    def units(self) -> Units:
        return self.preferences.likes.units

    @property
    def design(self) -> Design:
        if self.selection.design is None:
            return Piece(FIRST_MATERIAL, size=self.rules.craft.default_size)
        return self.resolve(self.selection.design)

    def resolve(self, reference: Reference) -> Design:
        return resolve(reference, self.campaign.designs, self.rules)

    def load(self, campaign: Campaign, rules: Rules, origin: Origin, *, saved: bool = True) -> None:
        self.origin = origin
        self.history.clear()
        if not saved:
            self.history.resetClean()
        self.restore(State(campaign, rules, Selection.first_in(campaign)))

    def mark_saved(self, origin: Origin) -> None:
        self.origin = origin
        self.end_gesture()
        self.history.setClean()
        self.changed.emit()

    def close(self) -> None:
        """Qt clears the history as it deletes the window, when nothing may listen any more."""
        self.preferences.changed.disconnect(self.changed)
        self.history.blockSignals(True)
        self.blockSignals(True)

    def turn_to(self, shelf: str, key: Reference) -> None:
        """Show what was picked in the library."""
        self._select(self.selection.turned_to(shelf, key))

    def select(self, **changes: object) -> None:
        self._select(self.selection.changed(**changes))

    def _select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.end_gesture()
            self.restore(self._state._replace(selection=selection))

    def edit(
        self, label: str, campaign: Campaign, *, gesture: bool = False, **select: object
    ) -> None:
        """Like edits in one `gesture`, such as a drag or a typed word, make one undo step."""
        if campaign == self.campaign:
            self.select(**select)
            return
        rules = self.rules
        if (campaign.book, campaign.house_rules) != (self.campaign.book, self.campaign.house_rules):
            from armoury.campaign.check import check_campaign

            rules = check_campaign(campaign)
        after = State(campaign, rules, self.selection.changed(**select).within(campaign, rules))
        self.history.push(
            _Edit(self, label, self._state, after, self._gestures if gesture else None)
        )

    def end_gesture(self) -> None:
        self._gestures += 1

    def restore(self, state: State) -> None:
        self._state = state
        self.changed.emit()

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Tell the user why a step was refused, and put the controls back as they were."""
        try:
            yield
        except ArmouryError as error:
            self.changed.emit()
            self.refused.emit(str(error))


class _Edit(QUndoCommand):
    def __init__(
        self, document: Document, label: str, before: State, after: State, gesture: int | None
    ) -> None:
        super().__init__(label)
        self._document, self._before, self._after, self._gesture = document, before, after, gesture

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or (other._gesture, other.text()) != (
            self._gesture,
            self.text(),
        ):
            return False
        self._after = other._after
        self.setObsolete(self._after.campaign == self._before.campaign)
        return True

    def redo(self) -> None:
        self._document.restore(self._after)

    def undo(self) -> None:
        self._document.end_gesture()
        self._document.restore(self._before)
