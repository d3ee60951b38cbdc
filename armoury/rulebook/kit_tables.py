"""The AD&D tables. Weights are in gold pieces of encumbrance."""

from decimal import Decimal
from typing import Annotated, Literal

from armoury.rulebook.schema import Cell, Row

Build = Literal["soft", "linked", "plate"]
Four = tuple[int, int, int, int]


class Armour(Row, frozen=True):
    ac: Annotated[int, Cell("AC", -10, 10)]
    encumbrance_gp: Annotated[int, Cell("Encumbrance, gp")]
    move: Annotated[int, Cell("Move", high=99)]
    cost_gp: Annotated[Decimal, Cell("Cost, gp")]
    build: Annotated[Build, Cell("Build")]


class Load(Row, frozen=True):
    most_gp: Annotated[Four, Cell("Most carried at each speed, gp")]


class People(Row, frozen=True):
    roll_to: Annotated[int, Cell("Found on d100 up to", high=100)]
    members: Annotated[str, Cell("Fits")]


class Shield(Row, frozen=True):
    ac_bonus: Annotated[int, Cell("AC better by", high=10)]
    opponents: Annotated[int, Cell("Opponents a round", 1, 99)]


class Weapon(Row, frozen=True):
    hands: Annotated[Literal["one", "two", "by-length", "varies"], Cell("Hands")]
    from_saddle: Annotated[bool, Cell("From the saddle")] = True


class KitRules(Row, frozen=True):
    gp_per_lb: Annotated[int, Cell("Encumbrance of 1 lb, gp", 1, 1000)]
    speeds: Annotated[Four, Cell("Speeds, fastest first", 1, 99)]
    unarmoured_ac: Annotated[int, Cell("AC without armour", -10, 20)]
    don_from: Annotated[int, Cell("Rounds to don are this less the AC", high=99)]
    plate_helped_rounds: Annotated[int, Cell("More rounds for plate, with a helper", high=99)]
    plate_alone_rounds: Annotated[int, Cell("More rounds for plate, alone", high=99)]
    straps_save_rounds: Annotated[int, Cell("Rounds saved by cutting straps", high=99)]
    plate_straps_save_rounds: Annotated[int, Cell("Rounds saved so with plate", high=99)]
    helmet_gp: Annotated[int, Cell("Helmet, gp")]
    great_helm_gp: Annotated[int, Cell("Great helm, gp")]
    one_hand_reach_ft: Annotated[Decimal, Cell("A one-handed spear outreaches its wielder by, ft")]
    standard_rations_days: Annotated[int, Cell("Days that standard rations keep")]
    field_plate_pct: Annotated[Decimal, Cell("Plate is field plate from, % covered", high=100)]
    full_plate_pct: Annotated[Decimal, Cell("Plate is full plate from, % covered", high=100)]
