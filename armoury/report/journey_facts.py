"""One traveller on one leg: the march, the night, and what would help."""

from decimal import Decimal

from msgspec.structs import replace

from armoury.craft.names import spoken
from armoury.craft.piece import plain_name
from armoury.report.heat import cost_words
from armoury.report.journey import Referee, mekton_fate
from armoury.report.numbers import counted
from armoury.report.records import Figure
from armoury.report.situation import Situation, answered
from armoury.report.spells import (
    dress_words,
    onset_words,
    spell_cost,
    spell_feeling,
    time_words,
)
from armoury.report.units import Units
from armoury.report.verdict import shed_words
from armoury.rulebook.rules import Rules
from armoury.weather import oed, wsg
from armoury.weather.game import Game
from armoury.weather.itinerary import Leg
from armoury.weather.journey import (
    Day,
    Spell,
    Walker,
    by_day,
    mekton_hits,
    seconds_to_lose,
    terrain_of,
)
from armoury.weather.journey_help import Easing, Relief, march_easings, night_easings

MARCH, NIGHT, HELP = "On the march", "At night", "What helps"
_RELIEFS = {
    Relief.TAKE_OFF: "Without {what}",
    Relief.NO_ARMOUR: "Without any armour",
    Relief.PUT_ON: "Marching in an extra {what}",
    Relief.WARMER_CLOTHING: "With warmer clothing",
    Relief.MARCH_BY_NIGHT: "Marching by night, and sheltering by day",
    Relief.SLEEP_UNARMOURED: "Sleeping without armour",
    Relief.SLEEP_ARMOURED: "Sleeping in armour",
    Relief.SHELTER: "With shelter at night",
}


def cell_facts(referee: Referee, walker: Walker, leg: Leg, units: Units) -> list[Figure]:
    def answers(situation: Situation, rules: Rules, units: Units) -> list[Figure]:
        under = referee._replace(rules=rules)
        if referee.game is Game.MEKTON:
            lines, standing = _mekton_lines(leg, rules), rules.standing("terrains")
        else:
            lines = _lines(
                under, walker._replace(attire=situation.attire, layering=situation.layering), leg
            )
            standing = situation.standing("house")
        return [Figure(label, text, standing=standing) for label, text in lines.items() if text]

    return answered(
        answers, Situation(walker.attire, layering=walker.layering), referee.rules, units
    )


def _lines(referee: Referee, walker: Walker, leg: Leg) -> dict[str, str]:
    day, rules = referee.day(walker, leg), referee.rules
    easings = march_easings(walker, leg, referee.day, referee.shed, rules)
    helps = [_easing_words(one, "", walker, rules) for one in easings]
    if day.march.harm and not easings:
        helps.append("No change of dress eases the march: wait for better weather.")
    helps += [
        _easing_words(
            one, " at night" if one.relief is Relief.WARMER_CLOTHING else "", walker, rules
        )
        for one in night_easings(walker, leg, referee.day)
    ]
    return {
        MARCH: _spell_words(day.march, rules),
        NIGHT: "In shelter." if leg.shelter else _spell_words(day.night, rules),
        "Hit points": _hit_point_words(walker, day, leg, rules),
        HELP: "\n".join(helps),
        "Warning": _bulk_words(day, leg, referee),
    }


def _spell_words(spell: Spell, rules: Rules) -> str:
    dress = f", {dress_words(spell)}" if spell.band else ""
    if not spell.too:
        return f"Comfortable{dress}."
    opening = ""
    if spell.from_turn:
        first = wsg.penalty(spell.personal_f[0], rules)
        opening = f" At first: {cost_words(first, rules)}."
    when = f" {onset_words(spell, '')}" if spell.from_turn else ""
    return f"{spell_feeling(spell, rules)}{when}{dress}: {spell_cost(spell, rules)}.{opening}"


def _easing_words(easing: Easing, when: str, walker: Walker, rules: Rules) -> str:
    piece, spell, what = easing.put_on, easing.spell, ""
    if piece:
        what = piece.name or plain_name(piece, rules).lower()
    elif easing.shed:
        what = shed_words(easing.shed, walker.layering, rules)
    result = spell_cost(spell, rules) if spell.too else "comfortable"
    return f"{_RELIEFS[easing.relief].format(what=what)}{when}: {result}."


def _hit_point_words(walker: Walker, day: Day, leg: Leg, rules: Rules) -> str:
    hit_points = walker.traveller.hit_points
    if not hit_points or not day.worst.period_seconds:
        return ""
    half = seconds_to_lose(Decimal(hit_points) / 2, day, leg, rules)
    whole = seconds_to_lose(Decimal(hit_points), day, leg, rules)
    if half is None:
        return f"On average, more than half of {hit_points} are left."
    end = f"and all after {time_words(whole)}" if whole else "but some are left at the end"
    return (
        f"On average, half of {hit_points} are gone after {time_words(half)} (half speed), {end}."
    )


def _bulk_words(day: Day, leg: Leg, referee: Referee) -> str:
    limit = oed.armour_limit(day.march.worn, referee.rules)
    if referee.game is not Game.OED or limit is None:
        return ""
    weather = replace(by_day(leg), oed=referee.options)
    if oed.exposure(day.march.worn, weather, "moderate", referee.rules).worn_clo <= limit[1]:
        return ""
    return f"This much clothing is too bulky to fit under {limit[0]}."


def _mekton_lines(leg: Leg, rules: Rules) -> dict[str, str]:
    hits, terrain = mekton_hits(leg, rules), terrain_of(leg)
    if not any(hits):
        return {MARCH: f"Unharmed, in {spoken(terrain)} terrain."}
    cures = {"Gear for the terrain": hits.exposed, "Water": hits.no_water, "Food": hits.no_food}
    helps = [f"{cure} saves {counted(count, 'hit')}." for cure, count in cures.items() if count]
    if not rules.terrains[terrain].airless:
        helps.append("A survival roll saves all.")
    where = f"to every body location, in {spoken(terrain)} terrain"
    return {MARCH: f"{mekton_fate(leg, rules).words}, {where}.", HELP: " ".join(helps)}
