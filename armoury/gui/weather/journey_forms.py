"""The forms for the leg and the traveller that are picked in the journey's grid."""

from collections.abc import Callable
from decimal import Decimal

from armoury.campaign import journey as edits
from armoury.campaign.party import outfits_of, party_of
from armoury.craft.names import titled
from armoury.exact import ZERO, rounded
from armoury.gui.document.document import Document
from armoury.gui.weather.page import SettingsPage
from armoury.gui.widgets.build import STRETCH, column, form, holder, label, row
from armoury.gui.widgets.controls import Chooser, Fold, NameField
from armoury.gui.widgets.measures import TemperatureField, tidied
from armoury.gui.widgets.number_field import NumberField
from armoury.gui.widgets.readout import Readout
from armoury.gui.widgets.theme import Ink
from armoury.report.journey import counts_as_words, leg_name, leg_weather_words
from armoury.report.situation import clothes_words
from armoury.weather.game import Game
from armoury.weather.itinerary import MAX_HIT_POINTS, MAX_LEG_DAYS, MAX_MARCH_HOURS, Leg, Traveller
from armoury.weather.journey import terrain_of
from armoury.weather.model import MAX_WIND_MPH, SPAN_F


class LegForm(SettingsPage[Leg]):
    def __init__(self, document: Document, place: Callable[[], int]) -> None:
        super().__init__(document)
        self._place = place
        self.name = NameField(
            "Name of the leg", self.guarded(self._rename), document.end_gesture, large=False
        )
        self.days = self.figure(
            NumberField("Days", 1, MAX_LEG_DAYS), int, lambda leg: leg.days, edits.set_days
        )
        self.day = self._temperature("Temperature by day", edits.set_day_f)
        self.night = self._temperature("Temperature by night", edits.set_night_f)
        self.shelter = self.tick(
            "Shelter at night",
            lambda leg: leg.shelter,
            edits.set_shelter,
            "An inn, a hut or a good tent: the hours of rest then do no harm.",
        )
        self.night_march = self.tick(
            "March by night",
            lambda leg: leg.night_march,
            edits.set_night_march,
            "The party marches at the night's temperature, and rests at the day's.",
        )
        self.counts_as = Readout()
        self.hours = self.figure(
            NumberField("Hours marched a day", 1, MAX_MARCH_HOURS, digits=2),
            int,
            lambda leg: leg.hours,
            edits.set_hours,
        )
        self.wind = self.bind(NumberField("Wind", 0, MAX_WIND_MPH, places=1, digits=4), self._blow)
        self.humidity = self.figure(
            NumberField("Humidity", 0, 100, places=1, step=5),
            Decimal,
            lambda leg: leg.air.humidity_pct,
            edits.set_leg_humidity,
        )
        self.terrain = self.choice(
            "Terrain", lambda leg: leg.terrain, edits.set_leg_terrain, self._terrains
        )
        self.water = self.tick("Water", lambda leg: leg.water, edits.set_leg_water)
        self.food = self.tick("Food", lambda leg: leg.food, edits.set_food)
        self.gear = self.tick(
            "Gear",
            lambda leg: leg.gear,
            edits.set_leg_gear,
            "The GM accepts their gear as fit for this terrain, so exposure does no harm.",
        )
        self.survival = self.tick(
            "Survival roll made",
            lambda leg: leg.survival,
            edits.set_leg_survival,
            "It ends exposure, thirst and hunger, wherever there is air.",
        )
        self._wind_unit = label()
        self._supplies = holder(row(self.water, self.food, self.gear, STRETCH))
        self._land = holder(column(self.terrain, self.survival, spacing=4))
        air = row(
            self.wind, self._wind_unit, label(" Humidity"), self.humidity, label("%"), STRETCH
        )
        rarer = form({"March": row(self.hours, label("hours a day"), STRETCH), "Wind": air})
        self.more = Fold("More about this leg", column(rarer, self._land, spacing=4))
        temperatures = row(label("Day"), self.day, label(" Night"), self.night, STRETCH)
        self._days_unit = label()
        first = row((self.name, 1), self.days, self._days_unit)
        self._camp = holder(row(self.shelter, self.night_march, STRETCH))
        self.setLayout(
            column(
                first,
                temperatures,
                self.counts_as,
                self._camp,
                self._supplies,
                self.more,
                spacing=4,
            )
        )

    @property
    def edited(self) -> Leg:
        return self.document.campaign.journey.legs[self._place()]

    def change(self, edited: Leg, *, gesture: bool = False) -> None:
        document = self.document
        campaign = edits.with_leg(document.campaign, self._place(), edited, document.rules)
        document.edit("Change the leg", campaign, gesture=gesture)

    def refresh(self) -> None:
        # Qt shows a form before its page, which has then yet to pick a cell that exists.
        if self._place() >= len(self.document.campaign.journey.legs):
            return
        super().refresh()
        unit = "night" if self.edited.night_march else "day"
        self._days_unit.setText(unit if self.edited.days == 1 else f"{unit}s")
        leg, units = self.edited, self.document.units
        self.name.show_name(leg.name, leg_name(Leg(), self._place()))
        self.day.show_f(leg.day_f)
        self.night.show_f(leg.night_f)
        self.wind.high = int(units.from_mph(Decimal(MAX_WIND_MPH)))
        self.wind.show_value(rounded(units.from_mph(leg.air.wind_mph), 9))
        self._wind_unit.setText(units.wind_unit)
        mekton = self.document.campaign.weather.game is Game.MEKTON
        self._supplies.setVisible(mekton)
        self._land.setVisible(mekton)
        self._camp.setVisible(not mekton)
        self.shelter.setText("Shelter by day" if leg.night_march else "Shelter at night")
        counts_as = counts_as_words(leg, units)
        hint = f"{leg_weather_words(leg, units)} Change them under “More about this leg”."
        self.counts_as.show_text(counts_as, Ink.WARM, hint)
        self.counts_as.setVisible(bool(counts_as))

    def _temperature(self, name: str, edit: Callable[[Leg, Decimal], Leg]) -> TemperatureField:
        def apply(degrees_f: Decimal) -> None:
            self.change(edit(self.edited, degrees_f), gesture=True)

        return TemperatureField(self.document, name, apply, SPAN_F)

    def _rename(self, name: str) -> None:
        self.change(edits.set_leg_name(self.edited, name), gesture=True)

    def _blow(self, shown: Decimal | None) -> None:
        wind_mph = tidied(self.document.units.to_mph(shown or ZERO))
        self.change(edits.set_leg_wind(self.edited, wind_mph), gesture=True)

    def _terrains(self) -> list[tuple[str, str]]:
        rules = self.document.rules
        usual = terrain_of(edits.set_leg_terrain(self.edited, ""))
        return [(f"{titled(usual)}, by the weather", ""), *((titled(t), t) for t in rules.terrains)]


