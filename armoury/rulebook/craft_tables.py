"""The HârnMaster tables."""

import re
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from armoury.rulebook.schema import Field, RuleRow

Look = Literal[
    "cloth", "leather", "padded", "quilt", "gambeson", "kurbul", "ring", "scale", "mail", "plate"
]
MaterialTexture = Literal["usual", Look]
COLOUR = re.compile("#[0-9a-fA-F]{6}")
LayerKind = Literal["cloth", "padding", "linked", "rigid"]
Aim = Literal["high", "mid", "low"]
Split = Literal["none", "sides", "faces"]
Side = Literal["left", "right"]
Face = Literal["front", "back"]


class Part(RuleRow, frozen=True):
    pct: Annotated[Decimal, Field("% of body", high=100)]
    high: Annotated[int, Field("Aim high")]
    mid: Annotated[int, Field("Aim mid")]
    low: Annotated[int, Field("Aim low")]
    zones: Annotated[tuple[str, ...], Field("Zones", fixed=True)]
    split: Annotated[Split, Field("Split into", fixed=True)] = "none"
    head: Annotated[bool, Field("Takes the head weight")] = False

    def blows(self, aim: Aim) -> int:
        return {"high": self.high, "mid": self.mid, "low": self.low}[aim]


class Zone(NamedTuple):
    """A part, or one half of it: a `side` or a `face`."""

    part: str
    side: Side | None = None
    face: Face | None = None


def zones_in(name: str, part: Part) -> dict[str, Zone]:
    halves = {
        "none": [Zone(name)],
        "sides": [Zone(name, side="left"), Zone(name, side="right")],
        "faces": [Zone(name, face="front"), Zone(name, face="back")],
    }
    return dict(zip(part.zones, halves[part.split], strict=True))


class Material(RuleRow, frozen=True):
    """Weight, costs and hours are for 1% of the body."""

    weight_lb: Annotated[Decimal, Field("Weight, lb", high=100)]
    material_cost_d: Annotated[Decimal, Field("Materials, d")]
    make_hours: Annotated[Decimal, Field("Hours")]
    retail_d: Annotated[Decimal, Field("Retail, d")]
    blunt: Annotated[int, Field("Blunt", high=99)]
    edge: Annotated[int, Field("Edge", high=99)]
    point: Annotated[int, Field("Point", high=99)]
    fire: Annotated[int, Field("Fire", high=99)]
    layer: Annotated[LayerKind, Field("Layer")]
    can_lighten: Annotated[bool, Field("Can be lighter")]
    like: Annotated[Look, Field("Like")]
    wsg_row: Annotated[str, Field("WSG row")]
    warmth_clo: Annotated[Decimal, Field("Warmth, clo", high=20)]
    metal: Annotated[bool, Field("Metal")]
    adnd_armour: Annotated[str, Field("AD&D armour")]
    stock: Annotated[tuple[str, ...], Field("In stock")] = ()
    colour: Annotated[str, Field("Colour, #rrggbb")] = ""
    texture: Annotated[MaterialTexture, Field("Texture")] = "usual"
    head_weight_lb: Annotated[Decimal | None, Field("Head weight, lb", high=100)] = None
    also_covers: Annotated[tuple[str, ...], Field("Its patterns also cover")] = ()

    @property
    def look(self) -> Look:
        """How it is drawn: as the material that it is like, unless it has a texture of its own."""
        return self.like if self.texture == "usual" else self.texture


class Pattern(RuleRow, frozen=True):
    slot: Annotated[str, Field("Slot")]
    covers: Annotated[tuple[str, ...], Field("Covers")]
    by_name: Annotated[bool, Field("Only when asked for by name")] = False


class Size(RuleRow, frozen=True):
    from_lb: Annotated[int, Field("Wearer from, lb")]
    to_lb: Annotated[int, Field("Wearer to, lb")]
    factor: Annotated[Decimal, Field("Factor", 0.01, 100)]
    roll_to: Annotated[int, Field("Found on d100 up to", high=100)]


