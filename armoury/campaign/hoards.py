"""Edits to a hoard, and between a hoard and the party."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from armoury.campaign.model import (
    Campaign,
    add_hoard,
    ids_in_shop,
    next_key,
    unused_name,
    with_hoard,
    with_outfit,
)
from armoury.campaign.outfits import add_layers, buy, remove_layers
from armoury.campaign.party import outfit_tally, outfits_of, party_of
from armoury.craft.copy import Library, another, article
from armoury.craft.names import titled
from armoury.craft.piece import check_text
from armoury.errors import ArmouryError, quoted
from armoury.exact import check_range
from armoury.loot.model import (
    LOOSE,
    MAX_QUANTITY,
    TO_ROLL,
    Find,
    Goods,
    Hoard,
    Keeper,
    Kept,
    Row,
    body_of,
    check_row_count,
)
from armoury.loot.shop import with_stock
from armoury.loot.sizing import reread, with_rows
from armoury.loot.troops import body_names
from armoury.outfit.fit import can_wear, check_body
from armoury.outfit.model import Layer, Outfit, check_outfit
from armoury.outfit.upgrade import Upgrade, upgrade
from armoury.rulebook.rules import Rules


def shares_in(hoard: Hoard, campaign: Campaign, rules: Rules) -> int:
    return hoard.shares or len(party_of(campaign, rules)) or 1


def strip_bodies(
    hoard: Hoard, outfit: Outfit, bodies: int, library: Library, rules: Rules, *, roll_sizes: bool
) -> Hoard:
    """Adds what so many bodies in this outfit wore or carried, in the condition that it has."""
    check_range("The number of bodies", bodies, 1, MAX_QUANTITY)
    pieces = [Find(another(one.copy)) for one in outfit.layers if one.worn or one.carried]
    check_row_count(len(hoard.rows) + bodies * len(pieces))
    if roll_sizes:
        pieces = [find.in_size(TO_ROLL) for find in pieces]
    numbers = range(len(hoard.bodies) + 1, len(hoard.bodies) + bodies + 1)
    names = (*hoard.bodies, *body_names(outfit.name, bodies, hoard.bodies))
    finds = (replace(find, body=body) for body in numbers for find in pieces)
    return add_rows(replace(hoard, bodies=names), finds, library, rules)


def add_rows(hoard: Hoard, rows: Iterable[Row], library: Library, rules: Rules) -> Hoard:
    return with_rows(hoard, [*hoard.rows, *rows], library, rules)


def add_listed(
    hoard: Hoard, rows: Iterable[Row], bodies: Iterable[str], library: Library, rules: Rules
) -> Hoard:
    """A find's body counts into `bodies`, which follow the hoard's own."""
    known = len(hoard.bodies)
    moved = (
        replace(row, body=row.body + known) if isinstance(row, Find) and row.body else row
        for row in rows
    )
    hoard = replace(hoard, bodies=(*hoard.bodies, *bodies))
    for name in hoard.bodies[known:]:
        check_text(name)
    return add_rows(hoard, moved, library, rules)


def loose_last(hoard: Hoard) -> Hoard:
    """So that what was on no body is one group."""
    return replace(hoard, rows=tuple(sorted(hoard.rows, key=lambda row: body_of(row) == LOOSE)))


def remove_rows(hoard: Hoard, numbers: Collection[int]) -> Hoard:
    gone = set(numbers)
    return replace(hoard, rows=tuple(row for n, row in enumerate(hoard.rows) if n not in gone))


def set_shares(hoard: Hoard, shares: int | None) -> Hoard:
    return replace(hoard, shares=shares)


def set_sizing(
    hoard: Hoard, to_roll: int, to_size: int, adnd: bool, library: Library, rules: Rules
) -> Hoard:
    """The rolls stay, and are read again."""
    changed = replace(hoard, roll_modifier=to_roll, size_modifier=to_size, adnd_sizing=adnd)
    return reread(changed, library, rules)


def set_offer(hoard: Hoard, offer_pct: Decimal | None) -> Hoard:
    return replace(hoard, offer_pct=offer_pct)


def set_markup(hoard: Hoard, markup_pct: int | None) -> Hoard:
    """With none, the hoard is no shop."""
    return replace(hoard, markup_pct=markup_pct)


def add_shop(campaign: Campaign, place: str, seed: int, rules: Rules) -> tuple[Campaign, int]:
    name = f"{titled(place)} armourer"
    if any(hoard.name == name for hoard in campaign.hoards.values()):
        name = unused_name(name, campaign.hoards)
    return add_hoard(campaign, with_stock(Hoard(name, seed), rules.armourers[place], rules))


def keeper_name(keeper: Keeper, campaign: Campaign) -> str:
    return keeper if isinstance(keeper, str) else campaign.wearers[keeper].name


def first_outfit(campaign: Campaign, wearer: int) -> Outfit:
    """The one that gifts go into. It is new for a wearer who has none."""
    for key in outfits_of(campaign, wearer):
        return campaign.outfits[key]
    return Outfit(campaign.wearers[wearer].name, wearer)


class Gift(NamedTuple):
    """`outfit` is the key of the one that the `layer` went into."""

    campaign: Campaign
    outfit: int
    layer: Layer
    wearable: bool
    upgrade: Upgrade


def give(
    campaign: Campaign, key: int, number: int, to: int, rules: Rules, *, wear: bool = True
) -> Gift:
    """One piece of a row goes into a wearer's first outfit, and the hoard records who took it.

    It takes the place of what it would double. If it is no better than that, or can't be worn
    yet, or is not to `wear`, it comes in taken off.
    """
    hoard, library = campaign.hoards[key], campaign.designs
    find = hoard.rows[number]
    if not isinstance(find, Find):
        raise ArmouryError("That row was not understood. Correct it on the Appraisal page first.")
    taken = replace(find, quantity=1, rolls=find.rolls[-1:], body=LOOSE)
    if find.quantity == 1:
        hoard = remove_rows(hoard, [number])
    else:
        left = replace(find, quantity=find.quantity - 1, rolls=find.rolls[:-1])
        hoard = replace(hoard, rows=(*hoard.rows[:number], left, *hoard.rows[number + 1 :]))
        campaign = replace(campaign, last_id=campaign.last_id + 1)
        taken = replace(taken, copy=replace(find.copy, id=campaign.last_id))
    outfit, made = first_outfit(campaign, to), article(taken.copy, library, rules)
    check_body(made.design, campaign.wearers[to], rules)
    wearable = can_wear(made, campaign.wearers[to], rules)
    change = upgrade(made, outfit_tally(outfit, campaign, rules), rules)
    layer = Layer(taken.copy, wear and wearable and (change.gain > 0 or not change.replaces))
    if layer.worn:
        outfit = buy(outfit, taken.copy, change.replaces, library, rules)
    else:
        outfit = add_layers(outfit, [layer], library, rules)
    check_outfit(outfit, library, rules)
    outfit_key = next(iter(outfits_of(campaign, to)), next_key(campaign.outfits))
    hoard = replace(hoard, kept=(*hoard.kept, Kept(to, taken)))
    campaign = with_hoard(with_outfit(campaign, outfit_key, outfit), key, hoard)
    return Gift(campaign, outfit_key, layer, wearable, change)


def keep_goods(hoard: Hoard, number: int, by: int) -> Hoard:
    """One of a row of other goods counts against a wearer's share. No outfit lists it."""
    goods = hoard.rows[number]
    if not isinstance(goods, Goods) or goods.coin:
        raise ArmouryError("Coin is not given to anyone. Sell and divide shares it out.")
    if goods.price_d is None:
        raise ArmouryError(
            f"{quoted(goods.name)} has no price to count against a share. "
            "Type its value on the Appraisal page first."
        )
    left = [replace(goods, quantity=goods.quantity - 1)] if goods.quantity > 1 else []
    return replace(
        hoard,
        rows=(*hoard.rows[:number], *left, *hoard.rows[number + 1 :]),
        kept=(*hoard.kept, Kept(by, replace(goods, quantity=1))),
    )


