"""How a piece of one size sits on a wearer of another."""

from math import ceil
from typing import Literal, NamedTuple

from armoury.craft.cover import coverage_pct
from armoury.craft.design import Design, parts_of, zones_of
from armoury.rulebook.rules import Rules


class Fit(NamedTuple):
    verdict: Literal["fits", "laces", "too-small", "too-large"]
    eml_penalty: int = 0


def fit(design: Design, wearer_size: int, rules: Rules) -> Fit:
    """An assembly can be laced only if all of it is flexible."""
    difference = design.size - wearer_size
    flexible = all(rules.materials[part.material].layer != "rigid" for part in parts_of(design))
    lacing = rules.wearing.lacing_sizes if flexible else 0
    if difference == 0:
        return Fit("fits")
    if abs(difference) <= lacing:
        return Fit("laces")
    if difference < 0:
        return Fit("too-small")
    covered = coverage_pct(zones_of(design, rules), rules)
    return Fit("too-large", ceil((difference - lacing) * covered / rules.wearing.pct_per_penalty))
