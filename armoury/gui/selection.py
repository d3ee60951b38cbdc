"""What the tabs show. They all share one selection."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from armoury.campaign.model import Campaign
from armoury.craft.reference import Reference
from armoury.craft.stock import stock
from armoury.rulebook.rules import Rules


class Selection(Struct, frozen=True):
    """A key of None is a new piece, outfit or hoard that has not been touched yet.

    `attire` is what the Weather tab looks at: `design`, `outfit`, or `list` for a game's own.
    """

    tab: str = "Design"
    design: Reference | None = None
    part: int = 0
    outfit: int | None = None
    hoard: int | None = None
    attire: str = "design"

    @classmethod
    def first_in(cls, campaign: Campaign) -> "Selection":
        design, outfit, hoard = (
            next(iter(entries), None)
            for entries in (campaign.designs, campaign.outfits, campaign.hoards)
        )
        selection = cls(design=design, outfit=outfit, hoard=hoard)
        if design is None and (outfit, hoard) != (None, None):
            return selection.changed(tab="Loot" if outfit is None else "Outfit")
        return selection

    @property
    def subject(self) -> tuple[str, Reference] | None:
        """The shelf and key of what the current tab is about."""
        kind = {"Loot": "hoard", "Weather": self.attire}.get(self.tab, self.tab.lower())
        key = None if kind == "list" else getattr(self, kind)
        if key is None:
            return None
        return ("stock" if isinstance(key, str) else f"{kind}s", key)

    def changed(self, **changes: Any) -> "Selection":
        """The Weather tab follows whichever of a piece and an outfit was last worked on."""
        new = replace(self, **changes)
        return replace(new, attire=new.tab.lower()) if new.tab in ("Design", "Outfit") else new

    def turned_to(self, shelf: str, key: Reference) -> "Selection":
        """After a pick in the library. A piece leaves the tab as it is, to be put on or added."""
        if shelf == "hoards":
            return self.changed(tab="Loot", hoard=key)
        if shelf == "outfits":
            tab = "Weather" if self.tab == "Weather" else "Outfit"
            return self.changed(tab=tab, outfit=key, attire="outfit")
        attire = "design" if self.tab == "Weather" else self.attire
        return self.changed(design=key, part=0, attire=attire)

    def within(self, campaign: Campaign, rules: Rules) -> "Selection":
        """Without anything that an edit has taken away."""
        known = self.design in campaign.designs or self.design in stock(rules)
        return replace(
            self,
            design=self.design if known else None,
            outfit=self.outfit if self.outfit in campaign.outfits else None,
            hoard=self.hoard if self.hoard in campaign.hoards else None,
        )
