"""The vocabulary, and the suits that are named whole."""

from typing import Annotated, Literal

from armoury.rulebook.body_tables import HUMAN
from armoury.rulebook.schema import Field, RuleRow

CutKind = Literal["sleeves", "longer", "shorter", "reach", "side", "adds", "lacks"]
JointKind = Literal["and", "or", "with", "over"]
WordKind = Literal[
    "article",
    "material",
    "metal",
    "condition",
    "goods",
    "remark",
    CutKind,
    "filler",
    "pair",
    "suit",
    "of",
    "tail",
    JointKind,
]


class Word(RuleRow, frozen=True):
    """A word with `others` is assumed. `usual` has an article's materials, the likeliest first.

    Goods with a `body` are that beast itself, and `means` is then its whole armour.
    """

    kind: Annotated[WordKind, Field("Kind")]
    means: Annotated[tuple[str, ...], Field("Means")] = ()
    usual: Annotated[tuple[str, ...], Field("Usually of")] = ()
    others: Annotated[tuple[str, ...], Field("May also mean")] = ()
    also: Annotated[tuple[str, ...], Field("Other words for it")] = ()
    body: Annotated[str, Field("Body")] = HUMAN
    animal: Annotated[bool, Field("An animal with no armour")] = False

    @property
    def names_a_body(self) -> bool:
        """Whether the word is for a beast, as "barding" is."""
        return self.body != HUMAN


class WholeSuit(RuleRow, frozen=True):
    """Each part is a material and then what it covers, as in "mail hauberk"."""

    parts: Annotated[tuple[str, ...], Field("Parts")]
    thicker: Annotated[int, Field("Thicker, %", high=200)] = 0
    counts_as: Annotated[str, Field("AD&D armour")] = ""
    also: Annotated[tuple[str, ...], Field("Other words for it")] = ()
