"""The tables of a book that counts encumbrance as ENC."""

from decimal import Decimal
from typing import Annotated

from armoury.rulebook.schema import Field, RuleRow


class StockMarks(RuleRow, frozen=True):
    enc: Annotated[int, Field("ENC", high=100)] = 0
    arm_piece: Annotated[bool, Field("Arm piece")] = False
    perception: Annotated[int, Field("Perception penalty", high=100)] = 0


class EncRules(RuleRow, frozen=True):
    step: Annotated[int, Field("ENC in one step", 1, 100)]
    arm_pieces: Annotated[int, Field("Arm pieces that hinder together", 1, 100)]
    arm_enc: Annotated[int, Field("ENC that they add", high=100)]
    load_lb: Annotated[Decimal, Field("Load for each step, lb", 1, 1000)]
    unlisted_lb: Annotated[Decimal, Field("Weight of a custom piece for each step, lb", 1, 1000)]
    strong_from: Annotated[int, Field("Strength that first takes off a step", 1, 1000)]
    strong_every: Annotated[int, Field("Strength for each further step", 1, 100)]
    riding: Annotated[int, Field("ENC that riding takes off", high=100)]


class Weakness(RuleRow, frozen=True):
    enc: Annotated[int, Field("ENC added, up to this Strength", high=100)]
