"""The tables of heat and cold."""

from decimal import Decimal
from typing import Annotated, Literal

from armoury.rulebook.schema import Cell, Row

Adds = Annotated[tuple[int, int, int, int], Cell("Adds °F, coldest column first", -200, 200)]
Move = Literal["1", "3/4", "2/3", "1/2", "1/3", "1/4", "0"]


class Clothing(Row, frozen=True):
    adds_f: Adds
    warmth_clo: Annotated[Decimal, Cell("Warmth, clo", high=20)]
    from_clo: Annotated[Decimal, Cell("Counts from, clo", high=20)]
    encumbrance_gp: Annotated[int, Cell("Encumbrance, gp")]
    cost: Annotated[str, Cell("Cost")]
    protects_from_f: Annotated[int | None, Cell("Protects from, °F", -200, 300)] = None
    protects_to_f: Annotated[int | None, Cell("Protects to, °F", -200, 300)] = None
    ac: Annotated[int | None, Cell("AC", -10, 10)] = None
    spell_failure_pct: Annotated[int, Cell("Spell failure, %", high=100)] = 0


class ArmourHeat(Row, frozen=True):
    adds_f: Adds
    metal: Annotated[bool, Cell("Metal")]


class Wsg(Row, frozen=True):
    columns_from_f: Annotated[tuple[int, int, int], Cell("Columns 2 to 4 start at, °F", -200, 300)]
    metal_limit_f: Annotated[int, Cell("Metal unprotects above, °F", -200, 300)]
    eml_per_attack_point: Annotated[int, Cell("EML for each point of attack", high=100)]


class Penalty(Row, frozen=True):
    """One band of personal temperature. Pairs are ordinary, then strenuous activity."""

    from_f: Annotated[int | None, Cell("From, °F", -200, 300)] = None
    strength: Annotated[tuple[int, int], Cell("Str", -20, 0)] = (0, 0)
    dexterity: Annotated[tuple[int, int], Cell("Dex", -20, 0)] = (0, 0)
    constitution: Annotated[tuple[int, int], Cell("Con", -20, 0)] = (0, 0)
    move: Annotated[Move, Cell("Move")] = "1"
    attack: Annotated[int, Cell("Attack", -20, 0)] = 0

    @property
    def comfortable(self) -> bool:
        return self == Penalty(from_f=self.from_f)


class Exertion(Row, frozen=True):
    """A gain that doesn't `add_up` over runs is set by the present run alone."""

    when_protected: Annotated[bool, Cell("Work counts while protected")]
    work_turns: Annotated[int, Cell("Each, turns", 1, 144)]
    gain_f: Annotated[int, Cell("Gain, °F", high=100)]
    most_f: Annotated[int, Cell("At most, °F", high=200)]
    adds_up: Annotated[bool, Cell("Runs add up")]
    rest_turns: Annotated[int, Cell("Rest, turns", 1, 144)]
    loss_f: Annotated[int, Cell("Loss, °F", high=200)]
    protected_loss_f: Annotated[int, Cell("Loss if protected, °F", high=200)]
    from_f: Annotated[int | None, Cell("From, °F", -200, 300)] = None
    to_f: Annotated[int | None, Cell("To, °F", -200, 300)] = None


class Oed(Row, frozen=True):
    band_f: Annotated[int, Cell("Width of a band, °F", 5, 200)]
    warm_from_f: Annotated[int, Cell("The band that needs no clo starts at, °F", -200, 300)]
    most_clo: Annotated[int, Cell("Most clo worn", high=20)]
    sedentary_clo: Annotated[int, Cell("More clo needed when sedentary", high=20)]
    heavy_clo: Annotated[int, Cell("Less clo needed in heavy labour", high=20)]
    damage_die: Annotated[int, Cell("Sides of the damage die", 1, 100)]
    seconds: Annotated[tuple[int, int, int, int], Cell("Seconds to damage at 1 to 4 steps", 1)]
    linked_most_clo: Annotated[int, Cell("Most clo with linked metal", high=20)]
    plate_most_clo: Annotated[int, Cell("Most clo with plate", high=20)]
    mounts_f: Annotated[tuple[int, int], Cell("Mounts work from and to, °F", -200, 300)]
    adapted_clo: Annotated[int, Cell("Need shifted for an adapted people", high=20)]
    cloak_clo: Annotated[int, Cell("Clo of a winter cloak", high=20)]
    metal_neutral_c: Annotated[Decimal, Cell("Metal feels as the air does at, °C", -50, 50)]
    metal_factor: Annotated[Decimal, Cell("Degrees felt in metal for each of the air's", high=10)]


class Band(Row, frozen=True):
    name: Annotated[str, Cell("Name of the band that needs this clo")]


class CloLevel(Row, frozen=True):
    """The rule's own figures are lost, so they are empty until a GM fills them in."""

    stone: Annotated[Decimal | None, Cell("Encumbrance, stone", high=100)] = None
    dexterity: Annotated[int | None, Cell("Dexterity penalty", -20, 20)] = None


class Terrain(Row, frozen=True):
    exposed: Annotated[int, Cell("Exposed", high=999)]
    no_water: Annotated[int, Cell("No water", high=999)]
    no_food: Annotated[int, Cell("No food", high=999)]
    airless: Annotated[bool, Cell("By the turn, and no roll helps")] = False


class Preset(Row, frozen=True):
    air_f: Annotated[int, Cell("Air, °F", -60, 130)]
    wind_mph: Annotated[int, Cell("Wind, mph", high=100)]
    humidity_pct: Annotated[int, Cell("Humidity, %", high=100)]
