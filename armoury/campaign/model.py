"""The campaign. It holds choices, never results."""

from collections.abc import Collection, Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import TypeVar

from msgspec.structs import replace

from armoury.adviser.model import Brief
from armoury.craft.copy import NO_ID
from armoury.craft.design import Design
from armoury.craft.money import Currency
from armoury.craft.piece import Saved
from armoury.craft.roll import Smith
from armoury.kit.model import Kit
from armoury.loot.model import Goods, Hoard, Row, Unread
from armoury.outfit.model import Layer, Outfit, Wearer
from armoury.rulebook.carrying import CarriedRow
from armoury.rulebook.overlay import Tables
from armoury.weather.itinerary import Itinerary
from armoury.weather.model import Weather
from armoury.workshop.model import Commission, LedgerLine, Workshop

Key = TypeVar("Key")
Value = TypeVar("Value")
Holder = TypeVar("Holder", Layer, Row)


class Campaign(Saved, frozen=True):
    """The dictionaries are never changed in place, so that snapshots can share them.

    `last_id` is the highest id that a copy was given, so that none is given twice.
    """

    book: str = "hm1"
    house_rules: Tables = {}
    smith: Smith = Smith()
    designs: dict[int, Design] = {}
    wearers: dict[int, Wearer] = {}
    outfits: dict[int, Outfit] = {}
    hoards: dict[int, Hoard] = {}
    weather: Weather = Weather()
    kit: Kit = Kit()
    last_id: int = NO_ID
    adviser: Brief = Brief()
    journey: Itinerary = Itinerary()
    currency: Currency = Currency()
    workshop: Workshop = Workshop()
    commissions: dict[int, Commission] = {}
    ledger: dict[int, LedgerLine] = {}
    carried: tuple[CarriedRow, ...] = ()


def next_key(entries: Mapping[int, object]) -> int:
    return max(entries, default=0) + 1


def with_design(campaign: Campaign, key: int, design: Design) -> Campaign:
    return replace(campaign, designs=campaign.designs | {key: design})


def with_wearer(campaign: Campaign, key: int, wearer: Wearer) -> Campaign:
    return replace(campaign, wearers=campaign.wearers | {key: wearer})


def with_outfit(campaign: Campaign, key: int, outfit: Outfit) -> Campaign:
    layers, last_id = _identified(outfit.layers, campaign.last_id, set())
    outfits = campaign.outfits | {key: replace(outfit, layers=layers)}
    return replace(campaign, outfits=outfits, last_id=last_id)


def with_hoard(campaign: Campaign, key: int, hoard: Hoard) -> Campaign:
    rows, last_id = _identified(hoard.rows, campaign.last_id, set())
    hoards = campaign.hoards | {key: replace(hoard, rows=rows)}
    return replace(campaign, hoards=hoards, last_id=last_id)


def with_commission(campaign: Campaign, key: int, commission: Commission) -> Campaign:
    return replace(campaign, commissions=campaign.commissions | {key: commission})


def ids_in_shop(campaign: Campaign) -> set[int]:
    """Of the pieces that were brought in, and have not gone back."""
    commissions = (one for one in campaign.commissions.values() if one.is_open)
    return {job.copy.id for one in commissions for job in one.jobs if job.whence}


def with_ids(campaign: Campaign) -> Campaign:
    """For a campaign that was read from outside, whose copies may lack ids or share them."""
    copies = [layer.copy for outfit in campaign.outfits.values() for layer in outfit.layers]
    copies += [find.copy for hoard in campaign.hoards.values() for find in hoard.finds]
    taken = ids_in_shop(campaign)
    last_id = max([NO_ID, campaign.last_id, *taken, *(copy.id for copy in copies)])
    outfits, hoards = {}, {}
    for key, outfit in campaign.outfits.items():
        layers, last_id = _identified(outfit.layers, last_id, taken)
        outfits[key] = replace(outfit, layers=layers)
    for key, hoard in campaign.hoards.items():
        rows, last_id = _identified(hoard.rows, last_id, taken)
        hoards[key] = replace(hoard, rows=rows)
    return replace(campaign, outfits=outfits, hoards=hoards, last_id=last_id)


def _identified(
    holders: tuple[Holder, ...], last_id: int, taken: set[int]
) -> tuple[tuple[Holder, ...], int]:
    """A copy without an id gets the next one, and so does each row that split from another."""
    result, first_id = list(holders), last_id
    taken.add(NO_ID)
    for place, holder in enumerate(holders):
        if isinstance(holder, Goods | Unread):
            continue
        if holder.copy.id in taken:
            last_id += 1
            result[place] = replace(holder, copy=replace(holder.copy, id=last_id))
        else:
            taken.add(holder.copy.id)
    return (holders if last_id == first_id else tuple(result)), last_id


def add_designs(campaign: Campaign, designs: Iterable[Design]) -> tuple[Campaign, list[int]]:
    """Like each `add_`, it also returns the keys that the new entries got."""
    added = dict(enumerate(designs, next_key(campaign.designs)))
    return replace(campaign, designs=campaign.designs | added), list(added)


def add_wearer(campaign: Campaign, wearer: Wearer) -> tuple[Campaign, int]:
    key = next_key(campaign.wearers)
    return with_wearer(campaign, key, wearer), key


def add_outfit(campaign: Campaign, outfit: Outfit) -> tuple[Campaign, int]:
    key = next_key(campaign.outfits)
    return with_outfit(campaign, key, outfit), key


def add_hoard(campaign: Campaign, hoard: Hoard) -> tuple[Campaign, int]:
    key = next_key(campaign.hoards)
    return with_hoard(campaign, key, hoard), key


def without_keys(entries: dict[int, Value], keys: Collection[int]) -> dict[int, Value]:
    return {key: value for key, value in entries.items() if key not in keys} if keys else entries


def unused_name(stem: str, entries: Mapping[int, Wearer | Outfit | Hoard]) -> str:
    taken = {entry.name for entry in entries.values()}
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem} {n}") not in taken)


def changed_keys(old: Mapping[Key, object], new: Mapping[Key, object]) -> list[Key]:
    """Added, replaced or removed. Values are frozen, so the same object means no change."""
    if old is new:
        return []
    changed = list(compress(new, map(is_not, map(old.get, new), new.values())))
    if len(old) + sum(key not in old for key in changed) != len(new):
        changed += old.keys() - new.keys()
    return changed
