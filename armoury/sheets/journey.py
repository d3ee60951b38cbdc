"""A journey on paper: its worst, one plot, and a table for each leg."""

from collections.abc import Sequence

from armoury.report.games import GAMES
from armoury.report.journey import Referee, journey_headline, leg_name, leg_weather_words
from armoury.report.journey_chart import cell_chart
from armoury.report.journey_facts import cell_facts
from armoury.report.numbers import counted, number
from armoury.report.records import WEATHER_CREDIT, Block, Paragraph, Sheet, Table, dotted
from armoury.report.units import Units
from armoury.weather.itinerary import Itinerary, Leg
from armoury.weather.journey import Walker


def journey_sheet(
    journey: Itinerary,
    party: Sequence[Walker],
    picked: tuple[int, int],
    referee: Referee,
    units: Units,
) -> Sheet:
    """The plot is for `picked`: a traveller's place, and a leg's."""
    legs, (row, place) = journey.legs, picked
    title = dotted(party[row].name, leg_name(legs[place], place))
    blocks: list[Block] = [
        Paragraph(journey_headline(referee, party, legs)),
        cell_chart(title, referee, party[row], legs[place], units),
        *(_leg_table(leg, place, party, referee, units) for place, leg in enumerate(legs)),
    ]
    days = counted(sum(leg.days for leg in legs), "day")
    subtitle = dotted(days, counted(len(legs), "leg"), GAMES[referee.game].title)
    return Sheet(journey.name.strip() or "Journey", subtitle, blocks, WEATHER_CREDIT)


def _leg_table(
    leg: Leg, place: int, party: Sequence[Walker], referee: Referee, units: Units
) -> Table:
    """Travellers who fare alike share a row."""
    alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
    standings: dict[str, None] = {}
    for walker in party:
        facts = cell_facts(referee, walker, leg, units)
        alike.setdefault(tuple((one.label, one.value) for one in facts), []).append(walker.name)
        standings |= dict.fromkeys(one.standing for one in facts)
    labels = list(dict.fromkeys(label for facts in alike for label, _ in facts))
    rows = [
        (", ".join(names), *(dict(facts).get(label, "") for label in labels))
        for facts, names in alike.items()
    ]
    title = dotted(
        leg_name(leg, place),
        counted(leg.days, "day"),
        f"{units.temperature(leg.day_f)} by day, {units.temperature(leg.night_f)} by night",
    )
    note = (
        f"{counted(leg.hours, 'hour')} of marching a day. Wind {units.wind(leg.air.wind_mph)}, "
        f"humidity {number(leg.air.humidity_pct)}%. {leg_weather_words(leg, units)} "
        f"Source: {'; '.join(standings)}."
    )
    return Table(title, ("Who", *labels), "l" * (len(labels) + 1), rows, note=note)
