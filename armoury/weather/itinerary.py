"""The legs of the party's journey, and how each traveller goes."""

from decimal import Decimal

from msgspec.structs import replace

from armoury.craft.names import titled
from armoury.craft.piece import Saved, check_text
from armoury.errors import ArmouryError, at, check_known, quoted
from armoury.exact import check_range
from armoury.rulebook.rules import Rules
from armoury.weather.model import Air, Weather, check_weather

MAX_LEGS = 40
MAX_LEG_DAYS = 365
MAX_MARCH_HOURS = 20
MAX_HIT_POINTS = 999


class Change(Saved, frozen=True):
    """How one wearer's dress on one leg differs from their usual.

    They march without the copies whose ids are in `off`. The `extra_layer` is not named, so that
    it needs no row of any one book.
    """

    wearer: int
    off: tuple[int, ...] = ()
    extra_layer: bool = False
    sleeps_armoured: bool | None = None


class Leg(Saved, frozen=True):
    """The temperatures are the air's. With no `terrain`, it follows the day's weather.

    `shelter` is for the hours of rest, which on a `night_march` are the day's.
    """

    name: str = ""
    days: int = 1
    day_f: Decimal = Decimal(59)
    night_f: Decimal = Decimal(45)
    air: Air = Air()
    hours: int = 8
    shelter: bool = False
    terrain: str = ""
    water: bool = True
    food: bool = True
    gear: bool = False
    survival: bool = False
    night_march: bool = False
    changes: tuple[Change, ...] = ()


class Traveller(Saved, frozen=True):
    """With no `outfit` they wear their first. With no `warmest` they carry all the clothing."""

    outfit: int | None = None
    armoured: bool = True
    sleeps_armoured: bool = False
    warmest: str = ""
    hit_points: int | None = None


class Itinerary(Saved, frozen=True):
    """`travellers` are by wearer's number. Those who are left out go as a plain `Traveller`."""

    name: str = ""
    legs: tuple[Leg, ...] = ()
    travellers: dict[int, Traveller] = {}


def change_of(leg: Leg, wearer: int) -> Change:
    return next((one for one in leg.changes if one.wearer == wearer), None) or Change(wearer)


def with_change(leg: Leg, change: Change) -> Leg:
    others = tuple(one for one in leg.changes if one.wearer != change.wearer)
    return replace(leg, changes=others if change == Change(change.wearer) else (*others, change))


def without_traveller(itinerary: Itinerary, wearer: int) -> Itinerary:
    """The next new wearer may get this number, and must inherit nothing."""
    return replace(
        itinerary,
        legs=tuple(with_change(leg, Change(wearer)) for leg in itinerary.legs),
        travellers={key: one for key, one in itinerary.travellers.items() if key != wearer},
    )


def preset_journeys(rules: Rules) -> dict[str, tuple[Leg, ...]]:
    journeys: dict[str, tuple[Leg, ...]] = {}
    for name, row in rules.preset_legs.items():
        air = Air(Decimal(row.wind_mph), Decimal(row.humidity_pct))
        day_f, night_f = Decimal(row.day_f), Decimal(row.night_f)
        leg = Leg(titled(name), row.days, day_f, night_f, air, shelter=row.shelter, water=row.water)
        journeys[titled(row.journey)] = (*journeys.get(titled(row.journey), ()), leg)
    return journeys


def check_itinerary(itinerary: Itinerary, rules: Rules) -> None:
    check_text(itinerary.name)
    if len(itinerary.legs) > MAX_LEGS:
        raise ArmouryError(f"A journey can have {MAX_LEGS} legs.")
    for place, leg in enumerate(itinerary.legs, 1):
        with at(f"Leg {place}, {quoted(leg.name)}" if leg.name else f"Leg {place}"):
            _check_leg(leg, rules)
    for traveller in itinerary.travellers.values():
        if traveller.warmest:
            check_known("clothing", traveller.warmest, rules.clothing)
        if traveller.hit_points is not None:
            check_range("Hit points", traveller.hit_points, 1, MAX_HIT_POINTS)


def _check_leg(leg: Leg, rules: Rules) -> None:
    check_text(leg.name)
    check_range("The days of a leg", leg.days, 1, MAX_LEG_DAYS)
    check_range("The hours marched a day", leg.hours, 1, MAX_MARCH_HOURS)
    for temperature_f in (leg.day_f, leg.night_f):
        check_weather(Weather(temperature_f, leg.air), rules)
    if leg.terrain:
        check_known("terrain", leg.terrain, rules.terrains)
