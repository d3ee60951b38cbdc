"""Edits to the user's library of designs."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from armoury.campaign.model import Campaign, next_key
from armoury.craft.design import Design, parts_of
from armoury.craft.piece import MAX_NAME
from armoury.rulebook.overlay import Tables


def add_designs(campaign: Campaign, designs: Iterable[Design]) -> tuple[Campaign, list[int]]:
    added = dict(enumerate(designs, next_key(campaign.designs)))
    return replace(campaign, designs=campaign.designs | added), list(added)


def without_designs(campaign: Campaign, keys: Collection[int]) -> Campaign:
    return replace(campaign, designs={k: d for k, d in campaign.designs.items() if k not in keys})


def copy_name(name: str) -> str:
    suffix = " (copy)"
    return name[: MAX_NAME - len(suffix)] + suffix


def own_materials(designs: Iterable[Design], house: Tables) -> Tables:
    """The house rules' rows for the materials of these designs, to travel with them."""
    used = {part.material for design in designs for part in parts_of(design)}
    return {name: row for name, row in house.get("materials", {}).items() if name in used}
