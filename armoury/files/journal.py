"""Unsaved work on disk: a whole campaign, then a line for each batch of edits since.

An edit to a large campaign so costs no more to keep than an edit to a small one.
"""

import json
from bisect import bisect_left
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from armoury.campaign.model import Campaign, Value, changed_keys
from armoury.errors import ArmouryError, at
from armoury.files.campaign_format import ENCODER, campaign_from
from armoury.files.disk import MEGABYTE, write_bytes
from armoury.files.migrations import FORMAT_VERSION, Fields
from armoury.rulebook.carrying import Ruleset
from armoury.rulebook.rules import Rules


class Origin(Struct, frozen=True):
    """The file that the work belongs to, if any, as it was when last read or saved."""

    path: str = ""
    fingerprint: str = ""


class Recovered(NamedTuple):
    """It is not `whole` if damaged edits had to be left out."""

    campaign: Campaign
    rules: Rules
    origin: Origin
    draft: Ruleset | None
    whole: bool


class _Heading(Origin, frozen=True):
    format_version: int = FORMAT_VERSION


class _Batch(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A collection that `removed` lists has only its changed entries in `changed`."""

    changed: Fields
    removed: dict[str, list[int]] = {}
    draft: Ruleset | None = None


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._kept: tuple[Campaign, Origin] | None = None
        self._room = 0

    def keep(self, campaign: Campaign, origin: Origin, draft: Ruleset | None = None) -> None:
        # Forgotten meanwhile, so that a write that fails is followed by a fresh start.
        kept, self._kept = self._kept, None
        if kept and kept[1] == origin and self._room > 0 and self.path.exists():
            line = _line(*_edits(kept[0], campaign), draft)
            with self.path.open("ab") as file:
                file.write(line)
            self._room -= len(line)
        else:
            # Unlike msgspec, json can write a file name that is not UTF-8.
            heading = json.dumps(msgspec.structs.asdict(_Heading(origin.path, origin.fingerprint)))
            data = f"{heading}\n".encode() + _line(campaign, {}, draft)
            write_bytes(self.path, data)
            self._room = max(len(data), MEGABYTE)
        self._kept = (campaign, origin)

    def discard(self) -> None:
        self._kept = None
        self.path.unlink(missing_ok=True)


def _line(changed: Campaign, removed: dict[str, list[int]], draft: Ruleset | None) -> bytes:
    blank = msgspec.structs.asdict(Campaign())
    fields = {key: one for key, one in msgspec.structs.asdict(changed).items() if one != blank[key]}
    return ENCODER.encode(_Batch(fields, removed, draft)) + b"\n"


def _edits(old: Campaign, new: Campaign) -> tuple[Campaign, dict[str, list[int]]]:
    """Whatever is not named here is written whole in each line."""
    removed: dict[str, list[int]] = {}

    def edited(key: str, before: dict[int, Value], after: dict[int, Value]) -> dict[int, Value]:
        numbers = changed_keys(before, after)
        removed[key] = [number for number in numbers if number not in after]
        return {number: after[number] for number in numbers if number in after}

    changed = replace(
        new,
        designs=edited("designs", old.designs, new.designs),
        wearers=edited("wearers", old.wearers, new.wearers),
        outfits=edited("outfits", old.outfits, new.outfits),
        hoards=edited("hoards", old.hoards, new.hoards),
        commissions=edited("commissions", old.commissions, new.commissions),
        ledger=edited("ledger", old.ledger, new.ledger),
    )
    return changed, removed


def read_origin(path: Path) -> Origin:
    heading = _read_heading(path)
    return Origin(heading.path, heading.fingerprint)


def _read_heading(path: Path) -> _Heading:
    try:
        with path.open("rb") as file:
            return msgspec.convert(json.loads(file.readline()), _Heading)
    except (OSError, ValueError, RecursionError):
        return _Heading()


def replay(path: Path) -> Recovered:
    """As much of the work as makes a legal campaign. A damaged line is left out."""
    version = _read_heading(path).format_version
    with at(f"The unsaved work in {path} can't be read"):
        try:
            lines = path.read_bytes().splitlines()[1:]
        except OSError as error:
            raise ArmouryError(f"{error.strerror}.") from error
        batches = _readable(lines)

        def fails(count: int) -> bool:
            try:
                _played(batches[:count], version)
            except ArmouryError:
                return True
            return False

        try:
            campaign, rules = _played(batches, version)
        except ArmouryError:
            # Damage can leave a line readable, and yet wrong.
            del batches[bisect_left(range(len(batches)), True, lo=2, key=fails) - 1 :]
            campaign, rules = _played(batches, version)
    whole = len(batches) == len(lines)
    return Recovered(campaign, rules, read_origin(path), batches[-1].draft, whole)


def _readable(lines: list[bytes]) -> list[_Batch]:
    decoder = msgspec.json.Decoder(_Batch, float_hook=Decimal)
    batches = []
    for line in lines:
        with suppress(ValueError, ArithmeticError, RecursionError):
            batches.append(decoder.decode(line))
    if not batches or batches[0].removed:
        raise ArmouryError("Its beginning is damaged.")
    return batches


def _played(batches: list[_Batch], version: int) -> tuple[Campaign, Rules]:
    from armoury.campaign.check import check_campaign
    from armoury.rulebook.house import check_carried, check_shape

    try:
        fields = dict(batches[0].changed)
        collections = {key: dict(fields.get(key, {})) for key in batches[-1].removed}
        for batch in batches[1:]:
            fields = batch.changed
            for key, entries in collections.items():
                entries.update(fields.get(key, {}))
                for number in batch.removed[key]:
                    entries.pop(str(number), None)
    except (TypeError, ValueError, KeyError) as error:
        raise ArmouryError("It is damaged.") from error
    if draft := batches[-1].draft:
        check_shape(draft.book, draft.house_rules)
        check_carried(draft.carried)
    # A copy, because a migration works in place.
    campaign = campaign_from(deepcopy(fields | collections), version)
    return campaign, check_campaign(campaign)
