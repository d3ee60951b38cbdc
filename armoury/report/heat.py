"""Personal temperature, in words."""

from decimal import Decimal

from armoury.craft.names import spoken
from armoury.report.numbers import signed
from armoury.report.units import Units
from armoury.rulebook.rules import Rules
from armoury.weather import wsg
from armoury.weather.attire import Attire


def shelter_words(shelter: wsg.Shelter, rules: Rules, units: Units) -> str:
    """Whether the wearer is protected, and if not, which test failed."""
    reasons = []
    if shelter.metal_too_hot:
        reasons.append(f"metal above {units.temperature(rules.wsg.metal_limit_f)}")
    if not shelter.in_range:
        row = rules.clothing[shelter.clothing]
        span = units.temperature_range(row.protects_from_f, row.protects_to_f)
        reasons.append(f"it counts as {spoken(shelter.clothing)}-weather dress, made for {span}")
    return f"unprotected: {', and '.join(reasons)}" if reasons else "protected"


def clothing_words(name: str, rules: Rules) -> str:
    """Someone with no clothing is in the lightest category."""
    return f"clothing for {spoken(name)} weather" + ", or none" * (
        name == next(iter(rules.clothing))
    )


def standing_of(attire: Attire, standing: str) -> str:
    """A result that passed through the bridge is an estimate, whatever rule it then met."""
    return "estimate" if attire.pieces else standing


def eml_words(personal_f: Decimal, rules: Rules) -> str:
    eml = wsg.eml_penalty(wsg.penalty(personal_f, rules), rules)
    return f"{signed(eml)} EML" if eml else "no EML penalty"


def preview_words(attire: Attire, effective_f: int, rules: Rules, units: Units) -> str:
    personal_f = wsg.personal_f(attire, effective_f, rules)
    shelter = shelter_words(wsg.shelter(attire, effective_f, rules), rules, units)
    estimate = " (estimate)" if attire.pieces else ""
    feels = f"Feels like {units.temperature(personal_f)}{estimate}, {eml_words(personal_f, rules)}"
    return f"{feels}. {shelter[0].upper()}{shelter[1:]}."
