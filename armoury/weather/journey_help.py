"""The changes that would make a leg easier on one traveller."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from armoury.craft.piece import Piece
from armoury.craft.stock import stock
from armoury.rulebook.rules import Rules
from armoury.weather.attire import is_clothing, piece_warmth_clo, unarmoured
from armoury.weather.itinerary import Leg
from armoury.weather.journey import Day, Spell, Walker
from armoury.weather.shedding import Removable


class Relief(Enum):
    TAKE_OFF = auto()
    NO_ARMOUR = auto()
    PUT_ON = auto()
    WARMER_CLOTHING = auto()
    MARCH_BY_NIGHT = auto()
    SLEEP_UNARMOURED = auto()
    SLEEP_ARMOURED = auto()
    SHELTER = auto()


class Easing(NamedTuple):
    """`spell` is what the march, or else the night, would then be like."""

    relief: Relief
    spell: Spell
    put_on: Piece | None = None
    shed: tuple[Removable, ...] = ()


DayOf = Callable[[Walker, Leg], Day]
ShedOf = Callable[[Walker, Leg], list[Removable]]


def march_easings(
    walker: Walker, leg: Leg, day_of: DayOf, shed_of: ShedOf, rules: Rules
) -> list[Easing]:
    """From the smallest change. A greater one is listed only if it does more."""
    march = day_of(walker, leg).march
    if not march.harm:
        return []
    if march.too == "hot":
        return _each_better(march, _cooler(walker, leg, day_of, shed_of, rules))
    return _each_better(march, _warmer(walker, leg, day_of, rules))


def _each_better(now: Spell, trials: Iterable[Easing]) -> list[Easing]:
    easings, least = [], now.harm
    for trial in trials:
        if trial.spell.harm < least:
            easings.append(trial)
            least = trial.spell.harm
        if not least:
            break
    return easings


def _cooler(
    walker: Walker, leg: Leg, day_of: DayOf, shed_of: ShedOf, rules: Rules
) -> Iterator[Easing]:
    if walker.layering.garments:
        shed = tuple(shed_of(walker, leg))
        lighter = replace(walker.attire, pieces=walker.layering.without(shed).pieces)
        yield Easing(Relief.TAKE_OFF, day_of(walker._replace(attire=lighter), leg).march, shed=shed)
    else:
        stripped = walker._replace(attire=unarmoured(walker.attire, rules))
        yield Easing(Relief.NO_ARMOUR, day_of(stripped, leg).march)
    yield Easing(Relief.MARCH_BY_NIGHT, day_of(walker, replace(leg, day_f=leg.night_f)).march)


def _warmer(walker: Walker, leg: Leg, day_of: DayOf, rules: Rules) -> Iterator[Easing]:
    yield Easing(Relief.WARMER_CLOTHING, day_of(_with_all_clothing(walker), leg).march)
    if spare := [one for one in stock(rules).values() if not is_clothing(one, rules)]:
        warmest = max(spare, key=lambda piece: piece_warmth_clo(piece, rules))
        more = replace(walker.attire, pieces=(*walker.attire.pieces, warmest))
        yield Easing(Relief.PUT_ON, day_of(walker._replace(attire=more), leg).march, warmest)


def _with_all_clothing(walker: Walker) -> Walker:
    return walker._replace(traveller=replace(walker.traveller, warmest=""))


def night_easings(walker: Walker, leg: Leg, day_of: DayOf) -> list[Easing]:
    night, armoured = day_of(walker, leg).night, walker.traveller.sleeps_armoured
    changed = walker._replace(traveller=replace(walker.traveller, sleeps_armoured=not armoured))
    trials = (
        (Relief.WARMER_CLOTHING, _with_all_clothing(walker), leg),
        (Relief.SLEEP_UNARMOURED if armoured else Relief.SLEEP_ARMOURED, changed, leg),
        (Relief.SHELTER, walker, replace(leg, shelter=True)),
    )
    return _each_better(night, (Easing(how, day_of(who, on).night) for how, who, on in trials))
