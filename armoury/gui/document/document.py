"""The open campaign. Widgets ask for edits here, and redraw when it says that it changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from PySide6.QtCore import QObject, Signal

from armoury.campaign.designs import Worn, find_worn
from armoury.campaign.model import Campaign
from armoury.craft.copy import Reference, resolve
from armoury.craft.design import Design, made_as
from armoury.craft.piece import Piece
from armoury.errors import ArmouryError
from armoury.files.journal import Origin
from armoury.gui.document.history import History, State, UndoStep
from armoury.gui.document.preferences import Preferences
from armoury.gui.document.selection import Selection, Subject, TabId
from armoury.report.units import Units
from armoury.rulebook.caching import forget_results
from armoury.rulebook.load import load_rules
from armoury.rulebook.rules import Rules

FIRST_MATERIAL = "leather"


class Document(QObject):
    changed = Signal()
    # Before the view turns elsewhere, while a half-typed cell can still go where it belongs.
    leaving = Signal()
    refused = Signal(str)
    told = Signal(str)
    preview_asked = Signal()

    def __init__(self, preferences: Preferences, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.dice = Random()
        self.origin = Origin()
        self.history = History()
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
        return self.path is None and self.campaign == Campaign() and self.history.is_empty

    @property
    def units(self) -> Units:
        return self.preferences.settings.units.counting(self.campaign, self.rules)

    @property
    def design(self) -> Design:
        if self.selection.design is None:
            size, body = self.rules.craft.default_size, self.selection.blank_body
            return Piece(FIRST_MATERIAL, size=size, body=body)
        design, worn = self.resolve(self.selection.design), self.worn
        return (
            made_as(design, worn.copy.size, worn.copy.quality, worn.copy.looks) if worn else design
        )

    @property
    def worn(self) -> Worn | None:
        """The layer that the design in hand was opened from, while it is still in its outfit."""
        copy_id = self.selection.worn
        return None if copy_id is None else find_worn(self.campaign, copy_id)

    def resolve(self, reference: Reference) -> Design:
        return resolve(reference, self.campaign.designs, self.rules)

    def load(self, campaign: Campaign, rules: Rules, origin: Origin, *, saved: bool = True) -> None:
        self.origin = origin
        self.history = History(saved=saved)
        self.restore(State(campaign, rules, Selection.first_in(campaign)))

    def mark_saved(self, origin: Origin) -> None:
        self.origin = origin
        self.end_gesture()
        self.history.mark_saved()
        self.changed.emit()

    def close(self) -> None:
        """Nothing may be redrawn while Qt takes the window apart."""
        self.preferences.changed.disconnect(self.changed)
        self.blockSignals(True)

    def select(self, choose: Callable[[Selection], Selection]) -> None:
        """`choose` runs after an open cell is settled, because that edit can move the selection."""
        self.leaving.emit()
        self._select(choose(self.selection))

    def show_tab(self, tab: TabId) -> None:
        self.select(lambda selection: selection.on(tab))

    def start_new(self, subject: Subject) -> None:
        self.select(lambda selection: selection.blank(subject))

    def _select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.end_gesture()
            self.restore(self._state._replace(selection=selection))

    def edit(
        self,
        label: str,
        campaign: Campaign,
        selection: Selection | None = None,
        *,
        gesture: bool = False,
    ) -> None:
        """Like edits in one `gesture`, such as a drag or a typed word, make one undo step."""
        selection = selection or self.selection
        if campaign == self.campaign:
            self._select(selection)
            return
        rules = self.rules
        if (campaign.book, campaign.house_rules) != (self.campaign.book, self.campaign.house_rules):
            from armoury.campaign.check import check_campaign

            rules = check_campaign(campaign)
        after = State(campaign, rules, selection.within(campaign, rules))
        self.history.add(UndoStep(label, self._state, after, self._gestures if gesture else None))
        self.restore(after)

    def undo(self) -> None:
        self.leaving.emit()
        self.end_gesture()
        if self.history.done:
            self.restore(self.history.undo())

    def redo(self) -> None:
        self.leaving.emit()
        if self.history.undone:
            self.restore(self.history.redo())

    def end_gesture(self) -> None:
        self._gestures += 1

    def restore(self, state: State) -> None:
        if state.rules is not self.rules:
            forget_results()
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
