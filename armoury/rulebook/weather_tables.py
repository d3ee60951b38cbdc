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
