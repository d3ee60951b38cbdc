"""Edits to the party and its outfits."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from msgspec.structs import replace

from armoury.campaign.library import add_articles
from armoury.campaign.model import (
    Campaign,
    add_designs,
    add_outfit,
    add_wearer,
    unused_name,
    with_outfit,
    with_wearer,
    without_keys,
)
from armoury.campaign.outfits import outfit_like, remove_layers, resize_layers
from armoury.campaign.riding import forgetting_riders, mounts_of
from armoury.campaign.workshop_links import forgetting_homes, forgetting_wearer
from armoury.craft.copy import article, copy_of
from armoury.craft.cover import in_order
from armoury.craft.design import assembled, check_design
from armoury.craft.names import titled
from armoury.craft.piece import MAX_NAME
from armoury.errors import ArmouryError, how_to_pick_more
from armoury.outfit.breeds import as_breed
from armoury.outfit.fit import check_bodies
from armoury.outfit.model import Layer, Outfit, Wearer
from armoury.outfit.tally import Tally, ridden_by, tally
from armoury.rulebook.rules import Rules
from armoury.weather.itinerary import without_traveller


def party_of(campaign: Campaign, rules: Rules) -> dict[int, Wearer]:
    """The people in the party. Beasts take no share, and a journey has no rule for them."""
    members = ((key, one) for key, one in campaign.wearers.items() if one.in_party)
    return {key: one for key, one in members if rules.is_person(one.body)}


def beasts_of(campaign: Campaign, rules: Rules) -> dict[int, Wearer]:
    """The beasts that are in the party, or that carry someone who is."""
    people, outfits = party_of(campaign, rules), campaign.outfits
    ridden = {
        one.wearer
        for one in outfits.values()
        if one.rider is not None and outfits[one.rider].wearer in people
    }
    beasts = ((key, one) for key, one in campaign.wearers.items() if not rules.is_person(one.body))
    return {key: one for key, one in beasts if one.in_party or key in ridden}


def set_in_party(campaign: Campaign, key: int, in_party: bool) -> Campaign:
    return with_wearer(campaign, key, replace(campaign.wearers[key], in_party=in_party))


def outfit_tally(outfit: Outfit, campaign: Campaign, rules: Rules) -> Tally:
    """The outfit's totals, with any rider. It counts as riding only if it is in the campaign."""
    dressed = tally(outfit.layers, campaign.wearers[outfit.wearer], campaign.designs, rules)
    if outfit.rider is not None:
        rider = outfit_tally(campaign.outfits[outfit.rider], campaign, rules)
        return ridden_by(dressed, rider, rules)
    return replace(dressed, riding=bool(mounts_of(outfit, campaign)))


def add_dressed(
    campaign: Campaign, name: str, dressed: Tally, rules: Rules
) -> tuple[Campaign, int]:
    """Adds an outfit from outside, its designs, its rider, and its wearer if they are new."""
    rider = None
    if dressed.rider:
        above = dressed.rider.dressed
        campaign, rider = add_dressed(campaign, above.wearer.name, above, rules)
    wearer = next((key for key, one in campaign.wearers.items() if one == dressed.wearer), None)
    if wearer is None:
        campaign, wearer = add_wearer(campaign, dressed.wearer)
    campaign, copies = add_articles(campaign, [item.article for item in dressed.items], rules)
    layers = (Layer(c, i.worn, i.carried) for c, i in zip(copies, dressed.items, strict=True))
    return add_outfit(campaign, Outfit(name, wearer, tuple(layers), rider=rider))


def outfits_of(campaign: Campaign, wearer: int) -> list[int]:
    return [key for key, outfit in campaign.outfits.items() if outfit.wearer == wearer]


