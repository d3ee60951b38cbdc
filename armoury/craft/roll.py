"""The crafting roll: its target, its outcomes, and the quality that each roll gives."""

from collections import Counter
from decimal import Decimal
from math import floor
from typing import Literal

from msgspec import Struct

from armoury.craft.piece import MAX_QUALITY, Saved
from armoury.exact import check_range, parse_whole
from armoury.rulebook.caching import rules_cache
from armoury.rulebook.rules import Rules

Outcome = Literal["cs", "ms", "mf", "cf"]
OUTCOMES: dict[Outcome, str] = {
    "cs": "critical success",
    "ms": "marginal success",
    "mf": "marginal failure",
    "cf": "critical failure",
}
PLAIN_OUTCOMES: dict[Outcome, str] = {
    "cs": "triumph",
    "ms": "success",
    "mf": "failure",
    "cf": "botch",
}
D100 = range(1, 101)
MAX_ML = 200
MAX_BONUS = 100


class Smith(Saved, frozen=True):
    """`bonus` is the GM's, for ancestry, tools or workshop. It changes EML, not SI."""

    ml: int | None = None
    bonus: int = 0


class Check(Struct, frozen=True):
    eml: Decimal
    target: int
    si: int


def check_smith(smith: Smith) -> None:
    check_range("The smith's skill", smith.ml or 0, 0, MAX_ML)
    check_range("The smith's bonus", smith.bonus, -MAX_BONUS, MAX_BONUS)


def parse_d100(text: str) -> int:
    rolled = 100 if text.strip() == "00" else parse_whole(text)
    check_range("A d100 roll", rolled, 1, 100)
    return rolled


def crafting_check(smith: Smith, eml_modifier: Decimal, rules: Rules) -> Check:
    check_smith(smith)
    ml = smith.ml or 0
    eml = ml + eml_modifier + smith.bonus
    target = min(max(floor(eml), rules.roll.lowest_target), rules.roll.highest_target)
    return Check(eml, target, ml // rules.roll.ml_per_si)


def outcome(check: Check, roll: int, rules: Rules) -> Outcome:
    critical = roll % rules.roll.critical_every == 0
    if roll <= check.target:
        return "cs" if critical else "ms"
    return "cf" if critical else "mf"


def quality(check: Check, roll: int, rules: Rules) -> int:
    table = rules.roll
    result = outcome(check, roll, rules)
    if result == "mf":
        return table.marginal_failure_quality
    if result == "cf":
        return table.critical_failure_quality
    earned = max(0, floor(check.eml) - roll) // table.points_per_quality
    if result == "cs":
        earned += table.critical_success_quality
    return min(earned, check.si // table.si_per_quality, MAX_QUALITY)


@rules_cache(256)
def outcome_odds_pct(check: Check, rules: Rules) -> dict[Outcome, int]:
    counts = Counter(outcome(check, roll, rules) for roll in D100)
    return {name: counts[name] for name in OUTCOMES}


@rules_cache(256)
def quality_odds_pct(check: Check, rules: Rules) -> dict[int, int]:
    """Best quality first."""
    return dict(sorted(Counter(quality(check, roll, rules) for roll in D100).items(), reverse=True))
