"""Mounts and their riders. A mount's outfit names the outfit of its rider."""

from collections.abc import Collection

from msgspec.structs import replace

from armoury.campaign.model import Campaign
from armoury.errors import ArmouryError
from armoury.outfit.model import Outfit
from armoury.rulebook.rules import Rules


def is_ridden(outfit: Outfit, campaign: Campaign, rules: Rules) -> bool:
    return rules.bodies[campaign.wearers[outfit.wearer].body].ridden


def possible_riders(campaign: Campaign, rules: Rules) -> dict[int, Outfit]:
    outfits = campaign.outfits.items()
    return {key: outfit for key, outfit in outfits if not is_ridden(outfit, campaign, rules)}


def mounts_of(outfit: Outfit, campaign: Campaign) -> dict[int, Outfit]:
    """What it rides, by key. Pass the campaign's own object: an equal copy rides nothing."""
    outfits = campaign.outfits
    return {
        key: one
        for key, one in outfits.items()
        if one.rider is not None and outfits[one.rider] is outfit
    }


def partners_of(outfit: Outfit, campaign: Campaign) -> list[Outfit]:
    """Its rider, or its mounts."""
    if outfit.rider is None:
        return list(mounts_of(outfit, campaign).values())
    return [campaign.outfits[outfit.rider]]


def check_rider(outfit: Outfit, campaign: Campaign, rules: Rules) -> None:
    """A body that is ridden never rides, so riders can form no cycle."""
    if outfit.rider is None:
        return
    if outfit.rider not in campaign.outfits:
        raise ArmouryError(f"There is no outfit numbered {outfit.rider} to be its rider.")
    rider = campaign.outfits[outfit.rider]
    above, below = campaign.wearers[rider.wearer], campaign.wearers[outfit.wearer]
    if not is_ridden(outfit, campaign, rules):
        raise ArmouryError(f"{below.name} is a {below.body}, and can't carry a rider.")
    if is_ridden(rider, campaign, rules):
        raise ArmouryError(f"{above.name} is a {above.body}, and can't ride {below.name}.")


def forgetting_riders(campaign: Campaign, keys: Collection[int]) -> Campaign:
    """Takes these outfits off their mounts, because a new outfit may reuse one of the keys."""
    unridden = {
        key: replace(outfit, rider=None)
        for key, outfit in campaign.outfits.items()
        if outfit.rider in keys
    }
    return replace(campaign, outfits=campaign.outfits | unridden) if unridden else campaign
