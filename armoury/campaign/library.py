"""Edits to the user's library of designs."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from armoury.campaign.model import (
    Campaign,
    add_designs,
    add_hoard,
    add_outfit,
    with_design,
    with_hoard,
    with_outfit,
    without_keys,
)
from armoury.campaign.outfits import outfit_like
from armoury.campaign.riding import forgetting_riders
from armoury.campaign.workshop_links import forgetting_homes, keeping_designs
from armoury.craft.article import Article
from armoury.craft.copy import Copy, another, copy_of, copy_of_plain
from armoury.craft.design import Design, made_as, parts_of
from armoury.craft.looks import PLAIN_LOOKS
from armoury.craft.piece import MAX_NAME, Piece
from armoury.craft.stock import beast_stock, stock
from armoury.loot.model import Find, Row
from armoury.outfit.model import Outfit
from armoury.rulebook.overlay import Tables
from armoury.rulebook.rules import Rules


def add_articles(
    campaign: Campaign, articles: Sequence[Article], rules: Rules
) -> tuple[Campaign, list[Copy]]:
    """A copy for each article. Its design is added only if neither stock nor library has it."""
    stocked = {piece: text for text, piece in (stock(rules) | beast_stock(rules)).items()}
    keys = {design: key for key, design in campaign.designs.items()}
    copies = []
    for made in articles:
        design = made.design
        plain = made_as(design, rules.craft.default_size, 0, PLAIN_LOOKS)
        if design not in keys and isinstance(design, Piece) and plain in stocked:
            copies.append(copy_of_plain(made, design, stocked[plain]))
            continue
        if design not in keys:
            campaign, (keys[design],) = add_designs(campaign, [design])
        copies.append(copy_of(made, keys[design]))
    return campaign, copies


def owner_words(outfit: Outfit, campaign: Campaign) -> str:
    wearer = campaign.wearers[outfit.wearer].name
    return wearer if wearer == outfit.name else f"{wearer} (in {outfit.name})"


def users_of(campaign: Campaign, keys: Collection[int]) -> list[str]:
    """Who wears these designs, and which hoards hold them."""
    hoards = (
        hoard
        for hoard in campaign.hoards.values()
        if any(f.copy.design in keys for f in (*hoard.finds, *hoard.kept_finds))
    )
    return [
        owner_words(outfit, campaign)
        for outfit in campaign.outfits.values()
        if any(layer.copy.design in keys for layer in outfit.layers)
    ] + [f"the hoard {hoard.name}" for hoard in hoards]


def has_copies(campaign: Campaign, key: int) -> bool:
    """Whether an outfit, a hoard or the workshop holds this design, or the workshop once did."""
    jobs = [job for one in campaign.commissions.values() for job in one.jobs]
    in_shop = any(job.copy.design == key for job in (*jobs, *campaign.workshop.shelf))
    return in_shop or bool(users_of(campaign, [key]))


def without_designs(campaign: Campaign, keys: Collection[int]) -> Campaign:
    """Their copies go with them, but for those in the workshop."""
    campaign = keeping_designs(campaign, keys)
    outfits = {
        key: replace(
            outfit, layers=tuple(one for one in outfit.layers if one.copy.design not in keys)
        )
        for key, outfit in campaign.outfits.items()
    }

    def stays(row: Row) -> bool:
        return not isinstance(row, Find) or row.copy.design not in keys

    hoards = {
        key: replace(
            h,
            rows=tuple(filter(stays, h.rows)),
            kept=tuple(one for one in h.kept if stays(one.find)),
        )
        for key, h in campaign.hoards.items()
    }
    designs = without_keys(campaign.designs, keys)
    return replace(campaign, designs=designs, outfits=outfits, hoards=hoards)


def without_outfits(campaign: Campaign, keys: Collection[int]) -> Campaign:
    campaign = forgetting_riders(forgetting_homes(campaign, keys, ()), keys)
    # The next new outfit may get one of these numbers, and must not be worn in its place.
    travellers = {
        wearer: replace(traveller, outfit=None) if traveller.outfit in keys else traveller
        for wearer, traveller in campaign.journey.travellers.items()
    }
    journey = replace(campaign.journey, travellers=travellers)
    return replace(campaign, outfits=without_keys(campaign.outfits, keys), journey=journey)


def without_hoards(campaign: Campaign, keys: Collection[int]) -> Campaign:
    campaign = forgetting_homes(campaign, (), keys)
    return replace(campaign, hoards=without_keys(campaign.hoards, keys))


def rename_design(campaign: Campaign, key: int, name: str) -> Campaign:
    return with_design(campaign, key, replace(campaign.designs[key], name=name))


def rename_outfit(campaign: Campaign, key: int, name: str) -> Campaign:
    return with_outfit(campaign, key, replace(campaign.outfits[key], name=name))


def rename_hoard(campaign: Campaign, key: int, name: str) -> Campaign:
    return with_hoard(campaign, key, replace(campaign.hoards[key], name=name))


def copy_name(name: str) -> str:
    suffix = " (copy)"
    return name[: MAX_NAME - len(suffix)] + suffix


def duplicate_outfit(campaign: Campaign, key: int) -> tuple[Campaign, int]:
    outfit = campaign.outfits[key]
    return add_outfit(campaign, outfit_like(outfit, copy_name(outfit.name)))


def duplicate_hoard(campaign: Campaign, key: int) -> tuple[Campaign, int]:
    hoard = campaign.hoards[key]
    rows = (replace(r, copy=another(r.copy)) if isinstance(r, Find) else r for r in hoard.rows)
    twin = replace(hoard, name=copy_name(hoard.name), rows=tuple(rows), kept=())
    return add_hoard(campaign, twin)


def own_materials(designs: Iterable[Design], house: Tables) -> Tables:
    """The house rules' rows for the materials of these designs, to travel with them."""
    used = {part.material for design in designs for part in parts_of(design)}
    return {name: row for name, row in house.get("materials", {}).items() if name in used}
