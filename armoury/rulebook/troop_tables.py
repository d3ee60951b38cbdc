"""The troops table."""

import re
from collections.abc import Collection
from typing import Annotated, Literal, NamedTuple

from armoury.errors import ArmouryError, quoted
from armoury.rulebook.schema import Field, RuleRow

_ENTRY = re.compile(r"(.*?)(?: +([+−-][0-4]))? *(\?)?", re.DOTALL)


class TroopRow(RuleRow, frozen=True, kw_only=True):
    size_modifier: Annotated[int, Field("Size modifier", -9, 9)] = 0
    wears: Annotated[tuple[str, ...], Field("Wears, innermost first (+1 quality, ? on half)")]
    also: Annotated[tuple[str, ...], Field("Others who wear it")] = ()
    named_for: Annotated[Literal["wearer", "suit", "piece"], Field("Named for its")] = "wearer"

    def spellings(self, name: str) -> tuple[str, ...]:
        """How to ask for a troop that is named for its armour, and not for the armour itself."""
        if self.named_for == "wearer":
            return ()
        after = (f"{name} {word}" for word in ("troop", "troops", "suit", "suits"))
        return (*after, *(f"{word} in {name}" for word in ("man", "men", "soldier", "soldiers")))


class TroopEntry(NamedTuple):
    material: str
    pattern: str
    quality: int
    on_half: bool


def parse_entry(text: str, materials: Collection[str], patterns: Collection[str]) -> TroopEntry:
    """Reads `mail byrnie`, `mail byrnie +1` or `cloth hood?`."""
    if entry := _ENTRY.fullmatch(text.strip().lower()):
        name, quality = "-".join(entry[1].split()), int((entry[2] or "0").replace("−", "-"))
        for material in materials:
            if name.startswith(f"{material}-") and name[len(material) + 1 :] in patterns:
                return TroopEntry(material, name[len(material) + 1 :], quality, bool(entry[3]))
    raise ArmouryError(
        f"{quoted(text)} is not a material and a pattern from their tables, "
        "as in mail byrnie, mail byrnie +1 or cloth hood?."
    )
