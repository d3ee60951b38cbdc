"""The edits that the Outfit tab can ask for."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from operator import is_

from msgspec.structs import replace

from armoury.campaign.dressing import Remark, read_dressing, without_copies
from armoury.campaign.model import (
    Campaign,
    add_outfit,
    add_wearer,
    next_key,
    unused_name,
    with_outfit,
    with_wearer,
)
from armoury.campaign.outfits import add_layers, move_layers, remove_layers, resize_layers
from armoury.campaign.party import (
    combine,
    copy_outfit_to,
    new_wearer,
    outfit_tally,
    set_in_party,
    set_size,
    without_wearer,
)
from armoury.campaign.riding import check_rider
from armoury.campaign.troops import dressed_as, set_troop, troops_of
from armoury.campaign.workshop import (
    commission_mending,
)
from armoury.craft.copy import Copy, Reference
from armoury.craft.looks import Build
from armoury.errors import ArmouryError, quoted
from armoury.gui.document.document import Document
from armoury.gui.document.selection import Subject
from armoury.gui.workshop.ordering import open_commission, order_outfit
from armoury.loot.troops import Troop, each_troop, usual_size
from armoury.outfit.breeds import as_breed
from armoury.outfit.fit import check_bodies
from armoury.outfit.model import Layer, Outfit, Wearer, check_outfit, check_wearer
from armoury.outfit.tally import Tally, tally, tally_instead
from armoury.report.mending import Need, need_of
from armoury.report.piece_words import size_for_wearer
from armoury.rulebook.rules import Rules


class OutfitEditor:
    """The first edit to a blank outfit puts it, and its wearer, into the campaign."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._tallied: tuple[Outfit, Campaign, Rules, Tally] | None = None

    @property
    def outfit(self) -> Outfit:
        campaign, key = self.document.campaign, self.document.selection.outfit
        if key is None:
            return Outfit(unused_name("Outfit", campaign.outfits), next_key(campaign.wearers))
        return campaign.outfits[key]

    @property
    def wearer(self) -> Wearer:
        return self.document.campaign.wearers.get(self.outfit.wearer) or self._stranger()

    @property
    def rules(self) -> Rules:
        """As the wearer's body sees them."""
        return self.document.rules.on(self.wearer.body)

    def _stranger(self) -> Wearer:
        return new_wearer(
            unused_name("Wearer", self.document.campaign.wearers), self.document.rules
        )

    def tally(self, outfit: Outfit | None = None) -> Tally:
        """Of the outfit in hand, or as it would be with the layers of another."""
        campaign, rules = self.document.campaign, self.document.rules
        if outfit:
            items = tally(outfit.layers, self.wearer, campaign.designs, rules).items
            return tally_instead(items, self.tally(), rules)
        if self.document.selection.outfit is None:
            return tally((), self.wearer, campaign.designs, rules)
        # Each view of the tab asks after every edit.
        given = self.outfit, campaign, rules
        if self._tallied is None or not all(map(is_, given, self._tallied)):
            self._tallied = *given, outfit_tally(*given)
        return self._tallied[-1]

    def put(
        self, label: str, outfit: Outfit, wearer: Wearer | None = None, *, gesture: bool = False
    ) -> None:
        campaign, key = self.keeping(outfit, wearer)
        self.document.edit(
            label, campaign, self.document.selection.with_outfit(key), gesture=gesture
        )

    def put_troop(self, label: str, outfit: Outfit) -> None:
        campaign, key = self.keeping(outfit)
        was_in_party = self.wearer.in_party
        self._turn_to(label, set_troop(campaign, key, True), key)
        text = f"{quoted(outfit.name)} is now a troop."
        if self.wearer.in_party:
            text += f" {self.wearer.name} has another outfit, and so stays in the party."
        elif was_in_party:
            text += f" {self.wearer.name} has left the party, and takes no share of loot."
        self.document.told.emit(text)

    def keeping(self, outfit: Outfit, wearer: Wearer | None = None) -> tuple[Campaign, int]:
        """The campaign with this as the outfit in hand, and its key."""
        document, campaign = self.document, self.document.campaign
        check_outfit(outfit, campaign.designs, document.rules)
        if wearer or outfit.wearer not in campaign.wearers:
            check_wearer(wearer or self.wearer, document.rules)
            campaign = with_wearer(campaign, outfit.wearer, wearer or self.wearer)
        key = document.selection.outfit
        key = next_key(campaign.outfits) if key is None else key
        check_bodies(outfit, campaign.wearers[outfit.wearer], campaign.designs, document.rules)
        campaign = with_outfit(campaign, key, outfit)
        for one in campaign.outfits.values():
            check_rider(one, campaign, document.rules)
        return campaign, key

    def rename(self, name: str) -> None:
        self.put("Rename", replace(self.outfit, name=name), gesture=True)

    def put_wearer(self, label: str, wearer: Wearer) -> None:
        self.put(label, self.outfit, wearer, gesture=True)

    def rename_wearer(self, name: str) -> None:
        self.put_wearer("Rename wearer", replace(self.wearer, name=name))

    def weigh_wearer(self, weight_lb: Decimal | None) -> None:
        rules, units = self.rules, self.document.units
        size = self.wearer.size if weight_lb is None else size_for_wearer(weight_lb, rules, units)
        self.put_wearer("Change wearer's weight", set_size(self.wearer, size, weight_lb))

    def size_wearer(self, size: int) -> None:
        self.put_wearer("Change wearer's size", set_size(self.wearer, size))

    def set_strength(self, strength: int) -> None:
        self.put_wearer("Change Strength", replace(self.wearer, strength=strength))

    def set_endurance(self, endurance: int | None) -> None:
        self.put_wearer("Change Endurance", replace(self.wearer, endurance=endurance))

    def set_breed(self, breed: str | None) -> None:
        if breed:
            self.put("Change breed", self.outfit, as_breed(self.wearer, breed, self.rules))

    def set_rider(self, rider: int | None) -> None:
        self.put("Change rider", replace(self.outfit, rider=rider))

    def set_other_load(self, load_lb: Decimal) -> None:
        self.put_wearer("Change other load", replace(self.wearer, other_load_lb=load_lb))

    def set_free_load(self, load_lb: Decimal) -> None:
        self.put_wearer("Change free load", replace(self.wearer, free_load_lb=load_lb))

    def set_build(self, build: Build) -> None:
        self.put("Change build", self.outfit, replace(self.wearer, build=build))

    def hand_to(self, wearer: int) -> None:
        self.put("Change wearer", replace(self.outfit, wearer=wearer))

    def add_wearer(self) -> None:
        campaign, wearer = add_wearer(self.document.campaign, self._stranger())
        outfit = Outfit(unused_name("Outfit", campaign.outfits), wearer)
        self._turn_to("New wearer", *add_outfit(campaign, outfit))

    def remove_wearer(self, wearer: int) -> None:
        self.document.edit("Remove wearer", without_wearer(self.document.campaign, wearer))

    def copy_to(self, wearer: int) -> None:
        campaign, rules = self.document.campaign, self.document.rules
        self._turn_to("Copy outfit", *copy_outfit_to(campaign, self.outfit, wearer, rules))

    def _turn_to(self, label: str, campaign: Campaign, outfit: int) -> None:
        self.document.edit(label, campaign, self.document.selection.with_outfit(outfit))

    def wearing(self, references: Iterable[Reference]) -> Outfit:
        """The outfit with these on, made up in the wearer's size."""
        layers = (Layer(Copy(one, self.wearer.size)) for one in references)
        return add_layers(self.outfit, layers, self.document.campaign.designs, self.document.rules)

    def dress(self, text: str, instead_of: tuple[Copy, ...] = ()) -> list[Remark]:
        campaign, rules = self.document.campaign, self.document.rules
        layers, remarks = read_dressing(text, self.wearer.size, campaign, rules, self.wearer.body)
        if layers or instead_of:
            outfit = without_copies(self.outfit, instead_of)
            self.put("Put on", add_layers(outfit, layers, campaign.designs, rules))
        return remarks

    def troops(self) -> list[Troop]:
        """Those whose armour is for the wearer's body."""
        document, body = self.document, self.wearer.body
        return [
            troop
            for troop in each_troop(troops_of(document.campaign, document.rules))
            if all(document.resolve(one.copy.design).body == body for one in troop.pieces)
        ]

    def start_from(self, troop: Troop) -> None:
        """An outfit that is not yet in the campaign takes the troop's name and size too."""
        outfit, wearer = self.outfit, self.wearer
        if self.document.selection.outfit is None:
            outfit = replace(outfit, name=troop.name)
            wearer = set_size(wearer, usual_size(troop, self.document.rules))
        self.put("Start from a troop", dressed_as(outfit, troop, wearer.size), wearer)

    def set_troop(self, troop: bool) -> None:
        document, key = self.document, self.document.selection.outfit
        if key is None:
            raise ArmouryError("Dress the outfit before you make it a troop.")
        was_in_party = self.wearer.in_party
        document.edit("Change troop", set_troop(document.campaign, key, troop))
        if troop:
            left = was_in_party and not self.wearer.in_party
            text = f"Type {quoted(f'6 × {self.outfit.name}')} on the Loot tab to strip six of them."
            document.told.emit(f"{text} {self.wearer.name} has left the party." if left else text)

    def set_in_party(self, wearer: int, in_party: bool) -> None:
        self.document.edit("Change party", set_in_party(self.document.campaign, wearer, in_party))

    def open_design(self, row: int) -> None:
        copy = self.outfit.layers[row].copy
        self.document.select(
            lambda now: now.with_design(copy.design, worn=copy.id).on(Subject.DESIGN)
        )

    def remove(self, rows: Collection[int]) -> None:
        _check_picked(rows, "remove")
        self.put("Remove", remove_layers(self.outfit, rows))

    def move(self, rows: Sequence[int], step: int) -> list[int]:
        """Returns where the rows now stand."""
        _check_picked(rows, "move")
        if not 0 <= rows[0 if step < 0 else -1] + step < len(self.outfit.layers):
            return list(rows)
        self.put("Move layer", move_layers(self.outfit, rows, step))
        return [row + step for row in rows]

    def correct_size(self, rows: Iterable[int]) -> None:
        self.put("Correct size", resize_layers(self.outfit, rows, self.wearer.size))

    def needs(self) -> dict[int, Need]:
        """By row, for the pieces that are damaged or don't fit."""
        dressed, rules = self.tally(), self.document.rules
        needs = (need_of(item.article, dressed.wearer, rules) for item in dressed.items)
        return {row: need for row, need in enumerate(needs) if need}

    def send_to_mend(self, rows: Sequence[int]) -> None:
        document, layers = self.document, self.outfit.layers
        ids = [layers[row].copy.id for row in rows]
        ordered = commission_mending(document.campaign, ids, document.rules)
        open_commission(document, "Send to the workshop", *ordered)

    def commission(self) -> None:
        if (key := self.document.selection.outfit) is not None:
            order_outfit(self.document, key)

    def combine(self, rows: Collection[int]) -> None:
        _check_picked(rows, "combine")
        document = self.document
        key = document.selection.outfit or 0
        document.edit("Combine", combine(document.campaign, key, rows, document.rules))
        document.told.emit("Combined into an assembly, which is now in your library.")


def _check_picked(rows: Collection[int], verb: str) -> None:
    if not rows:
        raise ArmouryError(f"Pick the layers to {verb} first.")
