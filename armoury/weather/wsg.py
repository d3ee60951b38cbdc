"""The Wilderness Survival Guide's personal temperature."""

from bisect import bisect_right
from decimal import Decimal
from typing import NamedTuple

from armoury.craft.names import titled
from armoury.craft.piece import plain_name
from armoury.exact import ZERO, rounded
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules
from armoury.rulebook.weather_tables import Penalty
from armoury.weather.attire import (
    Attire,
    category,
    clothing_warmth_clo,
    has_metal,
    is_clothing,
    share,
    warmth_clo,
)


class Share(NamedTuple):
    """What one thing worn adds. An estimate has passed through the bridge."""

    name: str
    adds_f: Decimal
    estimate: bool = False


class Shelter(NamedTuple):
    """The two tests of being protected. `clothing` is what all the layers count as."""

    clothing: str
    in_range: bool
    metal_too_hot: bool

    @property
    def protected(self) -> bool:
        return self.in_range and not self.metal_too_hot


def whole_f(temperature_f: Decimal) -> int:
    return int(rounded(temperature_f))


def within(degrees_f: int, low_f: int | None, high_f: int | None) -> bool:
    return (low_f is None or low_f <= degrees_f) and (high_f is None or degrees_f <= high_f)


def shares(attire: Attire, effective_f: int, rules: Rules) -> list[Share]:
    column = bisect_right(rules.wsg.columns_from_f, effective_f)

    def adds_f(row: str) -> Decimal:
        return Decimal((rules.clothing.get(row) or rules.armour_heat[row]).adds_f[column])

    clothing = category(clothing_warmth_clo(attire, rules), rules)
    result = [Share(f"Clothing for {clothing.replace('-', ' ')} weather", adds_f(clothing))]
    result += [Share(titled(name), adds_f(name)) for name in attire.armours]
    room_for_cloth_f = max(ZERO, adds_f(list(rules.clothing)[-1]) - adds_f(clothing))
    for piece in attire.pieces:
        added = adds_f(rules.materials[piece.material].wsg_row) * share(piece, rules)
        if is_clothing(piece, rules):
            added = min(added, room_for_cloth_f)
            room_for_cloth_f -= added
        result.append(Share(piece.name or plain_name(piece, rules), added, estimate=True))
    return result


@rules_cache(64)
def personal_f(attire: Attire, effective_f: int, rules: Rules) -> Decimal:
    """The personal temperature before any exertion."""
    return effective_f + sum((item.adds_f for item in shares(attire, effective_f, rules)), ZERO)


def shelter(attire: Attire, effective_f: int, rules: Rules) -> Shelter:
    clothing = category(warmth_clo(attire, rules), rules)
    low, high = rules.clothing[clothing].protects_from_f, rules.clothing[clothing].protects_to_f
    return Shelter(
        clothing,
        in_range=within(effective_f, low, high),
        metal_too_hot=effective_f > rules.wsg.metal_limit_f and has_metal(attire, rules),
    )


def penalty(personal: Decimal, rules: Rules) -> Penalty:
    whole = whole_f(personal)
    return [b for b in rules.penalties.values() if b.from_f is None or b.from_f <= whole][-1]


def eml_penalty(band: Penalty, rules: Rules) -> int:
    return band.attack * rules.wsg.eml_per_attack_point


def band_range_f(band: Penalty, rules: Rules) -> tuple[int | None, int | None]:
    """The band's lowest and highest personal temperature. None is an open end."""
    bands = list(rules.penalties.values())
    above = bands[bands.index(band) + 1 :]
    return band.from_f, (above[0].from_f or 0) - 1 if above else None


def comfortable_band(rules: Rules) -> Penalty:
    return next(band for band in rules.penalties.values() if band.comfortable)
