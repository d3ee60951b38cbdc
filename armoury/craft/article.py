"""A copy as the rules see it: its design made up, and what wear has done to it."""

from decimal import Decimal
from typing import NamedTuple

from armoury.craft.cover import Zones, coverage_pct
from armoury.craft.design import Design, parts_of, quote_design, zone_protection, zones_of
from armoury.craft.piece import Protection
from armoury.exact import HUNDRED
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules

SOUND = "sound"


class Article(NamedTuple):
    design: Design
    condition: str = SOUND
    holes: Zones = ()
    straps_cut: bool = False
    people: str = ""


def in_condition(as_made: Protection, condition: str, rules: Rules) -> Protection:
    row = rules.conditions[condition]
    if not row.protects:
        return Protection()
    return Protection(*(max(0, value - row.protection_loss) for value in as_made))


@rules_cache(1024)
def protection_by_zone(made: Article, rules: Rules) -> dict[str, Protection]:
    """For each zone that it covers. A hole gives nothing."""
    as_made = zone_protection(parts_of(made.design), rules)
    return {
        zone: Protection()
        if zone in made.holes
        else in_condition(as_made[zone], made.condition, rules)
        for zone in zones_of(made.design, rules)
    }


def value_d(made: Article, rules: Rules) -> Decimal:
    """Asking price × condition × the share of its area that has no hole."""
    figures = quote_design(made.design, rules)
    value = figures.asking_d * rules.conditions[made.condition].value_pct / HUNDRED
    if holed_pct := coverage_pct(made.holes, rules.on(made.design.body)):
        return value * (figures.coverage_pct - holed_pct) / figures.coverage_pct
    return value