def put_back(campaign: Campaign, key: int, place: int) -> Campaign:
    """A kept piece returns to the hoard as it was taken, and leaves the outfit that has it."""
    hoard = campaign.hoards[key]
    find = hoard.kept[place].find
    if isinstance(find, Find):
        campaign = _taken_from_outfits(campaign, find.copy.id)
    kept = (*hoard.kept[:place], *hoard.kept[place + 1 :])
    rows = _rejoined(hoard.rows, find)
    check_row_count(len(rows))
    return with_hoard(campaign, key, replace(hoard, rows=rows, kept=kept))


def _rejoined(rows: tuple[Row, ...], back: Find | Goods) -> tuple[Row, ...]:
    """Goods go back on their own heap."""
    for place, row in enumerate(rows):
        if not isinstance(row, Goods) or row.quantity == MAX_QUANTITY:
            continue
        if replace(row, quantity=1) == back:
            return (*rows[:place], replace(row, quantity=row.quantity + 1), *rows[place + 1 :])
    return (*rows, back)


def _taken_from_outfits(campaign: Campaign, copy_id: int) -> Campaign:
    if copy_id in ids_in_shop(campaign):
        raise ArmouryError("That piece is in the workshop. Deliver or cancel its commission first.")
    for key, outfit in campaign.outfits.items():
        if rows := [n for n, layer in enumerate(outfit.layers) if layer.copy.id == copy_id]:
            campaign = with_outfit(campaign, key, remove_layers(outfit, rows))
    return campaign
