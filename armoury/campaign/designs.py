"""Edits to one design, whether it was opened from the library or from a piece that is worn."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from armoury.campaign.model import Campaign, next_key, with_design, with_outfit
from armoury.campaign.outfits import set_copy
from armoury.craft.copy import Copy, Reference, resized, resolve
from armoury.craft.cover import in_order
from armoury.craft.design import Assembly, Design, made_as, parts_of, with_parts
from armoury.craft.piece import Piece, Protection, Stated
from armoury.craft.quote import restated
from armoury.craft.roll import Smith
from armoury.rulebook.rules import Rules


class Worn(NamedTuple):
    """A copy, and its place in an outfit."""

    outfit: int
    row: int
    copy: Copy


def set_part(design: Design, number: int, piece: Piece) -> Design:
    if isinstance(design, Piece):
        return piece
    return replace(design, parts=(*design.parts[:number], piece, *design.parts[number + 1 :]))


def add_part(design: Design, material: str) -> Design:
    return with_parts(
        design, (*parts_of(design), Piece(material, size=design.size, body=design.body))
    )


def remove_part(design: Design, number: int) -> Design:
    return with_parts(design, parts_of(design)[:number] + parts_of(design)[number + 1 :])


def set_covered(piece: Piece, zones: Iterable[str], covered: bool, rules: Rules) -> Piece:
    now, rules = set(piece.zones), rules.on(piece.body)
    return replace(
        piece, zones=in_order(now.union(zones) if covered else now.difference(zones), rules)
    )


def set_thickness(piece: Piece, percent: int) -> Piece:
    """Below zero is lighter."""
    return replace(piece, lighter=max(0, -percent), thicker=max(0, percent))


def state_weight(piece: Piece, weight_lb: Decimal | None, rules: Rules) -> Piece:
    return _stating(piece, replace(restated(piece, rules), weight_lb=weight_lb))


def state_price(piece: Piece, price_d: Decimal | None, rules: Rules) -> Piece:
    return _stating(piece, replace(restated(piece, rules), price_d=price_d, retail_d=None))


def state_protection(piece: Piece, protection: Protection | None, rules: Rules) -> Piece:
    return _stating(piece, replace(restated(piece, rules), protection=protection))


def _stating(piece: Piece, stated: Stated) -> Piece:
    return replace(piece, stated=None if stated == Stated(piece.size, piece.quality) else stated)


def set_smith(campaign: Campaign, ml: int | None, bonus: int) -> Campaign:
    return replace(campaign, smith=Smith(ml, bonus))


def keep_design(campaign: Campaign, at: Reference | None, design: Design) -> tuple[Campaign, int]:
    """A blank or a stock piece has no key yet, and becomes a new design in the library."""
    key = at if isinstance(at, int) else next_key(campaign.designs)
    return with_design(campaign, key, design), key


def find_worn(campaign: Campaign, copy_id: int) -> Worn | None:
    for key, outfit in campaign.outfits.items():
        for row, layer in enumerate(outfit.layers):
            if layer.copy.id == copy_id:
                return Worn(key, row, layer.copy)
    return None


def keep_worn_design(
    campaign: Campaign, worn: Worn, edited: Design, rules: Rules
) -> tuple[Campaign, Reference]:
    """Size, quality and looks go to the copy. Any other change goes to its design."""
    key, row, copy = worn
    design = resolve(copy.design, campaign.designs, rules)
    shown = made_as(design, copy.size, copy.quality, copy.looks)
    if edited.size != copy.size:
        copy = resized(copy, edited.size)
    recipe = made_as(edited, design.size)
    # The parts of an assembly have a quality and looks each, unless the copy has one for them all.
    single, parts = isinstance(design, Piece), list(parts_of(recipe))
    alike = zip(parts_of(design), parts_of(shown), parts_of(recipe), strict=False)
    for number, (own, was, now) in enumerate(alike):
        if single or copy.quality is not None:
            if now.quality != was.quality:
                copy = replace(copy, quality=now.quality)
            parts[number] = replace(parts[number], quality=own.quality)
        if single or copy.looks is not None:
            if now.looks != was.looks:
                copy = replace(copy, looks=now.looks)
            parts[number] = replace(parts[number], looks=own.looks)
    recipe = replace(recipe, parts=tuple(parts)) if isinstance(recipe, Assembly) else parts[0]
    if recipe != design:
        campaign, kept = keep_design(campaign, copy.design, recipe)
        copy = replace(copy, design=kept)
    return with_outfit(campaign, key, set_copy(campaign.outfits[key], row, copy)), copy.design