class Craft(RuleRow, frozen=True):
    default_size: Annotated[int, Field("Default size", 1, 10)]
    max_lighter_pct: Annotated[int, Field("Most that a piece can be lighter, %", high=90)]
    max_thicker_pct: Annotated[int, Field("Most that a piece can be thicker, %", high=200)]
    eml_per_lighter_pct: Annotated[
        Decimal, Field("Skill (EML) for each percent lighter", -100, 100)
    ]
    eml_per_thicker_pct: Annotated[
        Decimal, Field("Skill (EML) for each percent thicker", -100, 100)
    ]
    quality_price_factor: Annotated[Decimal, Field("Price factor for each step of quality", 1, 10)]
    day_hours: Annotated[Decimal, Field("Hours in a working day", 1, 24)]


class Roll(RuleRow, frozen=True):
    lowest_target: Annotated[int, Field("Lowest target", high=100)]
    highest_target: Annotated[int, Field("Highest target", high=100)]
    critical_every: Annotated[int, Field("Critical on each multiple of", 1, 100)]
    ml_per_si: Annotated[int, Field("Skill for each point of skill index", 1, 100)]
    points_per_quality: Annotated[int, Field("Points under the skill for each +1 quality", 1, 1000)]
    critical_success_quality: Annotated[int, Field("Quality added by a critical success", high=4)]
    si_per_quality: Annotated[int, Field("Skill index needed for each +1 quality", 1, 100)]
    marginal_failure_quality: Annotated[int, Field("Quality on a marginal failure", -4, 4)]
    critical_failure_quality: Annotated[int, Field("Quality on a critical failure", -4, 4)]


class Money(RuleRow, frozen=True):
    farthings_per_penny: Annotated[int, Field("Farthings in a penny", 1, 100)]
    pence_per_shilling: Annotated[int, Field("Pence in a shilling", 1)]
    pence_per_pound: Annotated[int, Field("Pence in a pound", 1)]


class Wearing(RuleRow, frozen=True):
    eml_per_encumbrance: Annotated[
        int, Field("Skill (EML) for each point of encumbrance", high=100)
    ]
    lacing_sizes: Annotated[int, Field("Sizes that lacing makes up", high=9)]
    pct_per_penalty: Annotated[int, Field("Percent covered for each point of a loose fit", 1, 100)]


class Impact(RuleRow, frozen=True):
    dice: Annotated[int, Field("Impact dice", 0, 10)]
    sides: Annotated[int, Field("Sides of each die", 2, 20)]
    plus: Annotated[int, Field("Added to the dice", 0, 50)]
    front_pct: Annotated[int, Field("Blows to the trunk that land in front, %", high=100)]


class Condition(RuleRow, frozen=True):
    value_pct: Annotated[Decimal, Field("Value, %", high=1000)]
    protection_loss: Annotated[int, Field("Protection lost", high=99)]
    overhaul_pct: Annotated[Decimal, Field("Overhaul, % of the work of making it", high=100)]
    protects: Annotated[bool, Field("Protects")]
    roll_to: Annotated[int, Field("Found on d100 up to", high=100)]


class FoundQuality(RuleRow, frozen=True):
    roll_to: Annotated[int, Field("Found on d100 up to", high=100)]


class Dealing(RuleRow, frozen=True):
    offer_pct: Annotated[Decimal, Field("A dealer offers, % of value", high=1000)]
    mending_pct: Annotated[Decimal, Field("Mending cut straps, % of the price", high=1000)]


class Armourer(RuleRow, frozen=True):
    pieces: Annotated[int, Field("Pieces in stock", 1, 1000)]
    dearest_d: Annotated[Decimal, Field("Dearest piece, d")]
    used_pct: Annotated[int, Field("Second-hand, %", high=100)]
    best_quality: Annotated[int, Field("Best quality", -4, 4)]
    markup_pct: Annotated[int, Field("Markup, %", -90, 1000)]
