"""Mean impact: what gets through the armour from an average blow."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from armoury.craft.piece import Protection
from armoury.errors import ArmouryError
from armoury.exact import HUNDRED, ZERO, check_range
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.craft_tables import Aim, Face
from armoury.rulebook.rules import Rules


class Blow(NamedTuple):
    """`mix` weighs blunt, edge, point and fire against each other."""

    dice: int
    sides: int
    plus: int
    aim: Aim = "mid"
    mix: tuple[int, int, int, int] = (1, 1, 1, 0)


def usual_blow(rules: Rules) -> Blow:
    return Blow(rules.impact.dice, rules.impact.sides, rules.impact.plus)


def check_dice(blow: Blow) -> None:
    check_range("The number of impact dice", blow.dice, 0, 10)
    check_range("The sides of a die", blow.sides, 2, 20)
    check_range("The amount added to the dice", blow.plus, 0, 50)


def check_blow(blow: Blow) -> None:
    check_dice(blow)
    if not any(blow.mix):
        raise ArmouryError("The blow has no aspect. Give blunt, edge, point or fire a share.")


@lru_cache(maxsize=32)
def through(blow: Blow) -> list[int]:
    """For each protection from 0, the impact that gets through, summed over every throw.

    The last entry is 0, and stands for all higher protection too.
    """
    throws = Counter({blow.plus: 1})
    for _ in range(blow.dice):
        before, throws = throws, Counter()
        for face in range(1, blow.sides + 1):
            throws.update({impact + face: ways for impact, ways in before.items()})
    return [
        sum(max(0, impact - protection) * ways for impact, ways in throws.items())
        for protection in range(max(throws) + 1)
    ]


@rules_cache(32)
def zone_weights(aim: Aim, rules: Rules) -> dict[str, Decimal]:
    """How often a blow lands on each zone, against the others."""
    front = rules.impact.front_pct / HUNDRED
    faces: dict[Face | None, Decimal] = {"front": front, "back": 1 - front}
    return {
        zone: part.blows(aim) * faces.get(rules.zones[zone].face, 1 / Decimal(len(part.zones)))
        for part in rules.body.values()
        for zone in part.zones
    }


def all_cases(blow: Blow, rules: Rules) -> Decimal:
    """The total weight of every throw, aspect and zone, by which a mean divides."""
    throws: int = blow.sides**blow.dice
    return throws * sum(blow.mix) * sum(zone_weights(blow.aim, rules).values(), ZERO)


def mean_impact(zones: Mapping[str, Protection], blow: Blow, rules: Rules) -> Decimal:
    passing = through(blow)
    last, weighted = len(passing) - 1, ZERO
    for zone, weight in zone_weights(blow.aim, rules).items():
        by_aspect = zip(blow.mix, zones[zone], strict=True)
        weighted += weight * sum(share * passing[min(value, last)] for share, value in by_aspect)
    return weighted / all_cases(blow, rules)