class TravellerForm(SettingsPage[Traveller]):
    def __init__(self, document: Document, row_picked: Callable[[], int]) -> None:
        super().__init__(document)
        self._row = row_picked
        self.outfit = Chooser("Outfit", self._wear, 14)
        self.warmest = self.choice(
            "Clothing carried", lambda one: one.warmest, edits.set_warmest, self._clothing
        )
        self.sleeps_armoured = self.tick(
            "Sleeps in armour", lambda one: one.sleeps_armoured, edits.set_sleeps_armoured
        )
        self.hit_points = self.bind(
            NumberField("Hit points", 1, MAX_HIT_POINTS, blank="none", start=10, digits=4),
            self._set_hit_points,
        )
        self._health = holder(row(label("Hit points"), self.hit_points))
        rows = form({"Wears": row(self.outfit), "Carries": row(self.warmest)})
        options = column(rows, row(self.sleeps_armoured, STRETCH, self._health), spacing=4)
        self.more = Fold("This traveller, on every leg", options)
        self.setLayout(column(self.more))

    @property
    def wearer(self) -> int:
        return list(party_of(self.document.campaign, self.document.rules))[self._row()]

    @property
    def edited(self) -> Traveller:
        return edits.traveller_of(self.document.campaign, self.wearer)

    def change(self, edited: Traveller, *, gesture: bool = False) -> None:
        document = self.document
        campaign = edits.with_traveller(document.campaign, self.wearer, edited, document.rules)
        document.edit("Change the traveller", campaign, gesture=gesture)

    def refresh(self) -> None:
        campaign = self.document.campaign
        if self._row() >= len(party_of(campaign, self.document.rules)):
            return
        super().refresh()
        own = campaign.wearers[self.wearer].name
        names = {key: campaign.outfits[key].name for key in outfits_of(campaign, self.wearer)}
        outfits = [(f"{own}'s outfit" if name == own else name, key) for key, name in names.items()]
        worn = edits.outfit_on_journey(campaign, self.wearer)
        self.outfit.offer([*outfits, ("No armour", None)], worn)
        self.sleeps_armoured.setVisible(worn is not None)
        self.hit_points.show_value(self.edited.hit_points)
        self._health.setVisible(campaign.weather.game is Game.OED)

    def _wear(self, outfit: int | None) -> None:
        self.change(edits.set_outfit(self.edited, outfit))

    def _set_hit_points(self, typed: Decimal | None) -> None:
        hit_points = None if typed is None else int(typed)
        self.change(edits.set_hit_points(self.edited, hit_points), gesture=True)

    def _clothing(self) -> list[tuple[str, str]]:
        limits = list(self.document.rules.clothing)[-2::-1]
        limited = [(f"{clothes_words(name).capitalize()} at most", name) for name in limits]
        return [("Clothes for any weather", ""), *limited]
