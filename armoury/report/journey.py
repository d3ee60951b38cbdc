"""A journey in plain words: who suffers, how and when, and what would help."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from armoury.craft.names import spoken
from armoury.craft.piece import plain_name
from armoury.errors import listed
from armoury.report.games import GAMES
from armoury.report.heat import cost_words, verdict_words
from armoury.report.numbers import counted, duration, number
from armoury.report.oed import feeling_words
from armoury.report.records import Figure, dotted
from armoury.report.situation import Situation, answered, clothes_words
from armoury.report.units import Units
from armoury.report.verdict import shed_words
from armoury.rulebook.remembering import remembered
from armoury.rulebook.rules import Rules
from armoury.weather import oed, wsg
from armoury.weather.effective import effective_f, out_of_range
from armoury.weather.game import Game
from armoury.weather.itinerary import Leg
from armoury.weather.journey import (
    DAY_HOURS,
    HOUR_SECONDS,
    Day,
    Harm,
    Spell,
    Walker,
    by_day,
    by_night,
    mekton_hits,
    oed_day,
    on_the_march,
    seconds_to_lose,
    terrain_of,
    wsg_day,
)
from armoury.weather.journey_help import Easing, Relief, march_easings, night_easings
from armoury.weather.model import OedOptions
from armoury.weather.shedding import Removable

MARCH, NIGHT, HELP = "On the march", "At night", "What helps"
_SKILLS = "physical skills"
_RATES = {3600: "an hour", 600: "every 10 minutes", 60: "a minute", 10: "a round"}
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


class Referee(NamedTuple):
    """The game that a journey is played under."""

    game: Game
    options: OedOptions
    rules: Rules

    def day(self, walker: Walker, leg: Leg) -> Day:
        return _day(self, walker, leg)

    def shed(self, walker: Walker, leg: Leg) -> list[Removable]:
        """What comes off on the march, chosen as it is for one day."""
        shedder, worn = GAMES[self.game].shedder, self.day(walker, leg).march.worn
        weather = on_the_march(leg, self.options)
        return shedder(walker.layering, worn, weather, self.rules) if shedder else []


class Fate(NamedTuple):
    """One cell of the grid: what happens and when, and what it costs.

    Where it costs nothing, `dress` is the clothing that keeps it so.
    """

    what: str
    cost: str = ""
    too: str | None = None
    harm: Harm = ()
    dress: str = ""

    @property
    def words(self) -> str:
        return f"{self.what}: {self.cost}" if self.cost else f"{self.what} {self.dress}".strip()


@remembered(256)
def _day(referee: Referee, walker: Walker, leg: Leg) -> Day:
    if referee.game is Game.OED:
        return oed_day(walker, leg, referee.options, referee.rules)
    return wsg_day(walker, leg, referee.rules)


def leg_name(leg: Leg, place: int) -> str:
    return leg.name.strip() or f"Leg {place + 1}"


def leg_words(leg: Leg, units: Units) -> str:
    day, night = number(units.from_f(leg.day_f), 0), number(units.from_f(leg.night_f), 0)
    return dotted(counted(leg.days, "day"), f"{day} / {night} {units.degree_unit}")


def leg_weather_words(leg: Leg, units: Units) -> str:
    day, night = (units.temperature(effective_f(when(leg))) for when in (by_day, by_night))
    words = f"With wind and humidity, it counts as {day} by day and {night} by night."
    if out_of_range(by_day(leg)) or out_of_range(by_night(leg)):
        return f"{words} That is past what the heat index can measure."
    return words


@remembered(2048)
def fate(referee: Referee, walker: Walker, leg: Leg) -> Fate:
    if referee.game is Game.MEKTON:
        return _mekton_fate(leg, referee.rules)
    day = referee.day(walker, leg)
    worst = day.worst
    if not worst.harm:
        if day.march.too or day.night.too:
            return Fate("Mere discomfort")
        return Fate("Comfortable", dress=_dress_words(day.march))
    if day.march.harm == day.night.harm and day.march.too == day.night.too:
        when = "day and night"
    else:
        when = "at night" if worst is day.night else _when(worst, "by day")
    cost = _cost(worst, referee.rules, "skills")
    if hit_points := walker.traveller.hit_points:
        seconds = seconds_to_lose(Decimal(hit_points), day, leg, referee.rules)
        if seconds:
            cost = f"{cost}, down in {_time(seconds)}"
    return Fate(f"{_feeling(worst, referee.rules)} {when}", cost, worst.too, worst.harm)


def _when(spell: Spell, from_the_start: str) -> str:
    return f"after {duration(spell.from_turn)}" if spell.from_turn else from_the_start


def _feeling(spell: Spell, rules: Rules) -> str:
    if spell.band:
        return verdict_words(spell.band, rules).capitalize()
    return feeling_words(spell.steps, spell.too)


def _cost(spell: Spell, rules: Rules, skills: str = _SKILLS) -> str:
    if spell.band:
        return cost_words(spell.band, rules, skills)
    period = spell.period_seconds
    if period is None:
        return "mere discomfort"
    return f"1d{rules.oed.damage_die} damage {_RATES.get(period, f'every {period} seconds')}"


def _time(seconds: int) -> str:
    minutes, hours = seconds // 60, seconds // HOUR_SECONDS
    if not minutes:
        return counted(seconds, "second")
    if not hours:
        return counted(minutes, "minute")
    if hours < DAY_HOURS:
        return f"{hours} h {minutes % 60} min" if minutes % 60 else counted(hours, "hour")
    days, rest = divmod(hours, DAY_HOURS)
    return f"{counted(days, 'day')} {rest} h" if rest else counted(days, "day")


def _mekton_fate(leg: Leg, rules: Rules) -> Fate:
    hits, terrain = mekton_hits(leg, rules), terrain_of(leg)
    if not any(hits):
        return Fate("Unharmed")
    causes = {"exposure": hits.exposed, "thirst": hits.no_water, "hunger": hits.no_food}
    what = listed(cause for cause, count in causes.items() if count).capitalize()
    if rules.terrains[terrain].airless:
        return Fate(what, f"{counted(sum(hits), 'hit')} a turn", harm=(1, sum(hits)))
    total = sum(hits) * leg.days
    cost = f"{counted(sum(hits), 'hit')} a day, {number(total)} in all"
    return Fate(what, cost, harm=(0, total))


def journey_headline(referee: Referee, party: Sequence[Walker], legs: Sequence[Leg]) -> str:
    """Of two legs with a cell as bad, the worse is the one that is harder on the others."""
    fates = [[fate(referee, walker, leg) for walker in party] for leg in legs]
    return grid_headline(fates, party, legs)


def grid_headline(
    fates: Sequence[Sequence[Fate]], party: Sequence[Walker], legs: Sequence[Leg]
) -> str:
    row, place = worst_cell(fates)
    worst, days = fates[place][row], counted(sum(leg.days for leg in legs), "day")
    if not worst.harm:
        return f"No one suffers in {days} on the road."
    names = [one.name for one, cell in zip(party, fates[place], strict=True) if cell == worst]
    if len(names) == len(party) > 1:
        who = "everyone"
    else:
        who = listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"])
    return f"{leg_name(legs[place], place)} is the worst leg, for {who}. {worst.words}."


def worst_cell(fates: Sequence[Sequence[Fate]]) -> tuple[int, int]:
    """The traveller's place and the leg's. `fates` has a list for each leg."""
    harms = [[cell.harm for cell in column] for column in fates]
    place = max(range(len(harms)), key=lambda place: sorted(harms[place], reverse=True))
    return harms[place].index(max(harms[place])), place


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


def _dress_words(spell: Spell) -> str:
    return f"in {clothes_words(spell.worn.clothing[0])}" if spell.band else ""


def _spell_words(spell: Spell, rules: Rules) -> str:
    dress = f", {_dress_words(spell)}" if spell.band else ""
    if not spell.too:
        return f"Comfortable{dress}."
    opening = ""
    if spell.from_turn:
        first = wsg.penalty(spell.personal_f[0], rules)
        opening = f" At first: {cost_words(first, rules)}."
    when = f" {_when(spell, '')}" if spell.from_turn else ""
    return f"{_feeling(spell, rules)}{when}{dress}: {_cost(spell, rules)}.{opening}"


def _easing_words(easing: Easing, when: str, walker: Walker, rules: Rules) -> str:
    piece, spell, what = easing.put_on, easing.spell, ""
    if piece:
        what = piece.name or plain_name(piece, rules).lower()
    elif easing.shed:
        what = shed_words(easing.shed, walker.layering, rules)
    result = _cost(spell, rules) if spell.too else "comfortable"
    return f"{_RELIEFS[easing.relief].format(what=what)}{when}: {result}."


def _hit_point_words(walker: Walker, day: Day, leg: Leg, rules: Rules) -> str:
    hit_points = walker.traveller.hit_points
    if not hit_points or not day.worst.period_seconds:
        return ""
    half = seconds_to_lose(Decimal(hit_points) / 2, day, leg, rules)
    whole = seconds_to_lose(Decimal(hit_points), day, leg, rules)
    if half is None:
        return f"On average, more than half of {hit_points} are left."
    end = f"and all after {_time(whole)}" if whole else "but some are left at the end"
    return f"On average, half of {hit_points} are gone after {_time(half)} (half speed), {end}."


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
    return {MARCH: f"{_mekton_fate(leg, rules).words}, {where}.", HELP: " ".join(helps)}
