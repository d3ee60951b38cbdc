"""The open campaign. Widgets ask for edits here, and redraw when it says that it changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from armoury.campaign.model import Campaign
from armoury.craft.design import Design
from armoury.craft.piece import Piece
from armoury.craft.reference import Reference, resolve
from armoury.errors import ArmouryError
from armoury.gui.preferences import Preferences
from armoury.report.units import Units
from armoury.rulebook.load import load_rules
from armoury.rulebook.rules import Rules

UNDO_STEPS = 1000
FIRST_MATERIAL = "leather"


class Selection(Struct, frozen=True):
    """What the tabs show. `design` is None for a new piece that has not been touched yet."""

    tab: str = "Design"
    design: Reference | None = None
    part: int = 0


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
        self.path: Path | None = None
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
    def units(self) -> Units:
        return self.preferences.likes.units

    @property
    def design(self) -> Design:
        if self.selection.design is None:
            return Piece(FIRST_MATERIAL, size=self.rules.craft.default_size)
        return self.resolve(self.selection.design)

    def resolve(self, reference: Reference) -> Design:
        return resolve(reference, self.campaign.designs, self.rules)

    def select(self, **changes: object) -> None:
        selection = replace(self.selection, **changes)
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
        after = State(campaign, self.rules, replace(self.selection, **select))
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
