"""The HârnMaster tables."""

from decimal import Decimal
from typing import Annotated, Literal

from armoury.rulebook.schema import Cell, Row

Look = Literal["cloth", "leather", "quilt", "kurbul", "ring", "scale", "mail", "plate"]
Layer = Literal["cloth", "padding", "linked", "rigid"]


class Part(Row, frozen=True):
    pct: Annotated[Decimal, Cell("% of body", high=100)]
    high: Annotated[int, Cell("Aim high")]
    mid: Annotated[int, Cell("Aim mid")]
    low: Annotated[int, Cell("Aim low")]
    zones: Annotated[tuple[str, ...], Cell("Zones", fixed=True)]


class Material(Row, frozen=True):
    """Weight, costs and hours are for 1% of the body."""

    weight_lb: Annotated[Decimal, Cell("Weight, lb", high=100)]
    material_cost_d: Annotated[Decimal, Cell("Materials, d")]
    make_hours: Annotated[Decimal, Cell("Hours")]
    retail_d: Annotated[Decimal, Cell("Retail, d")]
    blunt: Annotated[int, Cell("Blunt", high=99)]
    edge: Annotated[int, Cell("Edge", high=99)]
    point: Annotated[int, Cell("Point", high=99)]
    fire: Annotated[int, Cell("Fire", high=99)]
    layer: Annotated[Layer, Cell("Layer")]
    can_lighten: Annotated[bool, Cell("Can be lighter")]
    like: Annotated[Look, Cell("Like")]
    wsg_row: Annotated[str, Cell("WSG row")]
    warmth_clo: Annotated[Decimal, Cell("Warmth, clo", high=20)]
    metal: Annotated[bool, Cell("Metal")]
    adnd_armour: Annotated[str, Cell("AD&D armour")]
    stock: Annotated[tuple[str, ...], Cell("In stock")] = ()


class Pattern(Row, frozen=True):
    slot: Annotated[str, Cell("Slot")]
    covers: Annotated[tuple[str, ...], Cell("Covers")]


class Size(Row, frozen=True):
    from_lb: Annotated[int, Cell("Wearer from, lb")]
    to_lb: Annotated[int, Cell("Wearer to, lb")]
    factor: Annotated[Decimal, Cell("Factor", 0.01, 100)]
    roll_to: Annotated[int, Cell("Found on d100 up to", high=100)]


class Craft(Row, frozen=True):
    default_size: Annotated[int, Cell("Default size", 1, 10)]
    max_lighter_pct: Annotated[int, Cell("Most that a piece can be lighter, %", high=90)]
    max_thicker_pct: Annotated[int, Cell("Most that a piece can be thicker, %", high=200)]
    eml_per_lighter_pct: Annotated[Decimal, Cell("EML for each percent lighter", -100, 100)]
    eml_per_thicker_pct: Annotated[Decimal, Cell("EML for each percent thicker", -100, 100)]
    quality_price_factor: Annotated[Decimal, Cell("Price factor for each step of quality", 1, 10)]
    day_hours: Annotated[Decimal, Cell("Hours in a working day", 1, 24)]


class Roll(Row, frozen=True):
    lowest_target: Annotated[int, Cell("Lowest target", high=100)]
    highest_target: Annotated[int, Cell("Highest target", high=100)]
    critical_every: Annotated[int, Cell("Critical on each multiple of", 1, 100)]
    ml_per_si: Annotated[int, Cell("ML for each point of SI", 1, 100)]
    points_per_quality: Annotated[int, Cell("Points under EML for each +1 quality", 1, 1000)]
    critical_success_quality: Annotated[int, Cell("Quality added by a critical success", high=4)]
    si_per_quality: Annotated[int, Cell("SI needed for each +1 quality", 1, 100)]
    marginal_failure_quality: Annotated[int, Cell("Quality on a marginal failure", -4, 4)]
    critical_failure_quality: Annotated[int, Cell("Quality on a critical failure", -4, 4)]


class Money(Row, frozen=True):
    farthings_per_penny: Annotated[int, Cell("Farthings in a penny", 1, 100)]
    pence_per_shilling: Annotated[int, Cell("Pence in a shilling", 1)]
    pence_per_pound: Annotated[int, Cell("Pence in a pound", 1)]


class Wearing(Row, frozen=True):
    eml_per_encumbrance: Annotated[int, Cell("EML for each point of encumbrance", high=100)]
    lacing_sizes: Annotated[int, Cell("Sizes that lacing makes up", high=9)]
    pct_per_penalty: Annotated[int, Cell("Percent covered for each point of a loose fit", 1, 100)]


class Impact(Row, frozen=True):
    dice: Annotated[int, Cell("Impact dice", 0, 10)]
    sides: Annotated[int, Cell("Sides of each die", 2, 20)]
    plus: Annotated[int, Cell("Added to the dice", 0, 50)]
    front_pct: Annotated[int, Cell("Blows to the trunk that land in front, %", high=100)]


class Condition(Row, frozen=True):
    value_pct: Annotated[Decimal, Cell("Value, %", high=1000)]
    roll_to: Annotated[int, Cell("Found on d100 up to", high=100)]


class FoundQuality(Row, frozen=True):
    roll_to: Annotated[int, Cell("Found on d100 up to", high=100)]


class Dealing(Row, frozen=True):
    offer_pct: Annotated[Decimal, Cell("A dealer offers, % of value", high=1000)]
    mending_pct: Annotated[Decimal, Cell("Mending cut straps, % of the price", high=1000)]
