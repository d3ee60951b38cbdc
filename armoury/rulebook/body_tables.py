"""The bodies that armour is made for. The book's own tables are the human's."""

from decimal import Decimal
from typing import Annotated

from msgspec.structs import replace

from armoury.rulebook.craft_tables import Part, Pattern, Size, Split
from armoury.rulebook.schema import Field, RuleRow

HUMAN = "human"


class Anatomy(RuleRow, frozen=True):
    """What sets one body apart from another under the same formulas."""

    units_factor: Annotated[Decimal, Field("Area factor", 0.01, 100)]
    weight_ratio: Annotated[int, Field("Weight factor", 1, 100)]
    hide: Annotated[tuple[int, int, int, int], Field("Hide", high=99)]
    usual_strength: Annotated[int, Field("Usual Strength", 1, 99)]
    free_lb_per_strength: Annotated[Decimal, Field("Free lb per Strength", high=100)]
    ridden: Annotated[bool, Field("Can be ridden", fixed=True)]
    heat_rules: Annotated[bool, Field("Heat rules apply", fixed=True)]
    arms_parts: Annotated[tuple[str, ...], Field("Parts that bear arms", fixed=True)]
    decent: Annotated[tuple[str, ...], Field("Covered when decently dressed")] = ()
    person: Annotated[bool, Field("Is a person", fixed=True)] = False
    armour_is_load: Annotated[bool, Field("Its armour counts by weight for ENC")] = False

    def weighed(self, size: Size) -> Size:
        """Its size is that of its weight over `weight_ratio`, to the nearest pound."""
        ratio = self.weight_ratio
        low, high = size.from_lb * ratio - ratio // 2, size.to_lb * ratio + (ratio - 1) // 2
        return replace(size, from_lb=low, to_lb=high)


class BeastPart(RuleRow, frozen=True):
    """Its row is named for body and part, as `horse-neck`. Blows don't vary with aim."""

    body: Annotated[str, Field("Body", fixed=True)]
    pct: Annotated[Decimal, Field("% of body", high=100)]
    blows: Annotated[int, Field("Blows that land")]
    zones: Annotated[tuple[str, ...], Field("Zones", fixed=True)]
    split: Annotated[Split, Field("Split into", fixed=True)] = "none"

    @property
    def part(self) -> Part:
        return Part(self.pct, self.blows, self.blows, self.blows, self.zones, self.split)


class BeastPattern(RuleRow, frozen=True):
    body: Annotated[str, Field("Body")]
    slot: Annotated[str, Field("Slot")]
    covers: Annotated[tuple[str, ...], Field("Covers")]
    stock: Annotated[tuple[str, ...], Field("In stock in")] = ()
    overgarment: Annotated[bool, Field("In cloth, worn over all")] = False

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.slot, self.covers)


class Breed(RuleRow, frozen=True):
    body: Annotated[str, Field("Body")]
    weight_lb: Annotated[int, Field("Weight, lb", 1)]
    strength: Annotated[int, Field("Strength", 1, 99)]