def without_wearer(campaign: Campaign, wearer: int) -> Campaign:
    own = outfits_of(campaign, wearer)
    campaign = forgetting_wearer(forgetting_homes(campaign, own, ()), wearer)
    outfits = without_keys(forgetting_riders(campaign, own).outfits, own)
    # The next new wearer may get this number, and must not inherit what was kept.
    name, hoards = campaign.wearers[wearer].name, dict(campaign.hoards)
    for key, hoard in campaign.hoards.items():
        if any(one.by == wearer for one in hoard.kept):
            kept = (replace(one, by=name) if one.by == wearer else one for one in hoard.kept)
            hoards[key] = replace(hoard, kept=tuple(kept))
    wearers = without_keys(campaign.wearers, [wearer])
    journey = without_traveller(campaign.journey, wearer)
    return replace(campaign, outfits=outfits, wearers=wearers, hoards=hoards, journey=journey)


def new_wearer(name: str, rules: Rules) -> Wearer:
    return Wearer(name, rules.craft.default_size)


def add_beast(
    campaign: Campaign, body: str, breed: str | None, rules: Rules
) -> tuple[Campaign, int]:
    """Adds a beast outside the party, and returns the key of its empty outfit."""
    name = unused_name(titled(breed or body)[: MAX_NAME - 10], campaign.wearers)
    beast = replace(new_wearer(name, rules), body=body, in_party=False)
    campaign, wearer = add_wearer(campaign, as_breed(beast, breed, rules) if breed else beast)
    return add_outfit(campaign, Outfit(name, wearer))


def set_size(wearer: Wearer, size: int, weight_lb: Decimal | None = None) -> Wearer:
    """Sets the size, and forgets the old body weight unless a new one is given."""
    return replace(wearer, size=size, weight_lb=weight_lb)


def set_peoples(campaign: Campaign, peoples: Mapping[int, str]) -> Campaign:
    wearers = {key: replace(campaign.wearers[key], people=name) for key, name in peoples.items()}
    return replace(campaign, wearers=campaign.wearers | wearers)


def copy_outfit_to(
    campaign: Campaign, outfit: Outfit, wearer: int, rules: Rules
) -> tuple[Campaign, int]:
    """A second outfit like this one, in the wearer's size."""
    owner = campaign.wearers[wearer]
    check_bodies(outfit, owner, campaign.designs, rules)
    twin = replace(
        outfit_like(outfit, f"{outfit.name} ({owner.name})"[:MAX_NAME]),
        wearer=wearer,
        actor="",
        troop=False,
        rider=None,
    )
    return add_outfit(campaign, resize_layers(twin, range(len(twin.layers)), owner.size))


def combine(campaign: Campaign, key: int, rows: Collection[int], rules: Rules) -> Campaign:
    """The layers at `rows` become one assembly, in the library and in their place."""
    outfit = campaign.outfits[key]
    picked = [outfit.layers[row] for row in sorted(rows)]
    if len(picked) < 2:
        raise ArmouryError(f"Pick two or more layers to combine. {how_to_pick_more()}")
    parts = [article(layer.copy, campaign.designs, rules) for layer in picked]
    if len({(part.design.size, part.people) for part in parts}) > 1:
        raise ArmouryError("The parts of an assembly must all be of one size. Resize them first.")
    if len({(part.condition, part.straps_cut) for part in parts}) > 1:
        raise ArmouryError("The parts of an assembly must all be in one condition.")
    assembly = assembled([part.design for part in parts], parts[0].design.size)
    check_design(assembly, rules)
    campaign, (design,) = add_designs(campaign, [assembly])
    holes = in_order((zone for part in parts for zone in part.holes), rules.on(assembly.body))
    copy = copy_of(parts[0]._replace(holes=holes), design)
    layers = list(remove_layers(outfit, rows).layers)
    worn, carried = any(one.worn for one in picked), any(one.carried for one in picked)
    layers.insert(min(rows), Layer(copy, worn, carried and not worn))
    return with_outfit(campaign, key, replace(outfit, layers=tuple(layers)))
