"""The campaign. It holds choices, never results."""

from collections.abc import Collection, Iterable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from armoury.craft.design import Design
from armoury.craft.piece import Choice
from armoury.craft.roll import Smith
from armoury.kit.model import Kit
from armoury.loot.model import Hoard
from armoury.outfit.model import Outfit, Wearer
from armoury.rulebook.overlay import Tables
from armoury.weather.model import Weather

COLLECTIONS = ("designs", "wearers", "outfits", "hoards")
Key = TypeVar("Key")


class Campaign(Choice, frozen=True):
    """The dictionaries are never changed in place, so that snapshots can share them."""

    book: str = "hm1"
    house_rules: Tables = {}
    smith: Smith = Smith()
    designs: dict[int, Design] = {}
    wearers: dict[int, Wearer] = {}
    outfits: dict[int, Outfit] = {}
    hoards: dict[int, Hoard] = {}
    weather: Weather = Weather()
    kit: Kit = Kit()


def next_key(entries: Mapping[int, object]) -> int:
    return max(entries, default=0) + 1


def with_entry(campaign: Campaign, collection: str, key: int, entry: Choice) -> Campaign:
    return replace(campaign, **{collection: {**getattr(campaign, collection), key: entry}})


def with_added(
    campaign: Campaign, collection: str, entries: Iterable[Choice]
) -> tuple[Campaign, list[int]]:
    """With the keys that the new entries got."""
    old = getattr(campaign, collection)
    added = dict(enumerate(entries, next_key(old)))
    return replace(campaign, **{collection: old | added}), list(added)


def without_entries(campaign: Campaign, collection: str, keys: Collection[int]) -> Campaign:
    kept = {key: entry for key, entry in getattr(campaign, collection).items() if key not in keys}
    return replace(campaign, **{collection: kept}) if keys else campaign


def unused_name(stem: str, entries: Mapping[int, Wearer | Outfit | Hoard]) -> str:
    taken = {entry.name for entry in entries.values()}
    return next(name for n in range(1, len(taken) + 2) if (name := f"{stem} {n}") not in taken)


def changed_keys(old: Mapping[Key, object], new: Mapping[Key, object]) -> list[Key]:
    """Added, replaced or removed. Values are frozen, so the same object means no change."""
    if old is new:
        return []
    changed = [key for key, value in new.items() if old.get(key) is not value]
    if len(old) + sum(key not in old for key in changed) != len(new):
        changed += old.keys() - new.keys()
    return changed
