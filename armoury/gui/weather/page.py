"""What the Weather tab's parts have in common: the situation in view, and controls that edit it."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Generic, TypeVar

from PySide6.QtWidgets import QCheckBox

from armoury.campaign.weather import set_effective_f, with_weather
from armoury.gui.document.document import Document
from armoury.gui.weather.wearable import in_view, situation_in
from armoury.gui.widgets.build import check_box
from armoury.gui.widgets.controls import Chooser
from armoury.gui.widgets.number_field import NumberField
from armoury.gui.widgets.view import View
from armoury.report.records import Figure
from armoury.report.situation import Answers, Situation, answered
from armoury.weather.model import Weather

Edited = TypeVar("Edited")
Setting = TypeVar("Setting")
Numeric = TypeVar("Numeric", int, Decimal)


class SettingsPage(View, Generic[Edited]):
    """Edits one record of the campaign. Each control is given how to `read` it and to `edit` it."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._shows: list[Callable[[], object]] = []

    @property
    def edited(self) -> Edited:
        raise NotImplementedError

    def change(self, edited: Edited, *, gesture: bool = False) -> None:
        raise NotImplementedError

    @property
    def situation(self) -> Situation:
        return situation_in(in_view(self.document), self.document)

    def answered(self, answers: Answers, situation: Situation) -> list[Figure]:
        return answered(answers, situation, self.document.rules, self.document.units)

    def refresh(self) -> None:
        for show in self._shows:
            show()

    def tick(
        self,
        text: str,
        read: Callable[[Edited], bool],
        edit: Callable[[Edited, bool], Edited],
        hint: str = "",
    ) -> QCheckBox:
        box = check_box(text, lambda on: self.change(edit(self.edited, on)), hint)
        self._shows.append(lambda: box.setChecked(read(self.edited)))
        return box

    def choice(
        self,
        name: str,
        read: Callable[[Edited], object],
        edit: Callable[[Edited, Setting], Edited],
        choices: Callable[[], Iterable[tuple[str, Setting]]],
    ) -> Chooser:
        chooser = Chooser(name, lambda chosen: self.change(edit(self.edited, chosen)))
        self._shows.append(lambda: chooser.offer(choices(), read(self.edited)))
        return chooser

    def figure(
        self,
        field: NumberField,
        kind: type[Numeric],
        read: Callable[[Edited], Numeric],
        edit: Callable[[Edited, Numeric], Edited],
    ) -> NumberField:
        self._shows.append(lambda: field.show_value(read(self.edited)))
        return self.bind(
            field, lambda typed: self.change(edit(self.edited, kind(typed or 0)), gesture=True)
        )


class WeatherPage(SettingsPage[Weather]):
    @property
    def edited(self) -> Weather:
        return self.document.campaign.weather

    def change(self, edited: Weather, *, gesture: bool = False) -> None:
        campaign = with_weather(self.document.campaign, edited, self.document.rules)
        self.document.edit("Change the weather", campaign, gesture=gesture)

    def try_temperature(self, degrees_f: int) -> None:
        self.change(set_effective_f(self.edited, degrees_f), gesture=True)
