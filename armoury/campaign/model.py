"""The campaign. It holds choices, never results."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from armoury.craft.design import Design
from armoury.craft.piece import Choice
from armoury.craft.roll import Smith
from armoury.rulebook.overlay import Tables

COLLECTIONS = ("designs",)
Key = TypeVar("Key")


class Campaign(Choice, frozen=True):
    """The dictionaries are never changed in place, so that snapshots can share them."""

    book: str = "hm1"
    house_rules: Tables = {}
    smith: Smith = Smith()
    designs: dict[int, Design] = {}


def next_key(entries: Mapping[int, object]) -> int:
    return max(entries, default=0) + 1


def with_design(campaign: Campaign, key: int, design: Design) -> Campaign:
    return replace(campaign, designs={**campaign.designs, key: design})


def changed_keys(old: Mapping[Key, object], new: Mapping[Key, object]) -> list[Key]:
    """Added, replaced or removed. Values are frozen, so the same object means no change."""
    if old is new:
        return []
    changed = [key for key, value in new.items() if old.get(key) is not value]
    if len(old) + sum(key not in old for key in changed) != len(new):
        changed += old.keys() - new.keys()
    return changed
