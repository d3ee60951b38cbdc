"""Pieces on their way into the workshop and out of it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from armoury.campaign.model import (
    Campaign,
    add_designs,
    add_outfit,
    add_wearer,
    with_commission,
    with_hoard,
    with_outfit,
)
from armoury.campaign.outfits import add_layers, remove_layers, set_copy, take_off
from armoury.campaign.party import outfit_tally, outfits_of
from armoury.campaign.workshop_bodies import customer_body, partner_outfit
from armoury.craft.article import Article
from armoury.craft.copy import NO_ID, Copy, article, copy_of
from armoury.craft.design import Design, parts_of
from armoury.craft.piece import MAX_NAME
from armoury.errors import ArmouryError, at
from armoury.loot.model import Find, check_row_count
from armoury.outfit.fit import check_body
from armoury.outfit.model import Layer, Outfit, Wearer, check_layer_count
from armoury.outfit.upgrade import upgrade
from armoury.rulebook.rules import Rules
from armoury.workshop.jobs import after_work, job_article
from armoury.workshop.model import Job, Whence


class Brought(NamedTuple):
    copy: Copy
    whence: Whence


def find_pieces(campaign: Campaign, copy_ids: Collection[int]) -> list[Brought]:
    """In the order of their outfits and hoards."""
    wanted, found = set(copy_ids), []
    for key, outfit in campaign.outfits.items():
        over = NO_ID
        for layer in outfit.layers:
            if layer.copy.id in wanted:
                found.append(
                    Brought(layer.copy, Whence(key, None, over, layer.worn, layer.carried))
                )
            over = layer.copy.id
    for key, hoard in campaign.hoards.items():
        finds = (find for find in hoard.finds if find.copy.id in wanted)
        found += [Brought(find.copy, Whence(hoard=key, note=find.note)) for find in finds]
    if len(found) < len(wanted):
        raise ArmouryError("That piece is in no outfit or hoard. Is it in the workshop already?")
    return found


def bring_in(campaign: Campaign, found: Brought) -> tuple[Campaign, Copy]:
    """Takes the piece from where it is. One of a row of several gets an id of its own."""
    copy, whence = found
    if whence.outfit is not None:
        outfit = campaign.outfits[whence.outfit]
        rows = [n for n, layer in enumerate(outfit.layers) if layer.copy.id == copy.id]
        return with_outfit(campaign, whence.outfit, remove_layers(outfit, rows)), copy
    assert whence.hoard is not None
    hoard = campaign.hoards[whence.hoard]
    number, find = next(
        (n, row) for n, row in enumerate(hoard.rows) if isinstance(row, Find) and row.copy == copy
    )
    left = []
    if find.quantity > 1:
        left.append(replace(find, quantity=find.quantity - 1, rolls=find.rolls[:-1]))
        campaign = replace(campaign, last_id=campaign.last_id + 1)
        copy = replace(copy, id=campaign.last_id)
    hoard = replace(hoard, rows=(*hoard.rows[:number], *left, *hoard.rows[number + 1 :]))
    return with_hoard(campaign, whence.hoard, hoard), copy


def send_back(campaign: Campaign, key: int, jobs: Sequence[Job], rules: Rules) -> Campaign:
    """The pieces that these jobs brought in go back, with whatever work was finished and rolled.

    One whose outfit or hoard is gone goes to the commission's customer.
    """
    pieces: dict[int, list[Job]] = {}
    for job in jobs:
        if job.whence:
            pieces.setdefault(job.copy.id, []).append(job)
    for own in pieces.values():
        whence = own[0].whence or Whence()
        made = after_work(job_article(own[0], campaign.designs, rules), (j for j in own if j.rolls))
        campaign, copy = _as_copy(campaign, own[0], made, rules)
        if whence.hoard is not None:
            hoard = campaign.hoards[whence.hoard]
            check_row_count(len(hoard.rows) + 1)
            rows = (*hoard.rows, Find(copy, note=whence.note))
            campaign = with_hoard(campaign, whence.hoard, replace(hoard, rows=rows))
        else:
            campaign = _worn_again(campaign, key, copy, whence, rules)
    return campaign


def hand_over(campaign: Campaign, outfit_key: int, jobs: Sequence[Job], rules: Rules) -> Campaign:
    """A new piece takes the place of its plan. One without is put on in its natural place, and
    what it would double is taken off.
    """
    outfit, layers = campaign.outfits[outfit_key], []
    before, owned = outfit_tally(outfit, campaign, rules), _ids_with_a_past(campaign)
    for job in jobs:
        made = after_work(job_article(job, campaign.designs, rules), [job])
        check_body(made.design, before.wearer, rules)
        campaign, copy = _as_copy(campaign, job, made, rules)
        if (row := _row_of_plan(job, outfit, owned)) is not None:
            outfit = set_copy(outfit, row, replace(copy, id=job.planned))
        else:
            outfit = take_off(outfit, upgrade(made, before, rules).replaces)
            layers.append(Layer(copy))
    with at(outfit.name):
        outfit = add_layers(outfit, layers, campaign.designs, rules)
    return with_outfit(campaign, outfit_key, outfit)


def _row_of_plan(job: Job, outfit: Outfit, owned: Collection[int]) -> int | None:
    """The layer that the job was ordered from, unless anything shows that it is a real piece.

    Wear, another size or a quality of its own shows that, and so does coming from Foundry.
    """
    if job.planned in owned or outfit.actor:
        return None
    plan = replace(job.copy, quality=None, id=job.planned)
    return next((row for row, layer in enumerate(outfit.layers) if layer.copy == plan), None)


def _ids_with_a_past(campaign: Campaign) -> set[int]:
    """Of the pieces that were looted or mended."""
    looted = {find.copy.id for hoard in campaign.hoards.values() for find in hoard.kept_finds}
    jobs = (job for one in campaign.commissions.values() for job in one.jobs)
    return looted | {job.copy.id for job in jobs if job.whence}


def outfit_for(campaign: Campaign, key: int, design: Design, rules: Rules) -> tuple[Campaign, int]:
    """The outfit that a commission delivers this to: the customer's, or their mount's or rider's.

    Where there is no such mount or rider, one is added outside the party, in the piece's size.
    """
    own_body = customer_body(campaign.commissions[key], campaign, rules)
    campaign, own = _customer_outfit(campaign, key, own_body, rules)
    if design.body == own_body:
        return campaign, own
    found = partner_outfit(campaign, campaign.commissions[key].customer, design.body)
    if found is not None:
        return campaign, found
    outfit = campaign.outfits[own]
    is_mount = rules.bodies[design.body].ridden and not rules.bodies[own_body].ridden
    is_rider = rules.bodies[own_body].ridden and rules.is_person(design.body)
    name = _belonging_to(campaign.wearers[outfit.wearer].name, "rider" if is_rider else design.body)
    partner = Wearer(name, design.size, in_party=False, body=design.body)
    campaign, wearer = add_wearer(campaign, partner)
    campaign, found = add_outfit(campaign, Outfit(name, wearer, rider=own if is_mount else None))
    if is_rider:
        campaign = with_outfit(campaign, own, replace(outfit, rider=found))
    return campaign, found


def _belonging_to(name: str, what: str) -> str:
    ending = f"'s {what}"
    return name[: MAX_NAME - len(ending)] + ending


def _customer_outfit(campaign: Campaign, key: int, body: str, rules: Rules) -> tuple[Campaign, int]:
    """A stranger becomes a wearer outside the party."""
    commission = campaign.commissions[key]
    customer = commission.customer
    wearer, outfit = customer.wearer, customer.outfit
    if wearer is None:
        name = customer.name.strip() or "Customer"
        name = name if rules.is_person(body) else _belonging_to(name, body)
        stranger = Wearer(name, customer.size, in_party=False, body=body)
        campaign, wearer = add_wearer(campaign, stranger)
    if outfit not in (own := outfits_of(campaign, wearer)):
        outfit = next(iter(own), None)
    if outfit is None:
        campaign, outfit = add_outfit(campaign, Outfit(campaign.wearers[wearer].name, wearer))
    customer = replace(customer, wearer=wearer, outfit=outfit)
    return with_commission(campaign, key, replace(commission, customer=customer)), outfit


def _worn_again(campaign: Campaign, key: int, copy: Copy, whence: Whence, rules: Rules) -> Campaign:
    outfit_key = whence.outfit
    if outfit_key is None:
        design = article(copy, campaign.designs, rules).design
        campaign, outfit_key = outfit_for(campaign, key, design, rules)
    outfit, layer = campaign.outfits[outfit_key], Layer(copy, whence.worn, whence.carried)
    with at(outfit.name):
        check_layer_count(len(outfit.layers) + 1)
    under = [NO_ID, *(one.copy.id for one in outfit.layers)]
    if whence.outfit is None or whence.over not in under:
        outfit = add_layers(outfit, [layer], campaign.designs, rules)
    else:
        row = under.index(whence.over)
        outfit = replace(outfit, layers=(*outfit.layers[:row], layer, *outfit.layers[row:]))
    return with_outfit(campaign, outfit_key, outfit)


def _as_copy(campaign: Campaign, job: Job, made: Article, rules: Rules) -> tuple[Campaign, Copy]:
    """A copy has one quality, so parts that came out unequal need a design of their own."""
    was = job_article(job, campaign.designs, rules)
    old, new = ([part.quality for part in parts_of(one.design)] for one in (was, made))
    design, quality = job.copy.design, job.copy.quality if new == old else new[0]
    own = job.design
    if new != old and len(set(new)) > 1:
        own, quality = made.design, None
    if own is not None:
        known = next((key for key, one in campaign.designs.items() if one == own), None)
        if known is None:
            campaign, (known,) = add_designs(campaign, [own])
        design = known
    copy = copy_of(made, design)
    return campaign, replace(
        copy, quality=quality, name=job.copy.name, id=job.copy.id, looks=job.copy.looks
    )
